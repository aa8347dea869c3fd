"""Exact figures as fractions, from the chain of the whole table.

Every way for all the counters to stand is a state, so this suits one player or a tiny board.
"""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ladderlab._cached import cached_property
from ladderlab.reference.snakes.game import Choice, Game
from ladderlab.reference.snakes.markov import (
    State,
    Sum,
    missed_turns,
    played,
    rolls,
    solve,
    state_of,
)
from ladderlab.reference.snakes.setup import Board, Rules

Choose = Callable[[Game, Sequence[Choice]], Choice | list[Choice]]
Terms = Iterable[tuple[Hashable, Fraction | int]]


class Step(NamedTuple):
    chance: Fraction
    to: State | None
    """`None` once the game is over."""
    counts: dict[Hashable, Fraction]
    """What it adds: to each unit of length, `"snakes"`, `"ladders"`, `("landing", square)`,
    `("win", seat)` and `("place", seat, place)`."""


def analyze(
    board: Board, rules: Rules, players: int = 1, positions: Sequence[int] = ()
) -> Analysis:
    """The figures of `snakes.analyze` as fractions, for greedy play.

    It suits small boards. `positions` puts the counters on these squares, seat by seat.

    >>> analyze(Board([(2, 9)], size=10), Rules()).mean("rolls")
    Fraction(43, 6)
    """
    return Analysis(Game(board, rules, players, positions))


def win_table(
    board: Board, rules: Rules, squares: Iterable[int]
) -> dict[tuple[int, int], Fraction | None]:
    """The roller's chance from each pair of these squares. `None` if play can go on for ever."""

    def chance(pair: Sequence[int]) -> Fraction | None:
        try:
            return analyze(board, rules, 2, pair).win_rates()[0]
        except ValueError:
            return None

    return {(a, b): chance((a, b)) for a, b in itertools.product(squares, repeat=2)}


class Analysis:
    """The rest of a game.

    `choose` makes every choice, or lists equally likely ones. By default it is greedy.
    """

    def __init__(self, game: Game, choose: Choose = Game.greedy) -> None:
        self.game, self.origin = game, state_of(game)
        self.steps: dict[State, list[Step]] = {}
        games = [game]
        for here in games:
            if state_of(here) in self.steps:
                continue
            steps = self.steps[state_of(here)] = []
            for choices, chance in rolls(here).items():
                made = choose(here, choices)
                made = made if isinstance(made, list) else [made]
                for after, ends_turn in (played(here, choice) for choice in made):
                    counts = self._counts(here.queue[0], after, ends_turn)
                    to = None if after.over else state_of(after)
                    steps.append(Step(chance / len(made), to, counts))
                    games += [] if after.over else [after]

    def _counts(self, roller: int, after: Game, ends_turn: bool) -> Sum:
        turns = [roller, *missed_turns(after)] if ends_turn else []
        rounds = turns.count(self.game.queue[0])
        if after.plays_on and ends_turn:
            # A round is over when play comes back to an earlier seat, or the game ends.
            order = itertools.pairwise([*turns, *after.queue[:1]])
            rounds = sum(later <= seat for seat, later in order) + after.over
        places = after.places() if after.over else []
        return _added(
            [("rolls", 1), ("turns", len(turns)), ("rounds", rounds)]
            + [(("place", seat, place), 1) for place, seat in enumerate(places)]
            + [(("landing", square), 1) for square in after.landings]
            + [("ladders" if end > start else "snakes", 1) for start, end in after.jumps]
            + [(("win", seat), Fraction(1, len(after.winners()))) for seat in after.winners()]
        )

    def _expected(self, terms: Callable[[Step], Terms]) -> dict[State, Sum]:
        """Solves the equations that make each state the mean of its steps' terms."""
        return solve(
            {
                state: _added(
                    (term, step.chance * amount) for step in steps for term, amount in terms(step)
                )
                for state, steps in self.steps.items()
            }
        )

    @cached_property
    def _totals(self) -> dict[State, Sum]:
        return self._expected(lambda step: [(step.to, 1), *step.counts.items()])

    def mean(self, counted: Hashable) -> Fraction:
        """Of `"rolls"`, `"turns"` or `"rounds"`."""
        return self._totals[self.origin].get(counted, Fraction(0))

    def variance(self, unit: str) -> Fraction:
        def terms(step: Step) -> Terms:
            now, later = step.counts.get(unit, 0), self._totals.get(step.to, {}).get(unit, 0)
            return [(step.to, 1), ("square", now * now + 2 * now * later)]

        return self._expected(terms)[self.origin]["square"] - self.mean(unit) ** 2

    def pmf(self, unit: str, longest: int) -> list[Fraction]:
        """The probability of each length from 0 to `longest`."""

        # From each state, by how much the length next grows and where the game is then.
        def terms(step: Step) -> Terms:
            growth = step.counts.get(unit)
            return [(("grown", growth, step.to) if growth else step.to, 1)]

        onward = self._expected(terms)
        by_length: dict[Fraction | int, Sum] = defaultdict(lambda: defaultdict(Fraction))
        by_length[0][self.origin] = Fraction(1)
        for length in range(longest + 1):
            for state, chance in list(by_length[length].items()):
                for term, share in onward.get(state, {}).items():
                    _, growth, to = term if isinstance(term, tuple) else ("over", 0, None)
                    by_length[length + growth][to] += chance * share
        return [by_length[length][None] for length in range(longest + 1)]

    def win_rates(self) -> list[Fraction]:
        seats = len(self.game.counters) // self.game.rules.counters
        return [self.mean(("win", seat)) for seat in range(seats)]

    def place_rates(self) -> list[list[Fraction]]:
        """By seat and place, for a game in which no win is shared."""
        seats = range(len(self.win_rates()))
        return [[self.mean(("place", seat, place)) for place in seats] for seat in seats]

    def landings(self) -> list[Fraction]:
        return [self.mean(("landing", square)) for square in range(self.game.track.size + 1)]

    def visit_chances(self) -> list[Fraction]:
        """By square, the chance that some move ends there: the game is stopped at the first."""

        def chance(landing: Hashable) -> Fraction:
            solved = self._expected(lambda it: [(landing if landing in it.counts else it.to, 1)])
            return solved[self.origin].get(landing, Fraction(0))

        return [chance(("landing", square)) for square in range(self.game.track.size + 1)]

    def jump_rates(self) -> tuple[Fraction, Fraction]:
        """The shares of all rolls that take a jump down, and a jump up."""
        return self.mean("snakes") / self.mean("rolls"), self.mean("ladders") / self.mean("rolls")


def _added(terms: Terms) -> Sum:
    total: Sum = defaultdict(Fraction)
    for term, amount in terms:
        if amount:
            total[term] += amount
    return total
