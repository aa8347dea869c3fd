"""One puzzle of a match: the ladders handed in, the rulings on their words, and the points."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ladderlab._arguments import flag
from ladderlab._errors import IllegalMoveError
from ladderlab.words._modes.judging import judged, under_rulings
from ladderlab.words._modes.players import one_among
from ladderlab.words._modes.saved import restored_verdict
from ladderlab.words._modes.timer import Timer
from ladderlab.words._modes.views import ladder_view, puzzle_view
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import folded
from ladderlab.words._verify import Verdict


@dataclass
class Round:
    puzzle: Puzzle
    players: tuple[str, ...]
    may_correct: bool
    timer: Timer
    rulings: dict[str, bool] = field(default_factory=dict)
    """Whether each challenged word stands. Those of earlier rounds are carried over."""
    entries: dict[str, Verdict | None] = field(default_factory=dict)
    """The dictionary's verdict when the ladder was handed in, or `None` for giving up."""
    reprieved: set[str] = field(default_factory=set)
    """Who may still correct after the reveal, because only then did a ruling spoil the ladder."""

    def submit(self, player: str, ladder: Iterable[str]) -> Verdict:
        self._check_turn(player)
        entry = judged(self.puzzle, ladder)
        verdict = under_rulings(entry, self.rulings)
        spoilt = None if self.timer.running else self.entries.get(player)
        if spoilt is not None and not _misses_target(verdict):
            if not verdict.ok:
                return verdict  # The spoilt ladder stays, as the measure for the next try.
            if entry.steps < spoilt.steps:
                raise IllegalMoveError(
                    f"the ladders have been shown, so {player}'s correction cannot be shorter "
                    f"than the {spoilt.steps} steps handed in"
                )
        self._enter(player, entry)
        return verdict

    def give_up(self, player: str) -> None:
        self._check_turn(player)
        self._enter(player, None)

    def rule(self, word: str, stands: bool) -> None:
        valid_before = self._valid_steps()
        self.rulings[word] = stands
        if self.may_correct and not self.timer.running:
            self.reprieved |= valid_before.keys() - self._valid_steps().keys()
        self._reveal_if_all_done()

    def verdict(self, player: str) -> Verdict | None:
        entry = self.entries.get(player)
        return None if entry is None else under_rulings(entry, self.rulings)

    def status(self, player: str) -> str:
        if player not in self.entries:
            return "playing" if self.timer.running else "out_of_time"
        verdict = self.verdict(player)
        if verdict is None:
            return "gave_up"
        if verdict.ok:
            return "finished"
        in_time = self.timer.running or player in self.reprieved
        correcting = self.may_correct and in_time and not _misses_target(verdict)
        return "correcting" if correcting else "disqualified"

    def points(self) -> dict[str, float]:
        """Nothing until the reveal, since points would tell how the hidden ladders compare."""
        steps = {} if self.timer.running else self._valid_steps()
        fewest = min(steps.values(), default=None)
        best = {player for player in steps if steps[player] == fewest}
        prize = 1.0 if len(best) == 1 else 0.5
        return {player: prize if player in best else 0.0 for player in self.players}

    def view(self, viewer: str | None, *, sees_all: bool) -> dict[str, Any]:
        revealed = sees_all or not self.timer.running
        points = self.points()
        entries = {}
        for player in self.players:
            status, verdict = self.status(player), self.verdict(player)
            if not revealed and player != viewer:
                status, verdict = "finished" if self._is_done(player) else "playing", None
            entries[player] = {"status": status, **ladder_view(verdict), "points": points[player]}
        return {
            **puzzle_view(self.puzzle, with_solution=revealed),
            **self.timer.view(),
            "entries": entries,
            # A challenged word may well be a rung of a hidden ladder.
            "rulings": dict(self.rulings) if revealed else {},
        }

    def saved(self) -> dict[str, Any]:
        return {
            "timer": self.timer.saved(),
            "rulings": self.rulings,
            "entries": {
                player: None if entry is None else ladder_view(entry)
                for player, entry in self.entries.items()
            },
            "reprieved": sorted(self.reprieved),
        }

    def restore(self, fields: dict[str, Any]) -> None:
        self.rulings = {
            folded("a ruled word", word): flag("a ruling", stands)
            for word, stands in fields["rulings"].items()
        }
        self.entries = {
            one_among(self.players, player): None if entry is None else restored_verdict(entry)
            for player, entry in fields["entries"].items()
        }
        self.reprieved = {one_among(self.players, player) for player in fields["reprieved"]}
        self._reveal_if_all_done()

    def _is_done(self, player: str) -> bool:
        return self.status(player) not in ("playing", "correcting")

    def _valid_steps(self) -> dict[str, int]:
        verdicts = {player: self.verdict(player) for player in self.entries}
        return {player: verdict.steps for player, verdict in verdicts.items() if verdict}

    def _check_turn(self, player: str) -> None:
        if self._is_done(player):
            reason = {
                "out_of_time": "is out of time",
                "gave_up": "has given up",
                "finished": "has already handed in a ladder",
                "disqualified": "is disqualified",
            }[self.status(player)]
            raise IllegalMoveError(f"{player} {reason} for this puzzle")

    def _enter(self, player: str, entry: Verdict | None) -> None:
        self.entries[player] = entry
        self._reveal_if_all_done()

    def _reveal_if_all_done(self) -> None:
        if len(self.entries) == len(self.players) and all(map(self._is_done, self.players)):
            self.timer.stop()


def _misses_target(verdict: Verdict) -> bool:
    return any(fault.kind == "wrong_end" for fault in verdict.faults)
