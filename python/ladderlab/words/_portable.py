"""A dictionary as plain data, for the saved forms that carry one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ladderlab.words._dictionary import Dictionary, from_listing, from_recipe


def described(dictionary: Dictionary) -> dict[str, Any]:
    """The bundled list goes by how it was made, so a save still opens once the list is fixed."""
    if dictionary._recipe:
        return dictionary._recipe._asdict()
    return {"listing": dictionary._core.listing(True), "common_level": dictionary.common_level}


def rebuilt(data: Mapping[str, Any]) -> Dictionary:
    if "listing" in data:
        return from_listing(data["listing"], data["common_level"])
    return from_recipe(data["allow"], data["level"], data["edits"])
