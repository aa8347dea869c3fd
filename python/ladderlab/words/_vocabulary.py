"""The words that puzzles are set from or never need, and the bundled clues and related pairs."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias, get_args

from ladderlab._arguments import one_of, short_repr, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.words._dictionary import DATA, Dictionary
from ladderlab.words._spelling import strings

VocabularyName = Literal["common", "everyday", "children"]
Vocabulary: TypeAlias = VocabularyName | frozenset[str]
GivenVocabulary: TypeAlias = VocabularyName | Iterable[str]

_NO_WORDS = core.NeverSet([])


class _Entry(NamedTuple):
    vocabulary: str
    """The smallest that holds the word."""
    role: str
    clue: str


def checked_vocabulary(given: object, dictionary: Dictionary, *, stacklevel: int) -> Vocabulary:
    """A name, or those of a user's words that the dictionary has. A warning names the others."""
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
    if unknown:
        message = f"the dictionary lacks these words, so no puzzle has them: {short_repr(unknown)}"
        warnings.warn(message, LadderlabWarning, stacklevel=stacklevel + 1)
    return listed.difference(unknown)


def core_vocabulary(
    vocabulary: Vocabulary, dictionary: Dictionary, ends: frozenset[str] | None = None
) -> core.Vocabulary | None:
    """None for the common words, which the core knows by their levels.

    Any word of a user's list may be an end, unless `ends` names those that may.
    """
    return None if vocabulary == "common" else _built(vocabulary, dictionary, ends)


@lru_cache(maxsize=8)
def _built(
    vocabulary: Vocabulary, dictionary: Dictionary, ends: frozenset[str] | None
) -> core.Vocabulary:
    if isinstance(vocabulary, frozenset):
        return core.Vocabulary(dictionary._core, vocabulary, ends or vocabulary)
    entries = _entries()
    held = [word for word in entries if entries[word].vocabulary in ("children", vocabulary)]
    fit_ends = [word for word in held if entries[word].role == "end"]
    return core.Vocabulary(dictionary._core, held, fit_ends)


@lru_cache(maxsize=8)
def with_everyday_words(listed: frozenset[str]) -> frozenset[str]:
    return listed.union(_entries())


def never_set(dictionary: Dictionary) -> core.NeverSet:
    """The words that are unfit for an answer key. A user's own list is taken as it is."""
    return _NO_WORDS if dictionary._recipe is None else _english_never_set()


@cache
def _english_never_set() -> core.NeverSet:
    return core.NeverSet(_listed("never-set.txt"))


@cache
def never_shown() -> frozenset[str]:
    """English words that answers and hints go round, wherever par need not be the fewest steps."""
    return frozenset(_listed("never-set.txt") + _listed("never-shown.txt"))


def bundled_clue(word: str) -> str | None:
    entry = _entries().get(word)
    return None if entry is None else entry.clue


@cache
def related_pairs() -> list[list[str]]:
    return _rows("related.txt")


@cache
def _entries() -> dict[str, _Entry]:
    return {word: _Entry(*fields) for word, *fields in _rows("vocabularies.txt")}


def _listed(name: str) -> list[str]:
    return [word for line, *_ in _rows(name) if not line.startswith("#") for word in line.split()]


def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DATA / name).read_text(encoding="utf-8").splitlines()]
