"""The options that a game is played under."""

from __future__ import annotations

import inspect
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, get_args

from ladderlab._arguments import (
    check_int,
    flag,
    in_order,
    instance,
    is_one_number,
    items,
    one_of,
    one_or_more,
    real,
    wrong_type,
)
from ladderlab._arguments import text as check_text
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._moves import (
    MAX_MEMORY,
    MoveFunction,
    MoveTable,
    ask_about_every_roll,
    checked_table,
)

if TYPE_CHECKING:
    from ladderlab.snakes._board import Board

_WEIGHT_TOTAL = 2**32 - 1


Finish = Literal["exact", "bounce", "overshoot"]
"""What too high a roll does."""
Chains = Literal["follow", "stop"]
"""Whether a jump that ends on another takes that too."""
ThreeSixes = Literal["end_turn", "cancel", "restart"]
"""What a third six in a row does."""


def _checked_rolls(name: str, rolls: object) -> tuple[int, ...]:
    highest = core.MAX_DICE * core.MAX_FACES
    listed = one_or_more(name, rolls, highest)
    return tuple(sorted({check_int(f"a roll in {name}", roll, 1, highest) for roll in listed}))


def _checked_weights(name: str, weights: object) -> tuple[float, ...]:
    if isinstance(weights, dict | set | frozenset):
        raise TypeError("weights must be a list with one number for each face, in order")
    numbers = [real("each of weights", it, 0) for it in items(name, weights, core.MAX_FACES)]
    return tuple(int(n) if n.is_integer() and n < 2**53 else n for n in numbers)


def _option(default: Any, meaning: str, kind: object, check: Any, **more: Any) -> Any:
    """Declares an option. Its flag, its help and its place in a save all follow from this.

    `kind` is what the flag takes: a type, a list of one for several values, or a tuple of words.
    With `None` there is no flag. `shapes_moves` marks an option that a table of moves depends on.
    """
    return field(default=default, metadata={"help": meaning, "kind": kind, "check": check, **more})


def _switch(meaning: str, *, default: bool = False, **more: Any) -> Any:
    return _option(default, meaning, bool, flag, **more)


def _number(default: int | None, meaning: str, *, shapes_moves: bool = False, **bounds: Any) -> Any:
    return _option(default, meaning, int, partial(check_int, **bounds), shapes_moves=shapes_moves)


