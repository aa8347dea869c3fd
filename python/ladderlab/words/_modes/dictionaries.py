"""Telling dictionaries apart in saved games and bests."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable

from ladderlab._errors import LimitError
from ladderlab.words._dictionary import Dictionary

MAX_DICTIONARIES = 16


def lasting_name(dictionary: Dictionary) -> str:
    """The bundled list is named by how it was made, since a fix to it changes its fingerprint."""
    if dictionary._recipe is None:
        return dictionary.fingerprint
    allow, level, edits = dictionary._recipe
    # Sorted, because a set of words comes out in another order in every process.
    steady = [(sorted(added), at, sorted(removed), rarest) for added, at, removed, rarest in edits]
    recipe = json.dumps([sorted(allow), level, steady])
    return "english-" + hashlib.sha256(recipe.encode()).hexdigest()[:24]


def check_can_be_saved(dictionaries: Iterable[Dictionary]) -> None:
    objects = {id(dictionary): dictionary for dictionary in dictionaries}
    if len(objects) > MAX_DICTIONARIES:
        check_count(len(set(map(lasting_name, objects.values()))))


def check_count(dictionaries: int) -> None:
    if dictionaries > MAX_DICTIONARIES:
        raise LimitError(f"one game is past the limit of {MAX_DICTIONARIES} different dictionaries")
