"""Setting puzzles: one, a graded set, or one for each day."""

from __future__ import annotations

import datetime
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    one_of,
    reporter,
    seed_number,
    wrong_type,
)
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._grades import DIFFICULTIES, Difficulty, scores, usual_pars
from ladderlab.words._never_set import never_set
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules, length_under, rules_or_standard
from ladderlab.words._spelling import counted

MAX_PUZZLES = 100_000
_PUZZLES_BETWEEN_REPORTS = 100

# Days pick their puzzles in order of distance from this one. Neither constant can ever change.
_MIDDLE_DAY = datetime.date(2027, 1, 1).toordinal()
# Keeps `puzzles(seed=n)` from giving away the calendar of `daily(seed=n)`.
_CALENDAR_SALT = int.from_bytes(b"calendar")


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
    request = _Request.checked(length, difficulty, par, dictionary, rules)
    number = seed_number(seed)
    dealt = request.deal(number, 1, progress)
    if not len(dealt):
        raise request.unmet(0)
    return request.puzzle(dealt.pair(0), number)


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
    request = _Request.checked(length, difficulty, par, dictionary, rules)
    number = seed_number(seed)
    grades = DIFFICULTIES if difficulty is None and par is None else [request.difficulty]
    # The work comes in stages of `count` steps: a deal for each grade, and then the solutions.
    report, stages = reporter(progress, count), len(grades) + 1

    def advance(stage: int, done: int, _total: int) -> None:
        if report:
            report((stage * count + done) // stages)

    deals = [
        replace(request, difficulty=grade).deal(number, count, partial(advance, stage))
        for stage, grade in enumerate(grades)
    ]
    if (available := sum(map(len, deals))) < count:
        raise request.unmet(available)
    by_turns = (dealt.pair(turn) for turn in range(count) for dealt in deals if turn < len(dealt))
    chosen = []
    for done, pair in enumerate(islice(by_turns, count), 1):
        chosen.append(request.puzzle(pair, number))
        if done % _PUZZLES_BETWEEN_REPORTS == 0 or done == count:
            advance(len(grades), done, count)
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
    request = _Request.checked(length, difficulty, None, dictionary, rules)
    number = seed_number(seed)
    day = date.toordinal() - _MIDDLE_DAY
    # Dealing to the next power of four lets a run of dates share a few deals.
    turns = 4 ** ((_turn(day).bit_length() + 1) // 2)
    kept = _kept_deal(request, number, turns)
    if not kept:
        kept.append(request.deal(number ^ _CALENDAR_SALT, turns, progress))
    elif report := reporter(progress, turns):
        report(turns)
    dealt = kept[0]
    if not (pool := len(dealt)):
        raise request.unmet(0)
    if _turn(day) >= pool:
        day = (day + pool // 2) % pool - pool // 2
    return request.puzzle(dealt.pair(_turn(day)), number)


def _turn(day: int) -> int:
    """Days 0, -1, 1, -2, 2 and so on take turns 0, 1, 2, 3, 4."""
    return 2 * day if day >= 0 else -2 * day - 1


@lru_cache(maxsize=32)
def _kept_deal(request: _Request, seed: int, turns: int) -> list[core.Deal]:
    """A place to keep one deal. The caller fills it, so that `progress` is no part of the key."""
    return []


@dataclass(frozen=True)
class _Request:
    length: int
    difficulty: Difficulty | None
    par: int | None
    dictionary: Dictionary
    rules: Rules
    never_set: frozenset[str]

    @staticmethod
    def checked(
        length: object, difficulty: object, par: object, dictionary: object, rules: object
    ) -> _Request:
        words, agreed = dictionary_or_english(dictionary), rules_or_standard(rules)
        return _Request(
            length_under(agreed, length),
            one_of("difficulty", difficulty, (*DIFFICULTIES, None)),
            None if par is None else check_int("par", par, 1, limit=core.MAX_WORDS),
            words,
            agreed,
            never_set(words),
        )

    def deal(self, seed: int, count: int, progress: Progress | None = None) -> core.Deal:
        pars = usual_pars(self.length) if self.par is None else (self.par, self.par)
        wanted = self.length, pars, scores(self.length, self.difficulty), list(self.never_set)
        # Each grade has its own seed, or all three would begin with the same word.
        seed ^= (None, *DIFFICULTIES).index(self.difficulty) << 60
        return core.deal(self.dictionary._core, self.rules._core, wanted, seed, count, progress)

    def puzzle(self, pair: tuple[str, str], seed: int) -> Puzzle:
        found = Puzzle.between(*pair, dictionary=self.dictionary, rules=self.rules)
        return replace(found, seed=seed)

    def unmet(self, available: int) -> LadderlabError:
        if not self.dictionary._core.count_between(self.length, self.length):
            return LadderlabError(
                f"the dictionary has no words of {counted(self.length, 'letter')}"
            )
        kind = f"{self.difficulty} puzzle" if self.difficulty else "puzzle"
        amount = f"only {counted(available, kind)}" if available else f"no {kind}"
        par = self.par or "{} to {}".format(*usual_pars(self.length))
        others = "difficulty, par" if self.difficulty else "par"
        return LadderlabError(
            f"the dictionary's common words of {counted(self.length, 'letter')} make {amount} with"
            f" par {par}: ask for {'fewer, or for ' if available else ''}another {others} or length"
        )
