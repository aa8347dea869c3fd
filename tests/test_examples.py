"""The programs in examples/ run as their readers would run them."""

import datetime
import re
import runpy
import sys
from pathlib import Path

import pytest

from ladderlab import snakes, words

EXAMPLES = Path(__file__).parent.parent / "examples"


def output_of(name, capsys, monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")
    return capsys.readouterr().out


def test_the_study_finds_that_overshooting_is_shorter_and_capture_longer(capsys, monkeypatch):
    table = output_of("shorter_games.py", capsys, monkeypatch)
    assert table.index("overshoot the goal") < table.index("standard") < table.index("capture")


def test_the_look_inside_the_games_agrees_with_exact_figures_and_replays(capsys, monkeypatch):
    printed = output_of("inside_the_games.py", capsys, monkeypatch)
    loses, met, _, saved, error = map(float, re.findall(r"\d+\.\d+", printed))
    exact = snakes.analyze(snakes.Board.named("chutes-47"))
    assert met == pytest.approx(exact.snake_rate * exact.rolls.mean, rel=0.03)
    assert saved == pytest.approx(exact.jump_effects[71, 91], abs=4 * error)

    run, upsets = snakes.simulate(exact.board, players=2, games=400, seed=1), []
    for game in map(run.replay, range(run.games)):
        (winner,), rolls = game.winners, sum(event.kind == "rolled" for event in game.history)
        for _ in range(rolls - rolls // 2):
            game.undo()
        if len(set(game.positions.values())) == 2:
            upsets.append(max(game.positions, key=game.positions.get) != winner)
    assert loses == pytest.approx(100 * sum(upsets) / len(upsets), abs=7)


def test_the_daily_puzzle_accepts_its_solution(capsys, monkeypatch):
    puzzle = words.daily(datetime.date(2027, 1, 1), seed=42)
    monkeypatch.setattr(words, "daily", lambda *_, **__: puzzle)
    marked = output_of("daily_puzzle.py", capsys, monkeypatch, *puzzle.solution[1:])
    assert f"Solved in {puzzle.par} steps." in marked
    assert "Good so far" in output_of("daily_puzzle.py", capsys, monkeypatch, puzzle.solution[1])


def test_the_learner_soon_beats_greedy(capsys, monkeypatch):
    printed = output_of("learn_two_counters.py", capsys, monkeypatch, "2000")
    assert 0 < float(printed.split("perfect play: ")[1].split()[0]) < 2
    assert float(printed.split()[-1].rstrip("%")) > 55
