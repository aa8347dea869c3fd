from collections.abc import Callable, Iterable, Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_WORDS",
    "MAX_WORD_CHARACTERS",
    "REASONS",
    "Deal",
    "Dictionary",
    "Ladders",
    "Missing",
    "Rules",
    "all_shortest",
    "count_shortest",
    "deal",
    "distances",
    "fold",
    "letters",
    "neighbors",
    "score",
    "solve",
    "survey",
]

MAX_WORDS: int
MAX_WORD_CHARACTERS: int
REASONS: list[str]

class Missing(Exception): ...

@final
class Rules:
    def __new__(cls, add_remove: bool, max_length: int | None, anagrams: bool) -> Self: ...

@final
class Dictionary:
    @staticmethod
    def from_entries(
        entries: Iterable[str],
        frequencies: Sequence[float],
        common: Iterable[str] | None,
        allow: Sequence[str],
    ) -> tuple[Dictionary, list[tuple[int, str, str]]]: ...
    @staticmethod
    def from_listing(listing: str, allow: Sequence[str], common_level: int) -> Dictionary: ...
    def listing(self, with_kept_out: bool) -> str: ...
    def edited(
        self, added: Iterable[str], added_level: int | None, removed: Iterable[str], rarest: int
    ) -> Dictionary: ...
    def __len__(self) -> int: ...
    def __contains__(self, key: object, /) -> bool: ...
    def words(self, first: int, count: int) -> tuple[str, ...]: ...
    def count_between(self, shortest: int, longest: int) -> int: ...
    @property
    def common_level(self) -> int: ...
    def level(self, value: str) -> int: ...
    def reasons_against(self, folded: str) -> list[str]: ...
    def near_misses(self, folded: str) -> tuple[str, ...]: ...

@final
class Ladders:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[str, ...]: ...

@final
class Deal:
    def __len__(self) -> int: ...
    def pair(self, turn: int) -> tuple[str, str]: ...

def fold(text: str) -> str: ...
def letters(word: str) -> list[str]: ...
def solve(
    dictionary: Dictionary, rules: Rules, start: str, target: str, avoid: Iterable[str] | None
) -> tuple[str, ...] | None: ...
def count_shortest(
    dictionary: Dictionary, rules: Rules, start: str, target: str, avoid: Iterable[str] | None
) -> bytes: ...
def all_shortest(
    dictionary: Dictionary, rules: Rules, start: str, target: str, avoid: Iterable[str] | None
) -> Ladders: ...
def neighbors(dictionary: Dictionary, rules: Rules, word: str) -> tuple[str, ...]: ...
def distances(
    dictionary: Dictionary,
    rules: Rules,
    pairs: Iterable[object],
    as_pair: Callable[[object], tuple[object, object]],
    threads: int,
) -> NDArray[np.int32]: ...
def survey(
    dictionary: Dictionary,
    rules: Rules,
    length: int,
    threads: int,
    progress: Callable[[int], object] | None,
) -> tuple[int, int, int, int, tuple[str, ...], list[int]]: ...
def score(dictionary: Dictionary, rules: Rules, start: str, target: str) -> int | None: ...
def deal(
    dictionary: Dictionary,
    rules: Rules,
    wanted: tuple[int, tuple[int, int], tuple[int, int]],
    shunned: Sequence[str],
    seed: int,
    count: int,
) -> Deal: ...
