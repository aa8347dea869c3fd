"""The shape of all the ladders among words of one length."""

from dataclasses import dataclass, field
from typing import cast

from ladderlab._arguments import Progress, thread_count
from ladderlab._core import words as core
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import Rules, check_length, rules_or_standard
from ladderlab.words._search import Ladder
from ladderlab.words._types import SurveyDict


@dataclass(frozen=True)
class Survey:
    """The graph of the `words` of one `length`, with `edges` between those one step apart.

    `components` counts lone words too, and `isolated` counts only them. Entry n of
    `distance_counts` is how many pairs of different words are n steps apart. `longest` joins the
    first pair, by code points, of those `diameter` steps apart; it is None if no two are joined.
    """

    length: int
    words: int
    edges: int
    components: int
    isolated: int
    diameter: int
    longest: Ladder | None = field(repr=False)
    distance_counts: tuple[int, ...] = field(repr=False)

    def to_dict(self) -> SurveyDict:
        """The fields, as plain data."""
        longest = None if self.longest is None else list(self.longest)
        lists = {"longest": longest, "distance_counts": list(self.distance_counts)}
        return cast("SurveyDict", vars(self) | lists)


def survey(
    length: int,
    *,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Survey:
    """Measures every pair of words of `length` letters; under `add_remove`, of up to that many.

    `progress` is called now and then with the words done and the words in all.

    >>> survey(3, dictionary=Dictionary(["cat", "cot", "dot", "emu"]))
    Survey(length=3, words=4, edges=2, components=2, isolated=1, diameter=2)
    """
    agreed, rules = dictionary_or_english(dictionary)._core, rules_or_standard(rules)
    length = check_length(rules, length)
    words, edges, components, isolated, longest, counts = core.survey(
        agreed, rules._core, length, thread_count(threads), progress
    )
    ladder = Ladder(longest) if longest else None
    return Survey(length, words, edges, components, isolated, len(counts) - 1, ladder, (*counts,))
