"""What a notebook shows of a result."""

import re
import subprocess
import sys
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from ladderlab import LadderlabWarning, snakes, words
from ladderlab._render.notebook import snakes as notebook
from ladderlab.cli import main
from ladderlab.snakes import Board, Game, Rules

TEXT = '$5 and $6 <b a="'
PLAY_ON = Rules(play_on=True)


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """What is shown must not depend on the speed of the machine."""
    monkeypatch.setattr(notebook, "_SECONDS_FOR_ANALYSIS", 1000)


def page(result):
    return ElementTree.fromstring(re.sub(r"(<img [^>]*)>", r"\1/>", result._repr_html_()))


def shown(result):
    return " ".join(" ".join(page(result).itertext()).split())


def picture(result):
    return ElementTree.fromstring(b64decode(page(result).find("img").get("src").split(",")[1]))


def printed(command):
    return " ".join(re.sub("─|--+", "", CliRunner().invoke(main, command).output).split())


def quiz():
    board = Board().with_lessons(questions={4: (f"Is it {TEXT}?", "Lima")})
    game = Game(board, players=[TEXT, "Bo"], first=TEXT, seed=987654321, quiz=True)
    game.roll(3)
    return game


def test_an_analysis_shows_what_the_command_prints():
    exact = snakes.analyze(rules=PLAY_ON, players=3)
    assert shown(exact) == printed("snakes analyze classic --players 3 --play-on")


def test_a_run_shows_what_the_command_prints():
    run = snakes.simulate(games=1000, players=2, seed=1, landings=True)
    command = printed("snakes simulate --games 1000 --players 2 --seed 1 --landings")
    assert shown(run) == "1,000 simulated games" + command.split("engine")[1]


def test_a_report_lists_fatal_faults_first():
    report = snakes.validate(Board({5: 20, 20: 5}))
    assert shown(report).startswith("Not playable, with 3 faults: fatal cycle: ")
    assert shown(snakes.validate(Board())) == "Playable, with no faults."


def test_a_game_shows_what_it_waits_for():
    game = Game(rules=Rules(counters=2), players=["Al", "Bo"], first="Al", positions={"Al": (3, 4)})
    assert shown(game) == "Al to roll. Player Square Al 3, 4 Bo 1, 1"
    game.roll(2)
    assert shown(game).startswith("Al has rolled 2, and must choose: move counter 0 by 2 move")
    game.resign("Al")
    assert shown(game) == "Won by Bo. Player Square Al resigned Bo 1, 1"


def test_users_text_stays_text():
    game, puzzle = quiz(), words.Puzzle.between("cat", "dog").with_clues({"cot": TEXT})
    assert shown(game).startswith(f"A question for {TEXT}: Is it {TEXT}? Player Square {TEXT} 4")
    assert TEXT in page(puzzle).find("img").get("alt")
    for result in game, puzzle:
        assert TEXT in "".join(picture(result).itertext())
        assert page(result).get("class") == "tex2jax_ignore mathjax_ignore"
        assert not page(result).findall(".//*[@id]")


def test_a_game_gives_away_no_answer_or_seed():
    game = quiz()
    everything = shown(game) + "".join(picture(game).itertext())
    assert "Lima" not in everything
    assert "987654321" not in everything


def test_a_puzzles_display_does_not_depend_on_its_solution():
    dictionary = words.Dictionary(["aa", "ab", "ba", "bb"])
    one, other = (
        words.Puzzle.from_ladder(["aa", middle, "bb"], dictionary=dictionary)
        for middle in ("ab", "ba")
    )
    assert one._repr_html_() == other._repr_html_()
    assert page(one).find("img").get("alt") == "aa → ? → bb"


def test_figures_past_the_limits_are_left_out_with_the_reason():
    board = Board({at: at - 7 for at in range(20, 50_000, 10)}, size=50_000)
    assert "Some figures are left out: a counter can fall back" in shown(
        snakes.analyze(board, players=2)
    )


def test_slow_figures_are_left_out_of_the_display_alone(monkeypatch):
    monkeypatch.setattr(notebook, "_SECONDS_FOR_ANALYSIS", -1)
    exact = snakes.analyze(rules=PLAY_ON, players=1000)
    assert "they take too long for a display" in shown(exact)
    assert sum(exact.win_rates) == pytest.approx(1)


def test_a_run_that_was_cut_off_says_so():
    with pytest.warns(LadderlabWarning):
        run = snakes.simulate(games=30, players=2, max_rolls=2)
    assert shown(run).endswith("Unfinished after 2 rolls, so means are unknown: 30")


def test_long_tables_are_cut_short():
    run = snakes.simulate(rules=PLAY_ON, games=2, players=1000, seed=1)
    places = page(run).findall("table")[-1]
    assert (len(places), len(places[0])) == (22, 13)
    assert set(places[-1].itertext()) == {"…"}


def test_what_is_too_big_to_draw_is_shown_without_a_picture():
    wordy = words.Puzzle.between("cat", "dog").with_clues({"cot": "bed " * 10_000})
    for result in Game(Board(size=1_000_000)), Game(players=1000), wordy:
        assert page(result).find("img") is None
        assert shown(result)


def test_a_puzzle_is_shown_without_numpy():
    program = (
        "import sys; sys.modules['numpy'] = None; from ladderlab import words;"
        "assert '<img' in words.Puzzle.between('cat', 'dog')._repr_html_()"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
