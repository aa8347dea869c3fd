"""A pair of words to join, with the dictionary and rules that judge the attempt."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ladderlab._arguments import Progress, short_repr
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._ladder import Ladder
from ladderlab.words._never_set import never_set
from ladderlab.words._rules import Rules, RulesDict, rules_or_standard
from ladderlab.words._spelling import strings
from ladderlab.words._verify import Verdict, verify

Difficulty = Literal["easy", "medium", "hard"]


class PuzzleDict(RulesDict):
    start: str
    target: str
    par: int
    solution: list[str]
    difficulty: Difficulty
    score: int
    seed: int | None
    dictionary: str


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle:
    """Made by `Puzzle.between`, `puzzle`, `puzzles` or `daily`.

    `solution` is a shortest ladder, and `par` its steps. `score` says how hard the puzzle is, and
    `seed` is the one that set it, if any did. The repr gives no answer away.
    """

    solution: Ladder
    score: int
    dictionary: Dictionary
    rules: Rules
    seed: int | None = field(default=None, compare=False)

    @staticmethod
    def between(
        start: str,
        target: str,
        *,
        dictionary: Dictionary | None = None,
        rules: Rules | None = None,
        progress: Progress | None = None,
    ) -> Puzzle:
        """The puzzle of joining two different words. It is refused if no ladder does.

        >>> Puzzle.between("cat", "dog", dictionary=Dictionary(["cat", "cot", "dot", "dog"]))
        <Puzzle: cat to dog, par 3, easy>
        """
        dictionary, rules = dictionary_or_english(dictionary), rules_or_standard(rules)
        agreed = dictionary._core, rules._core
        solution = core.answer(*agreed, never_set(dictionary), start, target, progress)
        score = core.score(*agreed, start, target)
        if solution is None or score is None:
            raise LadderlabError(f"no ladder joins {short_repr(start)} to {short_repr(target)}")
        if len(solution) == 1:
            raise LadderlabError(
                f"a puzzle needs two different words, not {short_repr(start)} twice"
            )
        return Puzzle(solution=Ladder(solution), score=score, dictionary=dictionary, rules=rules)

    @property
    def start(self) -> str:
        """The word that a ladder must begin with."""
        return self.solution[0]

    @property
    def target(self) -> str:
        """The word that a ladder must end on."""
        return self.solution[-1]

    @property
    def par(self) -> int:
        """The fewest steps possible, with any words of the dictionary."""
        return self.solution.steps

    @property
    def difficulty(self) -> Difficulty:
        """The grade of `score` among words as long as the longer end."""
        return core.difficulty(self.start, self.target, self.score)

    def verify(self, so_far: Iterable[str], *, partial: bool = False) -> Verdict:
        """Judges a ladder that begins with the start word. A `partial` one may stop short."""
        return verify(
            so_far,
            start=self.start,
            target=self.target,
            partial=partial,
            dictionary=self.dictionary,
            rules=self.rules,
        )

    def hint(self, so_far: Iterable[str] = ()) -> str | None:
        """The best word to write after the last of `so_far`, or after the start if it is empty.

        It is None at the target, and from a word that no ladder joins to the target. A last word
        that is not in the dictionary raises `UnknownWordError`.
        """
        reached = [self.start, *strings("so_far", so_far)][-1]
        agreed = self.dictionary._core, self.rules._core, never_set(self.dictionary)
        onward = core.answer(*agreed, reached, self.target, None)
        return onward[1] if onward and len(onward) > 1 else None

    def to_dict(self) -> PuzzleDict:
        """Plain data, the solution included. The dictionary appears as its fingerprint."""
        return {
            "start": self.start,
            "target": self.target,
            "par": self.par,
            "solution": list(self.solution),
            "difficulty": self.difficulty,
            "score": self.score,
            "seed": self.seed,
            **self.rules.to_dict(),
            "dictionary": self.dictionary.fingerprint,
        }

    def __repr__(self) -> str:
        return f"<Puzzle: {self.start} to {self.target}, par {self.par}, {self.difficulty}>"
