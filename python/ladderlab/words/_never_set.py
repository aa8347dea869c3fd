"""The common English words that are unfit for an answer key."""

from __future__ import annotations

from functools import cache

from ladderlab.words._dictionary import DATA, Dictionary


def never_set(dictionary: Dictionary) -> frozenset[str]:
    """The words that no puzzle may need. A user's own list is taken as it is, and has none."""
    return frozenset() if dictionary._recipe is None else _listed()


@cache
def _listed() -> frozenset[str]:
    lines = (DATA / "never-set.txt").read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())
