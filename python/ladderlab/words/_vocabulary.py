"""The words that puzzles are set from, and the bundled clues and related pairs."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, get_args

from ladderlab._arguments import one_of, short_repr, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.words._dictionary import DATA, Dictionary
from ladderlab.words._spelling import strings
from ladderlab.words._types import Vocabulary, VocabularyName

_EVERYDAY_LENGTHS = range(3, 7)


class _Entry(NamedTuple):
    vocabulary: str
    """The smallest vocabulary that holds the word."""
    role: str
    """Whether it may be an end of a drawn puzzle, or only a rung."""
    clue: str


def vocabularies_to_try(
    given: object, dictionary: Dictionary, length: int
) -> tuple[Vocabulary, ...]:
    """The vocabulary that was given, or else the defaults in order of preference."""
    if given is not None:
        return (_checked(given, dictionary),)
    has_everyday = dictionary._recipe is not None and length in _EVERYDAY_LENGTHS
    return ("everyday", "common") if has_everyday else ("common",)


def are_everyday(words: Iterable[str]) -> bool:
    return all(word in _entries() for word in words)


def _checked(given: object, dictionary: Dictionary) -> Vocabulary:
    """A name, or those of a user's words that the dictionary has."""
    if isinstance(given, str):
        name: VocabularyName = one_of(
            "vocabulary, unless it is a list of words,", given, get_args(VocabularyName)
        )
        return name
    if not isinstance(given, Iterable):
        raise wrong_type("vocabulary", "a name or a list of words (see Dictionary.load)", given)
    listed = frozenset(map(dictionary._core.spelt, strings("vocabulary", given))) - {""}
    unknown = sorted(word for word in listed if word not in dictionary)
    if len(unknown) == len(listed):
        raise LadderlabError("the vocabulary has no word that is in the dictionary")
    unfit = sorted(listed.intersection(dictionary._core.never_shown()))
    for left_out, why in (unknown, "lacks"), (unfit, "never shows"):
        if left_out:
            message = f"the dictionary {why} these words, so no puzzle has them: "
            warnings.warn(message + short_repr(left_out), LadderlabWarning, stacklevel=5)
    return listed.difference(unknown)


def core_vocabulary(
    vocabulary: Vocabulary, dictionary: Dictionary, ends: frozenset[str] | None = None
) -> core.Vocabulary | None:
    """None for the common words, which the core knows by their levels.

    Any word of a user's list may be an end, unless `ends` names those that may.
    """
    return None if vocabulary == "common" else _cached_vocabulary(vocabulary, dictionary, ends)


@lru_cache(maxsize=8)
def _cached_vocabulary(
    vocabulary: Vocabulary, dictionary: Dictionary, ends: frozenset[str] | None
) -> core.Vocabulary:
    if isinstance(vocabulary, frozenset):
        return core.Vocabulary(dictionary._core, vocabulary, ends or vocabulary)
    entries = _entries()
    held = [word for word in entries if entries[word].vocabulary in ("children", vocabulary)]
    end_words = [word for word in held if entries[word].role == "end"]
    return core.Vocabulary(dictionary._core, held, end_words)


@lru_cache(maxsize=8)
def with_everyday_words(listed: frozenset[str]) -> frozenset[str]:
    return listed.union(_entries())


def bundled_clue(word: str) -> str | None:
    entry = _entries().get(word)
    return None if entry is None else entry.clue


def bundled_words(name: str) -> list[str]:
    return [word for word, entry in _entries().items() if entry.vocabulary in ("children", name)]


@cache
def related_pairs() -> list[list[str]]:
    return _rows("related.txt")


@cache
def _entries() -> dict[str, _Entry]:
    return {word: _Entry(*fields) for word, *fields in _rows("vocabularies.txt")}


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DATA / name).read_text(encoding="utf-8").splitlines()]
