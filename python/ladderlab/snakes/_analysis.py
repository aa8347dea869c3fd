"""Everything about one game, worked out exactly."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Literal, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import Progress, check_int, flag, short_repr
from ladderlab._core import analysis as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._extras import needs_extra
from ladderlab.snakes._board import Board, Jump
from ladderlab.snakes._dicts import AnalysisDict
from ladderlab.snakes._distribution import Distribution, read_only
from ladderlab.snakes._exact_distribution import ExactDistribution, within_limits
from ladderlab.snakes._frozen import Frozen
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import (
    Strategy,
    described,
    exact_strategies,
    in_force,
    name_of,
    unsolved,
)
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Positions, flattened, players_and_positions
from ladderlab.snakes._validation import board_and_rules, heartbeat, valid_track

T = TypeVar("T")

MAX_DENSE_SQUARES = 10_000


class Analysis(Frozen):
    """What `analyze` returns for a `board`, its `rules` and a number of `players`.

    Each figure is worked out when it is first asked for, and raises `LimitError` if it is past the
    limits of analysis.
    """

    board: Board
    rules: Rules
    players: int
    positions: tuple[tuple[int, ...], ...] | None
    """Each seat's squares, if the game is taken up in the middle."""
    _strategies: tuple[str | Policy, ...]
    """One for each seat."""
    _core: core.Analysis
    _progress: Progress | None

    @property
    def start(self) -> int:
        """The `start` rule in force: 0 or 1."""
        return self._core.start

    @property
    def strategies(self) -> tuple[str, ...]:
        """The name of each seat's strategy."""
        return tuple(map(name_of, self._strategies))

    @property
    def rolls(self) -> Distribution:
        """Throws of the dice, by all players together."""
        return ExactDistribution(self, "rolls")

    @property
    def turns(self) -> Distribution:
        """Turns, by all players together."""
        return ExactDistribution(self, "turns")

    @property
    def rounds(self) -> Distribution:
        """Turns of the first player or, in a game that is played on, the most of any player."""
        return ExactDistribution(self, "rounds")

    @property
    def win_rates(self) -> tuple[float, ...]:
        """Each seat's chance of winning, a shared win split evenly."""
        return tuple(self._core.win_rates())

    @property
    def place_rates(self) -> NDArray[np.float64]:
        """Each seat's chance of each place: `[seat, place]`, with first place as 0.

        With more than two players, only `Rules(play_on=True)` settles the places.
        """
        return read_only(self._core.place_rates().reshape(self.players, -1))

    @property
    def landings(self) -> NDArray[np.float64]:
        """By square, how many moves of a game are expected to end there, before any jump."""
        return read_only(self._once("traffic", self._core.traffic)[0])

    @property
    def visit_chances(self) -> NDArray[np.float64]:
        """By square, the chance that a move of one counter ever ends there, before any jump.

        The counter plays alone, from the start or from the first square in `positions`. Setting
        off from a square is not landing on it, and nor is arriving by a snake or ladder. The work
        grows with the square of the board's size, and passes the limit at about 20,000 squares.

        >>> analyze(Board({2: 4}, size=4), Rules(faces=2, start=0)).visit_chances.tolist()
        [0.0, 0.5, 0.75, 0.25, 0.25]
        """
        square = self.positions[0][0] if self.positions else None
        return read_only(self._once("visit_chances", lambda: self._core.visit_chances(square)))

    def win_table(self) -> NDArray[np.float64]:
        """`[roller's square, other's square]`: the chance that the player about to roll wins.

        It is for two players with a counter each, on up to 3,000 squares, or fewer if their
        counters meet. Entry `[a, b]` is `win_rates[0]` with `positions=[a, b]`, so the roller has
        the first seat's strategy, and a shared win is split evenly. Square 0 is off the board, and
        under `enter_on` a counter on the start has yet to enter. Moves that keep a memory have no
        such table.

        A player on the goal has won. An entry is NaN where that settles nothing (both are there,
        or under `last_chance`) and where play can go on for ever.

        >>> table = analyze(Board.named("classic"), players=2).win_table()
        >>> table.shape, table[99, 99].round(4).item()
        ((101, 101), 0.5556)
        """
        return self._core.win_table(unsolved(self._strategies)).reshape(-1, self.board.size + 1)

    @property
    def snake_rate(self) -> float:
        """The share of all rolls that take a jump down."""
        return self._once("traffic", self._core.traffic)[1]

    @property
    def ladder_rate(self) -> float:
        """The share of all rolls that take a jump up."""
        return self._once("traffic", self._core.traffic)[2]

    @property
    def rolls_left(self) -> NDArray[np.float64]:
        """By square, the mean rolls that one counter placed there needs when it plays alone.

        Entry 0 is for off the board. Where the counter may never finish, it is infinite.
        """
        return read_only(self._once("rolls_left", self._core.rolls_left))

    @property
    def jump_effects(self) -> Mapping[Jump, float]:
        """For each jump, what removing it adds to `rolls.mean`. NaN if that leaves no mean.

        The start stays where it is, even without a jump on the first square.

        >>> round(analyze(Board({2: 9}, size=10)).jump_effects[2, 9], 3)
        0.194
        """
        return self._once("jump_effects", self._jump_effects)

    def _jump_effects(self) -> Mapping[Jump, float]:
        if self.rules.moves and self.rules.moves.jumps is not None:
            raise LadderlabError(
                "jump_effects removes jumps, and these rules' moves fit only a board that has them "
                "all: call with_moves with size=, if the function does not look at the jumps"
            )
        mean, jumps = self.rolls.mean, self.board.jumps
        rules = replace(self.rules, start=self.start)
        effects: dict[Jump, float] = {}

        def report(*_: int) -> None:
            if self._progress:
                self._progress(len(effects), len(jumps))

        for index, jump in enumerate(jumps):
            report()
            board = Board(jumps[:index] + jumps[index + 1 :], self.board.size)
            board = board.with_specials(self.board.specials)
            try:
                effects[jump] = (
                    self._from_key(board, rules, *self._key()[2:], report).rolls.mean - mean
                )
            except LadderlabError:
                effects[jump] = math.nan
        return MappingProxyType(effects)

    @overload
    def transition_matrix(self, *, sparse: Literal[False] = False) -> NDArray[np.float64]: ...
    @overload
    def transition_matrix(self, *, sparse: bool) -> Any: ...
    def transition_matrix(self, *, sparse: bool = False) -> Any:
        """`[from, to]`: the chance that one roll takes a counter from one square to another.

        The counter plays alone, and jumps are taken. Square 0 is off the board, and the goal
        leads to itself. `sparse` gives a SciPy `csr_array`. Where the square alone does not decide
        what a roll does, as under `three_sixes`, there is no such matrix and this raises.

        >>> analyze(Board({2: 4}, size=4), Rules(faces=2, start=0)).transition_matrix()[0].tolist()
        [0.0, 0.5, 0.0, 0.0, 0.5]
        """
        shape = (self.board.size + 1,) * 2
        if flag("sparse", sparse):
            with needs_extra("sparse"):
                from scipy.sparse import csr_array
            starts, ends, chances = self._core.transitions()
            return csr_array((chances, (starts, ends)), shape)
        if self.board.size > MAX_DENSE_SQUARES:
            raise LimitError(
                f"a full matrix has a limit of {MAX_DENSE_SQUARES:,} squares: use sparse=True"
            )
        starts, ends, chances = self._core.transitions()
        matrix = np.zeros(shape)
        matrix[starts, ends] = chances
        return matrix

    def occupancy(self, rolls: int) -> NDArray[np.float64]:
        """`[rolls so far, square]`: the chance that a counter is there, for 0 to `rolls` rolls.

        The counter plays alone, from the start or from the first square in `positions`. Square 0
        is off the board, and the goal's column is the chance of having finished.

        >>> analyze(Board({2: 4}, size=4), Rules(faces=2, start=0)).occupancy(2)[:, 4].tolist()
        [0.0, 0.5, 0.75]
        """
        square = self.positions[0][0] if self.positions else None
        table = self._core.occupancy(square, check_int("rolls", rolls, limit=2**31))
        return table.reshape(-1, self.board.size + 1)

    def _once(self, name: str, work: Callable[[], T]) -> T:
        """Caches a figure under a name, so that several properties can share one computation."""
        known = vars(self).setdefault("_known", {})
        return cast("T", known[name] if name in known else known.setdefault(name, work()))

    def to_dict(self) -> AnalysisDict:
        """The headline figures, as one row. One that is past the limits of analysis is `None`.

        So is `strategy` where the rules offer no choices, and `place_rates` where none are settled.
        """
        row: dict[str, Any] = {"players": self.players, "start": self.start}
        row["strategy"] = self._strategy
        for unit in ("rolls", "turns", "rounds"):
            row |= {
                f"{name}_{unit}": value for name, value in getattr(self, unit).to_dict().items()
            }
        has_places = self.rules.play_on or self.players <= 2
        rates = within_limits(self, "place_rates") if has_places else None
        row["place_rates"] = None if rates is None else rates.tolist()
        shares = ("win_rates", "snake_rate", "ladder_rate")
        return cast("AnalysisDict", row | {name: within_limits(self, name) for name in shares})

    @property
    def _strategy(self) -> str | None:
        return described(self._strategies, self.rules)

    @classmethod
    def _from_key(cls, board: Board, rules: Rules, *options: Any) -> Analysis:
        names = "players", "positions", "strategy", "progress"
        return analyze(board, rules, **dict(zip(names, options, strict=False)))

    def _key(self) -> tuple[Any, ...]:
        return self.board, self.rules, self.players, self.positions, self._strategies

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Analysis) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Analysis._from_key, self._key()

    def _repr_html_(self) -> str:
        """What a notebook shows: the tables of `ladderlab snakes analyze`, without slow figures."""
        from ladderlab._render.notebook.snakes import analysis_html

        return analysis_html(self)

    def __repr__(self) -> str:
        board = f"{self.board.size} squares, {len(self.board.jumps)} jumps"
        positions = f", positions={short_repr(self.positions)}" if self.positions else ""
        strategy = f", strategy={self._strategy!r}" if self._strategy else ""
        return f"Analysis({board}, {self.rules!r}, players={self.players}{positions}{strategy})"


