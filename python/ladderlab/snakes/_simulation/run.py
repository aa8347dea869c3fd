"""The result of a simulation."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import check_int
from ladderlab._cached import cached_property
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._distribution import read_only
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.game import Game
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._simulation import totals
from ladderlab.snakes._simulation.lengths import SampleDistribution
from ladderlab.snakes._simulation.settings import Settings

if TYPE_CHECKING:
    from ladderlab._core.snakes import _Totals as Totals


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `simulate` found. Distributions and win rates cover the games that finished.

    Runs over adjacent ranges of games add up, with `+`, to the run over both.
    """

    _settings: Settings
    _totals: Totals
    seed: int
    first_game: int
    games: int
    start: int
    """The `start` in force: 1 for the first square, 0 for off the board."""
    engine: str
    """One of `backends()`, or several joined by `+`. It never affects the result."""

    @property
    def board(self) -> Board:
        return self._settings.board

    @property
    def rules(self) -> Rules:
        return self._settings.rules

    @property
    def players(self) -> int:
        return len(self._settings.strategies)

    @property
    def strategies(self) -> tuple[str, ...]:
        """The name of each seat's strategy."""
        return self._settings.strategy_names

    @property
    def max_rolls(self) -> int:
        return self._settings.max_rolls

    @property
    def unfinished(self) -> int:
        """How many games were cut off at `max_rolls`."""
        return self._totals["unfinished"]

    @cached_property
    def rolls(self) -> SampleDistribution:
        return SampleDistribution(self._totals["rolls"])

    @cached_property
    def turns(self) -> SampleDistribution:
        return SampleDistribution(self._totals["turns"])

    @cached_property
    def rounds(self) -> SampleDistribution:
        return SampleDistribution(self._totals["rounds"])

    @cached_property
    def win_rates(self) -> tuple[float, ...]:
        """One for each seat. A shared win is split evenly."""
        finished = self.games - self.unfinished
        return tuple(float(won / finished) if finished else math.nan for won in self._shares(1))

    @cached_property
    def win_rate_stderrs(self) -> tuple[float, ...]:
        """The standard error of each win rate."""
        n = self.games - self.unfinished
        return tuple(
            math.sqrt((squares - won * won / n) / (n * (n - 1))) if n > 1 else math.nan
            for won, squares in zip(self._shares(1), self._shares(2), strict=True)
        )

    @property
    def landings(self) -> NDArray[np.int64]:
        """How many moves ended on each square, before any jump, over all the games."""
        if self._totals["landings"] is None:
            raise LadderlabError("this run did not count landings: simulate with landings=True")
        return read_only(self._totals["landings"])

    @property
    def snake_rate(self) -> float:
        """The share of all rolls that landed on a jump to a lower number."""
        return self._jump_rate(upward=False)

    @property
    def ladder_rate(self) -> float:
        """The share of all rolls that landed on a jump to a higher number."""
        return self._jump_rate(upward=True)

    @property
    def per_game(self) -> Mapping[str, NDArray[Any]]:
        """Arrays with an entry for each game: `rolls`, `turns`, `rounds`, `winner`, `winners`.

        `winner` is a seat: the lowest if `winners` is above 1, and -1 for an unfinished game.
        """
        if (kept := self._totals["per_game"]) is None:
            raise LadderlabError("this run did not keep its games: simulate with keep_games=True")
        return {name: read_only(column) for name, column in kept.items()}

    def replay(self, game: int) -> Game:
        """That very game, played to its end, or as far as `max_rolls` let it go."""
        game = check_int("game", game, self.first_game, self.first_game + self.games - 1)
        names = default_names(self.players)
        replayed = Game(self.board, self.rules, players=names, seed=self.seed, first=names[0])
        replayed._core = self._settings.engine().simulator.replay(self.seed, game, replayed._core)
        return replayed

    def to_dict(self) -> dict[str, Any]:
        """The figures, flat: one row of a table."""
        row: dict[str, Any] = {
            name: getattr(self, name)
            for name in ("players", "start", "games", "first_game", "unfinished", "seed", "engine")
        }
        row["strategy"] = self._strategy
        for unit in totals.UNITS:
            figures = getattr(self, unit).to_dict()
            row |= {f"{figure}_{unit}": value for figure, value in figures.items()}
        row |= {"win_rates": self.win_rates, "win_rate_stderrs": self.win_rate_stderrs}
        if self._totals["landings"] is not None:
            row |= {"snake_rate": self.snake_rate, "ladder_rate": self.ladder_rate}
        return row

    def save(self, path: str | PathLike[str], *, overwrite: bool = True) -> None:
        """Write the run as JSON, whole or not at all.

        With `overwrite=False`, a file that exists is kept and `FileExistsError` is raised, even
        if another process made it a moment ago.
        """
        from ladderlab._io.saved_run import save

        save(self, path, overwrite)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Run:
        """The run that `save` wrote. A damaged file raises `FileFormatError`."""
        from ladderlab._io.saved_run import load

        return load(cls, path)

    def __add__(self, other: Run) -> Run:
        if not isinstance(other, Run):
            return NotImplemented
        theirs = other._identity()
        for name, ours in self._identity().items():
            if ours != theirs[name]:
                raise LadderlabError(
                    f"these runs cannot be added: they differ in {name} "
                    f"({ours!r} and {theirs[name]!r})"
                )
        if self._settings.has_other_functions_than(other._settings):
            raise LadderlabError(
                f"these runs cannot be added: their strategies, {self.strategies}, "
                "are different functions of the same name"
            )
        earlier, later = sorted([self, other], key=lambda run: run.first_game)
        if gap := later.first_game - earlier.first_game - earlier.games:
            raise LadderlabError(
                f"these runs cannot be added: {earlier._range()} and {later._range()} "
                + ("leave a gap" if gap > 0 else "overlap")
            )
        return replace(
            earlier,
            _totals=totals.added(earlier._totals, later._totals),
            games=self.games + other.games,
            engine="+".join(sorted({*self.engine.split("+"), *other.engine.split("+")})),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Run):
            return NotImplemented
        return (
            self._identity() == other._identity()
            and self._range() == other._range()
            and totals.same(self._totals, other._totals)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.seed, self.first_game, self.games, self.start, self.engine
        return Run, (self._settings.storable(), self._totals, *fields)

    def __copy__(self) -> Run:
        return self  # A copy by way of pickling would lose a lambda.

    def __deepcopy__(self, memo: object) -> Run:
        return self

    def __repr__(self) -> str:
        unfinished = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        return (
            f"<Run of {self.games:,} games{unfinished}: players={self.players}, "
            f"seed={self.seed}, mean rolls {self.rolls.mean:.6g}>"
        )

    @property
    def _strategy(self) -> str | None:
        """How choices were made, if there were any: by all alike, or seat by seat."""
        names = self.strategies if len(set(self.strategies)) > 1 else self.strategies[:1]
        return ", ".join(names) if self.rules._has_choices else None

    def _identity(self) -> dict[str, object]:
        """What two runs must share to be parts of one."""
        names = ("board", "rules", "players", "strategies", "max_rolls", "seed")
        return {name: getattr(self, name) for name in names} | {
            "landings": self._totals["landings"] is not None,
            "keep_games": self._totals["per_game"] is not None,
        }

    def _range(self) -> str:
        return f"games {self.first_game:,} to {self.first_game + self.games - 1:,}"

    def _shares(self, power: int) -> list[Fraction]:
        """For each seat, the sum over games of a power of its share in the win."""
        sums = [Fraction()] * self.players
        for seat, ways, games in self._totals["wins"]:
            sums[seat] += Fraction(games, ways**power)
        return sums

    def _jump_rate(self, *, upward: bool) -> float:
        landings, goal = self.landings, 1 if self.rules.backward else self.board.size
        played = [jump[::-1] if self.rules.inverted else jump for jump in self.board.jumps]
        hits = sum(int(landings[at]) for at, to in played if at != goal and (to > at) == upward)
        return hits / (self.rolls._sums[1] + self.unfinished * self.max_rolls)
