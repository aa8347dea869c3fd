"""Which pairs make suitable puzzles, and how hard each is."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, zip_longest

from ladderlab.reference.words.graph import Graph
from ladderlab.reference.words.steps import letters


def score(graph: Graph, start: str, target: str, common_level: int) -> int | None:
    """Par, with points for detours, for few ladders and for rare words. None with no ladder."""
    ladder = graph.solve(start, target)
    if ladder is None:
        return None
    par = len(ladder) - 1
    differing = sum(a != b for a, b in zip_longest(letters(start), letters(target)))
    scarcity = {1: 2, 2: 1, 3: 1}.get(graph.count_shortest(start, target), 0)
    rarity = 3 * sum(graph.levels[word] - 1 for word in ladder) // (len(ladder) * common_level)
    return par + 2 * max(par - differing, 0) + scarcity + min(rarity, 3)


def within(graph: Graph, words: Collection[str]) -> Graph:
    """The graph of only these words."""
    levels = {word: n for word, n in graph.levels.items() if word in words}
    return Graph(levels, graph.rules, graph.never_shown)


def plain_answer(
    graph: Graph,
    start: str,
    target: str,
    vocabulary: Collection[str],
    spared: Collection[str] = (),
    other_spellings: Collection[str] = (),
) -> list[str] | None:
    """The shortest ladder with its rungs in the vocabulary, unless that costs over two steps.

    No rung is a never-shown word or, if there is another way, one of the `other_spellings`, other
    than those `spared`.
    """
    unfit = graph.never_shown.union(other_spellings), graph.never_shown
    ways = (graph.solve(start, target, words - {start, target, *spared}) for words in unfit)
    shortest = next(filter(None, ways), None)
    plain = within(graph, {start, target, *set(vocabulary) - unfit[0]}).solve(start, target)
    return plain if plain and shortest and len(plain) <= len(shortest) + 2 else shortest


def hint_route(
    graph: Graph,
    word: str,
    solution: Sequence[str],
    vocabulary: Collection[str],
    spared: Collection[str] = (),
) -> list[str] | None:
    """The way that a puzzle's hints take from `word`: along the solution if that is fit to show."""
    rest = list(solution[solution.index(word) :]) if word in solution else []
    if rest and graph.never_shown.difference(spared).isdisjoint(rest[1:-1]):
        return rest
    return plain_answer(graph, word, solution[-1], vocabulary, spared)


def vocabulary_pairs(
    graph: Graph, length: int, common_level: int, vocabulary: Collection[str], ends: Collection[str]
) -> Iterator[tuple[str, str]]:
    """The pairs of `ends` whose answer is within the vocabulary, and no common ladder shorter."""
    common = {word for word, level in graph.levels.items() if level <= common_level}
    vocabulary = set(vocabulary) - graph.never_shown
    plain, known = within(graph, vocabulary), within(graph, {*vocabulary, *common})
    usable = [word for word in plain.levels if word in ends and len(letters(word)) == length]
    for pair in combinations(usable, 2):
        par, by_known, fewest = (each.distances([pair])[0] for each in (plain, known, graph))
        if 0 < par == by_known <= fewest + 2:
            yield pair


def commonest_ladders(graph: Graph, start: str, target: str) -> list[list[str]]:
    """The shortest ladders that have the least sum of levels."""
    ladders = [list(ladder) for ladder in graph.all_shortest(start, target)]
    sums = [sum(graph.levels[word] for word in each) for each in ladders]
    return [each for each, n in zip(ladders, sums, strict=True) if n == min(sums)]


def may_be_padded(graph: Graph, start: str, target: str, inflected: Collection[str]) -> bool:
    """Whether one of the commonest ladders has three inflected forms in a row."""
    ladders = commonest_ladders(graph, start, target)
    return any("iii" in "".join("-i"[word in inflected] for word in each) for each in ladders)


def fit_pairs(
    graph: Graph, length: int, common_level: int, other_spellings: Collection[str] = ()
) -> Iterator[tuple[str, str]]:
    """The pairs whose commonest shortest ladders have only common words that are fit to show."""
    ends = [word for word in graph.levels if len(letters(word)) == length]
    for pair in combinations(ends, 2):
        used = {word for ladder in commonest_ladders(graph, *pair) for word in ladder}
        is_common = all(graph.levels[word] <= common_level for word in used)
        if used and is_common and used.isdisjoint(graph.never_shown.union(other_spellings)):
            yield pair
