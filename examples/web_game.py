"""A stateless web handler: each request loads a game's JSON, makes one move and stores it again.

    python examples/web_game.py 8000
    curl -d 'players=Ada,Ben' localhost:8000/games
    curl -d 'player=Ada' localhost:8000/games/ID/roll

With no port it plays one game through the handler and prints it. A real server would also check
who is asking, and lock or version each stored game against two requests at once.
"""

import json
import secrets
import sys
from collections.abc import Iterable, Mapping, MutableMapping
from http import HTTPStatus
from typing import Any
from urllib.parse import parse_qsl
from wsgiref.simple_server import make_server
from wsgiref.types import StartResponse, WSGIEnvironment

from ladderlab import LadderlabError, snakes

STORE: dict[str, str] = {}  # Any key-value store will do.


def handle(
    store: MutableMapping[str, str], path: str, form: Mapping[str, str]
) -> tuple[HTTPStatus, dict[str, Any]]:
    try:
        match path.strip("/").split("/"):
            case ["games"]:
                key = secrets.token_hex(8)
                game = snakes.Game(players=form.get("players", "red,blue").split(","))
                events = game.history
            case ["games", key, "roll"] if key in store:
                game = snakes.Game.from_json(store[key])
                events = game.roll(player=form.get("player", ""))
            case _:
                return HTTPStatus.NOT_FOUND, {"error": "no such game"}
    except LadderlabError as error:
        return HTTPStatus.BAD_REQUEST, {"error": str(error)}
    store[key] = game.to_json()
    return HTTPStatus.OK, {"id": key, "events": [e.to_dict() for e in events], "game": game.view()}


def application(request: WSGIEnvironment, respond: StartResponse) -> Iterable[bytes]:
    body = request["wsgi.input"].read(min(int(request.get("CONTENT_LENGTH") or 0), 4096))
    form = dict(parse_qsl(body.decode(errors="replace")))
    status, reply = handle(STORE, request["PATH_INFO"], form)
    respond(f"{status.value} {status.phrase}", [("Content-Type", "application/json")])
    return [json.dumps(reply).encode()]


def play_one_game() -> None:
    _, reply = handle(STORE, "/games", {"players": "Ada,Ben"})
    while not reply["game"]["over"]:
        _, reply = handle(STORE, f"/games/{reply['id']}/roll", {"player": reply["game"]["current"]})
        print(" ".join(event["text"] for event in reply["events"]))


if __name__ == "__main__":
    if sys.argv[1:]:
        make_server("127.0.0.1", int(sys.argv[1]), application).serve_forever()
    else:
        play_one_game()
