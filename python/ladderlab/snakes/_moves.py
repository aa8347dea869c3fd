"""House rules: what a function is asked, what it may answer, and the table of its answers."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import Annotated, Any, NamedTuple, TypeAlias, TypedDict

from ladderlab._arguments import check_int, flag, short_repr
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError, LimitError

MAX_ASKED = 1_000_000
MAX_MEMORY = 255


@dataclass(frozen=True, slots=True)
class Roll:
    """What the function of `Rules.with_moves` is asked about."""

    square: int
    """Where the counter stands, as printed."""
    dice: tuple[int, ...]
    """The faces thrown, in ascending order."""
    total: int
    """Their sum."""
    memory: int
    """A number from 0 to 255 that belongs to the player."""
    _track: core.Track = field(repr=False, compare=False)

    def landing(self, steps: int) -> int | None:
        """Where so many steps land under `finish`, before any jump, or `None` if they are wasted.

        No steps give `None`. Negative ones go back, as far as the start.
        """
        return self._track.landing(self.square, check_int("steps", steps, -(2**63), 2**63 - 1))


class Move(NamedTuple):
    """One way to play a `Roll`, for where a square alone does not say enough."""

    square: int | None
    """Where the counter lands, or `None` to waste the roll."""
    jump: bool = True
    """Whether a jump that begins there is taken."""
    memory: int | None = None
    """The player's new memory. With `None` it stays as it is."""
    again: bool | None = None
    """Grants or denies another roll, in place of the six's."""
    miss_turn: bool = False
    """Ends the turn, and costs the next one too."""


MoveFunction: TypeAlias = Callable[[Roll], int | Move | Sequence[int | Move | None] | None]
"""A house rule. It returns a square, a `Move`, `None` to waste the roll, or a list of options."""

_WASTED = (Move(None),)


@dataclass(frozen=True, repr=False)
class MoveTable:
    """The answers of a house rule, as `Rules.with_moves` gathers them."""

    size: int
    """The squares of the boards that it fits."""
    jumps: tuple[tuple[int, int], ...] | None
    """Their jumps, or `None` if any will do."""
    options: tuple[tuple[str, Any], ...]
    """Those of `Rules` that the answers depend on, each with its value."""
    memory: int | tuple[int, ...]
    """What every player begins with, or what each does."""
    text: str
    """The sentence for a printed board."""
    memories: tuple[int, ...]
    """Every memory that can occur, the first player's first."""
    answers: tuple[tuple[Move, ...], ...]
    """For each of `memories`, each square from the lowest and each set of faces, in that order."""

    @property
    def _opening(self) -> tuple[int, ...]:
        return self.memory if isinstance(self.memory, tuple) else (self.memory,)

    def _to_dict(self) -> dict[str, Any]:
        """Plain data, in which an answer that is only a square is written as that."""
        return {
            "size": self.size,
            "jumps": None if self.jumps is None else [list(jump) for jump in self.jumps],
            "options": {name: _listed(value) for name, value in self.options},
            "memory": _listed(self.memory),
            "text": self.text,
            "memories": list(self.memories),
            "answers": [
                moves[0].square if moves == (Move(moves[0].square),) else list(map(list, moves))
                for moves in self.answers
            ],
        }

    def __repr__(self) -> str:
        said = short_repr(self.text) if self.text else f"of {len(self.answers):,} answers"
        return f"<MoveTable {said}>"


