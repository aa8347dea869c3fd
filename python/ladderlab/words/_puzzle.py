"""A pair of words to join, with the dictionary and rules that judge the attempt."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, cast

from ladderlab._arguments import Progress, check_int, short_repr, text, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LadderlabWarning, UnknownWordError
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._ladder import Ladder
from ladderlab.words._parsing import parse_ladder
from ladderlab.words._rules import Rules, RulesDict, rules_or_standard
from ladderlab.words._search import solve
from ladderlab.words._spelling import strings
from ladderlab.words._verify import Verdict, verify
from ladderlab.words._vocabulary import (
    GivenVocabulary,
    Vocabulary,
    bundled_clue,
    checked_vocabulary,
    core_vocabulary,
    never_set,
    never_shown,
)

Difficulty = Literal["easy", "medium", "hard"]


class _EveryPuzzleDict(RulesDict):
    start: str
    target: str
    par: int
    solution: list[str]
    difficulty: Difficulty
    score: int
    seed: int | None
    dictionary: str


class PuzzleDict(_EveryPuzzleDict, total=False):
    vocabulary: str
    clues: list[str | None]
    shorter: list[str]


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle:
    """Made by `Puzzle.between`, `Puzzle.from_ladder`, `puzzle`, `puzzles` or `daily`.

    `solution` is the ladder that was set, and `par` its steps. `vocabulary` is the name of the
    words that it was set from, or those words. `score` says how hard the puzzle is, and `seed` is
    the one that set it, if any did. Its `dictionary` and `rules` judge a player's ladder. The repr
    gives no answer away.
    """

    solution: Ladder
    score: int
    dictionary: Dictionary
    rules: Rules
    seed: int | None = field(default=None, compare=False)
    vocabulary: Vocabulary = "common"
    _own_clues: tuple[tuple[str, str], ...] = ()
    _is_own_ladder: bool = False

    @staticmethod
    def between(
        start: str,
        target: str,
        *,
        vocabulary: GivenVocabulary = "common",
        dictionary: Dictionary | None = None,
        rules: Rules | None = None,
        progress: Progress | None = None,
    ) -> Puzzle:
        """The puzzle of joining two different words. It is refused if no ladder does.

        The solution keeps to `vocabulary` between the ends, unless that takes over two steps more
        than the shortest ladder. Even then it goes round words that are unfit for an answer key.

        >>> Puzzle.between("cat", "dog", dictionary=Dictionary(["cat", "cot", "dot", "dog"]))
        <Puzzle: cat to dog, par 3, easy>
        """
        dictionary, rules = dictionary_or_english(dictionary), rules_or_standard(rules)
        words = checked_vocabulary(vocabulary, dictionary, stacklevel=2)
        found = _answer(start, target, words, dictionary, rules, progress)
        if found is None:
            raise LadderlabError(f"no ladder joins {short_repr(start)} to {short_repr(target)}")
        solution, score = found
        if not solution.steps:
            raise LadderlabError(
                f"a puzzle needs two different words, not {short_repr(start)} twice"
            )
        return Puzzle(
            solution=solution, score=score, dictionary=dictionary, rules=rules, vocabulary=words
        )._fit_to_print()

    @staticmethod
    def from_ladder(
        ladder: Iterable[str] | str,
        *,
        vocabulary: GivenVocabulary = "common",
        dictionary: Dictionary | None = None,
        rules: Rules | None = None,
    ) -> Puzzle:
        """The puzzle whose solution is a setter's own ladder, as words or as typed text.

        A faulty ladder is refused, and a `LadderlabWarning` tells of a shorter one. `vocabulary`
        is for hints to a player who has left the ladder.

        >>> Puzzle.from_ladder(["cold", "cord", "card", "ward", "warm"]).solution[2]
        'card'
        """
        if isinstance(ladder, str):
            ladder = parse_ladder(ladder, dictionary=dictionary)
        solution = _legal(verify(ladder, partial=True, dictionary=dictionary, rules=rules))
        if not solution.steps:
            raise LadderlabError("a puzzle's ladder needs at least two words")
        if repeated := [word for word, uses in Counter(solution).items() if uses > 1]:
            raise LadderlabError(f"the ladder has {short_repr(repeated[0])} more than once")
        pair = Puzzle.between(solution[0], solution[-1], dictionary=dictionary, rules=rules)
        words = checked_vocabulary(vocabulary, pair.dictionary, stacklevel=2)
        own = replace(pair, solution=solution, vocabulary=words, _is_own_ladder=True)
        if pair.par < own.par:
            shorter = own.shorter
            shown = f"{shorter.steps}: {shorter}" if shorter else pair.par
            message = f"a shorter ladder exists, with par {shown}"
            warnings.warn(message, LadderlabWarning, stacklevel=2)
        return own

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
        """The steps of the solution. With a vocabulary or a setter's ladder, it may be beaten."""
        return self.solution.steps

    @property
    def shorter(self) -> Ladder | None:
        """The shortest ladder that is fit for an answer key, if it has fewer steps than par."""
        if not self._may_be_beaten:
            return None
        found = _answer(self.start, self.target, "common", self.dictionary, self.rules)
        shown = self._round_unfit_words(found[0]) if found else None
        return shown if shown and shown.steps < self.par else None

    @property
    def clues(self) -> tuple[str | None, ...]:
        """A clue for each word between the ends, or None where there is none.

        >>> Puzzle.between("cat", "dog", vocabulary="children").clues
        ('A small bed', 'A tiny round mark')
        """
        return tuple(map(self._clue, self.solution[1:-1]))

    def with_clues(self, clues: Mapping[str, str]) -> Puzzle:
        """A copy in which these clues, by word, come before the bundled ones.

        >>> Puzzle.between("cat", "dog").with_clues({"cot": "Baby's bed"}).clues[0]
        "Baby's bed"
        """
        if not isinstance(clues, Mapping):
            raise wrong_type("clues", "a mapping of word to clue", clues)
        own = dict(self._own_clues)
        for word, clue in clues.items():
            own[self.dictionary._spelt("a word of clues", word)] = text("a clue", clue).strip()
        return replace(self, _own_clues=tuple(sorted(own.items())))

    def reversed(self) -> Puzzle:
        """The same puzzle from the target to the start, for a player who works from that end."""
        return replace(self, solution=Ladder(self.solution[::-1]))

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
        onward = self._onward([self.start, *strings("so_far", so_far)][-1])
        return onward[1] if onward and onward.steps else None

    def share(self, ladder: Iterable[str] | str, *, hints: int = 0) -> str:
        """A player's result to post. It has no letters, so it gives no word away.

        It shows the steps (a cross for a ladder that stops short), the par, a cup if par is
        beaten, and any `hints`. Below, a step is green if it came nearer the target.

        >>> print(Puzzle.between("cat", "dog").share("cat hat hot dot dog", hints=1))
        🪜 4 ⛳ 3 💡 1
        🟨🟩🟩🟩
        """
        if isinstance(ladder, str):
            ladder = parse_ladder(ladder, dictionary=self.dictionary)
        played = _legal(self.verify(ladder, partial=True))
        is_solved = played[-1:] == (self.target,)
        marks = [f"🪜 {played.steps if is_solved else '❌'}", f"⛳ {self.par}"]
        if is_solved and played.steps < self.par:
            marks.append(f"🏆 -{self.par - played.steps}")
        if check_int("hints", hints):
            marks.append(f"💡 {hints}")
        # Nearer by the way that hints take, or else by a shortest way: either is a good step.
        ways = self, replace(self, vocabulary="common", _is_own_ladder=False)
        lengths = [[len(way._onward(word) or ()) for way in ways] for word in played]
        squares = ("🟩" if b[0] < a[0] or b[1] < a[1] else "🟨" for a, b in pairwise(lengths))
        return f"{' '.join(marks)}\n{''.join(squares)}".rstrip()

    def to_dict(self) -> PuzzleDict:
        """Plain data, the solution included. The dictionary appears as its fingerprint.

        With a vocabulary or clues of its own it has `vocabulary` (a name, or "own") and `clues`,
        and it has `shorter` if there is such a ladder.
        """
        fields: dict[str, object] = {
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
        if self._shows_clues:
            fields["vocabulary"] = self.vocabulary if isinstance(self.vocabulary, str) else "own"
            fields["clues"] = list(self.clues)
        if shorter := self.shorter:
            fields["shorter"] = list(shorter)
        return cast("PuzzleDict", fields)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.start} to {self.target}, par {self.par}, {self.difficulty}>"

    @property
    def _may_be_beaten(self) -> bool:
        return self._is_own_ladder or self.vocabulary != "common"

    @property
    def _shows_clues(self) -> bool:
        """Whether clues appear where nobody has asked for them by name."""
        return self.vocabulary != "common" or bool(self._own_clues)

    @property
    def _is_english(self) -> bool:
        """A user's own dictionary may be of any language: "pain" need not be an ache."""
        return bool(self.dictionary._recipe) or self.vocabulary in ("everyday", "children")

    def _clue(self, word: str) -> str | None:
        return dict(self._own_clues).get(word) or (bundled_clue(word) if self._is_english else None)

    def _unfit(self, words: Iterable[str]) -> frozenset[str]:
        """Those that are not to be shown. A setter's own words always may be."""
        if not (self._may_be_beaten and self._is_english):
            return frozenset()
        listed = () if isinstance(self.vocabulary, str) else self.vocabulary
        own = self.solution if self._is_own_ladder else (self.start, self.target)
        return never_shown().intersection(words).difference(listed, own)

    def _round_unfit_words(self, ladder: Ladder) -> Ladder | None:
        """The ladder, or else the shortest between its ends that has no unfit word."""
        if not self._unfit(ladder[1:-1]):
            return ladder
        avoid = self._unfit(never_shown()) - {ladder[0]}
        return solve(
            ladder[0], ladder[-1], avoid=avoid, dictionary=self.dictionary, rules=self.rules
        )

    def _fit_to_print(self) -> Puzzle:
        """A chosen pair's solution may have left the vocabulary."""
        if (solution := self._round_unfit_words(self.solution)) is None:
            raise LadderlabError(
                f"every ladder from {short_repr(self.start)} to {short_repr(self.target)} has a"
                " word that is unfit for an answer key: choose another pair"
            )
        return self if solution is self.solution else replace(self, solution=solution)

    def _onward(self, reached: str) -> Ladder | None:
        """The way that hints take to the target. It keeps to the solution that has the clues."""
        word = self.dictionary._spelt("a word", reached)
        if self._may_be_beaten and word in self.solution:
            return Ladder(self.solution[self.solution.index(word) :])
        try:
            found = _answer(reached, self.target, self.vocabulary, self.dictionary, self.rules)
        except UnknownWordError as error:
            if not self._unfit(error.suggestions):
                raise
            raise UnknownWordError(str(error).partition(" Did you mean")[0], error.word) from None
        return self._round_unfit_words(found[0]) if found else None


def _answer(
    start: str,
    target: str,
    vocabulary: Vocabulary,
    dictionary: Dictionary,
    rules: Rules,
    progress: Progress | None = None,
) -> tuple[Ladder, int] | None:
    """A pair's solution and score."""
    words = never_set(dictionary), core_vocabulary(vocabulary, dictionary)
    found = core.answer(dictionary._core, rules._core, *words, start, target, progress)
    return None if found is None else (Ladder(found[0]), found[1])


def _legal(verdict: Verdict) -> Ladder:
    if verdict.faults:
        fault = verdict.faults[0]
        raise LadderlabError(f"word {fault.index + 1} of the ladder is wrong: {fault.message}")
    return Ladder(verdict.words)
