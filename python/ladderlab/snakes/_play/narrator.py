"""Turns what the core reports into events, with the players' names and the board's lessons."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ladderlab.snakes import events
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes.events import Event

Report = tuple[Any, ...]


@dataclass(frozen=True)
class Narrator:
    board: Board
    rules: Rules
    players: tuple[str, ...]

    def tell(self, reports: Sequence[Report]) -> Iterator[Event]:
        walk: list[int] = []
        for report, following in zip(reports, [*reports[1:], ("",)], strict=False):
            event = self._event(report)
            yield event
            if isinstance(event, events.Walked | events.Bounced):
                walk += event.squares
                if following[0] != "bounced":
                    yield from self._lessons(event.player, walk)
                    walk = []

    def tell_roll_off(self, rounds: Sequence[Sequence[tuple[int, int]]]) -> list[Event]:
        return [
            events.RolledOff(self.players[seat], face) for rolls in rounds for seat, face in rolls
        ]

    def _event(self, report: Report) -> Event:
        match report:
            case "walked", piece, squares:
                return events.Walked(*self._named(piece), tuple(squares))
            case "bounced", piece, squares:
                return events.Bounced(*self._named(piece), tuple(squares))
            case "jumped", piece, start, end:
                drawn_from = end if self.rules.inverted else start
                cause, effect = self.board.lessons.jumps.get(drawn_from, (None, None))
                jumped = events.Climbed if end > start else events.Slid
                return jumped(*self._named(piece), start, end, cause, effect)
            case "stayed", piece, square, waiting:
                return events.Stayed(*self._named(piece), square, waiting)
            case "captured", piece, start, end, seat:
                return events.Captured(self.players[seat], *self._named(piece), start, end)
            case "sent_back", piece, start, end:
                return events.SentBack(*self._named(piece), start, end)
            case "finished", piece, square:
                return events.Finished(*self._named(piece), square)
            case "forfeited", seat:
                return events.Forfeited(self.players[seat])
            case "last_chance", seat:
                return events.LastChance(self.players[seat])
            case "rolls_again", seat:
                return events.RollsAgain(self.players[seat])
            case _:
                return events.Won(tuple(self.players[seat] for seat in report[1]))

    def _named(self, piece: tuple[int, int]) -> tuple[str, int | None]:
        seat, counter = piece
        return self.players[seat], counter if self.rules.counters > 1 else None

    def _lessons(self, player: str, walk: Sequence[int]) -> Iterator[Event]:
        lessons = self.board.lessons
        if words := tuple(lessons.words[square] for square in walk if square in lessons.words):
            yield events.Read(player, words)
        if walk[-1] in lessons.questions:
            yield events.Asked(player, walk[-1], *lessons.questions[walk[-1]])
