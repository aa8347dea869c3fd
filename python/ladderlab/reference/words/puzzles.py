"""Which pairs make fit puzzles, and how hard each is."""

from __future__ import annotations

from collections.abc import Iterator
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


def fit_pairs(graph: Graph, length: int, common_level: int) -> Iterator[tuple[str, str]]:
    """The pairs whose commonest shortest ladders have only common words."""
    ends = [word for word in graph.levels if len(letters(word)) == length]
    for start, target in combinations(ends, 2):
        ladders = [[graph.levels[w] for w in each] for each in graph.all_shortest(start, target)]
        least = min(map(sum, ladders), default=0)
        if ladders and all(max(each) <= common_level for each in ladders if sum(each) == least):
            yield start, target
