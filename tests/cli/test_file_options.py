"""The flags that say how to read a file, and what usage errors print."""

import json

import pytest
from click.testing import CliRunner

from ladderlab.cli import main


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), color=True)


@pytest.mark.parametrize("column", ["mine", "2"])
def test_flags_choose_the_columns_of_a_word_list(tmp_path, column):
    path = tmp_path / "list.csv"
    path.write_text("word,mine,count\none,cat,3\ntwo,cot,2\nsix,dot,1")
    solve = "words", "solve", "cat", "dot", "--dictionary", path, "--column", column
    assert "gives commonness" in run(*solve).stderr
    result = run(*solve, "--frequency", "none")
    assert (result.exit_code, "commonness" in result.stderr, "cot" in result.stdout) == (0, 0, 1)


@pytest.mark.parametrize("flag", ["--vocabulary", "--dictionary"])
def test_every_word_list_takes_an_encoding(tmp_path, flag):
    (tmp_path / "list.txt").write_bytes("cold\ncord\ncard\nward\nłąka".encode("cp1250"))
    result = run("words", "puzzle", flag, tmp_path / "list.txt", "--encoding", "cp1250")
    assert (result.exit_code, "skipped" in result.stderr) == (0, False)


def test_a_column_needs_a_file():
    assert "--column is for a --dictionary" in run("words", "solve", "a", "b", "--column", 1).stderr


def test_a_board_file_takes_an_encoding(tmp_path):
    (tmp_path / "board.csv").write_bytes("square,to,word\n3,22,łąka".encode("cp1250"))
    check = "snakes", "check", tmp_path / "board.csv", "--json"
    assert "name its encoding" in run(*check).stderr
    result = run(*check, "--encoding", "cp1250")
    assert (result.exit_code, result.stderr, type(json.loads(result.stdout))) == (0, "", dict)


@pytest.mark.parametrize(
    "before",
    [
        "",
        "--",
        "snakes ",
        "snakes check classic ",
        "snakes check --",
        "snakes check --finish ",
        "snakes simulate --save missing/",
        "snakes simulate --save ",
        "words solve cold warm --level ",
    ],
)
def test_a_usage_error_cannot_drive_the_terminal(before):
    result = run(*f"{before}\x1b[2J\x9b\x07/a".split(" "))
    assert result.exit_code == 2
    assert not {"\x1b", "\x9b", "\x07"} & set(result.output)
