"""The result of a simulation."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import Progress, check_int, reporter, thread_count
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab.snakes._board import Board
from ladderlab.snakes._dicts import RunDict
from ladderlab.snakes._distribution import SampleDistribution, read_only
from ladderlab.snakes._frozen import ReadOnlyDict
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.game import Game
from ladderlab.snakes._play.strategies import as_released, described
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._settings import UNITS, Record, Settings
from ladderlab.snakes._trace import game_numbers, too_large
from ladderlab.snakes._track import Track

Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """What `simulate` found. Games that were cut off count as the longest, and as won by nobody.

    Runs over adjacent ranges of games add up, with `+`, to the run over both.
    """

    _settings: Settings
    _tally: core.Tally
    _kept: Columns | None
    seed: int
    """The one that was given, or else drawn. It gives the same run again."""
    first_game: int
    """The number of the run's first game."""
    games: int
    """How many were played, the `unfinished` included."""
    start: int
    """The `start` in force: 1 for the first square, 0 for off the board."""
    engine: str
    """One of `backends()`, or several joined by `+`. It never affects the result."""

    @property
    def board(self) -> Board:
        """The board that was played on."""
        return self._settings.board

    @property
    def rules(self) -> Rules:
        """The rules that were played under."""
        return self._settings.rules

    @property
    def players(self) -> int:
        """How many played each game."""
        return len(self._settings.strategies)

    @property
    def strategies(self) -> tuple[str, ...]:
        """The name of each seat's strategy."""
        return self._settings.strategy_names

    @property
    def max_rolls(self) -> int:
        """The rolls at which a game was cut off."""
        return self._settings.max_rolls

    @property
    def paired(self) -> bool:
        """Whether each game had dice of its own, the same on every board."""
        return self._settings.paired

    @property
    def record(self) -> tuple[Record, ...]:
        """The names of the counts in `stats`."""
        return self._settings.record

    @property
    def positions(self) -> tuple[tuple[int, ...], ...] | None:
        """Each seat's squares as every game began, if that was not on the start."""
        return self._settings.positions

    @property
    def unfinished(self) -> int:
        """How many games were cut off at `max_rolls`."""
        return self._tally.unfinished

    @cached_property
    def rolls(self) -> SampleDistribution:
        """Throws of the dice in a game, by all players together."""
        return self._distribution("rolls")

    @cached_property
    def turns(self) -> SampleDistribution:
        """Turns in a game, by all players together."""
        return self._distribution("turns")

    @cached_property
    def rounds(self) -> SampleDistribution:
        """Turns of the first player or, in a game that is played on, the most of any player."""
        return self._distribution("rounds")

    @cached_property
    def stats(self) -> Mapping[str, SampleDistribution]:
        """For each name in `record`, how often that happened in a game, over all its players."""
        return ReadOnlyDict({n: self._distribution(n) for n in self.record})

    @cached_property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's share of all the games. A shared win is split evenly."""
        return tuple(rate for rate, _ in self._tally.win_rates(self.players))

    @cached_property
    def win_rate_stderrs(self) -> tuple[float, ...]:
        """The standard error of each win rate."""
        return tuple(error for _, error in self._tally.win_rates(self.players))

    @cached_property
    def place_rates(self) -> NDArray[np.float64]:
        """How often each seat came in each place: `[seat, place]`, with first place as 0.

        With more than two players, only `Rules(play_on=True)` settles the places.
        """
        players = self.players
        if (places := self._tally.places()) is not None:
            return read_only(places.reshape(players, -1) / self.games)
        if players > 2:
            raise LadderlabError("these games end at the first finish: use Rules(play_on=True)")
        return read_only(np.array([self.win_rates, self.win_rates[::-1]][:players]))

    @cached_property
    def landings(self) -> NDArray[np.int64]:
        """How many moves ended on each square, before any jump, over all the games.

        This, `snake_rate` and `ladder_rate` need `simulate(landings=True)`.
        """
        if (landings := self._tally.landings()) is None:
            raise LadderlabError("this run did not count landings: simulate with landings=True")
        return read_only(landings)

    @property
    def snake_rate(self) -> float:
        """The share of all rolls that took a jump to a lower number."""
        return self._jump_rates[0]

    @property
    def ladder_rate(self) -> float:
        """The share of all rolls that took a jump to a higher number."""
        return self._jump_rates[1]

    @property
    def per_game(self) -> Mapping[str, NDArray[Any]]:
        """With `keep_games`, arrays that have an entry for each game.

        They are `rolls`, `turns`, `rounds`, `winner`, `winners` and each name in `record`. `winner`
        is a seat: the lowest if `winners` is above 1, and -1 for an unfinished game.
        """
        if self._kept is None:
            raise LadderlabError("this run did not keep its games: simulate with keep_games=True")
        return {name: read_only(column) for name, column in self._kept.items()}

    def replay(self, game: int, *, progress: Progress | None = None) -> Game:
        """That very game, played to its end, or as far as `max_rolls` let it go."""
        game = check_int("game", game, self.first_game, self.first_game + self.games - 1)
        names = default_names(self.players)
        opening: dict[str, Any] = {"players": names, "first": names[0], "positions": self.positions}
        replayed = Game(self.board, self.rules, seed=self.seed, progress=progress, **opening)
        report = reporter(progress, 1)
        simulator = self._settings.engine(report).simulator
        replayed._core = simulator.replay(self.seed, game, replayed._core, report)
        return replayed

    def trace(
        self,
        games: int | Iterable[int] | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> dict[str, NDArray[Any]]:
        """Every move of these games, or of all, as columns with a row for each die played.

        The columns are `game`, `roll`, `turn`, `seat`, `counter`, `die`, `start`, `landed` (-1 if
        it did not move), `end` and `captures`. Games come in the order given.

        `roll` and `turn` count from 0 within the game, and `landed` is before any jump. A roll of
        split dice usually has two rows. A captured counter and an unplayed die have none. A third
        six has a row that does not move, and each counter that it puts back has one with `die` 0.

        >>> from ladderlab.snakes import simulate
        >>> moves = simulate(games=1000, players=2, seed=1).trace([7])
        >>> int(moves["start"][0]), int(moves["end"][-1])
        (1, 100)
        """
        played = range(self.first_game, self.first_game + self.games)
        rolls = self._rolls_a_game
        numbers = game_numbers(played if games is None else games, played, rolls)
        threads = 1 if self._settings.calls_python else thread_count(threads)
        report = reporter(progress, len(numbers))
        simulator = self._settings.engine(report).simulator
        try:
            return simulator.trace(self.seed, numbers, threads, report)
        except LimitError as error:
            raise too_large(str(error), rolls) from None

    def save_trace(
        self,
        path: str | PathLike[str],
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Write the `trace` of every game, however many, to a .csv or .parquet file."""
        from ladderlab._io.trace_file import save

        save(self, path, threads, progress)

    def to_dict(self) -> RunDict:
        """The figures, as one row. One that this run does not have is `None`."""
        row: dict[str, Any] = {
            name: getattr(self, name)
            for name in ("players", "start", "games", "first_game", "unfinished", "seed", "engine")
        }
        row["strategy"] = self._strategy
        counts = {unit: getattr(self, unit) for unit in UNITS} | dict(self.stats)
        for name, counted in counts.items():
            row |= {f"{figure}_{name}": value for figure, value in counted.to_dict().items()}
        row |= {"win_rates": self.win_rates, "win_rate_stderrs": self.win_rate_stderrs}
        has_places = self.rules.play_on or self.players <= 2
        row["place_rates"] = self.place_rates.tolist() if has_places else None
        rates = self._jump_rates if self._has_landings else (None, None)
        row["snake_rate"], row["ladder_rate"] = rates
        return cast("RunDict", row)

    def to_json(self) -> str:
        """The whole run, kept games included."""
        from ladderlab._io.saved_run import to_json

        return to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Run:
        """The run that `to_json` gave. A damaged text raises `FileFormatError`."""
        from ladderlab._io.saved_run import from_json

        return from_json(cls, text)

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
        """The run over both ranges. A gap, an overlap or other settings raise `LadderlabError`."""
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
            _tally=earlier._tally.plus(later._tally),
            _kept=joined([earlier._kept, later._kept]),
            games=self.games + other.games,
            engine="+".join(sorted({*self.engine.split("+"), *other.engine.split("+")})),
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Run):
            return NotImplemented
        return (
            self._identity() == other._identity()
            and self._range() == other._range()
            and self._tally.equals(other._tally)
            and all(np.array_equal(it, other.per_game[n]) for n, it in (self._kept or {}).items())
        )

    def __reduce__(self) -> tuple[Any, ...]:
        fields = self.seed, self.first_game, self.games, self.start, self.engine
        return Run._from_totals, (tuple(self._settings.storable()), self._totals(), *fields)

    def __copy__(self) -> Run:
        return self  # A copy by way of pickling would lose a lambda.

    def __deepcopy__(self, memo: object) -> Run:
        return self

    def _repr_html_(self) -> str:
        """What a notebook shows: the tables of `ladderlab snakes simulate`."""
        from ladderlab._render.notebook.snakes import run_html

        return run_html(self)

    def __repr__(self) -> str:
        unfinished = f", {self.unfinished:,} unfinished" if self.unfinished else ""
        strategy = f", strategy={self._strategy!r}" if self._strategy else ""
        return (
            f"<Run of {self.games:,} games{unfinished}: players={self.players}{strategy}, "
            f"seed={self.seed}, mean rolls {self.rolls.mean:.6g}>"
        )

    def _totals(self) -> dict[str, Any]:
        """The tally and the kept games as saves and pickles hold them."""
        tally = self._tally
        return {name: tally.pairs(name) for name in (*UNITS, *self.record)} | {
            "wins": tally.wins(),
            "unfinished": tally.unfinished,
            "landings": tally.landings(),
            "places": tally.places(),
            "ignored_jumps": tally.ignored_jumps,
            "per_game": self._kept,
        }

    @classmethod
    def _from_totals(cls, settings: Iterable[Any], totals: Mapping[str, Any], *fields: Any) -> Run:
        whole = Settings(*settings)
        counts = {name: totals[name] for name in (*UNITS, *whole.record)}
        rest = totals["wins"], totals["unfinished"], totals["landings"], totals.get("places")
        tally = core.Tally(counts, *rest, totals.get("ignored_jumps", (0, 0)))
        return cls(whole, tally, totals["per_game"], *fields)

    @classmethod
    def _from_released(cls, settings: Iterable[Any], *rest: Any) -> Run:
        old = Settings(*settings)
        strategies = as_released(old.strategies, old.rules)
        return cls._from_totals(old._replace(strategies=strategies), *rest)

    def _distribution(self, count: str) -> SampleDistribution:
        return SampleDistribution(self._tally.pairs(count), self.unfinished)

    @cached_property
    def _has_landings(self) -> bool:
        return self._tally.landings() is not None

    @property
    def _strategy(self) -> str | None:
        return described(self._settings.strategies, self.rules)

    @property
    def _rolls_a_game(self) -> float:
        """As played: a game that was cut off has `max_rolls`."""
        lengths, games = self._tally.pairs("rolls").astype(float).reshape(-1, 2).T
        return float(lengths @ games + self.unfinished * self.max_rolls) / self.games

    def _identity(self) -> dict[str, object]:
        """What two runs must share to be parts of one."""
        names: tuple[str, ...] = ("board", "rules", "players", "strategies", "max_rolls", "seed")
        names += ("paired", "record", "positions")
        return {name: getattr(self, name) for name in names} | {
            "landings": self._has_landings,
            "keep_games": self._kept is not None,
        }

    def _range(self) -> str:
        return f"games {self.first_game:,} to {self.first_game + self.games - 1:,}"

    @cached_property
    def _jump_rates(self) -> tuple[float, float]:
        self.landings  # noqa: B018 - raises if they were not counted
        return self._tally.jump_rates(Track(self.board, self.rules)._core, self.max_rolls)


def joined(parts: list[Columns | None]) -> Columns | None:
    """The kept games of adjacent runs."""
    kept = [part for part in parts if part]
    return {name: np.concatenate([it[name] for it in kept]) for name in kept[0]} if kept else None
