"""A pair of words to join, with the dictionary and rules that judge the attempt."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from itertools import pairwise
from typing import Any, cast

from ladderlab._arguments import Progress, check_int, flag, short_repr, text, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import Rules, rules_or_standard
from ladderlab.words._search import Ladder, solve
from ladderlab.words._spelling import letters, strings
from ladderlab.words._types import (
    Difficulty,
    HintDict,
    PuzzleDict,
    PuzzleView,
    Spelling,
    Vocabulary,
    VocabularyName,
)
from ladderlab.words._verify import Verdict, parse_ladder, verify
from ladderlab.words._vocabulary import (
    are_everyday,
    bundled_clue,
    checked_spelling,
    core_words,
    other_spellings,
    speaks_english,
    vocabularies_to_try,
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Puzzle:
    """Made by `Puzzle.between`, `Puzzle.from_ladder`, `puzzle`, `puzzles` or `daily`.

    `solution` is the ladder that was set, and `par` its steps. `vocabulary` is the name of the
    words that it was set from, or those words, and `spelling` the one that they keep to. `score`
    says how hard the puzzle is, and `seed` is the one that set it, if any did. Its `dictionary` and
    `rules` judge a player's ladder. The repr gives no answer away.
    """

    solution: Ladder
    score: int
    dictionary: Dictionary
    rules: Rules
    seed: int | None = field(default=None, compare=False)
    vocabulary: Vocabulary = "common"
    spelling: Spelling | None = None
    _own_clues: tuple[tuple[str, str], ...] = ()
    _is_own_ladder: bool = False

    @staticmethod
    def between(
        start: str,
        target: str,
        *,
        vocabulary: VocabularyName | Iterable[str] | None = None,
        spelling: Spelling | None = None,
        dictionary: Dictionary | None = None,
        rules: Rules | None = None,
        progress: Progress | None = None,
    ) -> Puzzle:
        """The puzzle of joining two different words. It is refused if no ladder does.

        The solution keeps to `vocabulary` between the ends, unless that takes over two steps more
        than the shortest ladder. It and `spelling` are as for `puzzle`. The solution always goes
        round the words that are never shown, and a pair with no other way is refused.

        >>> Puzzle.between("cat", "dog", dictionary=Dictionary(["cat", "cot", "dot", "dog"]))
        <Puzzle: cat to dog, par 3, easy>
        """
        return _between(start, target, (), vocabulary, spelling, dictionary, rules, progress)

    @staticmethod
    def from_ladder(
        ladder: Iterable[str] | str,
        *,
        vocabulary: VocabularyName | Iterable[str] | None = None,
        spelling: Spelling | None = None,
        dictionary: Dictionary | None = None,
        rules: Rules | None = None,
    ) -> Puzzle:
        """The puzzle whose solution is a setter's own ladder, as words or as typed text.

        A faulty ladder is refused, and a `LadderlabWarning` tells of a shorter one. `vocabulary`
        and `spelling` are for hints to a player who has left the ladder.

        >>> Puzzle.from_ladder(["cold", "cord", "card", "ward", "warm"]).solution[2]
        'card'
        """
        if isinstance(ladder, str):
            ladder = parse_ladder(ladder, dictionary=dictionary)
        solution = _require_valid(verify(ladder, partial=True, dictionary=dictionary, rules=rules))
        if not solution.steps:
            raise LadderlabError("a puzzle's ladder needs at least two words")
        if repeated := [word for word, uses in Counter(solution).items() if uses > 1]:
            raise LadderlabError(f"the ladder has {short_repr(repeated[0])} more than once")
        start, target = solution[0], solution[-1]
        pair = _between(start, target, solution, vocabulary, spelling, dictionary, rules, None)
        own = replace(pair, solution=solution, _is_own_ladder=True)
        if shorter := own.shorter:
            message = f"a shorter ladder exists, with par {shorter.steps}: {shorter}"
            warnings.warn(message, LadderlabWarning, stacklevel=2)
        return own

    @staticmethod
    def from_dict(
        data: Mapping[str, Any],
        *,
        vocabulary: Iterable[str] | None = None,
        dictionary: Dictionary | None = None,
    ) -> Puzzle:
        """The puzzle that `to_dict` described, with the solution, grade and clues that it had.

        Give `dictionary` again unless it was plain English. A `vocabulary` of your own matters only
        to hints off the solution. Data that does not hold together raises `FileFormatError`.

        >>> Puzzle.from_dict(Puzzle.between("cat", "dog").to_dict())
        <Puzzle: cat to dog, par 3, easy>
        """
        from ladderlab._io.word_puzzles import from_dict

        return from_dict(data, vocabulary, dictionary)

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
        """The steps of the solution. A player who knows rarer words may beat it."""
        return self.solution.steps

    @property
    def shorter(self) -> Ladder | None:
        """The shortest ladder that is fit to show, if it has fewer steps than par."""
        shortest = self._route(self.start, direct=True)
        return shortest if shortest and 0 < shortest.steps < self.par else None

    @property
    def clues(self) -> tuple[str | None, ...]:
        """A clue for each word between the ends, or None where there is none.

        A dictionary of your own gets the bundled ones only with a bundled vocabulary, since it may
        not be English.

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
        """The grade of `score` among words as long as the longer end.

        The score is par plus these points:

        - 2 for each step beyond the number of letters that differ;
        - 2 if the vocabulary has one shortest ladder, and 1 if it has two or three;
        - up to 3 for rare words: 3 × (the ladder's mean level - 1) ÷ the common level.

        A puzzle is medium, and then hard, from these scores. They are the same for every
        dictionary, so that changing one word never regrades other puzzles.

        ======= ====== ====
        Letters Medium Hard
        ======= ====== ====
        1, 2    5      7
        3       7      10
        4       9      14
        5, 6    11     17
        7       10     16
        More    8      11
        ======= ====== ====
        """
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
        onward = self._route([self.start, *strings("so_far", so_far)][-1])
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
        played = _require_valid(self._with_stored_words(self.solution).verify(ladder, partial=True))
        is_solved = played[-1:] == (self.target,)
        marks = [f"🪜 {played.steps if is_solved else '❌'}", f"⛳ {self.par}"]
        if is_solved and played.steps < self.par:
            marks.append(f"🏆 -{self.par - played.steps}")
        if check_int("hints", hints):
            marks.append(f"💡 {hints}")
        # A step is good if it shortens either the hinted route or the shortest one.
        lengths = [
            [len(self._route(word, direct=direct) or ()) for direct in (False, True)]
            for word in played
        ]
        squares = ("🟩" if b[0] < a[0] or b[1] < a[1] else "🟨" for a, b in pairwise(lengths))
        return f"{' '.join(marks)}\n{''.join(squares)}".rstrip()

    def view(self, *, clues: bool = False) -> PuzzleView:
        """Plain data that is safe to send to a player: no solution or seed, and `clues` if asked.

        >>> Puzzle.between("cat", "dog").view()
        {'start': 'cat', 'target': 'dog', 'par': 3, 'difficulty': 'easy', 'rules': {...}, ...}
        """
        return {
            "start": self.start,
            "target": self.target,
            "par": self.par,
            "difficulty": self.difficulty,
            "rules": self.rules.to_dict(),
            "clues": list(self.clues) if flag("clues", clues) else None,
        }

    def to_dict(self) -> PuzzleDict:
        """Plain data for `from_dict`, the solution included.

        The dictionary appears as its fingerprint, and a vocabulary that is a list as "own".
        """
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
            "vocabulary": self.vocabulary if isinstance(self.vocabulary, str) else "own",
            "clues": list(self.clues),
            "shorter": list(self.shorter or ()) or None,
            "spelling": self.spelling,
            "own_ladder": self._is_own_ladder,
        }

    def _repr_html_(self) -> str:
        """What a notebook shows: the blank ladder of a worksheet. No answer, and no seed."""
        from ladderlab._render.notebook.words import puzzle_html

        return puzzle_html(self)

    def __repr__(self) -> str:
        return f"<Puzzle: {self.start} to {self.target}, par {self.par}, {self.difficulty}>"

    @property
    def _shows_clues(self) -> bool:
        """Whether hints and worksheets use the bundled clues, which many common words lack."""
        return self.vocabulary != "common" or bool(self._own_clues)

    def _clue(self, word: str) -> str | None:
        is_english = speaks_english(self.dictionary, self.vocabulary)
        return dict(self._own_clues).get(word) or (bundled_clue(word) if is_english else None)

    def _with_stored_words(self, stored: Iterable[str]) -> Puzzle:
        """A copy whose dictionary has these words, which a later word list may have dropped."""
        lost = frozenset(word for word in stored if word not in self.dictionary)
        return replace(self, dictionary=_with_words(self.dictionary, lost)) if lost else self

    def _route(self, reached: str, *, direct: bool = False) -> Ladder | None:
        """The way that hints take to the target, or the shortest way that is fit to show."""
        searched = self._with_stored_words(self.solution).dictionary
        spared = self.solution if self._is_own_ladder else ()
        vocabulary, kept_out = core_words(self.vocabulary, self.spelling, searched)
        puzzle = (None if direct else vocabulary, kept_out), () if direct else self.solution, spared
        ends = reached, self.target
        found = core.hint_route(searched._core, self.rules._core, ends, None, puzzle, None)
        return None if found is None else Ladder(found)


