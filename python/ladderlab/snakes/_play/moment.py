"""A game at one moment, and the actions that lead from one moment to the next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from ladderlab._core import snakes as core
from ladderlab.snakes import events
from ladderlab.snakes._play.narrator import Narrator
from ladderlab.snakes.events import Event

Action: TypeAlias = list[Any]
"""As saved: `["roll", *faces]`, `["real", *faces]`, `["choose", index]` or `["resign", seat]`."""


class Moment(NamedTuple):
    table: core.GameState
    dice: tuple[int, ...] = ()
    """Thrown and waiting for a choice."""
    rolls: int = 0


@dataclass
class Move:
    """One call on a game. It is worked out in full before the game takes it on."""

    narrator: Narrator
    moment: Moment
    actions: list[Action]
    events: list[Event]

    def roll(self, dice: tuple[int, ...], *, real: bool) -> None:
        table, _, rolls = self.moment
        self.actions.append(["real" if real else "roll", *dice])
        self.events.append(events.Rolled(self.narrator.players[table.current], dice))
        self.moment = Moment(table, dice, rolls + 1)
        self._play_only_choice()

    def choose(self, index: int) -> None:
        self.actions.append(["choose", index])
        self._play(index)

    def resign(self, seat: int) -> None:
        before, dice, rolls = self.moment
        table, reports = before.resign(seat)
        self.actions.append(["resign", seat])
        self.events.append(events.Resigned(self.narrator.players[seat]))
        self.events += self.narrator.tell(reports)
        self.moment = Moment(table, () if table.over or seat == before.current else dice, rolls)
        self._play_only_choice()

    def _play_only_choice(self) -> None:
        table, dice, _ = self.moment
        if dice and len(table.choices(dice)) == 1:
            self._play(0)

    def _play(self, index: int) -> None:
        table, reports = self.moment.table.play(self.moment.dice, index)
        self.events += self.narrator.tell(reports)
        self.moment = Moment(table, (), self.moment.rolls)
