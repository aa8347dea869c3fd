"""How words are spelt: letters, the folded form in which they are stored, and languages."""

from __future__ import annotations

import re
from typing import NamedTuple

from ladderlab._arguments import flag, items, short_repr, text
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError

# The letters that a reader sees: a letter with its marks is one.
letters = core.letters


def folded(name: str, value: object) -> str:
    """A word without its surrounding spaces, in lower case and NFC."""
    return core.fold(text(name, value))


def strings(name: str, words: object) -> list[str]:
    """A collection of words as a list. One string stands for one word, never for its letters."""
    listed = [words] if isinstance(words, str) else items(name, words, core.MAX_WORDS)
    each = f"each of {name}"
    return [text(each, word) for word in listed]


class Language(NamedTuple):
    code: str = ""
    fold_accents: bool = False


def checked_language(language: object, fold_accents: object) -> Language:
    """A region makes no difference, so "tr-TR" is "tr"."""
    code = ""
    if language is not None:
        found = re.fullmatch(r"([a-z]{2})([-_][-\w]+)?", text("language", language).lower())
        if not found:
            raise LadderlabError(
                f"language must be a two-letter code such as 'tr', not {short_repr(language)}"
            )
        code = found[1]
    return Language(code, flag("fold_accents", fold_accents))
