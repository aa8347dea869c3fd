"""A game's moves as rows, and what `record=` counts of them, read from its events."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass

from ladderlab.reference.snakes.game import Choice, Game


@dataclass
class Move:
    roll: int
    turn: int
    seat: int
    counter: int
    die: int
    start: int
    landed: int
    end: int
    captures: int = 0


class Tracer:
    """Plays a game's rolls, and keeps its moves and counts."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.moves: list[Move] = []
        self.counts: Counter[str] = Counter()
        self.turns_by_seat: Counter[int] = Counter()
        self.leader: int | None = None

    def play(self, choice: Choice) -> None:
        game, counts = self.game, self.counts
        seat, told = game.queue[0], len(game.events)
        squares = {piece: counter.square for piece, counter in game.counters.items()}
        goes_on = game.play(choice)
        dice = [choice.kept.total, *([choice.gift.roll] if choice.gift else [])]

        def add_row(piece: tuple[int, int], die: int, landed: int, end: int) -> None:
            when = counts["rolls"], counts["turns"]
            self.moves.append(Move(*when, *piece, die, squares[piece], landed, end))
            squares[piece] = end

        previous = ""
        for event in game.events[told:]:
            match event:
                case "walked", who, counter, walk:
                    add_row((who, counter), dice.pop(0), walk[-1], walk[-1])
                case "moved", who, counter, _, end:
                    add_row((who, counter), dice.pop(0), end, end)
                case "bounced", _, _, walk:
                    self.moves[-1].landed = self.moves[-1].end = walk[-1]
                case ("climbed" | "slid") as kind, _, _, _, end:
                    self.moves[-1].end = end
                    if previous in ("walked", "moved", "bounced"):
                        counts["ladders" if kind == "climbed" else "snakes"] += 1
                case "finished", _, _, end:
                    self.moves[-1].end = end
                case "captured" | "swapped", _, victim, counter, _, end:
                    self.moves[-1].captures += 1
                    counts["captures"] += 1
                    squares[victim, counter] = end
                case "stayed", who, counter, square, _:
                    add_row((who, counter), dice.pop(0), -1, square)
                    counts["wasted"] += 1
                case "forfeited", who:
                    add_row((who, choice.counter), dice[0], -1, squares[who, choice.counter])
                    counts["wasted"] += 1
                case "sent_back", who, counter, _, end:
                    add_row((who, counter), 0, -1, end)
            previous = event[0]

        counts["rolls"] += 1
        if not goes_on:
            turns = self.turns_by_seat
            turns.update([seat, *(e[1] for e in game.events[told:] if e[0] == "missed_turn")])
            counts["turns"] = turns.total()
            counts["rounds"] = max(turns.values()) if game.plays_on else turns[0]
            self._note_leader()

    def _note_leader(self) -> None:
        progress = {seat: self.game.progress(seat) for seat in self.game.in_game}
        leaders = [seat for seat in progress if progress[seat] == max(progress.values())]
        if len(leaders) == 1:
            self.counts["lead_changes"] += self.leader not in (None, leaders[0])
            self.leader = leaders[0]
