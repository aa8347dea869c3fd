"""Setting puzzles: one, a graded set, or one for each day."""

from __future__ import annotations

import datetime
from functools import lru_cache
from typing import NamedTuple, get_args

from ladderlab._arguments import Progress, Seed, check_int, one_of, seed_number, wrong_type
from ladderlab._core import words as core
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._ladder import Ladder
from ladderlab.words._never_set import never_set
from ladderlab.words._puzzle import Difficulty, Puzzle
from ladderlab.words._rules import Rules, length_under, rules_or_standard

MAX_PUZZLES = 100_000

# Days pick their puzzles in order of distance from this one, so it can never change.
_MIDDLE_DAY = datetime.date(2027, 1, 1).toordinal()


def puzzle(
    *,
    length: int = 4,
    difficulty: Difficulty | None = None,
    par: int | None = None,
    seed: Seed = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """A puzzle between two words of `length` letters, of any `difficulty` and `par` unless given.

    It can be solved at par in common words, and no ladder in the whole dictionary is shorter.

    >>> puzzle(length=5, par=6, seed=1).par
    6
    """
    request = _checked(length, difficulty, par, seed, dictionary, rules)
    return request.puzzle(*request.setter().puzzles(1, False, progress)[0])


def puzzles(
    count: int,
    *,
    length: int = 4,
    difficulty: Difficulty | None = None,
    par: int | None = None,
    seed: Seed = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> tuple[Puzzle, ...]:
    """`count` puzzles, easiest first, with no pair twice.

    With neither `difficulty` nor `par` it is a graded set: a third each of easy, medium and
    hard. Where the dictionary has too few of one, the others make up the number.
    `progress` is called now and then with how much of `count` is done, and `count`.

    >>> [each.difficulty for each in puzzles(5, seed=1)]
    ['easy', 'easy', 'medium', 'medium', 'hard']
    """
    count = check_int("count", count, 1, limit=MAX_PUZZLES)
    request = _checked(length, difficulty, par, seed, dictionary, rules)
    graded = difficulty is None and par is None
    chosen = [request.puzzle(*each) for each in request.setter().puzzles(count, graded, progress)]
    return tuple(sorted(chosen, key=lambda each: each.score))


def daily(
    date: datetime.date,
    *,
    seed: Seed = 0,
    length: int = 4,
    difficulty: Difficulty | None = "medium",
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """The puzzle for a date: the same for everyone who has the same seed and settings.

    No pair comes again until every other has had its day. Adding a word to the dictionary or
    removing one changes only the few days that it touches.

    >>> daily(datetime.date(2027, 3, 14), seed=42) == daily(datetime.date(2027, 3, 14), seed=42)
    True
    """
    if not isinstance(date, datetime.date):
        raise wrong_type("date", "a datetime.date", date)
    request = _checked(length, difficulty, None, seed, dictionary, rules)
    return request.puzzle(*_kept_setter(request).daily(date.toordinal() - _MIDDLE_DAY, progress))


class _Request(NamedTuple):
    dictionary: Dictionary
    rules: Rules
    never_set: core.NeverSet
    length: int
    difficulty: Difficulty | None
    par: int | None
    seed: int

    def setter(self) -> core.Setter:
        return core.Setter(self.dictionary._core, self.rules._core, *self[2:])

    def puzzle(self, solution: tuple[str, ...], score: int) -> Puzzle:
        ladder, words, rules = Ladder(solution), self.dictionary, self.rules
        return Puzzle(solution=ladder, score=score, dictionary=words, rules=rules, seed=self.seed)


# A setter remembers the days that it has dealt.
_kept_setter = lru_cache(maxsize=32)(_Request.setter)


def _checked(
    length: object, difficulty: object, par: object, seed: Seed, dictionary: object, rules: object
) -> _Request:
    words, agreed = dictionary_or_english(dictionary), rules_or_standard(rules)
    return _Request(
        words,
        agreed,
        never_set(words),
        length_under(agreed, length),
        one_of("difficulty", difficulty, (*get_args(Difficulty), None)),
        None if par is None else check_int("par", par, 1, limit=core.MAX_WORDS),
        seed_number(seed),
    )
