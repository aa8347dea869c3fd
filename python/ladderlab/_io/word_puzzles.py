"""Puzzles, their dictionaries and their ladders, as saved games and bests hold them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ladderlab._arguments import check_int, instance, items, short_repr, text
from ladderlab._errors import LadderlabError, LimitError
from ladderlab.words._dictionary import (
    MAX_EDITS,
    Dictionary,
    check_level,
    from_listing,
    from_recipe,
)
from ladderlab.words._ladder import Ladder
from ladderlab.words._modes.dictionaries import check_dictionary_count, lasting_name
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules
from ladderlab.words._spelling import folded, strings


def saved_puzzles(puzzles: Sequence[Puzzle]) -> dict[str, Any]:
    dictionaries = {lasting_name(puzzle.dictionary): puzzle.dictionary for puzzle in puzzles}
    places = {name: place for place, name in enumerate(dictionaries)}
    return {
        "puzzles": [
            {
                "solution": puzzle.solution,
                "score": puzzle.score,
                # As text, for JSON readers that hold numbers as floats.
                "seed": None if puzzle.seed is None else str(puzzle.seed),
                "rules": puzzle.rules.to_dict(),
                "dictionary": places[lasting_name(puzzle.dictionary)],
            }
            for puzzle in puzzles
        ],
        "dictionaries": [_saved_dictionary(dictionary) for dictionary in dictionaries.values()],
    }


def _saved_dictionary(dictionary: Dictionary) -> dict[str, Any]:
    """The bundled list goes by how it was made, so a save still opens once the list is fixed."""
    if dictionary._recipe:
        return dictionary._recipe._asdict()
    return {"listing": dictionary._core.listing(True), "common_level": dictionary.common_level}


def read_puzzles(fields: dict[str, Any], max_words: int | None) -> list[Puzzle]:
    """Builds only the dictionaries that a puzzle uses, and stops once they pass `max_words`."""
    check_dictionary_count(len(fields["dictionaries"]))
    dictionaries, word_count, puzzles = dict[int, Dictionary](), 0, []
    for saved in instance("puzzles", fields["puzzles"], list):
        place = check_int("dictionary", saved["dictionary"])
        if place not in dictionaries:
            if max_words is not None:
                word_count += _word_count(fields["dictionaries"][place])
                if word_count > max_words:
                    raise LimitError(f"the save's dictionaries are past max_words={max_words:,}")
            dictionaries[place] = _read_dictionary(fields["dictionaries"][place])
        puzzles.append(_read_puzzle(saved, dictionaries[place]))
    return puzzles


def _word_count(saved: dict[str, Any]) -> int:
    """The entries that building a dictionary handles, those kept out or removed included."""
    if "listing" in saved:
        return text("listing", saved["listing"]).count("\n")
    edited = sum(len(added) + len(removed) for added, _, removed, _ in saved["edits"])
    return Dictionary.english()._core.entry_count + edited


def _read_dictionary(saved: dict[str, Any]) -> Dictionary:
    if "listing" in saved:
        return from_listing(saved["listing"], saved["common_level"])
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


def _read_puzzle(saved: dict[str, Any], dictionary: Dictionary) -> Puzzle:
    solution, seed = read_words(saved["solution"]), saved["seed"]
    if len(solution) < 2 or solution[0] == solution[-1] or not all(solution):
        raise LadderlabError(f"{short_repr(solution)} is not the solution of a puzzle")
    return Puzzle(
        solution=Ladder(solution),
        score=check_int("score", saved["score"], 0, 2**64 - 1),
        seed=None if seed is None else check_int("seed", int(text("seed", seed)), 0, 2**64 - 1),
        rules=Rules(**saved["rules"]),
        dictionary=dictionary,
    )


def read_ladder(saved: object, puzzle: Puzzle, *, partial: bool = False) -> tuple[str, ...]:
    ladder = read_words(saved)
    if ladder[:1] != (puzzle.start,) or not (partial or ladder[-1] == puzzle.target):
        raise LadderlabError(
            f"{short_repr(saved)} does not go from {puzzle.start} to {puzzle.target}"
        )
    return ladder


def read_words(saved: object) -> tuple[str, ...]:
    return tuple(folded("a word", word) for word in instance("a ladder", saved, list))
