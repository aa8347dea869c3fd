"""Telling someone that a word is not in the dictionary."""

from __future__ import annotations

from ladderlab._arguments import short_repr
from ladderlab._core import words as core
from ladderlab._errors import UnknownWordError
from ladderlab.words._skipped import in_words
from ladderlab.words._spelling import folded


def unknown_word(held: core.Dictionary, value: object) -> UnknownWordError:
    """The error for something that the core could not find. If it is not even text, raises."""
    word = folded("a word", value)
    suggestions = held.near_misses(word) if word else ()
    message = f"{short_repr(word)} is not in the dictionary"
    if reasons := held.reasons_against(word):
        needed = ["raise level" if reason == "rare" else f"allow {reason!r}" for reason in reasons]
        message += f": it is {in_words(reasons)} ({' and '.join(needed)} to let it in)"
    if suggestions:
        message += f". Did you mean {', '.join(suggestions)}?"
    return UnknownWordError(message, word, suggestions)
