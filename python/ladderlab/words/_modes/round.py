"""One puzzle of a match: the ladders handed in, the rulings on their words, and the points."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from ladderlab._errors import IllegalMoveError
from ladderlab.words._modes.judging import apply_rulings, judge_submission
from ladderlab.words._modes.mode import Timer, puzzle_view
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._types import EntryView, RoundView, Status
from ladderlab.words._verify import Verdict


@dataclass
class Round:
    puzzle: Puzzle
    players: tuple[str, ...]
    may_correct: bool
    timer: Timer
    rulings: dict[str, bool]
    """Whether each challenged word stands. Until `close`, this is the whole match's record."""
    new_rulings: dict[str, bool] = field(default_factory=dict)
    """Those that were not carried over from earlier rounds."""
    entries: dict[str, Verdict | None] = field(default_factory=dict)
    """The dictionary's verdict when the ladder was handed in, or `None` for giving up."""
    reprieved: set[str] = field(default_factory=set)
    """Players who may still correct, because a ruling after the round made their ladder invalid."""

    def submit(self, player: str, ladder: Iterable[str]) -> Verdict:
        self._check_turn(player)
        entry = judge_submission(self.puzzle, ladder)
        verdict = apply_rulings(entry, self.rulings)
        ruled_out = None if self.timer.running else self.entries.get(player)
        if ruled_out is not None and not _misses_target(verdict):
            if not verdict.ok:
                return verdict  # The earlier ladder is kept, to compare with the next try.
            if entry.steps < ruled_out.steps:
                raise IllegalMoveError(
                    f"the ladders have been shown, so {player}'s correction cannot be shorter "
                    f"than the {ruled_out.steps} steps handed in"
                )
        self._enter(player, entry)
        return verdict

    def give_up(self, player: str) -> None:
        self._check_turn(player)
        self._enter(player, None)

    def rule(self, word: str, stands: bool) -> None:
        valid_before = self._valid_steps()
        if self.rulings.get(word) is not stands:
            self.rulings[word] = self.new_rulings[word] = stands
        if self.may_correct and not self.timer.running:
            self.reprieved |= valid_before.keys() - self._valid_steps().keys()
        self.reveal_if_all_done()

    def close(self) -> None:
        """Makes the round final. It keeps only the rulings on the words of its own ladders."""
        ladders = [entry.words for entry in self.entries.values() if entry is not None]
        ruled = [word for ladder in ladders for word in ladder if word in self.rulings]
        self.rulings, self.reprieved = {word: self.rulings[word] for word in ruled}, set()

    def verdict(self, player: str) -> Verdict | None:
        entry = self.entries.get(player)
        return None if entry is None else apply_rulings(entry, self.rulings)

    def status(self, player: str) -> Status:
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
        """The points of those who score. Empty during play, since it would show who is ahead."""
        steps = {} if self.timer.running else self._valid_steps()
        fewest = min(steps.values(), default=None)
        best = [player for player in steps if steps[player] == fewest]
        return dict.fromkeys(best, 1.0 if len(best) == 1 else 0.5)

    def view(self, viewer: str | None, rulings: dict[str, bool], *, sees_all: bool) -> RoundView:
        revealed = sees_all or not self.timer.running
        points = self.points()
        entries: dict[str, EntryView] = {}
        for player in self.players:
            status, verdict = self.status(player), self.verdict(player)
            if not revealed and player != viewer:
                status, verdict = "finished" if self._is_done(player) else "playing", None
            entries[player] = {
                "status": status,
                "ladder": None if verdict is None else list(verdict.words),
                "steps": None if verdict is None else verdict.steps,
                "faults": [] if verdict is None else [fault.to_dict() for fault in verdict.faults],
                "points": points.get(player, 0.0),
            }
        return {
            **puzzle_view(self.puzzle, self.timer, with_solution=revealed),
            "entries": entries,
            # A challenged word may well be a rung of a hidden ladder.
            "rulings": rulings if revealed else {},
        }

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
        self.reveal_if_all_done()

    def reveal_if_all_done(self) -> None:
        if len(self.entries) == len(self.players) and all(map(self._is_done, self.players)):
            self.timer.stop()


def _misses_target(verdict: Verdict) -> bool:
    return any(fault.kind == "wrong_end" for fault in verdict.faults)
