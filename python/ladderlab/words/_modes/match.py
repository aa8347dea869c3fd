"""Matches, with or without a referee: rounds of hidden ladders, and a tally."""

from __future__ import annotations

import time
from collections.abc import Iterable, Iterator
from typing import get_args

from ladderlab._arguments import check_int, flag, instance, items, one_of, text
from ladderlab._errors import IllegalMoveError, LadderlabError, LimitError
from ladderlab.words._dictionary import check_dictionary_count, lasting_name
from ladderlab.words._modes.mode import Mode, Timer, new_name, one_among, two_or_more
from ladderlab.words._modes.round import Round
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import letters
from ladderlab.words._types import Clock, InvalidStep, MatchView, RefereeView, SessionView
from ladderlab.words._verify import Verdict, verify

MAX_ROUNDS = 10_000


class Session(Mode):
    def __init__(
        self,
        players: int | Iterable[str],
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
        # A cache for `_tally`: how many closed rounds it has summed, and their points.
        self._summed = 0, dict.fromkeys(self._players, 0.0)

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
        _forget_rulings_on_ends(self._rulings, puzzle)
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
        count, points = self._summed
        final = self._rounds[count:-1]
        points = _with_points(points, final)
        self._summed = count + len(final), points
        return _with_points(points, self._rounds[-1:])

    def _rounds_and_rulings(self) -> Iterator[tuple[Round, dict[str, bool]]]:
        """Each round, with all the rulings that held in it."""
        rulings: dict[str, bool] = {}
        for played in self._rounds:
            _forget_rulings_on_ends(rulings, played.puzzle)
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


def _forget_rulings_on_ends(rulings: dict[str, bool], puzzle: Puzzle) -> None:
    """So that an earlier ruling cannot make a new puzzle impossible."""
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


class Match(Session):
    """Everyone gets the same pair, and ladders stay hidden until all have finished.

    Fewest valid steps scores 1 point, and those tied for fewest ½ each. `length` is the word
    length agreed for the session, and `time_limit` the seconds for each puzzle. `invalid_step`
    says whether a faulty ladder is out (`"disqualify"`) or may be handed in again (`"correct"`).

    Under "correct", only its player is told of a fault, and the round waits. A ladder that misses
    the target is always out. Until the reveal, others see only "playing" or "finished".

    >>> from ladderlab import words
    >>> match = words.Match(["Ann", "Ben"])
    >>> match.begin(words.Puzzle.between("cat", "dog"))
    >>> match.submit("Ann", ["cat", "cot", "dot", "dog"]).steps
    3
    >>> match.submit("Ben", ["cat", "cot", "cog", "dog"]).steps
    3
    >>> match.tally
    {'Ann': 0.5, 'Ben': 0.5}
    """

    _kind = "match"

    def __init__(
        self,
        players: int | Iterable[str] = 2,
        *,
        length: int | None = None,
        invalid_step: InvalidStep = "disqualify",
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(players, invalid_step, time_limit, clock)
        self._length = None if length is None else check_int("length", length, 1, 2**31)

    def begin(self, puzzle: Puzzle) -> None:
        """Sets the next puzzle and starts its time. Its dictionary and rules judge the round."""
        instance("puzzle", puzzle, Puzzle)
        for word in (puzzle.start, puzzle.target):
            if self._length not in (None, len(letters(word))):
                raise LadderlabError(
                    f"this match is for words of {self._length} letters,"
                    f" but {word!r} has {len(letters(word))}"
                )
        with self._up_to_date():
            self._begin(puzzle, self._new_timer())

    def view(self, player: str | None = None) -> MatchView:
        """Plain data that is safe to show: of a round in play, only this player's own ladder."""
        with self._up_to_date():
            return {**self._shared_view(player), "length": self._length}


class Referee(Session):
    """A `Match` over a fixed set of puzzles, with a referee who sees all and rules on words.

    `words.puzzles(5)` makes a graded set. `referee` is the name to pass to `view`.

    >>> from ladderlab import words
    >>> game = words.Referee([words.Puzzle.between("path", "both")], ["Ann", "Ben"])
    >>> game.begin().par
    2
    >>> game.submit("Ann", ["path", "hath", "bath", "both"]).ok
    False
    >>> game.give_up("Ben")
    >>> game.rule("hath", stands=True)
    >>> game.tally
    {'Ann': 1.0, 'Ben': 0.0}
    """

    _kind = "referee"

    def __init__(
        self,
        puzzles: Iterable[Puzzle],
        players: int | Iterable[str] = 2,
        *,
        referee: str = "referee",
        invalid_step: InvalidStep = "disqualify",
        time_limit: float | None = None,
        clock: Clock = time.time,
    ) -> None:
        super().__init__(players, invalid_step, time_limit, clock)
        self._puzzles = tuple(
            instance("each puzzle", puzzle, Puzzle)
            for puzzle in items("puzzles", puzzles, MAX_ROUNDS)
        )
        if not self._puzzles:
            raise LadderlabError("puzzles is empty; words.puzzles(5) makes a graded set")
        check_dictionary_count(len({lasting_name(puzzle.dictionary) for puzzle in self._puzzles}))
        self._referee = new_name("referee", referee)
        if self._referee in self._players:
            raise LadderlabError(f"{referee!r} cannot be both the referee and a player")

    @property
    def over(self) -> bool:
        """Whether the last puzzle has been played. Its words can still be ruled on."""
        with self._up_to_date():
            return self._is_over()

    def begin(self) -> Puzzle:
        """Sets the next puzzle, starts its time and returns it. Earlier rounds are now final."""
        with self._up_to_date():
            if len(self._rounds) == len(self._puzzles):
                raise IllegalMoveError(f"all {len(self._puzzles)} puzzles have been set")
            puzzle = self._puzzles[len(self._rounds)]
            self._begin(puzzle, self._new_timer())
            return puzzle

    def look_up(self, word: str) -> Verdict:
        """What the agreed dictionary says of a word, and if it is out, why. Changes nothing."""
        dictionary = (self.puzzle or self._puzzles[0]).dictionary
        return verify([text("word", word)], dictionary=dictionary)

    def rule(self, word: str, *, stands: bool) -> None:
        """Settles a challenge, for this round and those to come. The points follow.

        To go by the dictionary, pass `stands=game.look_up(word).ok`.

        Under "correct", a ladder that a ruling spoils after the reveal may be corrected until the
        next round begins, but not to fewer steps, since its player has seen the others.
        """
        (word,), stands = self.look_up(word).words, flag("stands", stands)
        if not word:
            raise LadderlabError("word must not be blank")
        with self._up_to_date():
            current = self._latest()
            if not stands and word in (current.puzzle.start, current.puzzle.target):
                raise IllegalMoveError(f"{word!r} is one of the puzzle's own two words")
            current.rule(word, stands)

    def view(self, player: str | None = None) -> RefereeView:
        """As `Match.view`, and hides the puzzles to come. The referee's view hides no ladder."""
        with self._up_to_date():
            sees_all = isinstance(player, str) and player == self._referee
            return {
                **self._shared_view(player, sees_all=sees_all),
                "referee": self._referee,
                "puzzles": len(self._puzzles),
                "over": self._is_over(),
            }

    def _is_over(self) -> bool:
        return len(self._rounds) == len(self._puzzles) and not self._latest().timer.running
