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
