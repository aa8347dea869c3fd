"""The words that a ladder may use."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from types import EllipsisType
from typing import Any, NamedTuple, TypeAlias, final

from ladderlab._arguments import Progress, check_int, one_of, text, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab.words._spelling import Language, checked_language, strings
from ladderlab.words._types import DictionaryDict, SkippedDict


class Skipped(NamedTuple):
    """An entry of a list that did not become a word."""

    entry: str
    """The text as the list has it."""
    reason: str
    """`"not a word"`, or what kept it out, such as `"proper"`."""
    line: int | None = None
    """In a text file, its line, from 1."""

    def to_dict(self) -> SkippedDict:
        """The fields, as plain data."""
        return {"entry": self.entry, "reason": self.reason, "line": self.line}


TAGS = tuple(reason for reason in core.REASONS if reason != "rare")
MAX_LEVEL = 2**31
DATA = Path(__file__).parent / "data"

_ENGLISH_LEVELS = (10, 20, 35, 40, 50, 55, 60, 70)
_ENGLISH_COMMON_LEVEL = 35
_WORDS_AT_ONCE = 4096
_MOST_CACHED_TEXT = 2**20

_Edit: TypeAlias = tuple[Sequence[str], int | None, Sequence[str], int]
"""Words added and their level, words removed, and the rarest level kept."""


class _Recipe(NamedTuple):
    """How a dictionary was made from the bundled list: far less to store than its words."""

    allow: tuple[str, ...]
    level: int
    edits: tuple[_Edit, ...]


@final
class Dictionary:
    """The words that a ladder may use, in any alphabet, each with a level: lower is commoner.

    `words` is any iterable of strings, or a mapping from each word to how frequent it is. They
    are taken as agreed, except that words with hyphens or digits are out, and so are proper nouns
    and abbreviations where capitals show them; `allow` lets those kinds in. Puzzles are set from
    the `common` words: by default the more frequent half, or all if there are no frequencies.

    `language` is a code such as "tr", for a language's own capitals and letters. With
    `fold_accents`, é and e are one letter in steps and look-ups, but not ñ and n in "es".

    - Words are held in lower case and NFC, and `STRASSE` finds `straße` if nothing else fits.
    - Capitals mark a name or an abbreviation only in a list that is mostly lower case.
    - The language "fa" keeps a zero-width non-joiner in a word, and "ca" keeps `l·l`.
    - Folding covers Hebrew and Arabic vowel points, but not letters such as ø and ł. Words that it
      makes alike are one word to every search, spelt as you gave it or else in its commonest form.

    >>> mine = Dictionary(["cat", "cot", "dot", "Paris", "it's"])
    >>> list(mine), "CAT" in mine
    (['cat', 'cot', 'dot'], True)
    >>> [(skipped.entry, skipped.reason) for skipped in mine.skipped]
    [('Paris', 'proper'), ("it's", 'not a word')]
    """

    __slots__ = (
        "__weakref__",
        "_core",
        "_fingerprint",
        "_language",
        "_notes",
        "_recipe",
        "_recipe_name",
        "_skipped",
    )
    _core: core.Dictionary
    _language: Language
    _skipped: tuple[Skipped, ...]
    _notes: tuple[str, ...]
    _fingerprint: str | None
    _recipe: _Recipe | None
    _recipe_name: str | None

    def __new__(
        cls,
        words: Iterable[str] | Mapping[str, float],
        *,
        allow: Iterable[str] = (),
        common: Iterable[str] | None = None,
        language: str | None = None,
        fold_accents: bool = False,
        progress: Progress | None = None,
    ) -> Dictionary:
        if isinstance(words, str | bytes | os.PathLike) or not isinstance(words, Iterable):
            raise wrong_type("words", "a list of words (Dictionary.load reads a file)", words)
        if getattr(words, "ndim", 1) > 1:  # Iterating over a DataFrame gives its headings.
            raise wrong_type("words", "a single column of words", words)
        frequencies = words.values() if isinstance(words, Mapping) else ()
        allowed, spelling = allowed_tags(allow), checked_language(language, fold_accents)
        inner, skipped = sift(words, frequencies, None, allowed, common, spelling, progress)
        if not len(inner) and (cure := advice(skipped)):
            raise LadderlabError("; ".join(["no words found", *cure]))
        return wrap(inner, spelling, skipped)

    @staticmethod
    def english(*, allow: Iterable[str] = (), level: int | None = None) -> Dictionary:
        """The bundled list of US and UK English, with no word rarer than `level` (10 to 70).

        `allow` lets in any of "proper", "abbreviation", "hyphenated", "slang", "dialect",
        "archaic" and "offensive".

        >>> "paris" in Dictionary.english(), "paris" in Dictionary.english(allow={"proper"})
        (False, True)
        """
        return _english(allowed_tags(allow), MAX_LEVEL if level is None else check_level(level))

    @staticmethod
    def load(
        path: str | os.PathLike[str],
        *,
        allow: Iterable[str] = (),
        common: Iterable[str] | None = None,
        encoding: str | None = None,
        column: str | int | None = None,
        frequency: str | int | EllipsisType | None = ...,
        language: str | None = None,
        fold_accents: bool = False,
        progress: Progress | None = None,
    ) -> Dictionary:
        """Reads a word list: plain text, a sheet, JSON, a program's list or Hunspell stems.

        `skipped` says what was left out and why, and `notes` how the file was read. `encoding`
        is needed for a file that is not Unicode. `column` holds the words and `frequency` how
        common they are: each is a heading or a number from 1, and is needed where the file does
        not make it plain. `frequency=None` says that no column is one. The other keywords are
        those of `Dictionary`.

        - The words may be headed "word", "spelling word", "lemma" or the like, or "Word 1",
          "Word 2" and so on. A cell such as "gray/grey" gives both.
        - The number in "cat: 50" is a frequency. So is a lone column of numbers with no header,
          unless it numbers the rows or gives the words' lengths.
        - Numbers as words may stand one to a line, beside a count of the rows, or many to a line if
          they rise or are equally long. "1,033" is refused.
        - `column` also picks one of several lists in JSON or a program.
        - Hunspell's .aff gives the encoding, and the stems that are no words.

        Losing over a tenth of the entries brings a warning.
        """
        from ladderlab._io.word_dictionary import load

        spelling = checked_language(language, fold_accents)
        return load(path, allow, common, encoding, column, frequency, spelling, progress)

    @property
    def skipped(self) -> tuple[Skipped, ...]:
        """The entries of the list or file that did not become words."""
        return self._skipped

    @property
    def notes(self) -> tuple[str, ...]:
        """How the file was read, where it could have been read in another way."""
        return self._notes

    @property
    def language(self) -> str | None:
        """The code of the language that was named for the list, if one was."""
        return self._language.code or None

    @property
    def fold_accents(self) -> bool:
        """Whether steps and look-ups pass over accents."""
        return self._language.fold_accents

    @property
    def common_level(self) -> int:
        """Words of this level or lower are common. They are the vocabulary "common"."""
        return self._core.common_level

    @property
    def fingerprint(self) -> str:
        """The same for the same words, levels and language, on any machine and from any file."""
        if self._fingerprint is None:
            import hashlib

            content = f"{self.common_level}\n{self._core.listing(False)}"
            # Only where set, since stored bests hold fingerprints from before these options.
            content += f"language={self.language}\n" if self.language else ""
            content += "fold_accents=True\n" if self.fold_accents else ""
            self._fingerprint = hashlib.sha256(content.encode()).hexdigest()[:32]
        return self._fingerprint

    def level(self, word: str) -> int:
        """How rare a word is: lower is commoner. An unknown one raises `UnknownWordError`."""
        return self._core.level(word)

    def up_to(self, level: int, *, progress: Progress | None = None) -> Dictionary:
        """A copy with no word rarer than `level`."""
        if self._recipe and not self._recipe.edits:
            return _english(self._recipe.allow, min(self._recipe.level, check_level(level)))
        return self._edited([([], None, [], check_level(level))], progress)

    def with_words(
        self, words: Iterable[str], *, level: int | None = None, progress: Progress | None = None
    ) -> Dictionary:
        """A copy that has these words, whatever kept them out.

        Without `level`, new ones are common.

        >>> list(Dictionary(["cat"]).with_words(["Oz", "cot"]))
        ['cat', 'cot', 'oz']
        """
        chosen = None if level is None else check_level(level)
        return self._edited([(strings("words", words), chosen, [], MAX_LEVEL)], progress)

    def without_words(
        self, words: Iterable[str], *, progress: Progress | None = None
    ) -> Dictionary:
        """A copy that has none of these words."""
        return self._edited([([], None, strings("words", words), MAX_LEVEL)], progress)

    def _edited(self, edits: Sequence[_Edit], progress: Progress | None = None) -> Dictionary:
        copy = wrap(self._core.edited(edits, progress), self._language)
        if self._recipe:
            copy._recipe = self._recipe._replace(edits=(*self._recipe.edits, *edits))
        return copy

    def _spelt(self, name: str, typed: object) -> str:
        """A typed word as the list spells it. An unknown one comes back in lower case."""
        return self._core.spelt(text(name, typed))

    def to_dict(self) -> DictionaryDict:
        """A summary. `list(dictionary)` gives the words."""
        return {
            "words": len(self),
            "common_level": self.common_level,
            "fingerprint": self.fingerprint,
            "skipped": len(self.skipped),
        }

    def __len__(self) -> int:
        """How many words there are."""
        return len(self._core)

    def __contains__(self, word: object) -> bool:
        """Whether a word is in, whatever its letter case and surrounding spaces."""
        return word in self._core

    def __iter__(self) -> Iterator[str]:
        """The words, in the order of code points."""
        for first in range(0, len(self), _WORDS_AT_ONCE):
            yield from self._core.words(first, _WORDS_AT_ONCE)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Dictionary):
            return NotImplemented
        return self is other or self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._recipe:
            return from_recipe, tuple(self._recipe)
        words = self._core.listing(True), self.common_level
        return from_listing, (*words, self.skipped, self.notes, self.language, self.fold_accents)

    def __deepcopy__(self, memo: object) -> Dictionary:
        return self

    def __repr__(self) -> str:
        kind = "English dictionary" if self._recipe else "Dictionary"
        return f"<{kind} of {len(self):,} word{'' if len(self) == 1 else 's'}>"


def dictionary_or_english(dictionary: object) -> Dictionary:
    if isinstance(dictionary, Dictionary):
        return dictionary
    if dictionary is None:
        return _standard_english()
    raise wrong_type("dictionary", "a words.Dictionary", dictionary)


def from_recipe(allow: Iterable[str], level: int, edits: Sequence[_Edit]) -> Dictionary:
    english = Dictionary.english(allow=allow, level=level)
    if not edits:
        return english
    key = tuple((tuple(added), at, tuple(removed), rarest) for added, at, removed, rarest in edits)
    size = len(key) + sum(len(word) + 1 for edit in key for word in (*edit[0], *edit[2]))
    return (
        _edited_english(english._recipe, key) if size <= _MOST_CACHED_TEXT else english._edited(key)
    )


@lru_cache(maxsize=8)
def _edited_english(unedited: _Recipe, edits: tuple[_Edit, ...]) -> Dictionary:
    """A server opens saves of the same few lists again and again, and each is slow to build."""
    return _english(unedited.allow, unedited.level)._edited(edits)


def from_listing(
    listing: str,
    common_level: int,
    skipped: Iterable[Skipped] = (),
    notes: Iterable[str] = (),
    language: str | None = None,
    fold_accents: bool = False,
) -> Dictionary:
    level, spelling = check_level(common_level), checked_language(language, fold_accents)
    inner = core.Dictionary.from_listing(text("listing", listing), (), level, spelling, ())
    return wrap(inner, spelling, skipped, notes)


def wrap(
    inner: core.Dictionary,
    language: Language,
    skipped: Iterable[Skipped] = (),
    notes: Iterable[str] = (),
) -> Dictionary:
    """The public dictionary around one of the core's."""
    dictionary = object.__new__(Dictionary)
    dictionary._core, dictionary._skipped, dictionary._notes = inner, tuple(skipped), tuple(notes)
    dictionary._language = language
    dictionary._fingerprint = dictionary._recipe = dictionary._recipe_name = None
    return dictionary


