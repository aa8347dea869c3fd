"""What counts as one step."""

from __future__ import annotations

from dataclasses import dataclass, fields
from functools import partial
from typing import Any, cast

from ladderlab._arguments import check_int, flag, wrong_type
from ladderlab._cached import cached_property
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError
from ladderlab.words._types import RulesDict


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """A step changes one letter. `add_remove` lets it add or remove one instead, and `anagrams`
    lets it rearrange them. No word may be longer than `max_length`.

    >>> Rules(add_remove=True, max_length=5)
    Rules(add_remove=True, max_length=5)
    """

    add_remove: bool = False
    max_length: int | None = None
    anagrams: bool = False

    def __post_init__(self) -> None:
        longest = self.max_length
        vars(self).update(
            add_remove=flag("add_remove", self.add_remove),
            max_length=None if longest is None else word_length("max_length", longest),
            anagrams=flag("anagrams", self.anagrams),
        )

    @cached_property
    def _core(self) -> core.Rules:
        return core.Rules(self.add_remove, self.max_length, self.anagrams)

    def to_dict(self) -> RulesDict:
        """Every option, so that `Rules(**rules.to_dict()) == rules`."""
        return cast("RulesDict", {each.name: getattr(self, each.name) for each in fields(self)})

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **self.to_dict()), ()

    def __repr__(self) -> str:
        changed = (f"{name}={value!r}" for name, value in self.to_dict().items() if value)
        return f"Rules({', '.join(changed)})"


def word_length(name: str, value: object) -> int:
    return check_int(name, value, 1, limit=core.MAX_WORD_CHARACTERS)


def check_length(rules: Rules, value: object) -> int:
    """A `length` argument that the rules allow."""
    length = word_length("length", value)
    if rules.max_length is not None and length > rules.max_length:
        raise LadderlabError(f"length is {length}, but max_length is {rules.max_length}")
    return length


STANDARD = Rules()
STANDARD_CORE = STANDARD._core


def rules_or_standard(rules: object) -> Rules:
    if rules is None:
        return STANDARD
    if isinstance(rules, Rules):
        return rules
    raise wrong_type("rules", "a words.Rules", rules)
