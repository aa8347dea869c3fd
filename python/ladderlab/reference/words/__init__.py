"""Word Ladder in plain Python.

A `Graph` is built from words, or from a mapping of words to levels. Rules are anything with the
options as attributes, so `ladderlab.words.Rules` serves as well as the class here.

>>> graph = Graph(["cold", "cord", "card", "word", "ward", "warm"])
>>> graph.solve("cold", "warm"), graph.count_shortest("cold", "warm")
(['cold', 'cord', 'card', 'ward', 'warm'], 2)
"""

from ladderlab.reference.words.graph import Graph
from ladderlab.reference.words.puzzles import (
    fit_pairs,
    hint_route,
    may_be_padded,
    plain_answer,
    score,
    vocabulary_pairs,
    within,
)
from ladderlab.reference.words.steps import Rules, faults, fold, is_step, letters, without_accents
from ladderlab.reference.words.survey import graph_arrays, survey

__all__ = [
    "Graph",
    "Rules",
    "faults",
    "fit_pairs",
    "fold",
    "graph_arrays",
    "hint_route",
    "is_step",
    "letters",
    "may_be_padded",
    "plain_answer",
    "score",
    "survey",
    "vocabulary_pairs",
    "within",
    "without_accents",
]
