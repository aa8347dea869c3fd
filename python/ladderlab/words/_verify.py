"""Reading and judging a ladder that someone wrote."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from ladderlab import _arguments
from ladderlab._core import words as core
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import STANDARD_CORE, Rules, rules_or_standard
from ladderlab.words._search import Ladder
from ladderlab.words._types import FaultDict, FaultKind, VerdictDict


@dataclass(frozen=True)
class Fault:
    """Something wrong with the word at `index`, counting from 0.

    - "not_a_word": the dictionary does not know it.
    - "not_allowed": it is kept out, and `reasons` has its tags, or "rare".
    - "not_one_step": it is not one step from the word before.
    - "too_long": it is longer than `max_length`.
    - "wrong_start", "wrong_end": it is first or last, and is not the start or the target.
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

    The steps beside a word that is not in the dictionary are still judged. A `partial` ladder need
    not have reached the target, and may be empty. Any other empty one has the fault "wrong_start".

    >>> mine = Dictionary(["cat", "cot", "dog"])
    >>> verify(["cat", "cot", "dog"], dictionary=mine).faults[0].message
    "From 'cot' to 'dog' changes 2 letters. Change just one letter."
    """
    if type(ladder) is not list and not isinstance(ladder, tuple):
        ladder = _arguments.in_order("ladder", ladder, core.MAX_WORDS)
    agreed = dictionary if type(dictionary) is Dictionary else dictionary_or_english(dictionary)
    steps = STANDARD_CORE if rules is None else rules_or_standard(rules)._core
    words, faults = core.verify(agreed._core, steps, ladder, start, target, partial)
    return Verdict(words, tuple(Fault(*fields) for fields in faults) if faults else ())


# Marks that stay where they have a letter on each side. U+200C is the zero-width non-joiner.
_JOINERS = "-\u2010\u2011'\u2019·\u200c"
# These turn an arrow or a digit into an emoji, and Unicode classes them with accents.
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_NUMBER = re.compile(r"(?i)\d+(st|nd|rd|th)?")
_NUMBERING = re.compile(r"(?i)\b(\d++)(?:[.):]|st|nd|rd|th)(?=[^\w\n]*+\w)")
_STEP_COUNT = re.compile(r"(?i)\(\d+ steps?\)")
# Pairs of (evidence, label). A label is dropped only if the text has the evidence, since the
# "step 3" of "1. stem 2. step 3. stop" is a word and a number.
_LABELS = (
    (re.compile(r"(?i)\bstep ?1\b"), re.compile(r"(?i)\bstep ?\d+")),
    (re.compile(r"(?i)\b(b|ii)\)"), re.compile(r"(?i)\b([a-z]|[ivx]+)\)")),
)
_END_LABEL = re.compile(r"(?im)^[^\S\n]*(start|target|end|finish|goal):")


def parse_ladder(text: str, *, dictionary: Dictionary | None = None) -> Ladder:
    """The words of a typed ladder, as the dictionary spells them. It is for `verify` to judge them.

    Spaces, new lines, commas, arrows, dashes and other punctuation part the words, and numbering
    is dropped. A hyphen parts them too, except in a word that the dictionary lists. If the
    dictionary has numbers, only such as "1." or "1)" that count up from the first are numbering.

    >>> parse_ladder("1. COLD → cord, card - ward")
    Ladder(['cold', 'cord', 'card', 'ward'])
    """
    words = dictionary_or_english(dictionary)
    typed = _END_LABEL.sub(" ", _STEP_COUNT.sub(" ", _arguments.text("text", text)))
    for evidence, label in _LABELS:
        if evidence.search(typed):
            typed = label.sub(" ", typed)
    if has_numbers := words._core.has_numbers:
        typed = _without_numbering(typed)
    spaced = typed.translate({ord(character): _in_a_word(character) for character in set(typed)})
    parts = (part for run in spaced.split() for part in _split_at_hyphens(run, words))
    rungs = [rung for part in parts if (rung := part.strip(_JOINERS))]
    if not has_numbers:
        rungs = [rung for rung in rungs if rung in words or not _NUMBER.fullmatch(rung)]
    return Ladder(map(words._core.spelt, rungs))


def _without_numbering(typed: str) -> str:
    labels = _NUMBERING.findall(typed)
    first = 0 if labels[:1] == ["0"] else 1
    counts_up = labels == [str(first + at) for at in range(len(labels))]
    return _NUMBERING.sub(" ", typed) if counts_up else typed


def _in_a_word(character: str) -> str:
    """The character itself if a word may hold it, nothing if it is invisible, or else a space."""
    category = unicodedata.category(character)
    if character in _JOINERS or category == "Nd":
        return character
    if category[0] in "LM" and character not in _EMOJI_MARKS:
        return character
    return "" if category == "Cf" else " "


def _split_at_hyphens(run: str, dictionary: Dictionary) -> list[str]:
    parts = re.split("[-\u2010\u2011]", run.strip(_JOINERS))
    if len(parts) == 1:
        return parts
    whole = "-".join(parts)
    is_listed = all(
        fault.kind != "not_a_word" for fault in verify([whole], dictionary=dictionary).faults
    )
    # "ding-dong" is listed, but unless hyphenated words are allowed it must mean two rungs.
    are_rungs = whole not in dictionary and verify(parts, dictionary=dictionary).ok
    return [whole] if is_listed and not are_rungs else parts
