"""The words that puzzles are set from, and the bundled clues, spellings and related pairs."""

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
from ladderlab.words._types import Spelling, Vocabulary, VocabularyName

_EVERYDAY_LENGTHS = range(3, 7)


class _Entry(NamedTuple):
    vocabulary: str
    """The smallest vocabulary that holds the word."""
    role: str
    """An "end" of a drawn puzzle, only a "rung", or a rung that is "inflected"."""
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


def checked_spelling(given: object) -> Spelling | None:
    spelling: Spelling | None = one_of("spelling", given, (*get_args(Spelling), None))
    return spelling


@lru_cache(maxsize=16)
def other_spellings(
    vocabulary: Vocabulary, spelling: Spelling | None, is_english: bool
) -> frozenset[str]:
    """The words that are kept out, unless they are a user's own.

    With no `spelling`, those are both the British and the American, so that no two puzzles clash.
    """
    rows = _rows("spellings.txt") if is_english or spelling else []
    others = frozenset(word for word, region in rows if region != spelling)
    return others if isinstance(vocabulary, str) else others - vocabulary


@lru_cache(maxsize=16)
def core_words(
    vocabulary: Vocabulary,
    spelling: Spelling | None,
    dictionary: Dictionary,
    ends: frozenset[str] | None = None,
) -> core._Words:
    """The vocabulary, or None for the common words, and the spellings to keep out.

    Any word of a user's list may be an end, unless `ends` names those that may.
    """
    inner = dictionary._core
    others = other_spellings(vocabulary, spelling, speaks_english(dictionary, vocabulary))
    if vocabulary == "common":
        return None, core.WordSet(inner, others)
    entries = _entries()
    if isinstance(vocabulary, frozenset):
        held, bundled = vocabulary, vocabulary - (ends := ends or vocabulary)
    else:
        held = bundled = frozenset(bundled_words(vocabulary)) - others
        ends = frozenset(word for word in held if entries[word].role == "end")
    inflected = [word for word in bundled if entries[word].role == "inflected"]
    return core.Vocabulary(inner, held, ends, inflected), core.WordSet(inner, others)


def speaks_english(dictionary: Dictionary, vocabulary: Vocabulary) -> bool:
    """A user's own dictionary may be of any language: "pain" need not be an ache."""
    return dictionary._recipe is not None or vocabulary in ("everyday", "children")


@lru_cache(maxsize=8)
def with_everyday_words(listed: frozenset[str], spelling: Spelling | None) -> frozenset[str]:
    return listed.union(_entries()) - other_spellings(listed, spelling, True)


def bundled_clue(word: str) -> str | None:
    entry = _entries().get(word)
    return None if entry is None else entry.clue


def bundled_words(name: str) -> list[str]:
    return [word for word, entry in _entries().items() if entry.vocabulary in ("children", name)]


def related_pairs(kept_out: frozenset[str]) -> list[list[str]]:
    return [pair for pair in _rows("related.txt") if kept_out.isdisjoint(pair)]


@cache
def _entries() -> dict[str, _Entry]:
    return {word: _Entry(*fields) for word, *fields in _rows("vocabularies.txt")}


@cache
def _rows(name: str) -> list[list[str]]:
    return [line.split("\t") for line in (DATA / name).read_text(encoding="utf-8").splitlines()]
