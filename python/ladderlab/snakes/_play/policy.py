"""A strategy that is a table."""

from __future__ import annotations

from collections.abc import Callable
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import Progress, wrong_type
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._distribution import read_only
from ladderlab.snakes._frozen import Frozen
from ladderlab.snakes._play.choices import Choice, Decision, asker, default_names
from ladderlab.snakes._play.entries import DIMENSIONS, Entries
from ladderlab.snakes._play.values import Values
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, heartbeat, valid_track

_AXES = (
    "[a, b, roll] or [a, b, opponent's a, opponent's b, roll] for two counters, or "
    "[own, other, first die, second die] for split dice, and may have one more for the run of sixes"
)


class Policy(Frozen):
    """A table of choices, which plays in Rust wherever a strategy is taken.

    With two counters, `table[a, b, roll]` is the counter to move, or for two players
    `table[a, b, opponents_a, opponents_b, roll]`. With split dice,
    `table[own, other, first_die, second_die]` is the die to keep. Every entry is 0 or 1, and is
    ignored where only one choice is open. Squares are as printed, and 0 is off the board. Under
    `three_sixes`, a last axis of 3 may give the sixes already played in the turn.

    The table is copied, at a bit for each entry. Policies are equal if their tables are.

    A square past the goal counts as the goal, and with summed dice `roll` is their sum. A table
    that does not fit the game is refused with the shape wanted. A saved run holds its policies.

    >>> import numpy as np
    >>> from ladderlab.snakes import analyze
    >>> a, b, roll = np.indices((101, 101, 7))
    >>> move_the_last = Policy(b < a)
    >>> round(analyze(rules=Rules(counters=2), strategy=move_the_last).turns.mean)
    67
    """

    _entries: Entries
    _solved: Values | None = None

    def __init__(self, table: ArrayLike) -> None:
        array = _checked_table(table)
        vars(self)["_entries"] = Entries(array.shape, np.packbits(array).tobytes())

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
        `progress` is as in `validate`.

        Rules under which a player sees more than the table's axes are refused:
        `three_sixes="cancel"`, `last_chance`, several dice, split dice with "miss_turn" squares,
        and two counters with `capture` or `swap`.
        """
        if not callable(function):
            raise wrong_type("function", "a function of a Decision", function)
        board, rules = board_and_rules(board, rules)
        ask = asker(function, board, rules, default_names(2 // rules.counters))
        track = valid_track(board, rules, progress)
        return cls._of(Entries(*core.tabulate(track, ask, heartbeat(progress))))

    @cached_property
    def table(self) -> NDArray[np.uint8]:
        """The entries, read-only. They are unpacked to a byte each when first asked for."""
        return read_only(self._entries.table())

    @property
    def values(self) -> NDArray[np.floating[Any]] | None:
        """From `best_policy`, every `value`, by the table's axes for squares. Else `None`.

        With two squares, it also has the table's axis for the run of sixes, if any.
        """
        return read_only(self._solved.by_square()) if self._solved else None

    @property
    def win_rate(self) -> float | None:
        """From `best_policy` for two players, its chance if it begins. Else `None`."""
        return self._solved.win_rate if self._solved else None

    def value(self, own: ArrayLike, other: ArrayLike | None = None) -> Any:
        """What a position is worth to a player from `best_policy` whose turn begins there.

        For two players it is the chance of winning. For one it is the mean turns still needed,
        this one included, which are infinite where a counter may never get home.

        Each argument is a square or, with two counters, a pair. Arrays give an array: a pair is
        then a tuple of two, or the last axis of one. The chance is NaN if both players are home,
        and for four counters if one stands where no move ends, such as on a snake's head.
        """
        if not self._solved:
            raise LadderlabError("only a policy from best_policy has values")
        is_alone = self._solved.worth.shape[2:] == (self._entries.shape[3:] or (1,))
        if is_alone != (other is None):
            raise LadderlabError(
                "this policy is for one player, so value takes only own: solve with players=2"
                if is_alone
                else "this policy is for two players, so value needs the other's squares too"
            )
        try:
            worth = self._solved.at(own, other)
        except LadderlabError:
            raise
        except (IndexError, ValueError):
            raise LadderlabError("the arrays of squares have shapes that do not match") from None
        return worth if worth.ndim else float(worth)

    def save(self, path: str | PathLike[str], *, overwrite: bool = True) -> None:
        """Write the table and any values to a compressed file, whole or not at all.

        With `overwrite=False`, a file that exists is kept and `FileExistsError` is raised.
        """
        from ladderlab._io.saved_policy import save

        save(self, path, overwrite)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Policy:
        """The policy that `save` wrote. A damaged file raises `FileFormatError`."""
        from ladderlab._io.saved_policy import load

        return load(path)

    @classmethod
    def _of(cls, entries: Entries, values: Values | None = None) -> Policy:
        policy = cls.__new__(cls)
        vars(policy).update(_entries=entries, _solved=values)
        return policy

    @classmethod
    def _from_bytes(cls, saved: bytes) -> Policy:
        from ladderlab._io.saved_policy import from_bytes

        return from_bytes(saved)

    @cached_property
    def _as_bytes(self) -> bytes:
        """Kept, since an executor is sent the policy with every shard."""
        from ladderlab._io.saved_policy import to_bytes

        return to_bytes(self)

    @cached_property
    def _core(self) -> core.Policy:
        return self._entries.for_core()

    @cached_property
    def _without_values(self) -> Policy:
        """What a run keeps, since the values can be far larger."""
        return Policy._of(self._entries)

    @cached_property
    def _name(self) -> str:
        """What a run calls it. The same table has the same name everywhere."""
        return f"policy {self._entries.digest()[:16]}"

    def __eq__(self, other: object) -> bool:
        return self._entries.equals(other._entries) if isinstance(other, Policy) else NotImplemented

    def __hash__(self) -> int:
        entries = self._entries
        # A table of four squares may be folded, and takes a second to unfold.
        return hash(entries.bits if len(entries.shape) < 5 else entries.shape)

    def __reduce__(self) -> tuple[Any, ...]:
        return Policy._from_bytes, (self._as_bytes,)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles from 0.2.0 hold the table, and the values as bytes.
        if state["_values"] is not None:
            worth = np.frombuffer(state["_values"], "<f8").reshape(*self._entries.shape[:2], -1)
            vars(self)["_solved"] = Values(worth)

    def __repr__(self) -> str:
        return f"<{self._name.capitalize()} of shape {self._entries.shape}>"


def _checked_table(table: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(table)
    except ValueError:
        raise LadderlabError(f"table has rows of different lengths: its axes are {_AXES}") from None
    if array.dtype.kind not in "biuf":
        raise wrong_type("table", "an array of 0s and 1s", table)
    if array.ndim not in DIMENSIONS:
        raise LadderlabError(
            f"table has the shape {array.shape}, but a policy's axes are {_AXES}: on 100 squares, "
            "(101, 101, 7) or (101, 101, 7, 7)"
        )
    entries: NDArray[np.bool_] = array != 0
    if (impossible := array != entries).any():
        at = np.unravel_index(impossible.argmax(), array.shape)
        raise LadderlabError(
            f"table[{', '.join(map(str, at))}] is {array[at]}, but every entry must be 0 or 1"
        )
    return entries
