"""Puzzles, their dictionaries and their ladders, as saved games and bests hold them."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, convert

from ladderlab._arguments import check_int, short_repr, wrong_type
from ladderlab._errors import FileFormatError, LadderlabError, LimitError
from ladderlab._io.stored import Count, Seed, blaming, read_seed
from ladderlab.words._dictionary import (
    MAX_LEVEL,
    Dictionary,
    check_dictionary_count,
    dictionary_or_english,
    from_listing,
    from_recipe,
    lasting_name,
)
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._search import Ladder
from ladderlab.words._spelling import folded
from ladderlab.words._types import Spelling, VocabularyName
from ladderlab.words._vocabulary import vocabularies_to_try

_Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
# Each edit passes over the words that earlier ones named. So many passes cost as much as one entry.
_PASSES_AN_ENTRY = 32
# Plain English in each release. A test fails until a changed list is added here.
ENGLISH_FINGERPRINTS = ("a65e51fd52fa137fc896a60b81374123", "9aed7c7da8d2c068ccd911e703714317")


class _English(Struct):
    """The bundled list goes by how it was made, so a save still opens once the list is fixed."""

    allow: tuple[str, ...]
    level: _Level
    edits: tuple[tuple[Sequence[str], _Level | None, Sequence[str], _Level], ...]

    def count_entries(self) -> int:
        edited = sum(len(added) + len(removed) for added, _, removed, _ in self.edits)
        passes = math.ceil(len(self.edits) / _PASSES_AN_ENTRY)
        return Dictionary.english()._core.entry_count + edited * passes

    def build(self) -> Dictionary:
        return from_recipe(self.allow, self.level, self.edits)


class _OwnList(Struct):
    listing: str
    common_level: _Level
    language: str | None = None
    fold_accents: bool = False

    def count_entries(self) -> int:
        return self.listing.count("\n")

    def build(self) -> Dictionary:
        spelling = self.language, self.fold_accents
        return from_listing(self.listing, self.common_level, (), (), *spelling)


class _Puzzle(Struct):
    solution: tuple[str, ...]
    score: int
    seed: Seed | None
    rules: dict[str, Any]
    dictionary: Count
    vocabulary: VocabularyName | Count = "common"
    """A name, or an index into the save's `vocabularies`."""
    clues: dict[str, str] = {}
    own_ladder: bool = False
    spelling: Spelling | None = None


class _PuzzleDict(Struct):
    """What `Puzzle.to_dict` gives. Version 0.1.0 had none of the fields with a default."""

    start: str
    target: str
    par: int
    solution: tuple[str, ...]
    score: int
    seed: int | None
    add_remove: bool
    max_length: int | None
    anagrams: bool
    dictionary: str
    vocabulary: VocabularyName | Literal["own"] = "common"
    clues: tuple[str | None, ...] = ()
    own_ladder: bool = False
    spelling: Spelling | None = None


class SavedPuzzles(Struct, kw_only=True):
    puzzles: list[_Puzzle]
    dictionaries: list[dict[str, Any]]
    vocabularies: list[list[str]] = []


def puzzle_fields(puzzles: Sequence[Puzzle]) -> dict[str, Any]:
    """The fields of `SavedPuzzles`."""
    dictionaries = {lasting_name(puzzle.dictionary): puzzle.dictionary for puzzle in puzzles}
    own = dict.fromkeys(p.vocabulary for p in puzzles if isinstance(p.vocabulary, frozenset))
    places = {key: place for keys in (dictionaries, own) for place, key in enumerate(keys)}
    saved = [
        _Puzzle(
            solution=tuple(p.solution),
            score=p.score,
            seed=None if p.seed is None else str(p.seed),
            rules=dict(p.rules.to_dict()),
            dictionary=places[lasting_name(p.dictionary)],
            vocabulary=p.vocabulary if isinstance(p.vocabulary, str) else places[p.vocabulary],
            clues=dict(p._own_clues),
            own_ladder=p._is_own_ladder,
            spelling=p.spelling,
        )
        for p in puzzles
    ]
    return {
        "puzzles": saved,
        "dictionaries": [_save_dictionary(dictionary) for dictionary in dictionaries.values()],
        "vocabularies": [sorted(words) for words in own],
    }


def _save_dictionary(words: Dictionary) -> _English | _OwnList:
    if words._recipe:
        return _English(*words._recipe)
    listing = words._core.listing(True)
    return _OwnList(listing, words.common_level, words.language, words.fold_accents)


