"""Setting puzzles: one, a graded set, or one for each day."""

from __future__ import annotations

import datetime
import math
import warnings
from collections import Counter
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
from ladderlab.words._spelling import letters, strings
from ladderlab.words._types import Difficulty, Spelling, Vocabulary, VocabularyName
from ladderlab.words._vocabulary import (
    are_everyday,
    checked_spelling,
    core_words,
    other_spellings,
    related_pairs,
    speaks_english,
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
    spelling: Spelling | None = None,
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
    `spelling` is "uk" or "us". Without it, words that the two spell differently are left out.
    `related` draws from pairs such as cold and warm. `start` or `target` fixes an end, and with
    it the length, which is otherwise 4.

    A list whose words make too few ladders by themselves is taken as a spelling list. Its words,
    of any length unless one is given, are the ends, and everyday English words fill the rungs.

    Par is from 3 to 12, or from 2 for short words and spelling lists. No ladder at all is over two
    steps shorter. Of six letters, "everyday" makes about 750 puzzles and "children" about 50.

    >>> puzzle(length=5, par=6, seed=1).par
    6
    >>> puzzle(start="cold", seed=1).start
    'cold'
    """
    pairs, words = _Pairs(related, start, target), (vocabulary, spelling, dictionary)
    requests = _checked(length, difficulty, par, seed, words, pairs, rules)
    return _deal(requests, lambda asked: asked.setter().puzzles(1, False, (), progress))[0]


def puzzles(
    count: int,
    *,
    length: int | None = None,
    difficulty: Difficulty | None = None,
    par: int | None = None,
    seed: Seed = None,
    vocabulary: VocabularyName | Iterable[str] | None = None,
    spelling: Spelling | None = None,
    related: bool = False,
    start: str | None = None,
    target: str | None = None,
    exclude: Iterable[Puzzle | Sequence[str]] = (),
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> tuple[Puzzle, ...]:
    """`count` puzzles, easiest first, with no pair twice.

    `exclude` holds earlier puzzles, ladders or pairs of words. No pair of theirs comes again,
    either way round, and their words come seldom.

    With neither `difficulty` nor `par` it is a graded set: a third each of easy, medium and
    hard. Where the dictionary has too few of one, the others make up the number. A spelling
    list's set uses as many of its words as it can, and may be short of `count`, with a warning.
    `progress` is called now and then with how much of `count` is done, and `count`. The other
    keywords are those of `puzzle`.

    >>> [each.difficulty for each in puzzles(5, seed=1)]
    ['easy', 'easy', 'medium', 'medium', 'hard']
    """
    count = check_int("count", count, 1, limit=MAX_PUZZLES)
    pairs, words = _Pairs(related, start, target), (vocabulary, spelling, dictionary)
    requests = _checked(length, difficulty, par, seed, words, pairs, rules)
    graded, excluded = difficulty is None and par is None, _excluded(exclude)
    chosen = _deal(requests, lambda it: it.setter().puzzles(count, graded, excluded, progress))
    if len(chosen) < count:
        message = f"the vocabulary makes only {len(chosen)} of the {count} puzzles asked for"
        warnings.warn(message, LadderlabWarning, stacklevel=2)
    return tuple(sorted(chosen, key=lambda each: each.score))


def daily(
    date: datetime.date,
    *,
    seed: Seed = 0,
    length: int | None = None,
    difficulty: Difficulty | None = "medium",
    vocabulary: VocabularyName | Iterable[str] | None = None,
    spelling: Spelling | None = None,
    related: bool = False,
    start: str | None = None,
    target: str | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """The puzzle for a date: the same for everyone who has the same seed and settings.

    No pair comes again until every other has had its day. Unless an end is fixed or `related`,
    adding or removing a word changes only the few days that it touches. The keywords are those of
    `puzzle`.

    The pairs that fit the settings are dealt to the days on both sides of 1 January 2027, nearest
    first, so 200 pairs cover 100 days each way. Beyond that the calendar repeats, and any change to
    the words changes every day. New rows in a file with frequencies shift the ranks, and so move
    more days than `with_words` does.

    >>> daily(datetime.date(2027, 3, 14), seed=42) == daily(datetime.date(2027, 3, 14), seed=42)
    True
    """
    if not isinstance(date, datetime.date):
        raise wrong_type("date", "a datetime.date", date)
    pairs, words = _Pairs(related, start, target), (vocabulary, spelling, dictionary)
    if length is None and start is None and target is None:
        length = _DEFAULT_LENGTH
    requests = _checked(length, difficulty, None, seed, words, pairs, rules)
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
    spelling: Spelling | None
    pairs: _Pairs
    lengths: tuple[int, ...]
    difficulty: Difficulty | None
    par: int | None
    seed: int
    ends: frozenset[str] | None = None
    """For a spelling list, its words."""

    def setter(self) -> core.Setter:
        related, start, target = self.pairs
        is_english = speaks_english(self.dictionary, self.vocabulary)
        kept_out = other_spellings(self.vocabulary, self.spelling, is_english)
        return core.Setter(
            self.dictionary._core,
            self.rules._core,
            core_words(self.vocabulary, self.spelling, self.dictionary, self.ends),
            (start, target, related_pairs(kept_out - {start, target}) if related else None),
            (self.lengths, self.difficulty, self.par, self.ends is not None),
            self.seed,
        )

    def as_spelling_list(self, listed: frozenset[str], any_length: bool) -> _Request:
        """Its words are seldom a step apart, so everyday words may join them."""
        is_english = self.dictionary._recipe is not None
        wider = with_everyday_words(listed, self.spelling) if is_english else listed
        counts = Counter(len(letters(word)) for word in listed) if any_length else {}
        longest = self.rules.max_length or math.inf
        fitting = sorted(n for n in counts if n <= longest)
        lengths = tuple([n for n in fitting if counts[n] > 1] or fitting)
        return self._replace(vocabulary=wider, ends=listed, lengths=lengths or self.lengths)

    def puzzle(self, solution: tuple[str, ...], score: int) -> Puzzle:
        return Puzzle(
            solution=Ladder(solution),
            score=score,
            dictionary=self.dictionary,
            rules=self.rules,
            seed=self.seed,
            vocabulary=self.vocabulary,
            spelling=self.spelling,
        )


# A setter caches its daily puzzles, so it is worth keeping.
_cached_setter = lru_cache(maxsize=32)(_Request.setter)


def _deal(
    requests: Sequence[_Request],
    deal: Callable[[_Request], Sequence[tuple[tuple[str, ...], int]]],
) -> list[Puzzle]:
    """The puzzles of the first request that can be met."""
    *preferred, last = requests
    for request in preferred:
        with suppress(LadderlabError):
            found = [request.puzzle(*each) for each in deal(request)]
            # With both ends fixed, a solution may have left the vocabulary.
            if request.vocabulary != "everyday" or are_everyday(found[0].solution[1:-1]):
                return found
    found = [last.puzzle(*each) for each in deal(last)]
    if last.ends is not None and last.ends != last.vocabulary:
        message = "the vocabulary alone makes too few ladders, so everyday words join its words"
        warnings.warn(message, LadderlabWarning, stacklevel=3)
    return found


def _checked(
    length: object,
    difficulty: object,
    par: object,
    seed: Seed,
    words: tuple[object, object, object],
    pairs: _Pairs,
    rules: object,
) -> list[_Request]:
    """The requests to try, in order of preference."""
    vocabulary, spelling, dictionary = words
    known, checked_rules = dictionary_or_english(dictionary), rules_or_standard(rules)
    pairs = pairs._replace(related=flag("related", pairs.related))
    size, region = _length(length, pairs, known, checked_rules), checked_spelling(spelling)
    grade = one_of("difficulty", difficulty, (*get_args(Difficulty), None))
    steps = None if par is None else check_int("par", par, 1, limit=core.MAX_WORDS)
    number = seed_number(seed)
    requests = [
        _Request(known, checked_rules, each, region, pairs, (size,), grade, steps, number)
        for each in vocabularies_to_try(vocabulary, known, size)
    ]
    if isinstance(listed := requests[0].vocabulary, frozenset) and not pairs.related:
        any_length = (length, pairs.start, pairs.target) == (None, None, None)
        requests.append(requests[0].as_spelling_list(listed, any_length))
    return requests


def _excluded(given: object) -> list[list[str]]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise wrong_type("exclude", "a list of puzzles or of pairs of words", given)
    ladders = [each.solution if isinstance(each, Puzzle) else each for each in given]
    for ladder in ladders:
        if not isinstance(ladder, tuple | list) or len(ladder) < 2:
            raise wrong_type("each of exclude", "a puzzle, a ladder or a pair of words", ladder)
    return [strings("each of exclude", ladder) for ladder in ladders]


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
