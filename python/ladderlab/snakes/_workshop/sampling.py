"""The arguments with which `sweep` and `design` simulate."""

from __future__ import annotations

from typing import Any, NamedTuple

from ladderlab._arguments import Seed, check_int, flag, seed_number
from ladderlab._core.snakes import MAX_GAMES, MAX_ROLLS
from ladderlab.snakes._simulation.settings import chosen_backend


class Sampling(NamedTuple):
    games: int
    seed: int
    max_rolls: int
    paired: bool

    @classmethod
    def checked(cls, games: object, seed: Seed, max_rolls: object, paired: object) -> Sampling:
        return cls(
            check_int("games", games, 1, limit=MAX_GAMES),
            seed_number(seed),
            check_int("max_rolls", max_rolls, 1, limit=MAX_ROLLS),
            flag("paired", paired),
        )

    def for_core(self) -> tuple[Any, ...]:
        return *self, chosen_backend()
