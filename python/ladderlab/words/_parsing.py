"""Ladders as people type them."""

from __future__ import annotations

import re
import unicodedata

from ladderlab import _arguments
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._ladder import Ladder
from ladderlab.words._verify import verify

# Marks that stay where they have a letter on each side. U+200C is the zero-width non-joiner.
_JOINERS = "-\u2010\u2011'\u2019·\u200c"
# These turn an arrow or a digit into an emoji, and Unicode classes them with accents.
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_NUMBER = re.compile(r"(?i)\d+(st|nd|rd|th)?")
_STEP_COUNT = re.compile(r"(?i)\(\d+ steps?\)")
# Labels that could be words, each after the sign that the text is labelled so. Without that, the
# "step 3" of "1. stem 2. step 3. stop" is a word and a number.
_LABELS = (
    (re.compile(r"(?i)\bstep ?1\b"), re.compile(r"(?i)\bstep ?\d+")),
    (re.compile(r"(?i)\b(b|ii)\)"), re.compile(r"(?i)\b([a-z]|[ivx]+)\)")),
)
_END_LABEL = re.compile(r"(?im)^[^\S\n]*(start|target|end|finish|goal):")


def parse_ladder(text: str, *, dictionary: Dictionary | None = None) -> Ladder:
    """The words of a typed ladder, as the dictionary spells them. It is for `verify` to judge them.

    Spaces, new lines, commas, arrows, dashes and other punctuation part the words, and numbering
    is dropped. A hyphen parts them too, except in a word that the dictionary lists.

    >>> parse_ladder("1. COLD → cord, card - ward")
    Ladder(['cold', 'cord', 'card', 'ward'])
    """
    words = dictionary_or_english(dictionary)
    typed = _END_LABEL.sub(" ", _STEP_COUNT.sub(" ", _arguments.text("text", text)))
    for sign, label in _LABELS:
        if sign.search(typed):
            typed = label.sub(" ", typed)
    spaced = typed.translate({ord(character): _in_a_word(character) for character in set(typed)})
    parts = (part for run in spaced.split() for part in _split_at_hyphens(run, words))
    rungs = [rung for part in parts if (rung := part.strip(_JOINERS))]
    return Ladder(words._core.spelt(rung) for rung in rungs if not _NUMBER.fullmatch(rung))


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
    # "ding-dong" is listed, but while it is kept out it can only be meant as two rungs.
    are_rungs = whole not in dictionary and verify(parts, dictionary=dictionary).ok
    return [whole] if is_listed and not are_rungs else parts
