"""The server of examples/web, driven as its page drives it. Each client is one browser."""

import json
import runpy
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner
from flask import Flask

from ladderlab import snakes
from pictures import texts

SERVER = runpy.run_path(str(Path(__file__).parent.parent / "examples" / "web" / "server.py"))
QUESTION = "Is 1 <b>2?"
QUIZ = snakes.Board(size=9).with_lessons(questions=dict.fromkeys(range(1, 10), (QUESTION, "Nope")))


@pytest.fixture
def start(tmp_path):
    return lambda: SERVER["create_app"](tmp_path / "games.sqlite", {"quiz": QUIZ})


def seated(app, *names, rules=()):
    """The game's address, and a browser for each player."""
    browsers = {name: app.test_client() for name in names}
    wanted = {"name": names[0], "board": "quiz", "rules": rules}
    url = f"/games/{browsers[names[0]].post('/games', json=wanted).json['id']}"
    for name in names[1:]:
        assert browsers[name].post(f"{url}/join", json={"name": name}).status_code == 204
    return url, browsers


def test_three_browsers_play_on_to_the_end_with_two_counters(start):
    url, browsers = seated(start(), "Ada", "Ben", "Cy", rules=["play_on", "counters"])
    while not (game := browsers["Ada"].get(url).json["game"])["over"]:
        action = "answer" if game["question"] else "choose" if game["choices"] else "roll"
        body = {"answer": "nope", **(game["choices"] or [{}])[0]}
        assert browsers[game["current"]].post(f"{url}/{action}", json=body).status_code == 204
    assert sorted(game["places"]) == ["Ada", "Ben", "Cy"]


def test_a_restart_keeps_the_seats_and_the_open_question(start):
    url, browsers = seated(start(), "Ada", "Ben")
    browsers["Ada"].post(f"{url}/roll")
    before = browsers["Ada"].get(url).json
    browsers["Ada"].application = start()
    assert browsers["Ada"].get(url).json == before
    assert (before["you"], before["game"]["question"]) == ("Ada", QUESTION)
    assert browsers["Ada"].get(f"{url}?revision={before['revision']}").status_code == 204
    browsers["Ada"].post(f"{url}/answer", json={"answer": "Yes"})
    news = browsers["Ben"].get(f"{url}?seen={len(before['events'])}").json
    assert [event["kind"] for event in news["events"]] == ["answered", "sent_back"]


def test_names_stay_text_and_neither_answers_nor_the_seed_are_sent(start):
    url, browsers = seated(start(), "<b>A&", "Ben")
    browsers["<b>A&"].post(f"{url}/roll")
    news = browsers["Ben"].get(url).json
    assert any(said.startswith("<b>A&: ") for said in texts(news["picture"]))
    assert not any(secret in json.dumps(news) for secret in ("Nope", "seed"))


def test_a_refusal_says_why_and_changes_nothing(start):
    url, browsers = seated(app := start(), "Ada", "Ben")
    browsers["visitor"] = app.test_client()

    def refusal(who, action, **body):
        return browsers[who].post(f"{url}/{action}", json=body).json["error"]

    assert "two players are called 'Ben'" in refusal("visitor", "join", name="Ben")
    assert "blank" in refusal("visitor", "join", name=" ")
    assert "already playing" in refusal("Ben", "join", name="Cy")
    assert "not Ben's" in refusal("Ben", "roll")
    assert "only watching" in refusal("visitor", "roll")
    browsers["Ada"].post(f"{url}/roll")
    assert "answer must be a str" in refusal("Ada", "answer", answer=True)
    assert "has begun" in refusal("visitor", "join", name="Cy")
    assert browsers["Ada"].get(url).json["revision"] == 3
    assert browsers["Ada"].get("/games/none").status_code == 404


@pytest.mark.parametrize(
    "name",
    [
        *(f"Zo{sign}ë Li" for sign in "\u200b\u200d\u2060\xad\ufe0f\u034f\u3164\u2800\x7f"),
        *("Zoe\u0308 Li", "Zoe\u200b\u0308 Li", "Zoë\xa0Li", "Zoë  Li", "Zoë Li \u200b"),
        *("\u202eiL ëoZ", "\u200b", "\u3164", "\ud800"),
    ],
)
def test_a_name_that_looks_like_another_or_like_nothing_cannot_join(start, name):
    url, browsers = seated(app := start(), "Zoë Li", "علی\u200cرضا")
    assert app.test_client().post(f"{url}/join", json={"name": name}).status_code == 400
    assert browsers["Zoë Li"].get(url).json["game"]["players"] == list(browsers)


@pytest.mark.parametrize("body", ["[" * 4000, "[" * 2000 + "]" * 2000, "9" * 4000, "{"])
def test_json_that_cannot_be_read_is_a_bad_request(start, body):
    reply = start().test_client().post("/games", data=body, content_type="application/json")
    assert (reply.status_code, list(reply.json)) == (400, ["error"])


def test_of_many_rolls_at_once_only_one_is_made(start):
    url, browsers = seated(start(), "Ada", "Ben")
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(lambda _: browsers["Ada"].post(f"{url}/roll").status_code, range(6))
        assert sorted(replies) == [204, *[400] * 5]


def test_the_command_serves_the_page_on_loopback(tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(Flask, "run", lambda *arguments: served.extend(arguments))
    CliRunner().invoke(SERVER["main"], ["--database", tmp_path / "games.sqlite"])
    app, host, _ = served
    with app.test_client().get("/") as page:
        assert (host, "static/game.js" in page.text) == ("127.0.0.1", True)
