"""The arguments with which `sweep` and `design` simulate."""

from __future__ import annotations

from typing import Any, NamedTuple

from ladderlab._arguments import Seed, check_int, flag, seed_number
from ladderlab._core.snakes import MAX_GAMES, MAX_ROLLS
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import seat_strategies
from ladderlab.snakes._simulation.settings import chosen_backend


class Sampling(NamedTuple):
    games: int
    seed: int
    strategies: tuple[Any, ...]
    max_rolls: int
    paired: bool

    @classmethod
    def checked(
        cls,
        games: object,
        seed: Seed,
        strategy: object,
        players: int,
        max_rolls: object,
        paired: object,
    ) -> Sampling:
        return cls(
            check_int("games", games, 1, limit=MAX_GAMES),
            seed_number(seed),
            seat_strategies("greedy" if strategy is None else strategy, players),
            check_int("max_rolls", max_rolls, 1, limit=MAX_ROLLS),
            flag("paired", paired),
        )

    @property
    def is_by_name(self) -> bool:
        """Other strategies are made for one board at a time."""
        return all(isinstance(strategy, str) for strategy in self.strategies)

    def for_core(self) -> tuple[Any, ...]:
        seats = [seat._core if isinstance(seat, Policy) else seat for seat in self.strategies]
        return self.games, self.seed, seats, self.max_rolls, self.paired, chosen_backend()
