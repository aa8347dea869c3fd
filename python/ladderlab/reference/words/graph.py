"""Shortest ladders by breadth-first search from one end."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Container, Iterable, Iterator, Mapping

from ladderlab.reference.words.steps import (
    STANDARD,
    Letters,
    Options,
    fold,
    is_too_long,
    letters,
    with_one_removed,
)


class Graph:
    """The words that the rules allow. Its methods take words as `fold` gives them.

    Hints go round the words that are `never_shown`, and so does `solve` where it costs no step.
    """

    def __init__(
        self,
        words: Iterable[str] | Mapping[str, int],
        rules: Options = STANDARD,
        never_shown: Iterable[str] = (),
    ) -> None:
        given = words if isinstance(words, Mapping) else dict.fromkeys(words, 1)
        folded = {fold(word): level for word, level in given.items()}
        self.levels = {
            word: n for word, n in sorted(folded.items()) if not is_too_long(word, rules)
        }
        self.rules, self.never_shown = rules, frozenset(never_shown)
        # "cat" fits the patterns _at, c_t and ca_, and so does each of its neighbours.
        self._fitting: dict[Letters, set[str]] = defaultdict(set)
        self._anagrams: dict[Letters, set[str]] = defaultdict(set)
        for word in self.levels:
            for pattern in _with_a_blank(letters(word), replacing=1):
                self._fitting[pattern].add(word)
            self._anagrams[tuple(sorted(letters(word)))].add(word)

    def neighbors(self, word: str) -> list[str]:
        """The words one step away, in the order of code points."""
        spelt, found = letters(word), set[str]()
        patterns = _with_a_blank(spelt, replacing=1)
        if self.rules.add_remove:
            patterns += _with_a_blank(spelt, replacing=0)
            found |= self.levels.keys() & map("".join, with_one_removed(spelt))
        if self.rules.anagrams:
            found |= self._anagrams[tuple(sorted(spelt))]
        for pattern in patterns:
            found |= self._fitting.get(pattern, set())
        return sorted(found - {word})

    def distances_from(self, source: str, avoid: Container[str] = ()) -> dict[str, int]:
        """The steps to every word that can be reached, nearest first."""
        steps, queue = {source: 0}, deque([source])
        while queue:
            word = queue.popleft()
            for neighbor in self.neighbors(word):
                if neighbor not in steps and neighbor not in avoid:
                    steps[neighbor] = steps[word] + 1
                    queue.append(neighbor)
        return steps

    def ways_toward(self, target: str, avoid: Container[str] = ()) -> dict[str, list[str]]:
        """For each word that can reach the target, nearest first, its nearer neighbours."""
        steps = self.distances_from(target, avoid)
        return {
            word: [other for other in self.neighbors(word) if steps.get(other) == away - 1]
            for word, away in steps.items()
        }

    def solve(self, start: str, target: str, avoid: Container[str] = ()) -> list[str] | None:
        """The shortest ladder: by fewest never-shown words, sum of levels, then code points."""
        best: dict[str, tuple[int, int, list[str]]] = {}
        for word, nearer in self.ways_toward(target, avoid).items():
            unfit, level_sum, rest = min((best[other] for other in nearer), default=(0, 0, []))
            unfit += word in self.never_shown
            best[word] = unfit, self.levels[word] + level_sum, [word, *rest]
        return best[start][2] if start in best else None

    def count_shortest(self, start: str, target: str, avoid: Container[str] = ()) -> int:
        """How many shortest ladders there are."""
        counts: dict[str, int] = {}
        for word, nearer in self.ways_toward(target, avoid).items():
            counts[word] = 1 if word == target else sum(counts[other] for other in nearer)
        return counts.get(start, 0)

    def all_shortest(
        self, start: str, target: str, avoid: Container[str] = ()
    ) -> Iterator[list[str]]:
        """Every shortest ladder, in the order of code points."""
        ways = self.ways_toward(target, avoid)
        unfinished = [[start]] if start in ways else []
        while unfinished:
            ladder = unfinished.pop()
            if ladder[-1] == target:
                yield ladder
            unfinished += [[*ladder, word] for word in reversed(ways[ladder[-1]])]

    def hint(self, word: str, target: str, avoid: Container[str] = ()) -> str | None:
        """The next word of the shortest ladder fit to show. None at the target, or with none."""
        unfit = self.never_shown - {word, target}
        ladder = self.solve(word, target, {w for w in self.levels if w in avoid or w in unfit})
        return ladder[1] if ladder and word != target else None

    def distances(self, pairs: Iterable[tuple[str, str]]) -> list[int]:
        """The fewest steps for each pair, or -1 where there is no ladder."""
        return [self.distances_from(start).get(target, -1) for start, target in pairs]


def _with_a_blank(word: Letters, replacing: int) -> list[Letters]:
    """The word with a blank in each place, put over a letter or put between two."""
    places = range(len(word) + 1 - replacing)
    return [(*word[:place], "_", *word[place + replacing :]) for place in places]
