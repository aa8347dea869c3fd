"""How the text and the picture of a board both mark jumps and counters."""

from __future__ import annotations

import functools
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from ladderlab._arguments import check_int, items, one_or_more, text, wrong_type
from ladderlab._core.snakes import MAX_PLAYERS

MAX_SHOWN_COUNTERS = 8


class Player(NamedTuple):
    name: str
    mark: str
    """What stands for the player on a square."""
    squares: tuple[int, ...]

    def places(self, size: int) -> str:
        """Off the board the number still matters: under `last_chance`, 103 beats 101."""
        return ", ".join(f"{at}{'' if 1 <= at <= size else ' (off board)'}" for at in self.squares)


def arrow(start: int, end: int) -> str:
    return f"{'▲' if end > start else '▼'}{end}"


def shown_players(counters: object) -> list[Player]:
    if counters is None:
        return []
    if not isinstance(counters, Mapping):
        raise wrong_type("counters", "a mapping of each player's name to squares", counters)
    names = [text("a name in counters", n) for n in items("counters", counters, MAX_PLAYERS)]
    return [
        Player(name, mark, _squares(name, counters[name]))
        for name, mark in zip(names, _marks(tuple(names)), strict=True)
    ]


def _squares(player: str, value: object) -> tuple[int, ...]:
    name = f"counters[{player[:60]!r}]"
    squares = one_or_more(name, value, MAX_SHOWN_COUNTERS)
    return tuple(check_int(name, square, -(2**31), 2**31) for square in squares)


@functools.lru_cache(maxsize=64)
def _marks(names: tuple[str, ...]) -> list[str]:
    """Initials if they tell everyone apart and are one column wide, or else A, B, C, ..."""
    initials = [name[:1].upper() for name in names]
    if len(set(initials)) == len(names) and all(map(_is_plain_capital, initials)):
        return initials
    return [chr(ord("A") + seat % 26) + str(seat // 26 or "") for seat in range(len(names))]


def _is_plain_capital(initial: str) -> bool:
    return len(initial) == 1 and initial.isupper() and unicodedata.east_asian_width(initial) != "F"
