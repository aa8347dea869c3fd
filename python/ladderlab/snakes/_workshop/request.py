"""The arguments that `generate` and `design` share."""

from __future__ import annotations

from ladderlab._arguments import check_int, flag
from ladderlab._core import workshop as core
from ladderlab._core.snakes import MAX_SQUARES
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules


def checked_request(
    base: Board,
    rules: Rules,
    ladders: object,
    snakes: object,
    min_length: object,
    max_length: object,
    same_row: object,
) -> core.Request:
    """`base` gives the size, the columns and any jumps to keep."""
    longest = base.size - 1
    least = check_int(f"on {base.size} squares, min_length", min_length, 1, longest)
    most = longest if max_length is None else min(check_int("max_length", max_length, 1), longest)
    if most < least:
        raise LadderlabError(f"max_length is {most}, which is less than min_length, {least}")
    return core.Request(
        base._core,
        rules._core,
        check_int("ladders", ladders, limit=MAX_SQUARES),
        check_int("snakes", snakes, limit=MAX_SQUARES),
        (least, most),
        flag("same_row", same_row),
    )