_with_words = lru_cache(maxsize=8)(Dictionary.with_words)


def _between(
    start: str,
    target: str,
    spared: tuple[str, ...],
    given_vocabulary: object,
    given_spelling: object,
    given_dictionary: object,
    given_rules: object,
    progress: Progress | None,
) -> Puzzle:
    """The puzzle for a user's pair. The never-shown list does not apply to `spared`."""
    dictionary, rules = dictionary_or_english(given_dictionary), rules_or_standard(given_rules)
    spelling = checked_spelling(given_spelling)
    length = max(len(letters(dictionary._spelt("a word", end))) for end in (start, target))
    for vocabulary in vocabularies_to_try(given_vocabulary, dictionary, length):
        words = core_words(vocabulary, spelling, dictionary)
        found = core.answer(dictionary._core, rules._core, words, (start, target), spared, progress)
        if found is None or vocabulary != "everyday" or are_everyday(found[0][1:-1]):
            break
    pair = f"{short_repr(start)} to {short_repr(target)}"
    if found is None:
        if solve(start, target, dictionary=dictionary, rules=rules) is None:
            raise LadderlabError(f"no ladder joins {pair}")
        raise LadderlabError(
            f"every ladder from {pair} has a word that is unfit for an answer key: choose another"
            " pair, or give a ladder of your own"
        )
    solution, score = Ladder(found[0]), found[1]
    if not solution.steps:
        raise LadderlabError(f"a puzzle needs two different words, not {short_repr(start)} twice")
    kept_out = other_spellings(vocabulary, spelling, True) if spelling else ()
    if any(word in kept_out and word not in spared for word in solution[1:-1]):
        raise LadderlabError(f"no ladder from {pair} keeps to spelling={spelling!r}")
    agreed: dict[str, Any] = {"dictionary": dictionary, "rules": rules, "vocabulary": vocabulary}
    return Puzzle(solution=solution, score=score, spelling=spelling, **agreed)


def _require_valid(verdict: Verdict) -> Ladder:
    if verdict.faults:
        fault = verdict.faults[0]
        raise LadderlabError(f"word {fault.index + 1} of the ladder is wrong: {fault.message}")
    return Ladder(verdict.words)


@dataclass(frozen=True)
class Hint:
    """A `clue` to the next word, or else the `word` itself.

    That way needs `steps` more steps. `fewest_steps` is less if other words give a shorter one.
    """

    clue: str | None
    word: str | None
    steps: int
    fewest_steps: int

    def to_dict(self) -> HintDict:
        """The fields, as plain data."""
        return cast("HintDict", asdict(self))
