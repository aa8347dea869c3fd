"""Judging a ladder that someone wrote."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypedDict

from ladderlab._core import words as core
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import STANDARD_CORE, Rules, rules_or_standard

FaultKind = Literal[
    "not_a_word", "not_allowed", "not_one_step", "too_long", "wrong_start", "wrong_end"
]


class FaultDict(TypedDict):
    kind: FaultKind
    index: int
    message: str
    reasons: list[str]


class VerdictDict(TypedDict):
    ok: bool
    steps: int
    words: list[str]
    faults: list[FaultDict]


@dataclass(frozen=True)
class Fault:
    """Something wrong with the word at `index`, counting from 0.

    For `not_allowed`, `reasons` names what kept the word out: its tags, or "rare".
    """

    kind: FaultKind
    """Which rule the word breaks."""
    index: int
    message: str
    """A sentence for the player."""
    reasons: tuple[str, ...] = ()

    def to_dict(self) -> FaultDict:
        """The fields, as plain data."""
        reasons = list(self.reasons)
        return {"kind": self.kind, "index": self.index, "message": self.message, "reasons": reasons}


@dataclass(frozen=True, init=False)
class Verdict:
    """A ladder's `words` as the dictionary spells them, and all its `faults` from first to last.

    It is true when there are none.
    """

    words: tuple[str, ...]
    faults: tuple[Fault, ...]

    def __init__(self, words: tuple[str, ...], faults: tuple[Fault, ...]) -> None:
        fields = self.__dict__  # Quicker than a frozen dataclass's own way to set its fields.
        fields["words"], fields["faults"] = words, faults

    @property
    def ok(self) -> bool:
        """Whether the ladder has no fault."""
        return not self.faults

    @property
    def steps(self) -> int:
        """The words after the first, the last included."""
        return max(len(self.words) - 1, 0)

    def to_dict(self) -> VerdictDict:
        """The whole verdict, as plain data."""
        faults = [fault.to_dict() for fault in self.faults]
        return {"ok": self.ok, "steps": self.steps, "words": list(self.words), "faults": faults}

    def __bool__(self) -> bool:
        return self.ok


def verify(
    ladder: Iterable[str],
    *,
    start: str | None = None,
    target: str | None = None,
    partial: bool = False,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
) -> Verdict:
    """Checks every word and every step, and the ends if `start` and `target` are given.

    A `partial` ladder need not have reached the target, and may be empty.

    >>> mine = Dictionary(["cat", "cot", "dog"])
    >>> verify(["cat", "cot", "dog"], dictionary=mine).faults[0].message
    "From 'cot' to 'dog' changes 2 letters. Change just one letter."
    """
    agreed = dictionary if type(dictionary) is Dictionary else dictionary_or_english(dictionary)
    steps = STANDARD_CORE if rules is None else rules_or_standard(rules)._core
    words, faults = core.verify(agreed._core, steps, ladder, start, target, partial)
    return Verdict(words, tuple(Fault(*fields) for fields in faults) if faults else ())