def analyze(
    board: Board | None = None,
    rules: Rules | None = None,
    *,
    players: int | None = None,
    positions: Positions | None = None,
    strategy: Strategy | Sequence[Strategy] = "greedy",
    progress: Progress | None = None,
) -> Analysis:
    """The exact lengths, win rates and landings of a game, without sampling.

    `positions` takes the game up in the middle, with seat 0 to roll: a square for each player,
    or a pair with two counters. `players` is their number, or else 1. `strategy` makes the
    choices, if the rules have any: a name or a `Policy`, for all or one for each seat. A game with
    no exact answer raises an error that says so.

    `progress` is called now and then during long work, here and whenever a figure is first asked
    for, and may raise to stop it. It is given 0 done of 1, but for `jump_effects` the jumps done.

    >>> exact = analyze(Board.named("chutes-47"), Rules(extra_turn=False))
    >>> round(exact.rolls.mean, 4), exact.rolls.median
    (39.2251, 32)
    """
    board, rules = board_and_rules(board, rules)
    players, seats = players_and_positions(players, positions, board, rules)
    strategies = tuple(
        in_force(it, board, rules, players) for it in exact_strategies(strategy, players)
    )
    figures = core.analyze(
        board._core, rules._core, flattened(seats), unsolved(strategies), heartbeat(progress)
    )
    if figures is None:
        valid_track(board, rules, progress)  # raises, with every fault
    analysis = Analysis.__new__(Analysis)
    vars(analysis).update(board=board, rules=rules, players=players, positions=seats)
    vars(analysis).update(_strategies=strategies, _core=figures, _progress=progress)
    return analysis
