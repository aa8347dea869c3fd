"""The common English words that are unfit for an answer key."""

from __future__ import annotations

from functools import cache

from ladderlab._core import words as core
from ladderlab.words._dictionary import DATA, Dictionary

_NO_WORDS = core.NeverSet([])


def never_set(dictionary: Dictionary) -> core.NeverSet:
    """The words that no puzzle may need. A user's own list is taken as it is, and has none."""
    return _NO_WORDS if dictionary._recipe is None else _listed()


@cache
def _listed() -> core.NeverSet:
    lines = (DATA / "never-set.txt").read_text(encoding="utf-8").splitlines()
    return core.NeverSet(" ".join(line for line in lines if not line.startswith("#")).split())
