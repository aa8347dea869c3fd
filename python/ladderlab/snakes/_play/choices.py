"""The choices that a roll can leave open, and the strategies that make them."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from functools import lru_cache
from typing import Any, Literal, TypeAlias

from ladderlab._arguments import check_int, instance, items, one_of, short_repr, text
from ladderlab._core import snakes as core
from ladderlab._errors import IllegalMoveError
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import valid_track

STRATEGY_NAMES = ("greedy", "random", "best")


@dataclass(frozen=True)
class Choice:
    """One way to play a roll. A field that the rules leave no say in is `None`."""

    die: int
    """The roll that the player keeps."""
    counter: int | None = None
    opponent: str | None = None
    opponent_die: int | None = None
    opponent_counter: int | None = None

    def to_dict(self) -> dict[str, Any]:
        """Keywords for `Game.choose`."""
        return asdict(self)

    def __str__(self) -> str:
        own = (
            f"keep {self.die}"
            if self.counter is None
            else f"move counter {self.counter} by {self.die}"
        )
        if self.opponent is None:
            return own
        whose = "" if self.opponent_counter is None else f"'s counter {self.opponent_counter}"
        return f"{own} and give {self.opponent_die} to {self.opponent}{whose}"


def fields_of(choice: object) -> dict[str, Any]:
    """The fields of a `Choice`, or of its entry in a game's view."""
    if not isinstance(choice, Mapping):
        return instance("choice", choice, Choice).to_dict()
    given = {}
    for name in items("choice", choice, 100):
        one_of("each key of choice", name, (*(field.name for field in fields(Choice)), "text"))
        if name != "text" and (value := choice[name]) is not None:
            given[name] = text(name, value) if name == "opponent" else check_int(name, value)
    return given


@dataclass(frozen=True)
class Decision:
    """What a strategy function is given. It returns one of `choices`."""

    board: Board
    rules: Rules
    current: str
    positions: Mapping[str, tuple[int, ...]]
    dice: tuple[int, ...]
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Hint:
    """A choice and what it is worth to the player, if everyone plays their best from then on."""

    choice: Choice
    value: float
    measure: str
    """`"win_chance"`, or `"expected_turns"` still to begin."""
    exact: bool
    """False where the value comes from the nearest game that is solved."""

    def to_dict(self) -> dict[str, Any]:
        return self.choice.to_dict() | {k: v for k, v in vars(self).items() if k != "choice"}

    def __str__(self) -> str:
        chance = self.measure == "win_chance"
        worth = f"{self.value:.1%} to win" if chance else f"{self.value:.2f} turns to go"
        return f"{self.choice}: {'' if self.exact else 'about '}{worth}"


Strategy: TypeAlias = Literal["greedy", "random", "best"] | Callable[[Decision], Choice]


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


def positions_at(table: core.GameState, players: Sequence[str]) -> dict[str, tuple[int, ...]]:
    return dict(zip(players, map(tuple, table.squares()), strict=True))


def choices_at(
    table: core.GameState, dice: Sequence[int], rules: Rules, players: Sequence[str]
) -> tuple[Choice, ...]:
    def numbered(counter: int) -> int | None:
        return counter if rules.counters > 1 else None

    return tuple(
        Choice(die, numbered(counter), players[gift[1]], gift[0], numbered(gift[2]))
        if gift
        else Choice(die, numbered(counter))
        for die, counter, gift in table.choices(dice)
    )


@lru_cache(maxsize=2)
def best_policy(board: Board, rules: Rules, players: int) -> core.Policy:
    """Remembered, since a game asks for it at every move."""
    return core.Policy(valid_track(board, rules), players)


def checked_strategy(strategy: object) -> Any:
    return strategy if callable(strategy) else one_of("strategy", strategy, STRATEGY_NAMES)


def for_core(
    strategy: Strategy, board: Board, rules: Rules, players: Sequence[str]
) -> core._Strategy:
    if isinstance(strategy, str):
        return best_policy(board, rules, len(players)) if strategy == "best" else strategy

    def pick(table: core.GameState, dice: list[int]) -> int:
        choices = choices_at(table, dice, rules, players)
        positions = positions_at(table, players)
        chosen = strategy(
            Decision(board, rules, players[table.current], positions, tuple(dice), choices)
        )
        if not isinstance(chosen, Choice) or chosen not in choices:
            raise IllegalMoveError(
                f"strategy must return one of decision.choices, not {short_repr(chosen)}"
            )
        return choices.index(chosen)

    return pick
