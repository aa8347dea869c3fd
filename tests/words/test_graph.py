import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from scipy.sparse import csgraph

from ladderlab import LadderlabError, LadderlabWarning, LimitError, UnknownWordError, words
from ladderlab.reference import words as reference
from marks import examples
from random_words import setups, twin

SMALL = words.Dictionary(["at", "cat", "cot", "dot", "emu"])


@examples(40)
@given(setups(most_words=45))
def test_the_graph_agrees_with_the_reference(setup):
    dictionary, rules, length, rng = setup
    whole = twin(dictionary, rules)
    some = rng.sample(list(dictionary), 1 + len(dictionary) // 2)
    common = [word for word in dictionary if dictionary.level(word) <= dictionary.common_level]
    for vocabulary, held in (None, dictionary), (some, some), ("common", common):
        graph = words.graph(length, dictionary=dictionary, rules=rules, vocabulary=vocabulary)
        assert graph.to_dict() == reference.graph_arrays(reference.Graph(held, rules), length)
        for source in graph.words[::7]:
            steps = whole.distances_from(source, whole.levels.keys() - set(graph.words))
            assert graph.distances_from(source).tolist() == [steps.get(w, -1) for w in graph.words]


def test_scipy_finds_the_same_components_and_distances():
    graph = words.graph(4)
    matrix = graph.to_scipy()
    assert (matrix != matrix.T).nnz == 0
    assert matrix.sum() == 2 * words.survey(4).edges
    assert np.array_equal(csgraph.connected_components(matrix)[1], graph.components)
    steps = csgraph.shortest_path(matrix, indices=graph.index(" COLD"))
    assert np.array_equal(np.nan_to_num(steps, posinf=-1), graph.distances_from("cold"))


@pytest.mark.parametrize("library", ["networkx", "igraph"])
def test_the_manuals_line_hands_over_every_word_and_edge(library):
    manual = (Path(__file__).parents[2] / "docs/word-ladders.md").read_text("utf-8")
    line = re.search(rf"(?m)^\| {library} \| `(.*)` \|$", manual)[1]
    graph = words.graph(3, dictionary=SMALL)
    theirs = eval(line, {library: pytest.importorskip(library), "graph": graph})
    if library == "igraph":
        names = theirs.vs["name"]
        edges = [(names[a], names[b]) for a, b in theirs.get_edgelist()]
    else:
        names, edges = list(theirs), list(theirs.edges)
    assert (names, edges) == (["cat", "cot", "dot", "emu"], [("cat", "cot"), ("cot", "dot")])


def test_bundled_vocabularies_nest_and_words_that_are_never_shown_stay():
    held = [set(words.graph(4, vocabulary=name).words) for name in ("children", "everyday", None)]
    assert set() < held[0] < held[1] < held[2]
    assert held[2] == {word for word in words.Dictionary.english() if len(word) == 4}
    assert set(words.graph(4, vocabulary=held[2]).words) == held[2]


def test_words_that_differ_in_folded_accents_are_one_node():
    french = words.Dictionary({"cote": 1, "côte": 9, "note": 5}, fold_accents=True)
    graph = words.graph(4, dictionary=french)
    assert (graph.words, graph.index("cote")) == (("côte", "note"), 0)
    chosen = words.graph(4, dictionary=french, vocabulary=["cote", "note"])
    assert (chosen.words, chosen.index("côte")) == (("cote", "note"), 0)


def test_a_word_outside_the_graph_is_refused_with_the_cause():
    with pytest.warns(LadderlabWarning, match="cog"):
        graph = words.graph(3, dictionary=SMALL, vocabulary=["at", "cat", "cog"])
    with pytest.raises(LadderlabError, match="another length"):
        graph.distances_from("at")
    with pytest.raises(LadderlabError, match="not in the vocabulary"):
        graph.distances_from("cot")
    with pytest.raises(UnknownWordError):
        graph.index("cog")


def test_a_length_with_no_words_gives_empty_arrays():
    graph = words.graph(9, dictionary=SMALL)
    assert (graph.words, graph.edges.shape, graph.components.shape) == ((), (0, 2), (0,))


def test_a_graph_pickles_and_its_arrays_cannot_be_changed():
    graph = words.graph(3, dictionary=SMALL, rules=words.Rules(add_remove=True))
    assert pickle.loads(pickle.dumps(graph)).to_dict() == graph.to_dict()
    for array in graph.edges, graph.components:
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1


def test_too_many_edges_are_refused_though_distances_are_not():
    graph = words.graph(1, dictionary=words.Dictionary(chr(0x4E00 + n) for n in range(15_000)))
    assert graph.distances_from("一").sum() == 14_999
    with pytest.raises(LimitError, match="100 million edges"):
        graph.to_scipy()
