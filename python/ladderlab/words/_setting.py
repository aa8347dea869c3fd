"""Setting puzzles: one, a graded set, or one for each day."""

from __future__ import annotations

import datetime
import warnings
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple, get_args

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    flag,
    one_of,
    seed_number,
    wrong_type,
)
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import Rules, check_length, rules_or_standard
from ladderlab.words._search import Ladder
from ladderlab.words._spelling import letters
from ladderlab.words._types import Difficulty, Vocabulary, VocabularyName
from ladderlab.words._vocabulary import (
    are_everyday,
    core_vocabulary,
    related_pairs,
    vocabularies_to_try,
    with_everyday_words,
)

MAX_PUZZLES = 100_000
_DEFAULT_LENGTH = 4

# Daily puzzles are dealt outward from this date. Changing it would change all of them.
_MIDDLE_DAY = datetime.date(2027, 1, 1).toordinal()


def puzzle(
    *,
    length: int | None = None,
    difficulty: Difficulty | None = None,
    par: int | None = None,
    seed: Seed = None,
    vocabulary: VocabularyName | Iterable[str] | None = None,
    related: bool = False,
    start: str | None = None,
    target: str | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """A puzzle between two words of `length` letters, of any `difficulty` and `par` unless given.

    It is set from a `vocabulary`: "everyday", "children", "common" or a list of words. The default
    is "everyday" for English words of three to six letters if that can meet the request, and
    otherwise "common". No ladder of common words is shorter than a drawn pair's solution.
    `related` draws from pairs such as cold and warm. `start` or `target` fixes an end, and with
    it the length, which is otherwise 4. If a list's words make too few ladders by themselves, they
    are the ends, and everyday English words fill the rungs.

    >>> puzzle(length=5, par=6, seed=1).par
    6
    >>> puzzle(start="cold", seed=1).start
    'cold'
    """
    pairs = _Pairs(related, start, target)
    requests = _checked(length, difficulty, par, seed, vocabulary, pairs, dictionary, rules)
    return _deal(requests, lambda asked: asked.setter().puzzles(1, False, progress))[0]


def puzzles(
    count: int,
    *,
    length: int | None = None,
    difficulty: Difficulty | None = None,
    par: int | None = None,
    seed: Seed = None,
    vocabulary: VocabularyName | Iterable[str] | None = None,
    related: bool = False,
    start: str | None = None,
    target: str | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> tuple[Puzzle, ...]:
    """`count` puzzles, easiest first, with no pair twice.

    With neither `difficulty` nor `par` it is a graded set: a third each of easy, medium and
    hard. Where the dictionary has too few of one, the others make up the number.
    `progress` is called now and then with how much of `count` is done, and `count`. The other
    keywords are those of `puzzle`.

    >>> [each.difficulty for each in puzzles(5, seed=1)]
    ['easy', 'easy', 'medium', 'medium', 'hard']
    """
    count = check_int("count", count, 1, limit=MAX_PUZZLES)
    pairs = _Pairs(related, start, target)
    requests = _checked(length, difficulty, par, seed, vocabulary, pairs, dictionary, rules)
    graded = difficulty is None and par is None
    chosen = _deal(requests, lambda asked: asked.setter().puzzles(count, graded, progress))
    return tuple(sorted(chosen, key=lambda each: each.score))


def daily(
    date: datetime.date,
    *,
    seed: Seed = 0,
    length: int = _DEFAULT_LENGTH,
    difficulty: Difficulty | None = "medium",
    vocabulary: VocabularyName | Iterable[str] | None = None,
    related: bool = False,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """The puzzle for a date: the same for everyone who has the same seed and settings.

    No pair comes again until every other has had its day. Adding a word to the dictionary or
    removing one changes only the few days that it touches. The keywords are those of `puzzle`.

    >>> daily(datetime.date(2027, 3, 14), seed=42) == daily(datetime.date(2027, 3, 14), seed=42)
    True
    """
    if not isinstance(date, datetime.date):
        raise wrong_type("date", "a datetime.date", date)
    pairs = _Pairs(related, None, None)
    requests = _checked(length, difficulty, None, seed, vocabulary, pairs, dictionary, rules)
    day = date.toordinal() - _MIDDLE_DAY
    return _deal(requests, lambda asked: [_cached_setter(asked).daily(day, progress)])[0]


class _Pairs(NamedTuple):
    related: bool
    start: str | None
    target: str | None


class _Request(NamedTuple):
    dictionary: Dictionary
    rules: Rules
    vocabulary: Vocabulary
    pairs: _Pairs
    length: int
    difficulty: Difficulty | None
    par: int | None
    seed: int
    ends: frozenset[str] | None = None
    """The words that may be an end, if not all of the vocabulary may."""

    def setter(self) -> core.Setter:
        related, start, target = self.pairs
        return core.Setter(
            self.dictionary._core,
            self.rules._core,
            core_vocabulary(self.vocabulary, self.dictionary, self.ends),
            (start, target, related_pairs() if related else None),
            (self.length, self.difficulty, self.par),
            self.seed,
        )

    def puzzle(self, solution: tuple[str, ...], score: int) -> Puzzle:
        return Puzzle(
            solution=Ladder(solution),
            score=score,
            dictionary=self.dictionary,
            rules=self.rules,
            seed=self.seed,
            vocabulary=self.vocabulary,
        )


# A setter caches its daily puzzles, so it is worth keeping.
_cached_setter = lru_cache(maxsize=32)(_Request.setter)


def _deal(
    requests: Sequence[_Request],
    deal: Callable[[_Request], Sequence[tuple[tuple[str, ...], int]]],
) -> list[Puzzle]:
    """The puzzles of the first request that can be met."""
    *preferred, request = requests
    for everyday in preferred:
        with suppress(LadderlabError):
            found = [everyday.puzzle(*each) for each in deal(everyday)]
            # With both ends fixed, a solution may have left the vocabulary.
            if are_everyday(found[0].solution[1:-1]):
                return found
    listed, is_english = request.vocabulary, request.dictionary._recipe is not None
    if isinstance(listed, str) or request.pairs.related or not is_english:
        return [request.puzzle(*each) for each in deal(request)]
    with suppress(LadderlabError):
        return [request.puzzle(*each) for each in deal(request)]
    # The words of a spelling list are seldom a step apart, so everyday words may join them.
    wider = request._replace(vocabulary=with_everyday_words(listed), ends=listed)
    found = [wider.puzzle(*each) for each in deal(wider)]
    message = "the vocabulary alone makes too few ladders, so everyday words join its words"
    warnings.warn(message, LadderlabWarning, stacklevel=3)
    return found


def _checked(
    length: object,
    difficulty: object,
    par: object,
    seed: Seed,
    vocabulary: object,
    pairs: _Pairs,
    dictionary: object,
    rules: object,
) -> list[_Request]:
    words, checked_rules = dictionary_or_english(dictionary), rules_or_standard(rules)
    pairs = pairs._replace(related=flag("related", pairs.related))
    length = _length(length, pairs, words, checked_rules)
    grade = one_of("difficulty", difficulty, (*get_args(Difficulty), None))
    steps = None if par is None else check_int("par", par, 1, limit=core.MAX_WORDS)
    number = seed_number(seed)
    return [
        _Request(words, checked_rules, each, pairs, length, grade, steps, number)
        for each in vocabularies_to_try(vocabulary, words, length)
    ]


def _length(given: object, pairs: _Pairs, dictionary: Dictionary, rules: Rules) -> int:
    """The length of the start or target if one is given, which `given` must then match."""
    _, start, target = pairs
    if start is not None and target is not None:
        end = Puzzle.between(start, target, dictionary=dictionary, rules=rules).start
    elif (fixed := target if start is None else start) is not None:
        end = fixed
    else:
        return check_length(rules, _DEFAULT_LENGTH if given is None else given)
    dictionary.level(end)  # Refuses an unknown word.
    length = check_length(rules, len(letters(dictionary._spelt("a word", end))))
    if given is not None and check_int("length", given, 1) != length:
        raise LadderlabError(f"length is {given}, but {end!r} is of length {length}")
    return length
