"""Word Ladder against peers, on the list given by `--words` or the bundled five-letter words."""

import random

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

import peers
import word_peers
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


def spelt_pairs(listed, graph):
    return [(listed[start], listed[target]) for start, target in connected_pairs(graph, 2000)]


@pytest.mark.parametrize("kind", ["a plain list", "words with levels"])
def test_solve(race, listed, graph, kind):
    levels = {word: place % 8 for place, word in enumerate(listed)}
    dictionary = words.Dictionary(listed if kind == "a plain list" else levels)
    pairs, peer = spelt_pairs(listed, graph), word_peers.TwoEnded(listed)
    ladders, paths = race(
        f"`solve`, connected pairs of {kind}, in a busy server",
        lambda: [words.solve(start, target, dictionary=dictionary) for start, target in pairs],
        "`TwoEnded`",
        lambda: [peer.solve(start, target) for start, target in pairs],
        amounts=(len(pairs), len(pairs)),
        rounds=25,
    )
    assert list(map(len, ladders)) == list(map(len, paths))
    assert ladders == [words.solve(*pair, avoid=(), dictionary=dictionary) for pair in pairs]
    assert [(ladder[0], ladder[-1]) for ladder in ladders] == pairs


def test_verify(race, listed, graph):
    dictionary, known = words.Dictionary(listed), set(listed)
    pairs = spelt_pairs(listed, graph)
    cases = [(list(words.solve(*pair, dictionary=dictionary)), *pair) for pair in pairs]
    ours, theirs = race(
        "`verify(...).ok` on solved ladders",
        lambda: [
            words.verify(ladder, start=start, target=target, dictionary=dictionary).ok
            for ladder, start, target in cases
        ],
        "`plain_verify`",
        lambda: [
            word_peers.plain_verify(ladder, start, target, known) for ladder, start, target in cases
        ],
        amounts=(len(cases), len(cases)),
        rounds=25,
    )
    assert ours == theirs == [True] * len(cases)


def test_distances(race, listed, graph):
    dictionary, pairs = words.Dictionary(listed), connected_pairs(graph, 100_000)
    spelt = [(listed[start], listed[target]) for start, target in pairs]
    sample, peer = spelt[::50], word_peers.TwoEnded(listed)
    steps, paths = race(
        "`distances`, 100,000 such pairs",
        lambda: words.distances(spelt, dictionary=dictionary, threads=1),
        "`TwoEnded`",
        lambda: [peer.solve(start, target) for start, target in sample],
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


def test_graph(race, listed):
    def build():
        ours = words.graph(5, dictionary=words.Dictionary(listed))
        return ours.words, ours.edges, ours.components

    (spelt, edges, _), theirs = race(
        "`graph` with its words, edges and components, from the raw list",
        build,
        "`word_graph`",
        lambda: peers.word_graph(listed),
        rounds=25,
    )
    assert list(spelt) == listed
    assert list(map(tuple, edges.tolist())) == sorted(theirs.get_edgelist())


def test_distances_from(race, listed):
    ours = words.graph(5, dictionary=words.Dictionary(listed))
    matrix, largest = ours.to_scipy(), np.bincount(ours.components).argmax()
    sources = np.flatnonzero(ours.components == largest)[::100].tolist()
    steps, theirs = race(
        "`distances_from` a word of the largest component",
        lambda: [ours.distances_from(listed[source]) for source in sources],
        "SciPy's `shortest_path`",
        # Its quickest form: every source in one call, and no need to make the matrix symmetric.
        lambda: shortest_path(matrix, "D", directed=True, indices=sources),
        amounts=(len(sources), len(sources)),
        rounds=25,
    )
    assert np.array_equal(steps, np.nan_to_num(theirs, posinf=-1))


def test_knuths_words_give_the_published_figures(listed):
    if len(listed) != 5757:
        pytest.skip("--words does not name Knuth's list")
    knuth = words.Dictionary(listed)
    found = words.survey(5, dictionary=knuth)
    assert (found.words, found.edges, found.components) == (5757, 14135, 853)
    whole = words.graph(5, dictionary=knuth)
    assert (len(whole.edges), len(set(whole.components))) == (14135, 853)
    assert (found.isolated, found.diameter) == (671, 29)
    pairs = [("chaos", "order"), ("nodes", "graph"), ("pound", "marks")]
    assert words.distances(pairs, dictionary=knuth).tolist() == [12, 9, -1]
    assert [words.count_shortest(*pair, dictionary=knuth) for pair in pairs] == [37, 2, 0]
