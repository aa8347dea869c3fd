"""The options that a game is played under."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import partial
from typing import Any, cast, get_args

from ladderlab._arguments import check_int, flag, items, one_of, one_or_more, real
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._dicts import Chains, Finish, RulesDict, ThreeSixes

_FLAGS = ("extra_turn", "last_chance", "backward", "inverted", "split_dice", "capture", "play_on")
_WEIGHT_TOTAL = 2**32 - 1


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """`Rules()` is the standard game, and each keyword is a variation.

    The manual's page on the rules says what each means. Options that make no sense together
    are refused by name.

    >>> Rules(start=0, finish="bounce")
    Rules(start=0, finish='bounce')
    """

    start: int | None = None
    """1 is the first square and 0 is off the board. `None` is 1, unless a jump begins there."""
    finish: Finish = "exact"
    """What too high a roll does: nothing, walk back from the goal, or finish."""
    extra_turn: bool = True
    """The top face rolls again. With summed dice, all alike do."""
    last_chance: bool = False
    """After a finish, the others have one turn to go further. Needs `finish="overshoot"`."""
    backward: bool = False
    """Play runs from the last square down to 1."""
    inverted: bool = False
    """Every jump runs the other way."""
    counters: int = 1
    """1 or 2 for each player. With 2, the player picks one for each roll, and both must finish."""
    split_dice: bool = False
    """Roll two dice, keep one, and give the other to an opponent."""
    capture: bool = False
    """A counter that comes to rest sends other players' counters there back to the start."""
    chains: Chains = "follow"
    """Where a jump ends on another, whether the second is taken too."""
    dice: int = 1
    """How many dice are summed."""
    faces: int = 6
    """The faces of each die."""
    weights: Sequence[float] | None = None
    """One for each face, for loaded dice."""
    enter_on: Iterable[int] = ()
    """The rolls on which a counter may set off. Empty means any."""
    three_sixes: ThreeSixes | None = None
    """What follows a third extra-turn roll in a row, which is then not played."""
    play_on: bool = False
    """After a finish, the others play on for the places."""

    def __post_init__(self) -> None:
        faces = check_int("faces", self.faces, 2, limit=core.MAX_FACES)
        vars(self).update(
            {name: flag(name, getattr(self, name)) for name in _FLAGS},
            start=None if self.start is None else check_int("start", self.start, 0, 1),
            finish=one_of("finish", self.finish, get_args(Finish)),
            counters=check_int("counters", self.counters, 1, 2),
            chains=one_of("chains", self.chains, get_args(Chains)),
            dice=check_int("dice", self.dice, 1, limit=core.MAX_DICE),
            faces=faces,
            weights=None if self.weights is None else _checked_weights(self.weights, faces),
            enter_on=_checked_rolls(self.enter_on),
            three_sixes=one_of("three_sixes", self.three_sixes, (None, *get_args(ThreeSixes))),
        )
        self._core  # noqa: B018 - building it is what refuses senseless pairs

    @cached_property
    def _core(self) -> core.Rules:
        return core.Rules(self, _whole_weights(self.weights) if self.weights else [1] * self.faces)

    @property
    def _has_choices(self) -> bool:
        return self.counters > 1 or self.split_dice

    def to_dict(self) -> RulesDict:
        """Every option, so that `Rules(**rules.to_dict()) == rules`."""
        return cast("RulesDict", {field.name: getattr(self, field.name) for field in fields(self)})

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(tuple(self.to_dict().values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **self.to_dict()), ()

    def __repr__(self) -> str:
        changed = (
            f"{option.name}={getattr(self, option.name)!r}"
            for option in fields(self)
            if getattr(self, option.name) != option.default
        )
        return f"Rules({', '.join(changed)})"


# Version 1 of the stored formats has the options up to `three_sixes`.
_FIRST_OPTIONS, _NEWER_OPTIONS = fields(Rules)[:15], fields(Rules)[15:]


def newer_rules(rules: Rules) -> dict[str, object]:
    """The options in use that version 1 of the stored formats lacks."""
    values = ((option, getattr(rules, option.name)) for option in _NEWER_OPTIONS)
    return {option.name: value for option, value in values if value != option.default}


def plain_rules(rules: Rules) -> RulesDict:
    """The options as saves and views hold them: lists for tuples, and newer ones only if used."""
    options = {option.name: getattr(rules, option.name) for option in _FIRST_OPTIONS}
    options |= newer_rules(rules)
    plain = {k: list(v) if isinstance(v, tuple) else v for k, v in options.items()}
    return cast("RulesDict", plain)


def _checked_rolls(enter_on: object) -> tuple[int, ...]:
    highest = core.MAX_DICE * core.MAX_FACES
    rolls = one_or_more("enter_on", enter_on, highest)
    return tuple(sorted({check_int("a roll in enter_on", roll, 1, highest) for roll in rolls}))


def _checked_weights(weights: object, faces: int) -> tuple[float, ...]:
    if isinstance(weights, dict | set | frozenset):
        raise TypeError("weights must be a list with one number for each face, in order")
    listed = items("weights", weights, core.MAX_FACES)
    if len(listed) != faces:
        raise LadderlabError(
            f"weights has {len(listed)} numbers but faces is {faces}: give one for each face"
        )
    numbers = [real("each of weights", weight, 0) for weight in listed]
    if not any(numbers):
        raise LadderlabError("weights are all zero: give at least one face a weight")
    return tuple(int(n) if n.is_integer() and n < 2**53 else n for n in numbers)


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
