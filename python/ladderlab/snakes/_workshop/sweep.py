"""The figures of many boards under several rule sets, exact or simulated."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import (
    Progress,
    Report,
    Seed,
    check_int,
    flag,
    in_order,
    instance,
    items,
    one_of,
    reporter,
    thread_count,
)
from ladderlab._core import workshop as core
from ladderlab._core.snakes import MAX_PLAYERS
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.strategies import (
    Strategy,
    described,
    exact_strategies,
    for_core,
    seat_strategies,
)
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._settings import UNITS, Sampling
from ladderlab.snakes._simulation.executors import Pool, checked_executor, in_shards
from ladderlab.snakes._workshop.differences import differences_of
from ladderlab.snakes._workshop.generation import Boards

if TYPE_CHECKING:
    from concurrent.futures import Executor

MAX_SWEEP_ROWS = 10_000_000

_ERRORS = {f"mean_{unit}": f"stderr_{unit}" for unit in UNITS} | {"first_wins": "stderr_first_wins"}
_LENGTHS = [f"{figure}_{unit}" for figure in ("mean", "std", "median") for unit in UNITS]
_EXACT = (*_LENGTHS, "first_wins", "snake_rate", "ladder_rate")
_SIMULATED = (*_EXACT, *_ERRORS.values(), "unfinished")


class Rows(NamedTuple):
    columns: Sequence[NDArray[np.float64]]
    faults: list[tuple[int, str]]


class Job(NamedTuple):
    boards: Sequence[Board] | Boards
    rule_sets: Sequence[Rules]
    strategies: tuple[Any, ...]
    figures: list[str]
    sampling: Sampling | None
    threads: int

    @property
    def work_per_row(self) -> int:
        return self.sampling.games if self.sampling else 1


def sweep(
    boards: Iterable[Board] | Board,
    rules: Iterable[Rules] | Rules | None = None,
    *,
    players: int = 1,
    figures: Iterable[str] = ("mean_rolls", "mean_turns", "mean_rounds", "first_wins"),
    games: int | None = None,
    seed: Seed = None,
    strategy: Strategy | Sequence[Strategy] = "greedy",
    max_rolls: int = 1_000_000,
    paired: bool = False,
    differences: bool = False,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, NDArray[Any]]:
    """Figures for every board under every rule set, as columns for a data frame.

    The columns are `board` and `rules` (their indexes), the `figures`, and `fault`. A figure
    that cannot be had is NaN, and `fault` says why: the kind of the first fatal fault, "endless" or
    "limit". It is masked where there is none. Besides the default, a figure can be the `std_` or
    `median_` of a length, `snake_rate` or `ladder_rate`.

    Without `games` the figures are exact. With it, any rules will do: each row is what `simulate`
    gives with the same keywords. Each mean and `first_wins` then has a `stderr_` column,
    `unfinished` counts the games cut off, and a row that has any has the fault `"limit"`.

    `differences` adds how far each row's means are from the first row's, with standard errors, as
    `difference_rolls`, `stderr_difference_rolls` and so on. With `paired` they go game by game.

    If any rule set offers choices, a column `strategy` says how they were made.

    >>> table = sweep([Board.named("classic"), Board({5: 20, 20: 5})])
    >>> table["mean_rolls"].round(2).tolist(), table["fault"].tolist()
    ([40.03, nan], [None, 'cycle'])
    """
    rule_sets = _listed("rules", Rules() if rules is None else rules, Rules)
    players = check_int("players", players, 1, limit=MAX_PLAYERS)
    sampling = None
    if games is not None:
        sampling = Sampling.checked(games, seed, max_rolls, paired)
    elif seed is not None or paired or differences:
        raise LadderlabError(
            "seed, paired and differences are for a simulated sweep: give games too"
        )
    strategies = (seat_strategies if sampling else exact_strategies)(strategy, players)
    names = _figure_names(figures, sampling, flag("differences", differences))
    layouts = boards if isinstance(boards, Boards) else _listed("boards", boards, Board)
    rows = len(layouts) * len(rule_sets)
    check_int("the number of boards times rule sets", rows, limit=MAX_SWEEP_ROWS)
    threads = 1 if executor is not None and threads is None else thread_count(threads)

    job = Job(layouts, rule_sets, strategies, names, sampling, threads)
    report = reporter(progress, rows * job.work_per_row)
    if executor is None:
        found = _sweep_here(job, report)
    else:
        found = _sweep_on(checked_executor(executor), job, report)
    if report:
        report(rows * job.work_per_row)
    table: dict[str, NDArray[Any]] = {
        "board": np.repeat(np.arange(len(layouts)), len(rule_sets)),
        "rules": np.tile(np.arange(len(rule_sets)), len(layouts)),
    }
    if any(named := [described(strategies, each) or "" for each in rule_sets]):
        table["strategy"] = _with_gaps(np.tile(named, len(layouts)))
    table |= dict(zip(names, found.columns, strict=True))
    faults = dict(found.faults)
    if sampling and differences and rows:
        pairings = enumerate(product(layouts, rule_sets))
        setups = [None if row in faults else setup for row, setup in pairings]
        table |= differences_of(table, setups, strategies, sampling, threads, progress)
    kinds = np.zeros(rows, np.array(["?", *set(faults.values())]).dtype)
    kinds[list(faults)] = list(faults.values())
    return table | {"fault": _with_gaps(kinds)}


def _with_gaps(texts: NDArray[np.str_]) -> NDArray[np.str_]:
    """A masked array is the one column with gaps that pandas, polars and pyarrow all take."""
    return np.ma.masked_array(texts, texts == "")


def _listed(name: str, values: object, kind: type[Board] | type[Rules]) -> list[Any]:
    listed = [values] if isinstance(values, kind) else in_order(name, values, MAX_SWEEP_ROWS)
    each = f"each of {name}"
    return [instance(each, value, kind) for value in listed]


def _figure_names(figures: object, sampling: Sampling | None, differences: bool) -> list[str]:
    asked = [figures] if isinstance(figures, str) else items("figures", figures, 100)
    names = [one_of("each of figures", name, _SIMULATED if sampling else _EXACT) for name in asked]
    if sampling:
        names += [f"mean_{unit}" for unit in UNITS if differences]
        names += [*(_ERRORS[name] for name in names if name in _ERRORS), "unfinished"]
    return list(dict.fromkeys(names))


def _sweep_here(job: Job, report: Report | None) -> Rows:
    boards, rule_sets, strategies, figures, sampling, threads = job
    how, names = sampling.for_core() if sampling else None, default_names(len(strategies))
    if all(isinstance(seat, str) for seat in strategies):
        cores = [board._core for board in boards], [rules._core for rules in rule_sets]
        return Rows(*core.sweep(*cores, strategies, figures, how, threads, report))
    # Other strategies are made for one board at a time.
    parts: list[tuple[int, Rows]] = []

    def report_row(done: int) -> None:
        if report:
            report(len(parts) * job.work_per_row + done)

    for board, rules in product(boards, rule_sets):
        seats = [
            it if isinstance(it, str) else for_core(it, board, rules, names) for it in strategies
        ]
        cores, most = ([board._core], [rules._core]), 1 if any(map(callable, seats)) else threads
        row = core.sweep(*cores, seats, figures, how, most, report_row)
        parts.append((len(parts), Rows(*row)))
    return _joined(parts, len(figures))


def _sweep_on(pool: Pool, job: Job, report: Report | None) -> Rows:
    parts: list[tuple[int, Rows]] = []
    done, each = 0, len(job.rule_sets)

    def shard_of(rows: range) -> Job:
        numbers = range(rows.start // each, rows.stop // each)
        return job._replace(boards=[job.boards[number] for number in numbers])

    def waiting() -> None:
        if report:
            report(done * job.work_per_row)

    rows = range(len(job.boards) * each)
    with closing(in_shards(pool, rows, each, shard_of, _sweep_here, waiting)) as shards:
        for part, found in shards:
            parts.append((part.start, found))
            done = part.stop
    return _joined(parts, len(job.figures))


def _joined(parts: list[tuple[int, Rows]], figures: int) -> Rows:
    """From parts that each come with the number of their first row."""
    columns = np.hstack([np.empty((figures, 0)), *(part.columns for _, part in parts if figures)])
    return Rows(
        list(columns), [(first + row, kind) for first, part in parts for row, kind in part.faults]
    )
