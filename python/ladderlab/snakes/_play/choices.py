"""The choices that a roll can leave open."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, cast

from ladderlab._arguments import (
    check_int,
    in_order,
    instance,
    is_one_number,
    items,
    one_of,
    short_repr,
    text,
)
from ladderlab._core import snakes as core
from ladderlab._errors import IllegalMoveError, LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._dicts import ChoiceDict, HintDict
from ladderlab.snakes._moves import Move
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import player_count


@dataclass(frozen=True)
class Choice:
    """One way to play a roll. A field that the rules leave no say in is `None`."""

    die: int
    """The roll that the player keeps."""
    counter: int | None = None
    """Which of the player's two counters moves: 0 or 1."""
    opponent: str | None = None
    """With split dice, who is given the other die."""
    opponent_die: int | None = None
    """The die that is given."""
    opponent_counter: int | None = None
    """Which of the opponent's two counters it moves."""
    option: int | None = None
    """Under `Rules.with_moves`, its place in the list that the function returned."""
    move: Move | None = field(default=None, compare=False, repr=False)
    """That option."""

    def to_dict(self) -> ChoiceDict:
        """Keywords for `Game.choose`."""
        return cast("ChoiceDict", {name: getattr(self, name) for name in _KEYWORDS})

    def __str__(self) -> str:
        if self.option is not None:
            return f"option {self.option}" + (f" ({_in_words(self.move)})" if self.move else "")
        own = (
            f"keep {self.die}"
            if self.counter is None
            else f"move counter {self.counter} by {self.die}"
        )
        if self.opponent is None:
            return own
        whose = "" if self.opponent_counter is None else f"'s counter {self.opponent_counter}"
        return f"{own} and give {self.opponent_die} to {self.opponent}{whose}"


_KEYWORDS = tuple(each.name for each in fields(Choice) if each.compare)


def _in_words(move: Move) -> str:
    parts = {
        "stay" if move.square is None else f"go to {move.square}": True,
        "take no jump": not move.jump,
        "roll again": move.again and not move.miss_turn,
        "miss a turn": move.miss_turn,
    }
    return ", ".join(said for said, applies in parts.items() if applies)


@dataclass(frozen=True)
class Decision:
    """What a strategy function is given. It returns one of `choices`.

    `board`, `rules`, `current`, `positions` and `dice` are as in a `Game`.
    """

    board: Board
    rules: Rules
    current: str
    positions: Mapping[str, tuple[int, ...]]
    dice: tuple[int, ...]
    choices: tuple[Choice, ...]
    sixes: int = 0
    """The sixes already played in this turn. They are counted only under `three_sixes`."""
    memory: Mapping[str, int] = field(default_factory=dict)
    """What each player remembers under `Rules.with_moves`. Otherwise it is 0."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles from 0.2.0 have no memory.
        vars(self).update({"memory": dict.fromkeys(state["positions"], 0)} | state)


@dataclass(frozen=True)
class Hint:
    """A `choice` and its `value` to the player, if everyone plays their best from then on."""

    choice: Choice
    value: float
    """The turns are infinite if a counter has been put where it may never get home."""
    measure: str
    """`"win_chance"`, or `"expected_turns"` still to begin."""
    exact: bool
    """False where the value comes from the nearest game that is solved."""

    def to_dict(self) -> HintDict:
        """The choice's fields and the hint's, flat. An infinite value is `None`, for JSON."""
        choice, value = self.choice.to_dict(), self.value if math.isfinite(self.value) else None
        return {**choice, "value": value, "measure": self.measure, "exact": self.exact}

    def __str__(self) -> str:
        if math.isinf(self.value):
            return f"{self.choice}: may never finish"
        chance = self.measure == "win_chance"
        worth = f"{self.value:.1%} to win" if chance else f"{self.value:.2f} turns to go"
        return f"{self.choice}: {'' if self.exact else 'about '}{worth}"


def default_names(players: int) -> tuple[str, ...]:
    return tuple(f"Player {seat + 1}" for seat in range(players))


def player_names(players: object, rules: Rules) -> tuple[str, ...]:
    if is_one_number(players):
        return default_names(player_count(players, rules))
    listed = in_order("players", players, core.MAX_PLAYERS)
    names = tuple(text("a player's name", name) for name in listed)
    player_count(len(names), rules)
    for seat, name in enumerate(names):
        if not name.strip():
            raise LadderlabError(f"a player's name is blank: {name!r}")
        if name in names[:seat]:
            raise LadderlabError(
                f"two players are called {short_repr(name)}: give each their own name"
            )
    return names


def named_choices(
    rows: Iterable[core._ChoiceRow], rules: Rules, players: Sequence[str]
) -> tuple[Choice, ...]:
    def numbered(counter: int) -> int | None:
        return counter if rules.counters > 1 else None

    return tuple(
        Choice(die, numbered(counter), players[gift[1]], gift[0], numbered(gift[2]))
        if gift
        else Choice(die, option=option[0], move=Move(*option[1]))
        if option
        else Choice(die, numbered(counter))
        for die, counter, gift, option in rows
    )


def wanted_fields(choice: object, **numbers: int | None) -> dict[str, Any]:
    """The fields of a `Choice`, or of its entry in a game's view, and those given apart."""
    wanted: dict[str, Any] = {}
    if isinstance(choice, Mapping):
        for name in items("choice", choice, 100):
            one_of("each key of choice", name, (*_KEYWORDS, "text"))
            if name != "text" and (value := choice[name]) is not None:
                wanted[name] = text(name, value) if name == "opponent" else check_int(name, value)
    elif choice is not None:
        wanted |= instance("choice", choice, Choice).to_dict()
    return wanted | {k: check_int(k, v, -(2**63)) for k, v in numbers.items() if v is not None}


def only_match(choices: Sequence[Choice], wanted: Mapping[str, Any]) -> int:
    # A player's only counter is number 0, though choices leave it unnumbered.
    matches = [
        index
        for index, choice in enumerate(choices)
        if all((getattr(choice, name) or 0) == (value or 0) for name, value in wanted.items())
    ]
    if len(matches) != 1:
        problem = "fits more than one choice" if matches else "is not a choice now"
        listed = "; ".join(map(str, choices[:12])) + ("; ..." if choices[12:] else "")
        given = ", ".join(f"{k}={short_repr(v)}" for k, v in wanted.items() if v is not None)
        raise IllegalMoveError(f"choose({given}) {problem}. The choices are: {listed}")
    return matches[0]


def asker(
    function: Callable[[Decision], Choice], board: Board, rules: Rules, players: Sequence[str]
) -> core._Asker:
    """A strategy function, in the form that the core calls."""

    def ask(
        seat: int,
        squares: list[list[int]],
        dice: list[int],
        rows: list[core._ChoiceRow],
        sixes: int,
        memory: list[int],
    ) -> int:
        choices = named_choices(rows, rules, players)
        positions = dict(zip(players, map(tuple, squares), strict=True))
        seen = players[seat], positions, tuple(dice), choices, sixes
        chosen = function(Decision(board, rules, *seen, dict(zip(players, memory, strict=True))))
        if not isinstance(chosen, Choice) or chosen not in choices:
            raise IllegalMoveError(
                f"strategy must return one of decision.choices, not {short_repr(chosen)}"
            )
        return choices.index(chosen)

    return ask
