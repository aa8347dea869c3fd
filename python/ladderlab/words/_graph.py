"""The words of one length and the steps between them, as arrays."""

from __future__ import annotations

import warnings
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, final, get_args

from ladderlab._arguments import Progress, one_of, short_repr
from ladderlab._cached import cached_property
from ladderlab._core import words as core
from ladderlab._errors import LadderlabWarning
from ladderlab._extras import needs_extra
from ladderlab.words._dictionary import Dictionary, dictionary_or_english
from ladderlab.words._rules import Rules, check_length, rules_or_standard
from ladderlab.words._spelling import strings
from ladderlab.words._types import GraphDict, Vocabulary, VocabularyName
from ladderlab.words._vocabulary import bundled_words

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@final
class Graph:
    """Words, with an edge between those one step apart. `words.graph` makes one.

    Every array knows a word by its index in `words`.
    """

    _core: core.Graph
    _remake: partial[Graph]

    def __init__(self) -> None:
        raise TypeError("a Graph is made by words.graph(length)")

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words, in the order of code points."""
        return self._core.words()

    @cached_property
    def edges(self) -> NDArray[np.int32]:
        """`[edge, 2]`: each pair of words one step apart, once, lower index first and in order."""
        return _array(self._core.edges(), writeable=False).reshape(-1, 2)

    @cached_property
    def components(self) -> NDArray[np.int32]:
        """A label for each word, equal where a ladder joins two. They count from 0."""
        return _array(self._core.components(), writeable=False)

    def index(self, word: str) -> int:
        """A word's place in `words`, however it is typed."""
        return self._core.index(word)

    def distances_from(self, word: str) -> NDArray[np.int32]:
        """The fewest steps to each word, or -1 where no ladder leads."""
        return _array(self._core.distances_from(word), writeable=True)

    def to_scipy(self) -> Any:
        """The symmetric adjacency matrix, as a `scipy.sparse.csr_array` (the `sparse` extra)."""
        import numpy as np

        with needs_extra("sparse"):
            from scipy.sparse import csr_array
        rows, columns = np.concatenate([self.edges, self.edges[:, ::-1]]).T
        return csr_array((np.ones(len(rows)), (rows, columns)), (len(self.words),) * 2)

    def to_dict(self) -> GraphDict:
        """The words, edges and components, as plain data."""
        edges, components = self.edges.tolist(), self.components.tolist()
        return {"words": list(self.words), "edges": edges, "components": components}

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()

    def __repr__(self) -> str:
        return f"<Graph: words={len(self.words)}, edges={self._core.edge_count}>"


def graph(
    length: int,
    *,
    dictionary: Dictionary | None = None,
    rules: Rules | None = None,
    vocabulary: VocabularyName | Iterable[str] | None = None,
    progress: Progress | None = None,
) -> Graph:
    """The graph of the words of `length` letters; under `add_remove`, of up to that many.

    It has every such word of the dictionary, or only those of a `vocabulary`.

    >>> mine = graph(3, dictionary=Dictionary(["cat", "cot", "dot", "emu"]))
    >>> mine.edges.tolist(), mine.distances_from("cat").tolist()
    ([[0, 1], [1, 2]], [0, 1, 2, -1])
    """
    dictionary, rules = dictionary_or_english(dictionary), rules_or_standard(rules)
    length = check_length(rules, length)
    chosen = None if vocabulary is None else _checked(vocabulary, dictionary)
    is_common = chosen == "common"
    listed = None if is_common else bundled_words(chosen) if isinstance(chosen, str) else chosen
    made = object.__new__(Graph)
    made._core = core.Graph(dictionary._core, rules._core, length, listed, is_common, progress)
    made._remake = partial(graph, length, dictionary=dictionary, rules=rules, vocabulary=chosen)
    return made


def _checked(given: object, dictionary: Dictionary) -> Vocabulary:
    """Unlike a puzzle's vocabulary, it keeps the words that are never shown."""
    if isinstance(given, str):
        name: VocabularyName = one_of("vocabulary", given, get_args(VocabularyName))
        return name
    listed = frozenset(strings("vocabulary", given))
    unknown = sorted(word for word in listed if word not in dictionary)
    if unknown:
        message = f"the dictionary lacks these words, so the graph does: {short_repr(unknown)}"
        warnings.warn(message, LadderlabWarning, stacklevel=3)
    return listed.difference(unknown)


def _array(buffer: bytearray, *, writeable: bool) -> NDArray[np.int32]:
    import numpy as np

    array = np.frombuffer(buffer, np.int32)
    array.flags.writeable = writeable
    return array
