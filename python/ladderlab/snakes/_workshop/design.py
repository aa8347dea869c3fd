"""Boards made to order."""

from __future__ import annotations

import math
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    real,
    reporter,
    seed_number,
    thread_count,
    wrong_type,
)
from ladderlab._core import workshop as core
from ladderlab._errors import LadderlabError, LadderlabWarning, LimitError
from ladderlab.snakes._analysis import analyze
from ladderlab.snakes._board import Board, Jumps
from ladderlab.snakes._distribution import SampleDistribution
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import described, in_force, seat_strategies, unsolved
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._settings import Sampling, Settings
from ladderlab.snakes._simulation.shards import Job, play_here
from ladderlab.snakes._validation import board_and_rules, player_count
from ladderlab.snakes._workshop.generation import checked_request

MAX_BOARDS_TRIED = 10**12


class DesignError(LadderlabError):
    """No board met the target. `nearest` is the closest one found, if any was."""

    __module__ = "ladderlab"

    def __init__(self, message: str, nearest: Board | None = None) -> None:
        super().__init__(message)
        self.nearest = nearest


class Target(NamedTuple):
    strategies: tuple[Any, ...]
    unit: str
    mean: float
    tolerance: float
    quantile: float
    at_most: int | None
    sampling: tuple[Any, ...] | None

    @property
    def players(self) -> int:
        return len(self.strategies)

    @property
    def core_strategies(self) -> list[Any]:
        return unsolved(self.strategies)

    def __str__(self) -> str:
        mean = f"a mean within {self.tolerance:g} of {self.mean:.12g} {self.unit}"
        cap = f" and a {self.quantile:.12g} quantile of at most {self.at_most}"
        return mean + (cap if self.at_most else "")


