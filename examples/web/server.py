"""Snakes and Ladders for players in different browsers.

    pip install ".[all]"
    python examples/web/server.py

Open the address that it prints, begin a game, and give the others its link. Each request loads the
game from SQLite, makes at most one move and stores it again, so a restart loses nothing.
"""

import re
import secrets
import sqlite3
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import click
from flask import Blueprint, Flask, abort, current_app, g, request
from flask.typing import ResponseReturnValue
from werkzeug import Response
from werkzeug.exceptions import HTTPException

from ladderlab import LadderlabError, snakes

MOST_PLAYERS = 6
LONGEST_NAME = 20
# Letters and marks that show nothing: fillers, variation selectors and blank Braille.
BLANKS = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0000-\U000e0fff]"
)
RULES = {"capture": True, "play_on": True, "counters": 2}
BOARDS = {
    "Reading, with questions": snakes.Board.named("reading").with_specials(
        {12: "roll_again", 22: "miss_turn"}
    ),
    "Good habits": snakes.Board.named("good-habits"),
    "Classic": snakes.Board.named("classic"),
}
SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, revision INTEGER, saved TEXT);
CREATE TABLE IF NOT EXISTS seats (game TEXT, browser TEXT, name TEXT, PRIMARY KEY (game, browser));
"""

routes = Blueprint("game", __name__)


def create_app(database: Path, boards: Mapping[str, snakes.Board] = BOARDS) -> Flask:
    app = Flask(__name__, root_path=str(Path(__file__).parent))
    app.config.update(DATABASE=database, BOARDS=boards, MAX_CONTENT_LENGTH=4096)
    app.register_blueprint(routes)
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(SCHEMA)
    return app


@contextmanager
def transaction() -> Iterator[sqlite3.Connection]:
    """Requests that change a game take turns, so that two at once cannot both make a move."""
    with closing(sqlite3.connect(current_app.config["DATABASE"])) as database, database:
        database.execute("BEGIN IMMEDIATE" if request.method == "POST" else "BEGIN")
        yield database


def load(database: sqlite3.Connection, key: str) -> tuple[int, str, str | None]:
    """A game's revision, its saved text, and the name that this browser plays under."""
    query = """SELECT revision, saved, name FROM games
        LEFT JOIN seats ON game = id AND browser = ? WHERE id = ?"""
    row = database.execute(query, (g.browser, key)).fetchone()
    revision, saved, name = row or abort(404, "there is no such game")
    return revision, saved, name


def store(database: sqlite3.Connection, key: str, game: snakes.Game) -> None:
    query = """INSERT INTO games VALUES (?, 1, ?)
        ON CONFLICT (id) DO UPDATE SET revision = revision + 1, saved = excluded.saved"""
    database.execute(query, (key, game.to_json()))


def seat_newcomer(
    database: sqlite3.Connection,
    key: str,
    board: snakes.Board,
    rules: snakes.Rules,
    seated: tuple[str, ...],
) -> None:
    """Sets the game up afresh with one more player. Whoever began it rolls first."""
    name = field("name", str).strip()
    if len(name) > LONGEST_NAME:
        abort(400, f"a name can have up to {LONGEST_NAME} letters")
    if not (seen := as_seen(name)) or "\N{RIGHT-TO-LEFT OVERRIDE}" in name:
        abort(400, "a name cannot be blank, or written backwards")
    if seen in map(as_seen, seated):
        abort(400, f"two players are called {seen!r}: give each their own name")
    players = [*seated, name]
    game = snakes.Game(board, rules, players=players, first=players[0], quiz=True)
    game.board.to_svg(game.positions)  # Refuses now a name that could not be drawn.
    store(database, key, game)
    database.execute("INSERT INTO seats VALUES (?, ?, ?)", (key, g.browser, name))


def as_seen(name: str) -> str:
    """Only for comparing, since emoji and some scripts need their invisible joiners."""
    plain = BLANKS.sub("", unicodedata.normalize("NFKC", " ".join(name.split())))
    visible = "".join(sign for sign in plain if unicodedata.category(sign) not in ("Cc", "Cf"))
    return unicodedata.normalize("NFC", " ".join(visible.split()))


