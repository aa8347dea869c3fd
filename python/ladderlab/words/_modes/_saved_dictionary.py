"""Dictionaries in saved games and bests.

The bundled list is described by how it was asked for, never by its words or fingerprint. That is
what lets a save outlast a fix to the list.
"""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from ladderlab._arguments import text, whole
from ladderlab._errors import LimitError
from ladderlab.words._dictionary import _ENGLISH_COMMON_LEVEL, MAX_LEVEL, Dictionary, _unpickled

MAX_DICTIONARIES = 16

_RAREST_ENGLISH_LEVEL = 70
_MOST_LEVELS_ADDED = 16  # Restoring copies the list once for each.


def check_can_be_saved(dictionaries: Iterable[Dictionary]) -> None:
    objects = {id(dictionary): dictionary for dictionary in dictionaries}
    if len(objects) > MAX_DICTIONARIES:
        check_count(len(set(map(lasting_name, objects.values()))))


def check_count(dictionaries: int) -> None:
    if dictionaries > MAX_DICTIONARIES:
        raise LimitError(f"one game is past the limit of {MAX_DICTIONARIES} different dictionaries")


def lasting_name(dictionary: Dictionary) -> str:
    english = _as_english(dictionary)
    if english is None:
        return dictionary.fingerprint
    return "english-" + hashlib.sha256(json.dumps(english).encode()).hexdigest()[:24]


def saved_dictionary(dictionary: Dictionary) -> dict[str, Any]:
    if english := _as_english(dictionary):
        return {"english": english}
    return {"listing": dictionary._core.listing(True), "common_level": dictionary.common_level}


def restored_dictionary(fields: dict[str, Any]) -> Dictionary:
    if "english" not in fields:
        common_level = whole("common_level", fields["common_level"], 1, MAX_LEVEL)
        return _unpickled(text("listing", fields["listing"]), common_level, (), ())
    english = fields["english"]
    dictionary = Dictionary.english(allow=english["allow"], level=english["level"])
    if english["removed"]:
        dictionary = dictionary.without_words(english["removed"])
    by_level = defaultdict(list)
    for word, level in english["added"].items():
        by_level[level].append(word)
    if len(by_level) > _MOST_LEVELS_ADDED:
        raise LimitError(f"added words are past the limit of {_MOST_LEVELS_ADDED} levels")
    for level, added in by_level.items():
        dictionary = dictionary.with_words(added, level=level)
    return dictionary


def _as_english(dictionary: Dictionary) -> dict[str, Any] | None:
    if dictionary._bundled:
        allow, level = dictionary._bundled
        rarest = None if level == MAX_LEVEL else level
        return {"allow": list(allow), "level": rarest, "added": {}, "removed": []}
    if dictionary.common_level == _ENGLISH_COMMON_LEVEL:
        return _as_edits_to_english(dictionary)
    return None


@lru_cache(maxsize=MAX_DICTIONARIES)
def _as_edits_to_english(dictionary: Dictionary) -> dict[str, Any] | None:
    """A copy of the bundled list with some words changed, such as a teacher makes."""
    levels = _levels(dictionary)
    rarest = max(levels.values(), default=MAX_LEVEL)
    level = rarest if rarest < _RAREST_ENGLISH_LEVEL else None
    bundled = _levels(Dictionary.english(level=level))
    added = dict(sorted(levels.items() - bundled.items()))
    removed = sorted(bundled.keys() - levels.keys())
    if len(added) + len(removed) > len(levels) // 2:
        return None
    if len(set(added.values())) > _MOST_LEVELS_ADDED:
        return None
    return {"allow": [], "level": level, "added": added, "removed": removed}


def _levels(dictionary: Dictionary) -> dict[str, int]:
    lines = (line.split("\t") for line in dictionary._core.listing(False).splitlines())
    return {word: int(level) for word, level, *_ in lines}
