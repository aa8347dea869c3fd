"""A counter that plays alone: all that validation and exact analysis need of the rules."""

from __future__ import annotations

from typing import NamedTuple

from ladderlab.reference.snakes.setup import Counter, Move, Throw, Track


class State(NamedTuple):
    counter: Counter
    streak: int = 0
    """Extra-turn rolls so far in this turn, counted only under `three_sixes`."""
    before_turn: Counter | None = None
    """Where `three_sixes="cancel"` would put the counter back."""


class Transition(NamedTuple):
    to: State
    move: Move | None
    rolls_again: bool
    misses_turn: bool = False


def step_alone(track: Track, state: State, throw: Throw) -> Transition:
    rules = track.rules
    if state.streak == 2 and throw.lucky:
        back = track.start if rules.three_sixes == "restart" else state.before_turn
        return Transition(State(back or state.counter), None, False)
    move = track.advance(state.counter, throw.total)
    counter = Counter(move.rest) if move else state.counter
    special = track.specials.get(move.rest) if move else None
    again = special == "roll_again" if special else throw.lucky and rules.extra_turn
    if track.is_home(counter) or not again:
        return Transition(State(counter), move, False, special == "miss_turn")
    before = (state.before_turn or state.counter) if rules.three_sixes == "cancel" else None
    streak = state.streak + 1 if throw.lucky and rules.three_sixes else 0
    return Transition(State(counter, streak, before), move, True)
