"""Word Ladder against igraph, on the list given by `--words` or the bundled five-letter words."""

import random

import pytest

import peers
from ladderlab import words


@pytest.fixture(scope="module")
def listed(request):
    path = request.config.getoption("--words")
    source = words.Dictionary.load(path) if path else words.Dictionary.english()
    return [word for word in source if len(word) == 5]


@pytest.fixture(scope="module")
def graph(listed):
    return peers.word_graph(listed)


def connected_pairs(graph, count):
    """Drawn evenly from all pairs of different words that a ladder joins."""
    rng, component = random.Random(1), graph.connected_components().membership
    pairs = []
    while len(pairs) < count:
        start, target = rng.sample(range(graph.vcount()), 2)
        if component[start] == component[target]:
            pairs.append((start, target))
    return pairs


def test_solve(race, listed, graph):
    dictionary, pairs = words.Dictionary(listed), connected_pairs(graph, 2000)
    spelt = [(listed[start], listed[target]) for start, target in pairs]
    ladders, paths = race(
        "`solve`, connected pairs",
        lambda: [words.solve(start, target, dictionary=dictionary) for start, target in spelt],
        "igraph `get_shortest_path`",
        lambda: [graph.get_shortest_path(start, target) for start, target in pairs],
        amounts=(len(pairs), len(pairs)),
    )
    assert list(map(len, ladders)) == list(map(len, paths))
    assert all(words.verify(ladder, dictionary=dictionary).ok for ladder in ladders)
    assert [(ladder[0], ladder[-1]) for ladder in ladders] == spelt


def test_distances(race, listed, graph):
    dictionary, pairs = words.Dictionary(listed), connected_pairs(graph, 100_000)
    spelt, sample = [(listed[start], listed[target]) for start, target in pairs], pairs[::50]
    steps, paths = race(
        "`distances`, 100,000 such pairs",
        lambda: words.distances(spelt, dictionary=dictionary, threads=1),
        "igraph `get_shortest_path`",
        lambda: [graph.get_shortest_path(start, target) for start, target in sample],
        amounts=(len(pairs), len(sample)),
    )
    assert steps[::50].tolist() == [len(path) - 1 for path in paths]


def test_survey(race, listed):
    survey, histogram = race(
        "`survey`, from the raw list",
        lambda: words.survey(5, dictionary=words.Dictionary(listed), threads=1),
        "`word_graph` and `path_length_hist`",
        lambda: peers.word_graph(listed).path_length_hist(directed=False),
        rounds=5,
    )
    assert list(survey.distance_counts[1:]) == [count for _, _, count in histogram.bins()]
