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


def step_alone(track: Track, state: State, throw: Throw) -> list[Transition]:
    """What each way to play a throw does."""
    rules = track.rules
    if state.streak == 2 and throw.lucky:
        restarted = track.put(state.counter, track.start.square)
        back = restarted if rules.three_sixes == "restart" else state.before_turn
        return [Transition(State(back or state.counter), None, False)]
    before = (state.before_turn or state.counter) if rules.three_sixes == "cancel" else None
    streak = state.streak + 1 if throw.lucky and rules.three_sixes else 0
    transitions = []
    for move, counter, then in track.rulings(state.counter, throw):
        again = then == "roll_again" if then else throw.lucky and rules.extra_turn
        if track.is_home(counter) or not again:
            transitions.append(Transition(State(counter), move, False, then == "miss_turn"))
        else:
            transitions.append(Transition(State(counter, streak, before), move, True))
    return transitions
