"""What a match is with or without a referee: rounds of hidden ladders, and a tally."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import get_args

from ladderlab._arguments import one_of
from ladderlab._errors import IllegalMoveError, LimitError
from ladderlab.words._modes.dictionaries import check_dictionary_count, lasting_name
from ladderlab.words._modes.mode import Clock, Mode
from ladderlab.words._modes.players import one_among, two_or_more
from ladderlab.words._modes.round import Round
from ladderlab.words._modes.timer import Timer
from ladderlab.words._modes.views import InvalidStep, SessionView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict

MAX_ROUNDS = 10_000


class Session(Mode):
    def __init__(
        self,
        players: Iterable[str],
        invalid_step: InvalidStep,
        time_limit: float | None,
        clock: Clock,
    ) -> None:
        super().__init__(two_or_more(players), time_limit, clock)
        self._invalid_step: InvalidStep = one_of(
            "invalid_step", invalid_step, get_args(InvalidStep)
        )
        self._rounds: list[Round] = []
        self._rulings: dict[str, bool] = {}
        self._dictionary_names: set[str] = set()
        # How many of the final rounds have been added up, and the points from them.
        self._added_up = 0, dict.fromkeys(self._players, 0.0)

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
        """Hands in a whole ladder, whose start word is optional. The verdict is for this player."""
        with self._up_to_date():
            return self._latest().submit(one_among(self._players, player), ladder)

    def give_up(self, player: str) -> None:
        """Finishes this puzzle without a ladder, so that the others need not wait."""
        with self._up_to_date():
            self._latest().give_up(one_among(self._players, player))

    def __repr__(self) -> str:
        with self._locked():
            tally = ", ".join(f"{player} {points:g}" for player, points in self._tally().items())
            return f"<{type(self).__name__} at round {len(self._rounds)}: {tally}>"

    def _begin(self, puzzle: Puzzle, timer: Timer) -> None:
        if self._rounds and self._rounds[-1].timer.running:
            raise IllegalMoveError("a puzzle is still in play: wait for everyone, or call time")
        if len(self._rounds) == MAX_ROUNDS:
            raise LimitError(f"the match has reached the limit of {MAX_ROUNDS:,} rounds")
        names = self._dictionary_names | {lasting_name(puzzle.dictionary)}
        check_dictionary_count(len(names))
        if self._rounds:
            self._rounds[-1].close()
        _drop_ends(self._rulings, puzzle)
        may_correct = self._invalid_step == "correct"
        current = Round(puzzle, self._players, may_correct, timer, self._rulings)
        self._timer, self._dictionary_names = timer, names
        self._rounds.append(current)

    def _end_if_done(self) -> None:
        if self._rounds:
            self._rounds[-1].reveal_if_all_done()

    def _latest(self) -> Round:
        if not self._rounds:
            raise IllegalMoveError("no puzzle has been set yet: call begin first")
        return self._rounds[-1]

    def _tally(self) -> dict[str, float]:
        count, points = self._added_up
        final = self._rounds[count:-1]
        points = _with_points(points, final)
        self._added_up = count + len(final), points
        return _with_points(points, self._rounds[-1:])

    def _rounds_and_rulings(self) -> Iterator[tuple[Round, dict[str, bool]]]:
        """Each round, with all the rulings that held in it."""
        rulings: dict[str, bool] = {}
        for played in self._rounds:
            _drop_ends(rulings, played.puzzle)
            rulings |= played.new_rulings
            yield played, dict(rulings)

    def _shared_view(self, viewer: str | None, *, sees_all: bool = False) -> SessionView:
        if viewer is not None and not sees_all:
            one_among(self._players, viewer)
        tally = self._tally()
        return {
            **self._mode_view(viewer),
            "invalid_step": self._invalid_step,
            "rounds": [
                played.view(viewer, rulings, sees_all=sees_all)
                for played, rulings in self._rounds_and_rulings()
            ],
            "tally": tally,
            "leaders": list(_leaders(tally)),
        }


def _drop_ends(rulings: dict[str, bool], puzzle: Puzzle) -> None:
    """No earlier ruling can make a new puzzle impossible."""
    for word in (puzzle.start, puzzle.target):
        rulings.pop(word, None)


def _with_points(tally: dict[str, float], rounds: list[Round]) -> dict[str, float]:
    tally = dict(tally)
    for played in rounds:
        for player, points in played.points().items():
            tally[player] += points
    return tally


def _leaders(tally: dict[str, float]) -> tuple[str, ...]:
    most = max(tally.values())
    return tuple(player for player, points in tally.items() if points == most > 0)
