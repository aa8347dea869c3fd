"""The exact figures of many boards under several rule sets."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import (
    Progress,
    check_int,
    in_order,
    instance,
    items,
    one_of,
    reporter,
    thread_count,
)
from ladderlab._core import analysis as core
from ladderlab._core.snakes import MAX_PLAYERS
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._workshop.generation import Boards

MAX_SWEEP_ROWS = 10_000_000

_LENGTHS = [
    f"{figure}_{unit}"
    for figure in ("mean", "std", "median")
    for unit in ("rolls", "turns", "rounds")
]
_FIGURES = (*_LENGTHS, "first_wins", "snake_rate", "ladder_rate")


def sweep(
    boards: Iterable[Board] | Board,
    rules: Iterable[Rules] | Rules | None = None,
    *,
    players: int = 1,
    figures: Iterable[str] = ("mean_rolls", "mean_turns", "mean_rounds", "first_wins"),
    threads: int | None = None,
    progress: Progress | None = None,
) -> dict[str, NDArray[Any]]:
    """Exact figures for every board under every rule set, as columns for `pandas.DataFrame`.

    The columns are `board` and `rules` (their indexes), the `figures`, and `fault`. A pairing
    that cannot be played has NaN for each figure and the kind of its first fatal fault. Besides
    the default, a figure can be the `std_` or `median_` of a length, `snake_rate` or `ladder_rate`.
    Where the rules offer choices, all play `"best"`.

    >>> table = sweep([Board.named("classic"), Board({5: 20, 20: 5})])
    >>> table["mean_rolls"].round(2).tolist(), table["fault"].tolist()
    ([40.03, nan], [None, 'cycle'])
    """
    rule_sets = _cores("rules", Rules() if rules is None else rules, Rules)
    players = check_int("players", players, 1, limit=MAX_PLAYERS)
    asked = [figures] if isinstance(figures, str) else items("figures", figures, 100)
    names = list(dict.fromkeys(one_of("each of figures", name, _FIGURES) for name in asked))
    layouts = _cores("boards", boards, Board)
    rows = len(layouts) * len(rule_sets)
    check_int("the number of boards times rule sets", rows, limit=MAX_SWEEP_ROWS)

    report = reporter(progress, rows)
    columns, faults = core.sweep(layouts, rule_sets, players, names, thread_count(threads), report)
    if report:
        report(rows)
    fault = np.full(rows, None, dtype=object)
    for row, kind in faults:
        fault[row] = kind
    return {
        "board": np.repeat(np.arange(len(layouts)), len(rule_sets)),
        "rules": np.tile(np.arange(len(rule_sets)), len(layouts)),
        **dict(zip(names, columns, strict=True)),
        "fault": fault,
    }


def _cores(name: str, values: object, kind: type[Board] | type[Rules]) -> list[Any]:
    """The core of one value, or of each of several."""
    if kind is Board and isinstance(values, Boards):
        return [board._core for board in values]  # One at a time: there may be millions.
    listed = [values] if isinstance(values, kind) else in_order(name, values, MAX_SWEEP_ROWS)
    each = f"each of {name}"
    return [instance(each, value, kind)._core for value in listed]
