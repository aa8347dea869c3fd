"""A match run by someone who does not play."""

from __future__ import annotations

import time
from collections.abc import Iterable

from ladderlab._arguments import flag, instance, items, text
from ladderlab._errors import IllegalMoveError, LadderlabError
from ladderlab.words._modes.dictionaries import check_dictionary_count, lasting_name
from ladderlab.words._modes.mode import Clock
from ladderlab.words._modes.players import new_name
from ladderlab.words._modes.session import MAX_ROUNDS, Session
from ladderlab.words._modes.views import InvalidStep, RefereeView
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._verify import Verdict, verify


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
        players: Iterable[str],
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
        """As `Match.view`, with no puzzle to come. The referee's own view hides no ladder."""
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