def design(
    *,
    mean_rolls: float | None = None,
    mean_turns: float | None = None,
    mean_rounds: float | None = None,
    tolerance: float = 0.1,
    at_most: int | None = None,
    quantile: float = 0.99,
    players: int = 1,
    size: int = 100,
    ladders: int = 6,
    snakes: int = 6,
    rules: Rules | None = None,
    keep: Jumps = (),
    columns: int | None = None,
    min_length: int = 1,
    max_length: int | None = None,
    same_row: bool = False,
    seed: Seed = None,
    max_boards: int | None = None,
    games: int | None = None,
    strategy: str | Policy | Sequence[str | Policy] = "greedy",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Board:
    """A board like those of `generate`, whose exact mean length is within `tolerance` of a target.

    Give one of `mean_rolls`, `mean_turns` and `mean_rounds`. `at_most` also caps the `quantile`
    of the length, in the same unit. The jumps in `keep` stay as they are, and count towards
    `ladders` and `snakes`. If none of `max_boards` boards meets the target, `DesignError`
    carries the nearest. One seed gives one board, on any machine and any number of threads.
    Where the rules offer choices, `strategy` makes them: a name or a `Policy`.

    With `games`, any rules will do: a board's figures are then those of `simulate` with the same
    `games`, `seed` and `strategy`, and `DesignError` gives their standard error. If that error is
    larger than `tolerance`, a warning says how many games would be enough.

    `max_boards` defaults to between 500 and 2,000,000: more for a fine tolerance, and fewer where a
    board is slow to analyse. The search moves one jump at a time. Such effects nearly add up, so a
    few hundred predict millions of combinations, and only the most promising are measured.

    >>> board = design(mean_rounds=25, at_most=50, players=3, keep={28: 84}, seed=1)
    >>> (28, 84) in board.ladders
    True
    """
    base, rules = board_and_rules(_base(keep, size, columns), rules)
    request = checked_request(base, rules, ladders, snakes, min_length, max_length, same_row)
    unit, mean = _one_mean(rolls=mean_rolls, turns=mean_turns, rounds=mean_rounds)
    players, number, sampling = player_count(players, rules), seed_number(seed), None
    if games is not None:
        # A board on which a game goes on this long is too far off to be worth measuring.
        max_rolls = min(int(1000 * mean * players), 1_000_000)
        sampling = Sampling.checked(games, number, max_rolls, False)
    if any(map(callable, strategies := seat_strategies(strategy, players))):
        raise wrong_type("strategy", "a name such as 'greedy', or a Policy", strategy)
    target = Target(
        tuple(in_force(seat, base, rules, players) for seat in strategies),
        unit,
        mean,
        real("tolerance", tolerance, 0),
        real("quantile", quantile, 1e-9, 1 - 1e-9),
        None if at_most is None else check_int("at_most", at_most, 1, 2**53),
        sampling.for_core() if sampling else None,
    )
    budget = (
        _usual_budget(base, rules, target, sampling)
        if max_boards is None
        else check_int("max_boards", max_boards, 1, limit=MAX_BOARDS_TRIED)
    )
    report = reporter(progress, budget)
    found, met, tried = core.design(request, target, number, budget, thread_count(threads), report)
    if report:
        report(tried)
    board = Board._wrap(found)
    if not met:
        playing = f" for {name} play" if (name := described(target.strategies, rules)) else ""
        raise DesignError(
            f"no board with {target}{playing} was found (seed {number}, boards tried: {tried:,}). "
            f"{_nearest(board, rules, target, sampling)}Loosen the target, change the size or "
            "the number of jumps, or raise max_boards",
            board,
        )
    if sampling and (error := _sampled(board, rules, target, sampling).stderr) > target.tolerance:
        enough = sampling.games * (error / max(target.tolerance, 1e-9)) ** 2
        warnings.warn(
            f"with games={sampling.games:,} the mean has a standard error of {error:.2g} {unit}, "
            f"more than the tolerance: about {enough:,.0f} games would bring it within that",
            LadderlabWarning,
            stacklevel=2,
        )
    return board


def _base(keep: Jumps, size: int, columns: int | None) -> Board:
    blank = Board(size=size, columns=columns)
    try:
        return Board(keep, blank.size, columns=blank.columns)
    except (LadderlabError, TypeError) as error:
        raise type(error)(f"keep: {error}") from None


def _one_mean(**means: float | None) -> tuple[str, float]:
    given = [unit for unit, mean in means.items() if mean is not None]
    if len(given) != 1:
        named = " and ".join(f"mean_{unit}" for unit in given)
        raise LadderlabError(
            "give exactly one of mean_rolls, mean_turns and mean_rounds"
            + (f", not {named}" if given else "")
        )
    return given[0], real(f"mean_{given[0]}", means[given[0]], 1)


def _usual_budget(base: Board, rules: Rules, target: Target, sampling: Sampling | None) -> int:
    """More boards for a finer target, and fewer where each is slow to measure."""
    fineness = target.mean / max(target.tolerance, 1e-12)
    plain_boards = min(max(fineness / 50, 400_000), 2_000_000)
    # Roughly what one board costs, against one player's mean on 100 squares.
    if sampling:
        cost = max(base.size / 100, 1) * sampling.games / 50
    elif (
        rules.counters > 1
        or rules.split_dice
        or ((rules.capture or rules.swap) and target.players > 1)
    ):
        cost = 2.0 * base.size**2
    elif rules.moves:
        cost = len(rules.moves.answers) / (2 if rules._has_choices else 20)
    else:
        cost = max(base.size / 100, 1) * (25 if target.players > 1 or target.at_most else 1)
    return max(int(plain_boards / cost), 500)


def _sampled(board: Board, rules: Rules, target: Target, sampling: Sampling) -> SampleDistribution:
    settings = Settings.checked(board, rules, target.players, target.strategies, sampling.max_rolls)
    run = play_here(Job(settings, sampling.seed, range(sampling.games), 1, False, False))
    return cast("SampleDistribution", getattr(run, target.unit))


def _nearest(board: Board, rules: Rules, target: Target, sampling: Sampling | None) -> str:
    try:
        if sampling:
            lengths = _sampled(board, rules, target, sampling)
            if math.isnan(lengths.mean):
                return "The nearest has games that are too long to measure. "
            mean = f"{lengths.mean:.6g} ± {lengths.stderr:.2g}"
        else:
            exact = analyze(board, rules, players=target.players, strategy=target.strategies)
            lengths = getattr(exact, target.unit)
            mean = f"{lengths.mean:.12g}"
        capped = f" and a quantile of {lengths.quantile(target.quantile)}" if target.at_most else ""
        return f"The nearest has a mean of {mean}{capped}. "
    except LimitError:
        return ""
