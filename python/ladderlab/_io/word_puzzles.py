"""Puzzles, their dictionaries and their ladders, as saved games and bests hold them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct, convert

from ladderlab._arguments import check_int, short_repr
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io.stored import Count, Seed, read_seed
from ladderlab.words._dictionary import (
    MAX_LEVEL,
    Dictionary,
    check_dictionary_count,
    from_listing,
    from_recipe,
    lasting_name,
)
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._search import Ladder
from ladderlab.words._spelling import folded
from ladderlab.words._types import VocabularyName

_Level = Annotated[int, Meta(ge=1, le=MAX_LEVEL)]
# Each edit passes over the words that earlier ones named. So many passes cost as much as one entry.
_PASSES_AN_ENTRY = 32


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
        _is_own_ladder=saved.own_ladder,
    )
    return puzzle.with_clues(saved.clues) if saved.clues else puzzle


def read_ladder(saved: Sequence[str], puzzle: Puzzle, *, partial: bool = False) -> tuple[str, ...]:
    ladder = read_words(saved)
    if ladder[:1] != (puzzle.start,) or not (partial or ladder[-1] == puzzle.target):
        raise LadderlabError(
            f"{short_repr(saved)} does not go from {puzzle.start} to {puzzle.target}"
        )
    return ladder


def read_words(saved: Sequence[str]) -> tuple[str, ...]:
    return tuple(folded("a word", word) for word in saved)
