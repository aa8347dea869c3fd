"""A game as a Markov chain: its states, the ways on from each, and the equations between them."""

from __future__ import annotations

import copy
import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import TypeAlias

from ladderlab.reference.snakes.game import Choice, Game

State: TypeAlias = Hashable
Sum: TypeAlias = dict[Hashable, Fraction]
"""How much of each term there is. A term is a state, or else something to be counted."""


def state_of(game: Game) -> State:
    """All that bears on the rest of a game."""
    penalty = game.rules.three_sixes
    return (
        tuple(game.counters.values()),
        tuple(game.queue),
        game.closing,
        game.finished,
        game.misses,
        game.misses_before_turn if penalty == "cancel" else None,
        game.streak if penalty else 0,
        tuple(game.before_turn.values()) if penalty == "cancel" else None,
    )


def rolls(game: Game) -> dict[tuple[Choice, ...], Fraction]:
    """The choices that the next roll may offer, and the chance of each such list."""
    weights = game.track.weights()
    die = {face: Fraction(weight, sum(weights)) for face, weight in enumerate(weights, 1) if weight}
    chances: dict[tuple[Choice, ...], Fraction] = defaultdict(Fraction)
    for faces in itertools.product(die, repeat=2 if game.rules.split_dice else game.rules.dice):
        chances[tuple(game.choices(faces))] += math.prod(die[face] for face in faces)
    return chances


def played(game: Game, choice: Choice) -> tuple[Game, bool]:
    """A copy of the game after one roll, and whether that roll ended a turn."""
    after = copy.copy(game)
    after.counters, after.queue = dict(game.counters), list(game.queue)
    after.landings, after.jumps, after.events = [], [], []
    return after, not after.play(choice)


def missed_turns(after: Game) -> list[int]:
    """The seats whose turns went by with no roll, in a game that `played` returned."""
    return [event[1] for event in after.events if event[0] == "missed_turn"]


def solve(equations: Mapping[State, Sum]) -> dict[State, Sum]:
    """Rewrites each state's sum so that no state is left in it, by Gaussian elimination.

    >>> solve({"here": {"here": Fraction(5, 6), "rolls": Fraction(1)}})
    {'here': {'rolls': Fraction(6, 1)}}
    """
    solved: dict[State, Sum] = {}
    for state in reversed(list(equations)):
        terms = _substituted(equations[state], solved)
        leaves = 1 - terms.pop(state, Fraction(0))
        if not leaves:
            raise ValueError("this game can go on for ever")
        solved[state] = {term: amount / leaves for term, amount in terms.items()}
    final: dict[State, Sum] = {}
    for state in reversed(solved):
        final[state] = _substituted(solved[state], final)
    return final


def _substituted(terms: Sum, known: Mapping[State, Sum]) -> Sum:
    terms = dict(terms)
    for state, its_terms in known.items():
        if share := terms.pop(state, 0):
            for term, amount in its_terms.items():
                terms[term] = terms.get(term, 0) + share * amount
    return terms