def read_puzzles(saved: SavedPuzzles, max_words: int | None) -> list[Puzzle]:
    """Builds only the dictionaries that a puzzle uses, and stops once they pass `max_words`."""
    check_dictionary_count(len(saved.dictionaries))
    dictionaries, entries = {}, 0
    for place in dict.fromkeys(puzzle.dictionary for puzzle in saved.puzzles):
        fields = saved.dictionaries[check_int("dictionary", place, 0, len(saved.dictionaries) - 1)]
        words = convert(fields, _OwnList) if "listing" in fields else convert(fields, _English)
        if max_words is not None and (entries := entries + words.count_entries()) > max_words:
            raise LimitError(f"the save's dictionaries are past max_words={max_words:,}")
        dictionaries[place] = words.build()
    own = [frozenset(read_words(words)) for words in saved.vocabularies]
    return [_read_puzzle(each, dictionaries[each.dictionary], own) for each in saved.puzzles]


def _read_puzzle(saved: _Puzzle, dictionary: Dictionary, own: list[frozenset[str]]) -> Puzzle:
    solution, named = read_words(saved.solution), saved.vocabulary
    if len(solution) < 2 or solution[0] == solution[-1] or not all(solution):
        raise LadderlabError(f"{short_repr(solution)} is not the solution of a puzzle")
    if isinstance(named, int) and named >= len(own):
        raise LadderlabError(f"it has no vocabulary {named}")
    puzzle = Puzzle(
        solution=Ladder(solution),
        score=check_int("score", saved.score, 0, 2**64 - 1),
        seed=None if saved.seed is None else read_seed(saved.seed),
        rules=Rules(**saved.rules),
        dictionary=dictionary,
        vocabulary=own[named] if isinstance(named, int) else named,
        spelling=saved.spelling,
        _is_own_ladder=saved.own_ladder,
    )
    return puzzle.with_clues(saved.clues) if saved.clues else puzzle


def from_dict(data: object, vocabulary: object, given_dictionary: object) -> Puzzle:
    if not isinstance(data, Mapping):
        raise wrong_type("data", "what Puzzle.to_dict gave", data)
    dictionary = dictionary_or_english(given_dictionary)
    own = None if vocabulary is None else vocabularies_to_try(vocabulary, dictionary, 0)[0]
    if "solution" not in data:
        raise FileFormatError("the puzzle's data has no solution: store to_dict(), not view()")
    with blaming("the puzzle's data"):
        it = convert(dict(data), _PuzzleDict)
    if given_dictionary is None and it.dictionary not in ENGLISH_FINGERPRINTS:
        raise LadderlabError("this puzzle was not set in plain English: give its dictionary=")
    # An edited list may have lost some of the words, but not all.
    if not any(word in dictionary for word in it.solution):
        raise LadderlabError("this is not the puzzle's dictionary: it has none of its words")
    with blaming("the puzzle's data"):
        rules = {"add_remove": it.add_remove, "max_length": it.max_length, "anagrams": it.anagrams}
        seed, named = None if it.seed is None else str(it.seed), it.vocabulary
        saved = _Puzzle(it.solution, it.score, seed, rules, 0, 0 if named == "own" else named)
        saved.own_ladder, saved.spelling = it.own_ladder, it.spelling
        puzzle = _read_puzzle(saved, dictionary, [frozenset(read_words(it.solution))])
        if (it.start, it.target, it.par) != (puzzle.start, puzzle.target, puzzle.par):
            raise LadderlabError("its start, target and par are not those of its solution")
        if faults := puzzle._with_stored_words(puzzle.solution).verify(puzzle.solution).faults:
            raise LadderlabError(f"its solution is no ladder: {faults[0].message}")
        if it.clues and len(it.clues) != puzzle.par - 1:
            raise LadderlabError("it does not have one clue for each rung")
        rungs = zip(puzzle.solution[1:-1], it.clues or puzzle.clues, puzzle.clues, strict=True)
        clues = {word: clue for word, clue, bundled in rungs if clue and clue != bundled}
        return replace(puzzle, vocabulary=own or puzzle.vocabulary).with_clues(clues)


def read_ladder(saved: Sequence[str], puzzle: Puzzle, *, partial: bool = False) -> tuple[str, ...]:
    ladder = read_words(saved)
    if ladder[:1] != (puzzle.start,) or not (partial or ladder[-1] == puzzle.target):
        raise LadderlabError(
            f"{short_repr(saved)} does not go from {puzzle.start} to {puzzle.target}"
        )
    return ladder


def read_words(saved: Sequence[str]) -> tuple[str, ...]:
    return tuple(folded("a word", word) for word in saved)