def _word(default: str | None, meaning: str, words: object, **more: Any) -> Any:
    return _option(
        default, meaning, get_args(words), partial(one_of, options=get_args(words)), **more
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """`Rules()` is the standard game, and each keyword is a variation.

    The keywords are listed at the end. These are their finer points.

    - `start`: being placed on a square never takes its jump.
    - `finish`: with "exact", 98 + 4 stays on 98. With "bounce", 96 + 5 ends on 99 and takes any
      jump there, unless it would leave the other end of the board. A ladder onto the goal always
      finishes.
    - `goal`: a counter wins by coming to rest there, also by a jump. It may stand beyond it, and a
      roll past the last square is wasted. A jump may leave the last square, but not the goal.
      "Furthest along" is nearest the goal, either way.
    - `extra_turn`: a six rolls again however often it comes up, even if it was wasted or brought
      the first of two counters home. A player who has finished rolls no more.
    - `three_sixes`: "cancel" undoes captures and gifts too. "restart" sends back unfinished
      counters.
    - `enter_on`: the entry roll is played, and `finish` applies to it. If it is wasted, the counter
      has still to enter. A counter waits again after a capture, a restart or a swap onto the start,
      but not after a snake that leads there.
    - `weights` keep their proportions exactly if they fit in 32 bits, and otherwise to 1 part in
      2³².
    - `capture` and `swap` act where a counter comes to rest, after any jump. No jump or special
      square acts on a swapped counter, and it counts among "captures".
    - `split_dice`: only the kept die can earn an extra turn, and the gift can win. It is left
      unplayed after a move that finishes the roller, or a third six. With two counters, the roller
      picks the opponent's counter too. A player who has finished is given no die.
    - `last_chance`: squares count on past the goal, the furthest wins, and a tie is shared. If a
      gift begins it, the roller's turn ends, and the roller too gets one more.
    - `play_on`: a finisher takes the best free place, and one who resigns the worst. The game ends
      when one player is left. Win rates and odds are about first place, and `rounds` is the most
      turns that any player had. A gift that finishes an opponent ends the roller's turn.
    - `backward`: off the board is `size + 1`, and the jumps stay as drawn.

    These are refused by name:

    - `last_chance` without `finish="overshoot"`, or with two counters or `play_on`;
    - `swap` with `capture`;
    - `goal` with `backward`, or without `finish="exact"`;
    - `three_sixes` without `extra_turn`;
    - `split_dice` with summed dice, or with one player;
    - an `enter_on` roll that cannot come up, and dice that always earn an extra turn.

    >>> Rules(start=0, finish="bounce")
    Rules(start=0, finish='bounce')

    The keywords:
    """

    start: int | None = _number(
        None, "1 is the first square, 0 off the board. It is 1 unless a jump begins there.", high=1
    )
    goal: int | None = _number(
        None,
        "The square that wins, if not the last. A counter may pass it.",
        limit=core.MAX_SQUARES,
        shapes_moves=True,
    )
    finish: Finish = _word("exact", "What too high a roll does.", Finish, shapes_moves=True)
    extra_turn: bool = _switch("A six, or with summed dice a double, rolls again.", default=True)
    last_chance: bool = _switch(
        "After a finish, the others get one turn to overshoot further.",
        implies={"finish": "overshoot"},
    )
    backward: bool = _switch("Play from the last square down to 1.", shapes_moves=True)
    inverted: bool = _switch("Go up the snakes and down the ladders.")
    counters: int = _number(1, "1 or 2 each. With 2, a player picks one to move.", low=1, high=2)
    split_dice: bool = _switch("Roll two dice, keep one, and give the other to an opponent.")
    capture: bool = _switch("Landing on another player's counter sends it back to the start.")
    swap: bool = _switch("Landing on another player's counter sends it to where you came from.")
    chains: Chains = _word("follow", "What happens where a jump ends on another.", Chains)
    dice: int = _number(
        1, "How many dice are summed.", low=1, limit=core.MAX_DICE, shapes_moves=True
    )
    faces: int = _number(
        6, "The faces of each die or spinner.", low=2, limit=core.MAX_FACES, shapes_moves=True
    )
    weights: Sequence[float] | None = _option(
        None, "One for each face, for loaded dice.", [float], _checked_weights, shapes_moves=True
    )
    enter_on: Iterable[int] = _option(
        (), "The only rolls on which a counter may set off.", [int], _checked_rolls
    )
    three_sixes: ThreeSixes | None = _word(None, "What a third six in a row does.", ThreeSixes)
    play_on: bool = _switch("After a finish, the others play on for the places.")
    moves: MoveTable | None = _option(None, "A house rule: see `with_moves`.", None, checked_table)

    def __post_init__(self) -> None:
        for option in fields(self):
            if (value := getattr(self, option.name)) is not option.default:
                vars(self)[option.name] = option.metadata["check"](option.name, value)
        if self.weights is not None and len(self.weights) != self.faces:
            raise LadderlabError(
                f"weights has {len(self.weights)} numbers but faces is {self.faces}: give one for "
                "each face"
            )
        if self.weights and not any(self.weights):
            raise LadderlabError("weights are all zero: give at least one face a weight")
        for name, value in self.moves.options if self.moves else ():
            if getattr(self, name, None) != value:
                raise LadderlabError(
                    f"these moves were worked out for {name}={value!r}: change it before you call "
                    "with_moves"
                )
        self._core  # noqa: B018 - building it refuses options that conflict

    def with_moves(
        self,
        function: MoveFunction,
        board: Board | None = None,
        *,
        size: int | None = None,
        memory: int | Iterable[int] = 0,
        text: str = "",
    ) -> Rules:
        """These rules, with `function` saying where each `Roll` takes a counter.

        It is asked now and never again: once about each throw and memory, off the board and on
        every square but the goal. The result fits only a board with the jumps of `board`, or with
        `size=` any board of that size. `memory` is what every player begins with, or a list with
        one for each, which fixes their number. `text` is the sentence for a printed board.

        The function returns a square, `None` for a wasted roll, a `Move`, or a list of up to 16 of
        these to choose from. Any other answer is refused, naming the square, dice and memory.

        - `enter_on` and `three_sixes` go by the throw, before the function. `miss_turn` beats every
          extra roll, and a "roll_again" square beats `again=False`.
        - Memory survives capture, a swap, a restart and `Game.place`. "cancel" and a wrong answer
          restore it. Figures for a lone counter take the first player's.
        - With `size=`, negative steps go back as far as square 1, unless `start=0`.
        - Among options, "best" takes the fewest turns and then rolls, of play that is sure to
          finish. It and "greedy" are blind to opponents, and a tie goes to the first.
        - A square from which a counter can never finish is a fatal fault if any play leads there,
          and so is a turn that can never end.
        - Set `goal`, `finish`, `backward` and the dice first: they cannot be changed afterwards.

        >>> back_if_too_high = lambda roll: roll.landing(roll.total) or roll.landing(-roll.total)
        >>> Rules().with_moves(back_if_too_high, size=100, text="Too high a roll goes back.")
        Rules(moves=<MoveTable 'Too high a roll goes back.'>)
        """
        from ladderlab.snakes._board import Board

        if not callable(function):
            raise wrong_type("function", "a function of one Roll", function)
        if (board is None) == (size is None):
            raise LadderlabError("with_moves needs either a board or size=, for any board so large")
        fitted = Board(size=size) if size is not None else instance("board", board, Board)
        is_shared, said = is_one_number(memory), check_text("text", text)
        listed = [memory] if is_shared else in_order("memory", memory, core.MAX_PLAYERS)
        if not (opening := tuple(check_int("memory", it, 0, MAX_MEMORY) for it in listed)):
            raise LadderlabError("memory is empty: give one for all, or one for each player")
        plain = replace(self, moves=None)
        plain._core.check_takes_table()
        track = core.Track(fitted._core, plain._core)
        off_board, start, _ = track.ends()
        memories, answers = ask_about_every_roll(
            function,
            track,
            fitted.size,
            self.dice,
            [face for face, weight in enumerate(self.weights or [1] * self.faces, 1) if weight],
            opening,
            may_start_off_board=start == off_board or (board is None and self.start is None),
        )
        names = [option.name for option in fields(self) if option.metadata.get("shapes_moves")]
        table = MoveTable(
            fitted.size,
            None if board is None else tuple(fitted.jumps),
            tuple((name, getattr(self, name)) for name in names),
            opening[0] if is_shared else opening,
            said,
            memories,
            answers,
        )
        return replace(self, moves=table)

    @cached_property
    def _core(self) -> core.Rules:
        return core.Rules(self, _whole_weights(self.weights) if self.weights else [1] * self.faces)

    @property
    def _has_choices(self) -> bool:
        return self._core.has_choices

    @property
    def _players(self) -> int | None:
        """How many must play, where each has a memory of their own."""
        memory = self.moves and self.moves.memory
        return len(memory) if isinstance(memory, tuple) else None

    def to_dict(self) -> dict[str, Any]:
        """Every option, so that `Rules(**rules.to_dict()) == rules`."""
        options = {option.name: getattr(self, option.name) for option in fields(self)}
        return options | {"moves": self.moves and self.moves._to_dict()}

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(getattr(self, option.name) for option in fields(self)))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **self.to_dict()), ()

    def __repr__(self) -> str:
        changed = (
            f"{option.name}={getattr(self, option.name)!r}"
            for option in fields(self)
            if getattr(self, option.name) != option.default
        )
        return f"Rules({', '.join(changed)})"


Rules.__doc__ = f"{inspect.cleandoc(Rules.__doc__ or '')}\n\n" + "".join(
    f"- `{option.name}`: {option.metadata['help']}\n" for option in fields(Rules)
)


def _whole_weights(weights: Sequence[float]) -> list[int]:
    """Whole numbers in the same proportions: exactly, unless their sum would pass 32 bits."""
    ratios = [_simplest(weight) for weight in weights]
    total = sum(ratios)
    shares = [ratio / total for ratio in ratios]
    scale = math.lcm(*(share.denominator for share in shares))
    if scale > _WEIGHT_TOTAL:
        scale = _WEIGHT_TOTAL - len(shares)
    return [math.ceil(share * scale) for share in shares]


def _simplest(weight: float) -> Fraction:
    """The fraction that a float was meant as: 0.1 is a tenth and 1/3 a third."""
    simple = Fraction(weight).limit_denominator(10**6)
    return simple if float(simple) == weight else Fraction(weight)
