"""A strategy that is a table."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import Progress, wrong_type
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._frozen import Frozen
from ladderlab.snakes._play.choices import Choice, Decision, asker, default_names
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, heartbeat, valid_track

_AXES = (
    "[a, b, roll] for two counters or [own, other, first die, second die] for split dice, "
    "and may have one more for the run of sixes"
)


class Policy(Frozen):
    """A table of choices, which plays at full speed wherever a strategy is taken.

    With two counters, `table[a, b, roll]` is the counter to move. With split dice,
    `table[own, other, first_die, second_die]` is the die to keep. Every entry is 0 or 1, and is
    ignored where only one choice is open. Squares are as printed, and 0 is off the board. Under
    `three_sixes`, a last axis of 3 may give the sixes already played in the turn.

    The table is copied. Policies are equal if their tables are.

    >>> import numpy as np
    >>> from ladderlab.snakes import analyze
    >>> a, b, roll = np.indices((101, 101, 7))
    >>> move_the_last = Policy(b < a)
    >>> round(analyze(rules=Rules(counters=2), strategy=move_the_last).turns.mean)
    67
    """

    _shape: tuple[int, ...]
    _entries: bytes
    _values: bytes | None = None

    def __init__(self, table: ArrayLike) -> None:
        array = _checked_table(table)
        vars(self).update(_shape=array.shape, _entries=array.astype(np.uint8).tobytes())

    @classmethod
    def from_function(
        cls,
        function: Callable[[Decision], Choice],
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        progress: Progress | None = None,
    ) -> Policy:
        """Ask a strategy function once about each state that has a choice, and keep its answers.

        It is asked as the first player: alone with two counters, or of two with split dice.
        Rules under which a player sees more than the table's axes are refused.
        `progress` is as in `validate`.
        """
        if not callable(function):
            raise wrong_type("function", "a function of a Decision", function)
        board, rules = board_and_rules(board, rules)
        ask = asker(function, board, rules, default_names(2 // rules.counters))
        track = valid_track(board, rules, progress)
        return cls(core.tabulate(track, ask, heartbeat(progress)))

    @property
    def table(self) -> NDArray[np.uint8]:
        """The entries, read-only."""
        return np.frombuffer(self._entries, np.uint8).reshape(self._shape)

    @property
    def values(self) -> NDArray[np.float64] | None:
        """From `best_policy`, what each pair of squares is worth before the roll. Else `None`.

        With two counters, `values[a, b]` is the mean turns still needed, this one included. With
        split dice, `values[own, other]` is the roller's chance of winning. It has the table's axis
        for the run of sixes, if any. The turns are infinite where a counter may never get home,
        and the chance is NaN with both players on the goal.
        """
        if self._values is None:
            return None
        values = np.frombuffer(self._values, "<f8").reshape(*self._shape[:2], -1)
        return values if values.shape[2] > 1 else values[:, :, 0]

    @cached_property
    def _core(self) -> core.Policy:
        return core.Policy(self._shape, self._entries)

    @cached_property
    def _name(self) -> str:
        """What a run calls it. The same table has the same name everywhere."""
        digest = hashlib.sha256(repr(self._shape).encode() + self._entries)
        return f"policy {digest.hexdigest()[:16]}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Policy):
            return NotImplemented
        return (self._shape, self._entries) == (other._shape, other._entries)

    def __hash__(self) -> int:
        return hash(self._entries)

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy, (self.table,), {"_values": self._values}

    def __repr__(self) -> str:
        return f"<{self._name.capitalize()} of shape {self._shape}>"


def best_policy(
    board: Board | None = None, rules: Rules | None = None, *, progress: Progress | None = None
) -> Policy:
    """The `Policy` that plays as `"best"` does, with its `values`.

    Rules under which best play depends on more than the table's axes are refused.
    `progress` is as in `validate`.

    >>> best = best_policy(rules=Rules(split_dice=True))
    >>> best.table.shape, int(best.table[1, 1, 5, 1])
    ((101, 101, 7, 7), 1)
    """
    board, rules = board_and_rules(board, rules)
    table, values = core.best_policy(valid_track(board, rules, progress), heartbeat(progress))
    policy = Policy(table)
    vars(policy)["_values"] = values.astype("<f8").tobytes()
    return policy


def _checked_table(table: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(table)
    except ValueError:
        raise LadderlabError(f"table has rows of different lengths: its axes are {_AXES}") from None
    if array.dtype.kind not in "biuf":
        raise wrong_type("table", "an array of 0s and 1s", table)
    if not 3 <= array.ndim <= 5:
        raise LadderlabError(
            f"table has the shape {array.shape}, but a policy's axes are {_AXES}: on 100 squares, "
            "(101, 101, 7) or (101, 101, 7, 7)"
        )
    if (impossible := (array != 0) & (array != 1)).any():
        at = np.unravel_index(impossible.argmax(), array.shape)
        raise LadderlabError(
            f"table[{', '.join(map(str, at))}] is {array[at]}, but every entry must be 0 or 1"
        )
    return array
