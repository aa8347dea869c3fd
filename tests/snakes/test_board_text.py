import numpy as np
import pytest

from ladderlab import LadderlabError, LimitError
from ladderlab.snakes import Board


def cells(text):
    rows = [line.strip("│").split("│") for line in text.splitlines() if line.startswith("│")]
    return [[cell.strip() for cell in row] for row in rows]


def test_only_the_start_of_a_jump_is_marked():
    rows = cells(Board.named("classic").to_text())
    assert rows[0][:2] == ["100", "99 ▼80"]
    assert rows[-1][:6] == ["1", "2 ▲38", "3", "4", "5", "6"]
    assert rows[-2][-1] == "11"


def test_a_short_top_row_is_left_empty():
    assert cells(Board(size=4, columns=3).to_text()) == [["", "", "4"], ["1", "2", "3"]]


def test_jumps_that_share_a_start_are_all_shown():
    assert cells(Board([(1, 2), (1, 3)], 3, columns=3).to_text()) == [
        ["1 ▲2", "2", "3"],
        ["1 ▲3", "", ""],
    ]


def test_players_with_one_initial_get_distinct_marks():
    text = Board(size=2, columns=2).to_text(
        {"Ann": np.array([1, 1]), "Al": (1, 3), "Bo": np.int8(2)}
    )
    assert cells(text) == [["1", "2"], ["A A", "C"], ["B", ""]]
    assert text.endswith("A = Ann: 1, 1\nB = Al: 1, 3 (off board)\nC = Bo: 2")


def test_a_name_cannot_drive_the_terminal():
    assert Board().to_text({"\x1b[2J\n": (1,)}).endswith(r"A = \x1b[2J\n: 1")


@pytest.mark.parametrize("counters", [[1], {1: (1,)}, {"a": "7"}, {"a": (1.5,)}, {"a": (10**30,)}])
def test_wrong_counters_are_refused_by_name(counters):
    with pytest.raises((LadderlabError, TypeError), match="counters"):
        Board().to_text(counters)


def test_a_board_too_big_to_read_is_refused():
    with pytest.raises(LimitError):
        Board(size=1_000_001).to_text()