def field(name: str, kind: type) -> Any:
    try:
        body = request.get_json()
    except RecursionError:
        abort(400, "the request's JSON is nested too deeply")
    value = body.get(name) if isinstance(body, dict) else None
    return value if isinstance(value, kind) else abort(400, f"{name} must be a {kind.__name__}")


def has_room(game: snakes.Game) -> bool:
    has_begun = any(event.kind == "rolled" for event in game.history)
    return not has_begun and len(game.players) < MOST_PLAYERS


@routes.before_app_request
def recognise_browser() -> None:
    g.browser = request.cookies.get("browser") or secrets.token_urlsafe()


@routes.after_app_request
def remember_browser(response: Response) -> Response:
    if "browser" not in request.cookies:
        response.set_cookie("browser", g.browser, 365 * 86_400, httponly=True, samesite="Lax")
    return response


@routes.app_errorhandler(LadderlabError)
@routes.app_errorhandler(HTTPException)
def explain(error: Exception) -> ResponseReturnValue:
    if isinstance(error, HTTPException):
        return {"error": error.description}, error.code or 500
    return {"error": str(error)}, 400


@routes.get("/")
def page() -> ResponseReturnValue:
    return current_app.send_static_file("index.html")


@routes.get("/boards")
def list_boards() -> ResponseReturnValue:
    return list(current_app.config["BOARDS"])


@routes.post("/games")
def begin() -> ResponseReturnValue:
    board = current_app.config["BOARDS"].get(field("board", str)) or abort(400, "no such board")
    options: dict[str, Any] = {name: RULES[name] for name in RULES if name in field("rules", list)}
    key = secrets.token_urlsafe(9)
    with transaction() as database:
        seat_newcomer(database, key, board, snakes.Rules(**options), ())
    return {"id": key}, 201


@routes.post("/games/<key>/join")
def join(key: str) -> ResponseReturnValue:
    with transaction() as database:
        _, saved, you = load(database, key)
        game = snakes.Game.from_json(saved)
        if you or not has_room(game):
            abort(409, "you are already playing" if you else "this game has begun, or is full")
        seat_newcomer(database, key, game.board, game.rules, game.players)
    return "", 204


@routes.post("/games/<key>/<any(roll, choose, answer):action>")
def move(key: str, action: str) -> ResponseReturnValue:
    with transaction() as database:
        _, saved, you = load(database, key)
        game, player = snakes.Game.from_json(saved), you or abort(403, "you are only watching")
        if action == "roll":
            game.roll(player=player)
        elif action == "choose":
            game.choose(counter=field("counter", int), player=player)
        else:
            # Only text: `True` would be a teacher's verdict.
            game.answer(field("answer", str), player=player)
        store(database, key, game)
    return "", 204


@routes.get("/games/<key>")
def news(key: str) -> ResponseReturnValue:
    """The game and the events after those `seen`, unless the page already has this `revision`."""
    with transaction() as database:
        revision, saved, you = load(database, key)
    if revision == request.args.get("revision", type=int):
        return "", 204
    game = snakes.Game.from_json(saved)
    board, seen = game.board, request.args.get("seen", 0, type=int)
    return {
        "revision": revision,
        "you": you,
        "has_room": has_room(game),
        "game": game.view(),
        "events": [event.to_dict() for event in game.history[seen:]],
        "picture": board.to_svg(game.positions),
        "points": {square: board.point(square) for square in range(1, board.size + 1)},
    }


@click.command(help=__doc__.splitlines()[0])
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", default=8000, show_default=True)
@click.option("--database", type=Path, default="games.sqlite", show_default=True)
@click.option("--board", type=click.Path(exists=True), help="A board file to offer as well.")
def main(host: str, port: int, database: Path, board: str | None) -> None:
    try:
        own = {Path(board).stem: snakes.Board.load(board)} if board else {}
    except LadderlabError as error:
        raise click.ClickException(str(error)) from None
    create_app(database, own | BOARDS).run(host, port)


if __name__ == "__main__":
    main()