def sift(
    entries: Iterable[str],
    frequencies: Iterable[float],
    lines: Sequence[int] | None,
    allow: tuple[str, ...],
    common: Iterable[str] | None,
    language: Language,
    progress: Progress | None = None,
) -> tuple[core.Dictionary, list[Skipped]]:
    """Builds a dictionary from a user's entries, and lists those that it left out."""
    common_words = None if common is None else strings("common", common)
    inner, left_out = core.Dictionary.from_entries(
        entries, frequencies, common_words, allow, language, progress
    )
    return inner, [
        Skipped(entry.strip(), reasons or "not a word", lines[place] or None if lines else None)
        for place, entry, reasons in left_out
    ]


def advice(skipped: Sequence[Skipped]) -> list[str]:
    """The option that would let in a list's entries, if most were left out for their digits."""
    count = sum(skip.reason == "digits" for skip in skipped)
    cure = 'for ladders of digits, use allow={"digits"} (--allow digits)'
    return [cure] if count and 2 * count >= len(skipped) else []


@cache
def _standard_english() -> Dictionary:
    return _english((), MAX_LEVEL)


@lru_cache(maxsize=8)
def _english(allow: tuple[str, ...], level: int) -> Dictionary:
    if level != (usual := _canonical_level(level)):
        return _english(allow, usual)
    if level < MAX_LEVEL:
        inner = _english(allow, MAX_LEVEL)._core.edited([((), None, (), level)], None)
    else:
        files = (DATA / "english").glob("[0-9]*.txt")
        listing = b"".join(file.read_bytes() for file in files).decode()
        never_shown = re.sub("#.*", "", (DATA / "never-shown.txt").read_text("utf-8")).split()
        if "offensive" in allow:  # Players may then use them, but we still never show them.
            never_shown += re.findall(r"(?m)^(\S+)\t.*offensive", listing)
        inner = core.Dictionary.from_listing(
            listing, allow, _ENGLISH_COMMON_LEVEL, Language(), never_shown
        )
    dictionary = wrap(inner, Language())
    dictionary._recipe = _Recipe(allow, level, ())
    return dictionary


