"""Every fault of a board, found by trying every throw from every state of one counter."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ladderlab.reference.snakes.alone import State, step_alone
from ladderlab.reference.snakes.setup import Board, Counter, Rules, Track

KINDS = ("jump_on_goal", "duplicate_start", "cycle", "dead_squares", "chain", "jump_on_start")
"""The faults that jumps can bring. The one other kind is listed after them."""


class Fault(NamedTuple):
    kind: str
    squares: tuple[int, ...]
    fatal: bool


def validate(board: Board, rules: Rules) -> list[Fault]:
    """Every fault, by kind and then by square.

    >>> validate(Board(size=20), Rules(dice=2))
    [Fault(kind='dead_squares', squares=(19,), fatal=True)]
    """
    track = Track(board, rules)
    faults = {*_jump_faults(track), *_cycles(track), *_dead_squares(track)}
    ignored = [Fault("ignored_special", (at,), False) for at in sorted(track.ignored_specials)]
    return sorted(faults, key=lambda fault: (KINDS.index(fault.kind), fault.squares)) + ignored


def goal_is_guarded(track: Track) -> bool:
    """Whether a jump leaves the goal as the board is drawn, and not by a turn of the rules."""
    turned = track.rules.backward or track.rules.inverted
    return not turned and any(start == track.goal for start, _ in track.jumps)


def resting_squares(track: Track) -> list[int]:
    """The squares that a counter can stand on between moves, ascending."""
    squares = range(1, track.size + 1)
    resting = {track.start.square}
    for square in squares:
        if (taken := track.jumps_taken(square)) is not None:
            resting.add(taken[-1][1] if taken else square)
    moves = (track.move_of(answer) for options in track.answers.values() for answer in options)
    resting |= {move.rest for move in moves if move}
    return [square for square in squares if square in resting]


def _jump_faults(track: Track) -> Iterable[Fault]:
    for start, end in track.jumps:
        if start == track.goal:
            yield Fault("jump_on_goal", (start,), goal_is_guarded(track))
            continue
        if end != track.jump_from[start]:
            yield Fault("duplicate_start", (start,), True)
        if end in track.jump_from:
            yield Fault("chain", (end,), False)
        if start == track.first:
            yield Fault("jump_on_start", (start,), False)


def _cycles(track: Track) -> Iterable[Fault]:
    for start, square in track.jump_from.items():
        visited = {start}
        while square in track.jump_from and square not in visited:
            visited.add(square)
            square = track.jump_from[square]
        if square == start:
            yield Fault("cycle", tuple(sorted(visited)), track.rules.chains == "follow")


def _dead_squares(track: Track) -> Iterable[Fault]:
    throws = track.throws()

    def successors(state: State) -> list[State]:
        if track.is_home(state.counter):
            return []
        return [way.to for throw in throws for way in step_alone(track, state, throw)]

    reached = _flood([State(track.start._replace(memory=it)) for it in track.opening], successors)
    while hit := _hit(track, reached) - reached:
        reached |= _flood(list(hit), successors)
    resting = {
        square: [State(Counter(square, memory=memory)) for memory in track.memories]
        for square in resting_squares(track)
    }
    states = reached | _flood([state for each in resting.values() for state in each], successors)
    sources = defaultdict(list)
    for state in states:
        for successor in successors(state):
            sources[successor].append(state)
    finished = [state for state in states if track.is_home(state.counter)]
    stuck = states - _flood(finished, lambda state: sources[state])

    dead = {square for square, each in resting.items() if stuck.issuperset(each)}
    dead |= {state.counter.square for state in stuck & reached if state == State(state.counter)}
    # The place just off the board is named only when no square can be.
    if named := dead - {track.first - track.direction} or dead:
        yield Fault("dead_squares", tuple(sorted(named)), bool(stuck & reached))


def _hit(track: Track, reached: set[State]) -> set[State]:
    """Where counters in these states can send each other."""
    if not (track.rules.capture or track.rules.swap):
        return set()
    counters = {state.counter for state in reached if not track.is_home(state.counter)}
    return {State(track.put(victim, track.refuge(by))) for victim in counters for by in counters}


def _flood(origins: list[State], neighbors: Callable[[State], list[State]]) -> set[State]:
    seen, pending = set(origins), list(origins)
    while pending:
        for neighbor in neighbors(pending.pop()):
            if neighbor not in seen:
                seen.add(neighbor)
                pending.append(neighbor)
    return seen
