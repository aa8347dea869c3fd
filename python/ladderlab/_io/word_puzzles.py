"""Puzzles, their dictionaries and their ladders, as saved games and bests hold them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, get_args

from ladderlab._arguments import check_int, flag, instance, items, one_of, short_repr, text
from ladderlab._errors import LadderlabError, LimitError
from ladderlab.words._dictionary import (
    MAX_EDITS,
    Dictionary,
    check_dictionary_count,
    check_level,
    from_listing,
    from_recipe,
    lasting_name,
)
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._search import Ladder
from ladderlab.words._spelling import folded, strings
from ladderlab.words._vocabulary import Vocabulary, VocabularyName


def saved_puzzles(puzzles: Sequence[Puzzle]) -> dict[str, Any]:
    dictionaries = {lasting_name(puzzle.dictionary): puzzle.dictionary for puzzle in puzzles}
    places = {name: place for place, name in enumerate(dictionaries)}
    own = dict.fromkeys(p.vocabulary for p in puzzles if isinstance(p.vocabulary, frozenset))
    own_places: dict[Vocabulary, int] = {words: place for place, words in enumerate(own)}
    saved = [
        {
            "solution": puzzle.solution,
            "score": puzzle.score,
            # As text, for JSON readers that hold numbers as floats.
            "seed": None if puzzle.seed is None else str(puzzle.seed),
            "rules": puzzle.rules.to_dict(),
            "dictionary": places[lasting_name(puzzle.dictionary)],
            **_newer_fields(puzzle, own_places),
        }
        for puzzle in puzzles
    ]
    return {
        "puzzles": saved,
        "dictionaries": [_saved_dictionary(dictionary) for dictionary in dictionaries.values()],
        **({"vocabularies": [sorted(words) for words in own]} if own else {}),
    }


def _newer_fields(puzzle: Puzzle, own_places: dict[Vocabulary, int]) -> dict[str, Any]:
    """Those that version 1 lacks, where they do not have their default."""
    fields: dict[str, Any] = {}
    if puzzle.vocabulary != "common":
        fields["vocabulary"] = own_places.get(puzzle.vocabulary, puzzle.vocabulary)
    if puzzle._own_clues:
        fields["clues"] = dict(puzzle._own_clues)
    if puzzle._is_own_ladder:
        fields["own_ladder"] = True
    return fields


def _saved_dictionary(dictionary: Dictionary) -> dict[str, Any]:
    """The bundled list goes by how it was made, so a save still opens once the list is fixed."""
    if dictionary._recipe:
        return dictionary._recipe._asdict()
    words = {"listing": dictionary._core.listing(True), "common_level": dictionary.common_level}
    return words | dictionary._language.keywords()


def read_puzzles(fields: dict[str, Any], max_words: int | None) -> list[Puzzle]:
    """Builds only the dictionaries that a puzzle uses, and stops once they pass `max_words`."""
    check_dictionary_count(len(fields["dictionaries"]))
    dictionaries, word_count, puzzles = dict[int, Dictionary](), 0, []
    vocabularies = [frozenset(read_words(words)) for words in fields.get("vocabularies", ())]
    for saved in instance("puzzles", fields["puzzles"], list):
        place = check_int("dictionary", saved["dictionary"])
        if place not in dictionaries:
            if max_words is not None:
                word_count += _word_count(fields["dictionaries"][place])
                if word_count > max_words:
                    raise LimitError(f"the save's dictionaries are past max_words={max_words:,}")
            dictionaries[place] = _read_dictionary(fields["dictionaries"][place])
        puzzles.append(_read_puzzle(saved, dictionaries[place], vocabularies))
    return puzzles


def _word_count(saved: dict[str, Any]) -> int:
    """The entries that building a dictionary handles, those kept out or removed included."""
    if "listing" in saved:
        return text("listing", saved["listing"]).count("\n")
    edited = sum(len(added) + len(removed) for added, _, removed, _ in saved["edits"])
    return Dictionary.english()._core.entry_count + edited


def _read_dictionary(saved: dict[str, Any]) -> Dictionary:
    if "listing" in saved:
        language = {name: saved[name] for name in ("language", "fold_accents") if name in saved}
        return from_listing(saved["listing"], saved["common_level"], **language)
    edits = [
        (
            strings("added", added),
            None if at is None else check_level(at),
            strings("removed", removed),
            check_level(rarest),
        )
        for added, at, removed, rarest in items("edits", saved["edits"], MAX_EDITS)
    ]
    return from_recipe(saved["allow"], saved["level"], edits)


def _read_puzzle(
    saved: dict[str, Any], dictionary: Dictionary, vocabularies: list[frozenset[str]]
) -> Puzzle:
    solution, seed = read_words(saved["solution"]), saved["seed"]
    if len(solution) < 2 or solution[0] == solution[-1] or not all(solution):
        raise LadderlabError(f"{short_repr(solution)} is not the solution of a puzzle")
    named = saved.get("vocabulary", "common")
    if isinstance(named, str):
        vocabulary: Vocabulary = one_of("vocabulary", named, get_args(VocabularyName))
    else:
        vocabulary = vocabularies[check_int("vocabulary", named)]
    puzzle = Puzzle(
        solution=Ladder(solution),
        score=check_int("score", saved["score"], 0, 2**64 - 1),
        seed=None if seed is None else check_int("seed", int(text("seed", seed)), 0, 2**64 - 1),
        rules=Rules(**saved["rules"]),
        dictionary=dictionary,
        vocabulary=vocabulary,
        _is_own_ladder=flag("own_ladder", saved.get("own_ladder", False)),
    )
    return puzzle.with_clues(saved["clues"]) if "clues" in saved else puzzle


def read_ladder(saved: object, puzzle: Puzzle, *, partial: bool = False) -> tuple[str, ...]:
    ladder = read_words(saved)
    if ladder[:1] != (puzzle.start,) or not (partial or ladder[-1] == puzzle.target):
        raise LadderlabError(
            f"{short_repr(saved)} does not go from {puzzle.start} to {puzzle.target}"
        )
    return ladder


def read_words(saved: object) -> tuple[str, ...]:
    return tuple(folded("a word", word) for word in instance("a ladder", saved, list))
