"""The figures of a whole graph, by a search from every word."""

from __future__ import annotations

from collections import Counter
from typing import Any

from ladderlab.reference.words.graph import Graph
from ladderlab.reference.words.steps import letters


def graph_arrays(graph: Graph, length: int) -> dict[str, Any]:
    """What `ladderlab.words.graph(...).to_dict()` gives."""
    left_out = _of_other_lengths(graph, length)
    words = [word for word in graph.levels if word not in left_out]
    index = {word: at for at, word in enumerate(words)}
    pairs = [(a, b) for a in words for b in graph.neighbors(a) if a < b and b in index]
    firsts = [min(graph.distances_from(word, left_out)) for word in words]
    labels = {first: label for label, first in enumerate(dict.fromkeys(firsts))}
    return {
        "words": words,
        "edges": [[index[a], index[b]] for a, b in pairs],
        "components": [labels[first] for first in firsts],
    }


def survey(graph: Graph, length: int) -> dict[str, Any]:
    """What `ladderlab.words.survey(...).to_dict()` gives."""
    left_out = _of_other_lengths(graph, length)
    steps = {word: graph.distances_from(word, left_out) for word in graph.levels.keys() - left_out}
    pairs = [(away, a, b) for a in steps for b, away in steps[a].items() if a < b]
    counts = Counter(away for away, _, _ in pairs)
    diameter = max(counts, default=0)
    furthest = min(((a, b) for away, a, b in pairs if away == diameter), default=None)
    return {
        "length": length,
        "words": len(steps),
        "edges": counts[1],
        "components": len({min(reached) for reached in steps.values()}),
        "isolated": sum(len(reached) == 1 for reached in steps.values()),
        "diameter": diameter,
        "longest": furthest and graph.solve(*furthest, left_out),
        "distance_counts": [counts[away] for away in range(diameter + 1)],
    }


def _of_other_lengths(graph: Graph, length: int) -> set[str]:
    lengths = range(1 if graph.rules.add_remove else length, length + 1)
    return {word for word in graph.levels if len(letters(word)) not in lengths}
