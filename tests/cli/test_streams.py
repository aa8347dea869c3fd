"""Output and input through pipes whose encoding is not UTF-8."""

import os
import subprocess
import sys

import pytest

from ladderlab.cli import _terminal


def ladderlab(arguments, encoding=None, typed=b"", status=0):
    chosen = {"PYTHONIOENCODING": encoding} if encoding else {}
    done = subprocess.run(
        [sys.executable, "-m", "ladderlab", *arguments.split()],
        input=typed,
        capture_output=True,
        env=os.environ | chosen,
    )
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


@pytest.fixture
def polish(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("łza\nłba\n", "utf-8")
    return "--dictionary words.txt"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("snakes draw classic", b"v"),
        ("snakes design --mean-rolls 30 --tolerance 5 --seed 1", b"+---"),
        ("snakes compare classic chutes-47 --games 100 --seed 1", b"+/-"),
    ],
)
def test_arrows_and_rules_are_ascii_in_a_code_page(arguments, expected):
    printed = ladderlab(arguments, "cp1252")
    assert expected in printed
    assert printed.isascii()
    assert not set(printed) & set(b"?\\")


def test_letters_that_a_chosen_encoding_lacks_are_escaped(polish):
    assert rb"\u0142za -> \u0142ba" in ladderlab(f"words solve łza łba {polish}", "cp1252")
    assert rb"\u0142ab" in ladderlab(f"words solve łza łab {polish}", "cp1252", status=2)


def test_pipes_carry_any_alphabet_both_ways(polish):
    printed = ladderlab(f"words verify {polish}", typed="\ufeffłza\r\nłba\r\n".encode()).decode()
    assert "Valid: łza -> łba" in printed


@pytest.mark.parametrize(("platform", "terminal"), [("win32", "xterm"), ("linux", "dumb")])
def test_the_screen_is_cleared_without_escapes_where_they_may_not_work(
    platform, terminal, monkeypatch, capsys
):
    commands = []
    monkeypatch.setattr(sys, "platform", platform)
    monkeypatch.setattr(os, "system", commands.append)
    monkeypatch.setenv("TERM", terminal)
    monkeypatch.setenv("LINES", "30")
    _terminal.clear_screen(scrollback=True)
    expected = (["cls"], "") if platform == "win32" else ([], "\n" * 31)
    assert (commands, capsys.readouterr().out) == expected
