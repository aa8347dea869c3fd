"""Choosing by a table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from ladderlab.reference.snakes.game import Choice, Game


class Policy(Protocol):
    @property
    def table(self) -> Any: ...


def follow(policy: Policy, game: Game, choices: Sequence[Choice]) -> Choice:
    if len(choices) == 1:
        return choices[0]
    seat, track = game.queue[0], game.track
    if game.rules.split_dice:
        pieces, dice = [(seat, 0), (1 - seat, 0)], [choice.kept.total for choice in choices]
    else:
        pieces, dice = [(seat, 0), (seat, 1)], [choices[0].kept.total]
        if policy.table.ndim > 4:
            pieces += [(1 - seat, 0), (1 - seat, 1)]
    counters = [game.counters[piece] for piece in pieces]
    squares = [track.goal if track.is_home(at) else at.square % (track.size + 1) for at in counters]
    entry = policy.table[*squares, *dice]
    return choices[int(entry[game.streak] if entry.ndim else entry)]