def _canonical_level(level: int) -> int:
    """Levels that give the same words become one level, so that they share personal bests."""
    if level >= _ENGLISH_LEVELS[-1]:
        return MAX_LEVEL
    return max((each for each in _ENGLISH_LEVELS if each <= level), default=level)


def allowed_tags(allow: object) -> tuple[str, ...]:
    named = {one_of("each of allow", tag, TAGS) for tag in strings("allow", allow)}
    return tuple(tag for tag in TAGS if tag in named)


def check_level(level: object) -> int:
    return check_int("level", level, 1, MAX_LEVEL)


MAX_DICTIONARIES = 16


def lasting_name(dictionary: Dictionary) -> str:
    """An identifier for saves and bests: the fingerprint, or for the bundled list its recipe,
    since a fix to that list changes its fingerprint.
    """
    if dictionary._recipe and dictionary._recipe_name is None:
        allow, level, edits = dictionary._recipe
        # Sorted, because a set of words comes out in another order in every process.
        edited = [(sorted(added), at, sorted(gone), rarest) for added, at, gone, rarest in edits]
        recipe = json.dumps([sorted(allow), level, edited])
        dictionary._recipe_name = "english-" + hashlib.sha256(recipe.encode()).hexdigest()[:24]
    return dictionary._recipe_name or dictionary.fingerprint


def check_dictionary_count(count: int) -> None:
    if count > MAX_DICTIONARIES:
        raise LimitError(f"one game is past the limit of {MAX_DICTIONARIES} different dictionaries")
