"""Ladders, and finding them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import TYPE_CHECKING

from ladderlab._arguments import Progress, short_repr, thread_count, wrong_type
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import STANDARD_CORE, Rules, rules_or_standard
from ladderlab.words._spelling import strings
from ladderlab.words._types import LadderDict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Ladder(tuple[str, ...]):
    """A tuple of words from the start to the target.

    >>> ladder = Ladder(["cat", "cot", "dot"])
    >>> print(ladder, ladder.steps)
    cat → cot → dot 2
    """

    __slots__ = ()

    @property
    def steps(self) -> int:
        """The words after the start, the target included."""
        return max(len(self) - 1, 0)

    def to_dict(self) -> LadderDict:
        """The words and the steps, as plain data."""
        return {"words": list(self), "steps": self.steps}

    def __repr__(self) -> str:
        return f"Ladder({list(self)!r})"

    def __str__(self) -> str:
        return " → ".join(self)


def solve(
    start: str,
    target: str,
    *,
    avoid: Iterable[str] | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Ladder | None:
    """A shortest ladder that uses no word of `avoid`, or None if there is no ladder.

    Among the shortest it has the fewest words that are never shown, then the least sum of levels,
    and is then the first by code points. From a word to itself it is that word alone. A word that
    is not in the dictionary raises `UnknownWordError`. An end that is too long or in `avoid` is
    refused, as are ends of different lengths without `add_remove`.

    After about 1,500 searches among English words of five letters, one call pauses for the time of
    3,000 to build a table of their distances. Later calls without `avoid` read the same answers
    from it. A table takes two bits for each pair of words, and a dictionary keeps up to 64 MiB.

    >>> solve("cat", "dog", dictionary=Dictionary(["cat", "cot", "cog", "dot", "dog"]))
    Ladder(['cat', 'cot', 'cog', 'dog'])
    """
    # The helpers are inlined: calling them would take a third of the time of a search.
    agreed = dictionary if type(dictionary) is Dictionary else dictionary_or_english(dictionary)
    steps = STANDARD_CORE if rules is None else rules_or_standard(rules)._core
    avoided = None if avoid is None else strings("avoid", avoid)
    found = core.solve(agreed._core, steps, start, target, avoided, progress)
    return None if found is None else Ladder(found)


def count_shortest(
    start: str,
    target: str,
    *,
    avoid: Iterable[str] | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> int:
    """Exactly how many shortest ladders there are, without listing them.

    >>> count_shortest("cat", "dog", dictionary=Dictionary(["cat", "cot", "cog", "dot", "dog"]))
    2
    """
    agreed = _core_arguments(dictionary, rules)
    return int.from_bytes(core.count_shortest(*agreed, start, target, _avoided(avoid), progress))


def all_shortest(
    start: str,
    target: str,
    *,
    avoid: Iterable[str] | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> Iterator[Ladder]:
    """Every shortest ladder in the order of code points, each found when it is asked for.

    >>> mine = Dictionary(["cat", "cot", "cog", "dot", "dog"])
    >>> [ladder[2] for ladder in all_shortest("cat", "dog", dictionary=mine)]
    ['cog', 'dot']
    """
    agreed = _core_arguments(dictionary, rules)
    return map(Ladder, core.all_shortest(*agreed, start, target, _avoided(avoid), progress))


def hint(
    word: str,
    target: str,
    *,
    avoid: Iterable[str] | None = None,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> str | None:
    """The best word to write after `word`; None at the target, or if no ladder leads there.

    It goes round the words that are never shown, even if that way is longer.

    >>> hint("cot", "dog", dictionary=Dictionary(["cat", "cot", "cog", "dog"]))
    'cog'
    """
    agreed = _core_arguments(dictionary, rules)
    found = core.hint_route(*agreed, (word, target), _avoided(avoid), None, progress)
    return found[1] if found and len(found) > 1 else None


def neighbors(
    word: str,
    *,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    progress: Progress | None = None,
) -> tuple[str, ...]:
    """The words one step away, in the order of code points.

    >>> neighbors("cot", dictionary=Dictionary(["cat", "cot", "dot", "dog"]))
    ('cat', 'dot')
    """
    return core.neighbors(*_core_arguments(dictionary, rules), word, progress)


def distances(
    pairs: Iterable[Sequence[str]],
    *,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> NDArray[np.int32]:
    """The fewest steps for each (start, target), or -1 where there is no ladder.

    `progress` is called now and then with the pairs done and the pairs in all.

    >>> mine = Dictionary(["cat", "cot", "dot", "emu"])
    >>> distances([("cat", "dot"), ("cat", "emu")], dictionary=mine).tolist()
    [2, -1]
    """
    import numpy as np

    agreed = _core_arguments(dictionary, rules)
    if isinstance(pairs, str | bytes) or not isinstance(pairs, Iterable):
        raise wrong_type("pairs", "a list of (start, target) pairs", pairs)
    found = core.distances(*agreed, pairs, _as_pair, thread_count(threads), progress)
    return np.frombuffer(found, np.int32)


def _core_arguments(dictionary: object, rules: object) -> tuple[core.Dictionary, core.Rules]:
    return dictionary_or_english(dictionary)._core, rules_or_standard(rules)._core


def _avoided(avoid: object) -> list[str] | None:
    return None if avoid is None else strings("avoid", avoid)


def _as_pair(pair: object) -> tuple[object, object]:
    if isinstance(pair, str | bytes | Set | Mapping) or not isinstance(pair, Iterable):
        raise wrong_type("each of pairs", "a (start, target) pair", pair)
    match tuple(islice(pair, 3)):
        case start, target:
            return start, target
    raise LadderlabError(f"each of pairs must be two words, not {short_repr(pair)}")
