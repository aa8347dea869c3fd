"""Judging a ladder that someone wrote."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ladderlab._arguments import flag, items, short_repr, wrong_type
from ladderlab._core import words as core
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import Rules, rules_or_standard
from ladderlab.words._skipped import in_words
from ladderlab.words._spelling import counted, folded, letters

FaultKind = Literal[
    "not_a_word", "not_allowed", "not_one_step", "too_long", "wrong_start", "wrong_end"
]


@dataclass(frozen=True)
class Fault:
    """Something wrong with the word at `index`, counting from 0.

    For `not_allowed`, `reasons` names what kept the word out: its tags, or "rare".
    """

    kind: FaultKind
    index: int
    message: str
    reasons: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"reasons": list(self.reasons)}


@dataclass(frozen=True)
class Verdict:
    """A ladder's `words` as the dictionary spells them, and all its `faults` from first to last.
    It is true when there are none."""

    words: tuple[str, ...]
    faults: tuple[Fault, ...]

    @property
    def ok(self) -> bool:
        return not self.faults

    @property
    def steps(self) -> int:
        """The words after the first, the last included."""
        return max(len(self.words) - 1, 0)

    def to_dict(self) -> dict[str, Any]:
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
    dictionary, rules = dictionary_or_english(dictionary), rules_or_standard(rules)
    if isinstance(ladder, set | frozenset):
        raise wrong_type("ladder", "a list of words in order", ladder)
    words = [
        folded("each word of ladder", word) for word in items("ladder", ladder, core.MAX_WORDS)
    ]
    start = None if start is None else folded("start", start)
    target = None if target is None else folded("target", target)
    partial = flag("partial", partial)

    faults = []
    if not words and not partial:
        begin = "a word" if start is None else short_repr(start)
        faults.append(Fault("wrong_start", 0, f"The ladder is empty. Begin it with {begin}."))
    elif words and start not in (None, words[0]):
        message = f"The ladder must start on {short_repr(start)}, not on {short_repr(words[0])}."
        faults.append(Fault("wrong_start", 0, message))
    for index, word in enumerate(words):
        faults.extend(_word_faults(word, index, dictionary, rules))
        if index and (wrong := _wrong_with_step(words[index - 1], word, rules)):
            faults.append(Fault("not_one_step", index, wrong))
    if not partial and target is not None and words[-1:] != [target]:
        instead = f", not on {short_repr(words[-1])}" if words else ""
        message = f"The ladder must end on {short_repr(target)}{instead}."
        faults.append(Fault("wrong_end", max(len(words) - 1, 0), message))
    return Verdict(tuple(words), tuple(faults))


def _word_faults(word: str, index: int, dictionary: Dictionary, rules: Rules) -> Iterator[Fault]:
    if word not in dictionary:
        if reasons := tuple(dictionary._core.reasons_against(word)):
            message = f"{short_repr(word)} is {in_words(reasons)}, so it is not allowed here."
            yield Fault("not_allowed", index, message, reasons)
        else:
            message = (
                f"{short_repr(word)} is not in the dictionary." if word else "This rung is blank."
            )
            yield Fault("not_a_word", index, message)
    if rules.max_length is not None and (length := len(letters(word))) > rules.max_length:
        message = (
            f"{short_repr(word)} has {length} letters. The most allowed is {rules.max_length}."
        )
        yield Fault("too_long", index, message)


def _wrong_with_step(before: str, after: str, rules: Rules) -> str | None:
    """What to tell the player, or None if the step is legal."""
    old, new = letters(before), letters(after)
    if old == new:
        return f"{short_repr(after)} is the same as the word before it. {_how_to_step(rules)}"
    if len(old) == len(new):
        changed = sum(a != b for a, b in zip(old, new, strict=True))
        rearranged = sorted(old) == sorted(new)
        if changed == 1 or (rearranged and rules.anagrams):
            return None
        does = "moves the letters around" if rearranged else f"changes {changed} letters"
    else:
        shorter, longer = sorted([old, new], key=len)
        unread = iter(longer)
        rest_is_kept = all(letter in unread for letter in shorter)
        if rules.add_remove and rest_is_kept and len(longer) == len(shorter) + 1:
            return None
        does = "adds" if longer is new else "takes away"
        does += f" {counted(len(longer) - len(shorter), 'letter')}"
        does += "" if rest_is_kept else " and makes another change too"
    return f"From {short_repr(before)} to {short_repr(after)} {does}. {_how_to_step(rules)}"


def _how_to_step(rules: Rules) -> str:
    change = "Change, add or take away" if rules.add_remove else "Change"
    return f"{change} just one letter{', or move the letters around' if rules.anagrams else ''}."
