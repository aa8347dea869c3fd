"""Telling dictionaries apart in saved games and bests."""

import hashlib
import json

from ladderlab._errors import LimitError
from ladderlab.words._dictionary import Dictionary

MAX_DICTIONARIES = 16


def lasting_name(dictionary: Dictionary) -> str:
    """The bundled list is named by how it was made, since a fix to it changes its fingerprint."""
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
