"""What a list's language changes, and which word some typed text stands for."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

from ladderlab.reference.words.steps import NON_JOINER, fold, letters, without_accents


def fold_in(language: str | None, typed: str) -> str:
    """As `fold`, with the language's own capitals and marks."""
    typed = unicodedata.normalize("NFC", typed.strip())
    if language in ("tr", "az"):
        typed = typed.replace("İ", "i").replace("I", "ı")
    if language == "fa":
        typed = typed.strip(NON_JOINER)
    if language == "ca":
        typed = typed.lower().replace("ŀ", "l·")
    return fold(typed)


def is_word_in(language: str | None, folded: str) -> bool:
    """Whether text is letters, marks and digits, parted only by what the language writes."""
    if language == "fa":
        folded = folded.replace(NON_JOINER, "-")
    if language == "ca":
        folded = folded.replace("l·l", "ll")
    return all(
        part[:1].isalpha() and all(unicodedata.category(each)[0] in "LM" for each in part)
        for part in re.sub("[0-9]", "a", folded).split("-")
    )


def look_up(typed: str, words: Collection[str], language: str | None = None) -> str | None:
    """The word that was typed, or else the only one that has these capitals. Accents count."""
    folded = fold_in(language, typed)
    if folded in words:
        return folded
    fits = [word for word in words if _as_capitals_show(word) == _as_capitals_show(folded)]
    return fits[0] if len(fits) == 1 and not any(map(str.islower, typed)) else None


def _as_capitals_show(folded: str) -> str:
    """Capitals write ß as SS, and Greek with no accents and one sigma."""
    shown = (
        without_accents(letter) if "GREEK" in unicodedata.name(letter[0], "") else letter
        for letter in letters(folded)
    )
    return "".join(shown).replace("ß", "ss").replace("ς", "σ")