def checked_table(name: str, table: object) -> MoveTable:
    """A table, or the plain data that `Rules.to_dict` gives for one."""
    if isinstance(table, MoveTable):
        return table
    if not isinstance(table, Mapping):
        raise TypeError(f"{name} is made by Rules.with_moves, and cannot be {short_repr(table)}")
    import msgspec

    square = Annotated[int, msgspec.Meta(ge=0, le=core.MAX_SQUARES + 1)]
    memory = Annotated[int, msgspec.Meta(ge=0, le=MAX_MEMORY)]
    schema: Any = {
        "size": square,
        "jumps": tuple[tuple[square, square], ...] | None,
        "options": dict[str, bool | int | str | tuple[int | float, ...] | None],
        "memory": memory | tuple[memory, ...],
        "text": str,
        "memories": tuple[memory, ...],
        "answers": list[
            square | list[tuple[square | None, bool, memory | None, bool | None, bool]] | None
        ],
    }
    try:
        read = msgspec.convert(table, TypedDict("Table", schema))  # type: ignore[operator]
    except msgspec.ValidationError as error:
        raise LadderlabError(f"{name} is not a table of moves: {error}") from None
    known: dict[tuple[Move, ...], tuple[Move, ...]] = {}
    answers = (
        tuple(map(Move._make, it)) if isinstance(it, list) else (Move(it),)
        for it in read["answers"]
    )
    read["answers"] = tuple(known.setdefault(moves, moves) for moves in answers)
    return MoveTable(**read | {"options": tuple(read["options"].items())})


def ask_about_every_roll(
    function: MoveFunction,
    track: core.Track,
    size: int,
    dice: int,
    faces: Sequence[int],
    opening: Sequence[int],
    *,
    may_start_off_board: bool,
) -> tuple[tuple[int, ...], tuple[tuple[Move, ...], ...]]:
    """Every memory that can occur, and the answers. `Game.place` can put a counter anywhere."""
    off_board, _, goal = track.ends()
    squares = range(min(off_board, 1), max(off_board, size) + 1)
    _check_asked(size, throws := math.comb(len(faces) + dice - 1, dice), 1)
    sets_of_faces = list(combinations_with_replacement(faces, dice))
    memories, answers = list(dict.fromkeys(opening)), list[tuple[Move, ...]]()
    known: dict[tuple[Move, ...], tuple[Move, ...]] = {}
    for memory in memories:  # It grows as new ones are met.
        _check_asked(size, throws, len(memories))
        for square in squares:
            if square == goal:
                answers += [_WASTED] * throws
                continue
            allowed = squares if may_start_off_board or square == off_board else range(1, size + 1)
            for thrown in sets_of_faces:
                moves = _answer(function, Roll(square, thrown, sum(thrown), memory, track), allowed)
                if moves not in known:
                    met = dict.fromkeys(move.memory for move in moves)
                    memories += [it for it in met if it is not None and it not in memories]
                answers.append(known.setdefault(moves, moves))
    return tuple(memories), tuple(answers)


def _check_asked(size: int, throws: int, memories: int) -> None:
    if throws > core.MAX_FACE_SETS or size * throws * memories > MAX_ASKED:
        raise LimitError(
            f"with_moves asks its function at most {MAX_ASKED:,} times, about at most "
            f"{core.MAX_FACE_SETS:,} throws, but here are {size:,} squares × {throws:,} throws × "
            f"{memories} memories: use fewer of one"
        )


def _answer(function: MoveFunction, roll: Roll, squares: range) -> tuple[Move, ...]:
    try:
        answer = function(roll)
    except Exception as error:
        error.add_note(f"It was raised for {_described(roll)}.")
        raise
    is_list = isinstance(answer, list | tuple) and not isinstance(answer, Move)
    options: Any = answer if is_list else [answer]
    try:
        if not 1 <= len(options) <= core.MAX_OPTIONS:
            raise LadderlabError(f"a list must have from 1 to {core.MAX_OPTIONS} options")
        return tuple(_checked_move(option, squares) for option in options)
    except (LadderlabError, TypeError) as error:
        raise LadderlabError(
            f"for {_described(roll)}, the function returned {short_repr(answer)}: {error}"
        ) from None


def _checked_move(option: Any, squares: range) -> Move:
    square, jump, memory, again, miss_turn = option if isinstance(option, Move) else Move(option)
    return Move(
        None if square is None else check_int("a square", square, squares[0], squares[-1]),
        flag("jump", jump),
        None if memory is None else check_int("memory", memory, 0, MAX_MEMORY),
        None if again is None else flag("again", again),
        flag("miss_turn", miss_turn),
    )


def _described(roll: Roll) -> str:
    return f"square {roll.square}, dice {roll.dice} and memory {roll.memory}"


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
