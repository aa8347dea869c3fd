"""The strategies that make a player's choices: by name, as a `Policy` or as a function."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, Literal, TypeAlias, get_args

from ladderlab._arguments import Progress, in_order, one_of
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import Choice, Decision, asker
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import heartbeat, valid_track

StrategyName: TypeAlias = Literal["greedy", "random", "best", "quickest"]
STRATEGY_NAMES: tuple[str, ...] = get_args(StrategyName)

Strategy: TypeAlias = StrategyName | Policy | Callable[[Decision], Choice]
"""How a player chooses: by name, by a table or by a function."""


def checked_strategy(strategy: object) -> Any:
    if callable(strategy) or isinstance(strategy, Policy):
        return strategy
    if getattr(strategy, "ndim", 0) > 1:
        raise TypeError("strategy cannot be a bare array: give Policy(table)")
    return one_of("strategy", strategy, STRATEGY_NAMES)


def seat_strategies(strategy: object, seats: int) -> tuple[Any, ...]:
    """From one strategy for all, or a list with one for each seat."""
    is_one = isinstance(strategy, str | Policy | None) or callable(strategy)
    if is_one or getattr(strategy, "ndim", 0) > 1:
        return (checked_strategy(strategy),) * seats
    strategies = tuple(map(checked_strategy, in_order("strategy", strategy, core.MAX_PLAYERS)))
    if len(strategies) != seats:
        raise LadderlabError(
            f"strategy lists {len(strategies)} but players is {seats}: give one for all, "
            "or one for each seat"
        )
    return strategies


def exact_strategies(strategy: object, seats: int) -> tuple[Any, ...]:
    if any(map(callable, strategies := seat_strategies(strategy, seats))):
        raise LadderlabError(
            "a strategy function has no exact answers: make it a table with Policy.from_function, "
            "or simulate"
        )
    return strategies


def name_of(strategy: Any) -> str:
    if isinstance(strategy, str):
        return strategy
    if isinstance(strategy, Policy):
        return strategy._name
    if isinstance(strategy, partial):
        return name_of(strategy.func)
    return f"{getattr(strategy, '__qualname__', type(strategy).__qualname__)}()"


def described(strategies: Sequence[Any], rules: Rules) -> str | None:
    """How choices are made, if there are any: by all alike, or seat by seat."""
    names = [name_of(strategy) for strategy in strategies]
    return ", ".join(names if len(set(names)) > 1 else names[:1]) if rules._has_choices else None


def unsolved(strategies: Sequence[Any]) -> list[core._Strategy]:
    """Names and policies, for work in the core that solves `"best"` for itself."""
    return [seat._core if isinstance(seat, Policy) else seat for seat in strategies]


def in_force(strategy: Strategy, board: Board, rules: Rules, players: int) -> Strategy:
    """Refuses a policy that does not fit the game. Without choices, all others play alike."""
    if isinstance(strategy, Policy):
        strategy._core.check_fits(board._core, rules._core, players)
        return strategy._without_values if strategy._solved else strategy
    return strategy if rules._has_choices else "greedy"


def for_core(
    strategy: Strategy,
    board: Board,
    rules: Rules,
    players: Sequence[str],
    progress: Progress | None = None,
) -> core._Strategy:
    strategy = in_force(strategy, board, rules, len(players))
    if isinstance(strategy, str):
        is_solved = strategy in ("best", "quickest")
        return best_play(board, rules, len(players), progress, strategy) if is_solved else strategy
    if isinstance(strategy, Policy):
        return strategy._core
    return asker(strategy, board, rules, players)


def best_play(
    board: Board, rules: Rules, players: int, progress: Progress | None, name: str = "best"
) -> core.BestPlay:
    if not (solved := _solved(board, rules, players, name)):
        track = valid_track(board, rules, progress)
        solved.append(core.BestPlay(track, players, name, heartbeat(progress)))
    return solved[0]


def as_released(strategies: Iterable[Any], rules: Rules) -> tuple[Any, ...]:
    """The strategies of data from 0.2.0 or before, where `"best"` was blind to captures."""
    was_blind = rules.counters == 2 and rules.capture and not rules.split_dice
    return tuple("quickest" if was_blind and it == "best" else it for it in strategies)


@lru_cache(maxsize=4)
def _solved(board: Board, rules: Rules, players: int, name: str) -> list[core.BestPlay]:
    """Holds best play once it is solved, since a game asks for it at every move."""
    return []
