"""No command replaces a file without --force, and none replaces its input."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main

WRITERS = [
    "generate -o {}",
    "design --mean-rolls 30 --tolerance 9 -o {}",
    "simulate --games 9 --save {}",
    "simulate --games 9 --trace {}",
    "play --save {}",
]


def run(command):
    return CliRunner().invoke(main, f"snakes {command}", input="")


@pytest.fixture(autouse=True)
def _in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", WRITERS)
def test_a_file_is_replaced_only_by_force(command):
    (path := Path("mine.csv")).write_text("mine")
    refused = run(command.format(path))
    assert (refused.exit_code, refused.stdout, path.read_text()) == (2, "", "mine")
    assert "--force" in refused.stderr
    assert run(command.format(path) + " --force").exit_code == 0
    assert path.read_text() != "mine"


@pytest.mark.parametrize("command", [*WRITERS[2:], "simulate --resume --save {}"])
@pytest.mark.parametrize("name", ["my.csv", "sub/../my.csv", "link.csv"])
def test_the_input_is_never_replaced(command, name):
    snakes.Board({2: 9}).save("my.csv")
    Path("sub").mkdir()
    os.link("my.csv", "link.csv")
    refused = run(command.format(name) + " --force my.csv")
    assert (refused.exit_code, "input" in refused.stderr) == (2, True)
    assert snakes.Board.load(name) == snakes.Board({2: 9})


def test_two_outputs_need_two_names():
    refused = run("simulate --games 9 --save a.csv --trace ./a.csv --force")
    assert (refused.exit_code, list(Path().iterdir())) == (2, [])


def test_the_next_save_removes_what_a_killed_trace_left():
    program = (
        "import os; from ladderlab import cli, snakes;"
        "snakes.Run.trace = lambda *_, **__: os._exit(9);"
        "cli.main('snakes simulate --games 9 --trace moves.csv'.split())"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9
    (left,) = Path().iterdir()
    if sys.platform == "win32":  # It has no locks, and goes by age.
        os.utime(left, (0, 0))
    assert run("simulate --games 9 --trace moves.csv").exit_code == 0
    assert [path.name for path in Path().iterdir()] == ["moves.csv"]
