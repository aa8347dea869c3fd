"""`ladderlab snakes play` on a terminal of 80 by 24."""

import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main

pty = pytest.importorskip("pty")
COLOR = re.compile(r"\x1b\[(\d+;)*(3[0-7]|4[0-7]|9[0-7]|10[0-7])[;m]")


def screens(folder, arguments, keys, **variables):
    """What is drawn after each clearing of the screen."""
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm", "COLUMNS": "80", "LINES": "24", "PYTHONUTF8": "1", **variables}
    command = [sys.executable, "-m", "ladderlab", "snakes", "play", *arguments.split()]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, cwd=folder, env=environment):
        os.close(theirs)
        os.write(ours, f"{keys}/quit\n".encode())
        output = b""
        while b"Saved" not in output:
            output += os.read(ours, 2**16)
    os.close(ours)
    return output.decode().rpartition("Saved")[0].split("\x1b[2J")[1:]


def lines_of(screen):
    return re.sub(r"\x1b\[[0-9;]*[mH]", "", screen).splitlines()


def test_every_screen_fits_and_no_roll_goes_unseen(tmp_path):
    drawn = screens(tmp_path, "--players Ada --computers 9 --seed 1", "\n" * 8)
    for lines in map(lines_of, drawn):
        assert len(lines) <= 24
        assert max(map(len, lines)) <= 80
        assert lines[1].startswith("100")
        assert "│2▲38 " in lines[10]
    history = snakes.Game.load(tmp_path / "snakes-game.json").history
    rolls = [str(event).rstrip(".") for event in history if event.kind == "rolled"]
    assert len(rolls) > 20
    assert all(roll in "".join(drawn) for roll in rolls[:-2])
    assert "Press Enter to go on" in "".join(drawn)
    assert COLOR.search(drawn[0])


def test_an_inverted_board_shows_the_jumps_that_are_taken(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = "chutes-47 --inverted --players Ada,Ben"
    piped = CliRunner().invoke(main, f"snakes play {arguments}", "").output
    (screen,) = screens(tmp_path, f"{arguments} --force", "")
    # Every jump is reversed, but for the ladder to 100: nothing leads away from the goal.
    expected = {(end, start) for start, end in snakes.Board.named("chutes-47").jumps} - {(100, 80)}
    for shown in piped, "\n".join(lines_of(screen)):
        arrows = re.findall(r"(\d+) ?[▲▼^v](\d+)", shown)
        assert {(int(start), int(end)) for start, end in arrows} == expected


def test_no_color_is_respected(tmp_path):
    (screen,) = screens(tmp_path, "--players Ada,Ben", "", NO_COLOR="1")
    assert not COLOR.search(screen)
    assert lines_of(screen)[10].startswith("1 AB")


@pytest.mark.parametrize(
    ("flags", "typed", "choices"),
    [
        ("--counters 2", "3\n1\n2\n1\n3\n", ["1) from 4 to 7, up to 14", "2) from 1 to 4"]),
        ("--split-dice", "1 5\n", ["1) keep 1: from 1 to 2, up to 38; Ben from 1 to 6"]),
    ],
)
def test_a_choice_says_where_it_leads(tmp_path, monkeypatch, flags, typed, choices):
    monkeypatch.chdir(tmp_path)
    command = f"snakes play --players Ada,Ben --first Ada --real-dice {flags}"
    output = CliRunner().invoke(main, command, typed).output
    assert all(f"  {choice}\n" in output for choice in choices)
    assert "counter 0" not in output
