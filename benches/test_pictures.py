"""Drawing a board again and again, as an app does, and text that is hard to lay out."""

import itertools
import json

import pytest

from ladderlab import snakes

CALLS = 500


@pytest.mark.parametrize("players", [2, 4])
def test_a_picture_for_every_move(race, players):
    board = snakes.Board.named("classic")
    names = ["Ada", "Ben", "Cleo", "Dev"][:players]
    squares = itertools.cycle(range(1, 98))
    moves = [{name: (next(squares),) for name in names} for _ in range(CALLS)]

    def pictures():
        for counters in moves:
            svg = board.to_svg(counters)
        return svg

    def dumps():
        for _ in range(20 * CALLS):
            json.dumps(board.to_dict())

    svg, _ = race(
        f"`to_svg(counters)`, {players} players",
        pictures,
        "20 × `json.dumps(board.to_dict())`",
        dumps,
        amounts=(CALLS, CALLS),
    )
    assert f"Ada: {moves[-1]['Ada'][0]}<" in svg


@pytest.mark.parametrize("marks", [19_000, 190_000])
def test_ten_times_the_combining_marks(measure, marks):
    kept = measure(
        f"`to_svg`, a letter with {marks:,} combining marks",
        f"from ladderlab import snakes\nword = 'a' + '\\u0301\\u0323' * {marks // 2}",
        "answer = word in snakes.Board().with_lessons(words={2: word}).to_svg()",
    )
    assert kept


@pytest.mark.parametrize("minutes", [None, 60])
@pytest.mark.parametrize("count", [100, 300])
def test_a_board_for_a_long_list(measure, count, minutes):
    placed = measure(
        f"`lesson_board`, {count} words, `minutes={minutes}`",
        f"from ladderlab import snakes\nitems = [f'word{{n}}' for n in range({count})]",
        f"answer = len(snakes.lesson_board(items, minutes={minutes}, seed=1).lessons.words)",
    )
    assert placed == count


def test_a_picture_of_many_long_jumps(measure):
    drawn = measure(
        "`to_svg`, 1,000 squares with 100 long jumps",
        "from ladderlab import snakes\n"
        "jumps = [(2 + n, 999 - 7 * n % 200)[:: (-1) ** n] for n in range(100)]",
        "answer = snakes.Board(jumps, 1000).to_svg().count('id=\"jump-')",
    )
    assert drawn == 100
