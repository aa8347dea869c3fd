"""What a match is with or without a referee: rounds of hidden ladders, and a tally."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias

from ladderlab._arguments import one_of
from ladderlab._errors import IllegalMoveError, LadderlabError, LimitError
from ladderlab.words._modes.mode import Clock, Mode
from ladderlab.words._modes.players import one_among, two_or_more
from ladderlab.words._modes.round import Round
from ladderlab.words._modes.timer import Timer
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict

MAX_ROUNDS = 10_000

InvalidStep: TypeAlias = Literal["disqualify", "correct"]


class Session(Mode):
    def __init__(
        self,
        players: Iterable[str],
        invalid_step: InvalidStep,
        time_limit: float | None,
        clock: Clock,
    ) -> None:
        super().__init__(two_or_more(players), time_limit, clock)
        self._invalid_step = one_of("invalid_step", invalid_step, ("disqualify", "correct"))
        self._rounds: list[Round] = []

    @property
    def puzzle(self) -> Puzzle | None:
        """The puzzle in play, or the last one played."""
        return self._rounds[-1].puzzle if self._rounds else None

    @property
    def tally(self) -> dict[str, float]:
        """Each player's points, from the rounds that are over."""
        with self._up_to_date():
            return self._tally()

    @property
    def leaders(self) -> tuple[str, ...]:
        """Who has most points, and so wins if play stops here. Nobody, while no one has scored."""
        return _leaders(self.tally)

    def submit(self, player: str, ladder: Iterable[str]) -> Verdict:
        """Hands in a whole ladder, start word included. The verdict is for this player alone."""
        with self._up_to_date():
            return self._latest().submit(one_among(self._players, player), ladder)

    def give_up(self, player: str) -> None:
        """Finishes this puzzle without a ladder, so that the others need not wait."""
        with self._up_to_date():
            self._latest().give_up(one_among(self._players, player))

    def __repr__(self) -> str:
        with self._lock:
            tally = ", ".join(f"{player} {points:g}" for player, points in self._tally().items())
            return f"<{type(self).__name__} at round {len(self._rounds)}: {tally}>"

    def _begin(self, puzzle: Puzzle, timer: Timer) -> None:
        if self._rounds and self._rounds[-1].timer.running:
            raise IllegalMoveError("a puzzle is still in play: wait for everyone, or call time")
        if len(self._rounds) == MAX_ROUNDS:
            raise LimitError(f"the match has reached the limit of {MAX_ROUNDS:,} rounds")
        current = Round(puzzle, self._players, self._invalid_step == "correct", timer)
        if self._rounds:
            self._rounds[-1].reprieved.clear()
            current.rulings = dict(self._rounds[-1].rulings)
            # No earlier ruling can make the new puzzle impossible.
            for word in (puzzle.start, puzzle.target):
                current.rulings.pop(word, None)
        self._rounds.append(current)
        self._timer = timer

    def _latest(self) -> Round:
        if not self._rounds:
            raise IllegalMoveError("no puzzle has been set yet: call begin first")
        return self._rounds[-1]

    def _tally(self) -> dict[str, float]:
        rounds = [played.points() for played in self._rounds]
        return {player: sum((points[player] for points in rounds), 0.0) for player in self._players}

    def _shared_view(self, viewer: str | None, *, sees_all: bool = False) -> dict[str, Any]:
        if viewer is not None and not sees_all:
            one_among(self._players, viewer)
        tally = self._tally()
        return {
            "mode": self._kind,
            "player": viewer,
            "players": list(self._players),
            "invalid_step": self._invalid_step,
            "rounds": [played.view(viewer, sees_all=sees_all) for played in self._rounds],
            "tally": tally,
            "leaders": list(_leaders(tally)),
        }

    def _saved(self) -> dict[str, Any]:
        rounds = [played.saved() for played in self._rounds]
        return {"invalid_step": self._invalid_step, "rounds": rounds}

    def _restore_rounds(self, rounds: list[dict[str, Any]], puzzles: Sequence[Puzzle]) -> None:
        if len(rounds) != len(puzzles):
            raise LadderlabError(f"it has {len(rounds)} rounds for {len(puzzles)} puzzles")
        for fields, puzzle in zip(rounds, puzzles, strict=True):
            self._begin(puzzle, Timer.restored(fields["timer"], self._time_limit))
            self._latest().restore(fields)


def _leaders(tally: dict[str, float]) -> tuple[str, ...]:
    most = max(tally.values())
    return tuple(player for player, points in tally.items() if points == most > 0)
