from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeAlias, final

__all__ = [
    "MAX_WORDS",
    "MAX_WORD_CHARACTERS",
    "REASONS",
    "Deal",
    "Dictionary",
    "Ladders",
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
    "verify",
]

MAX_WORDS: int
MAX_WORD_CHARACTERS: int
REASONS: list[str]

_Progress: TypeAlias = Callable[[int, int], object] | None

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
        progress: _Progress,
    ) -> tuple[Dictionary, list[tuple[int, str, str]]]: ...
    @staticmethod
    def from_listing(listing: str, allow: Sequence[str], common_level: int) -> Dictionary: ...
    def listing(self, with_kept_out: bool) -> str: ...
    def edited(
        self,
        edits: Sequence[tuple[Iterable[str], int | None, Iterable[str], int]],
        progress: _Progress,
    ) -> Dictionary: ...
    def __len__(self) -> int: ...
    def __contains__(self, key: object, /) -> bool: ...
    def words(self, first: int, count: int) -> tuple[str, ...]: ...
    def count_between(self, shortest: int, longest: int) -> int: ...
    @property
    def entry_count(self) -> int: ...
    @property
    def common_level(self) -> int: ...
    def level(self, value: str) -> int: ...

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
    dictionary: Dictionary,
    rules: Rules,
    start: str,
    target: str,
    avoid: Iterable[str] | None,
    progress: _Progress,
) -> tuple[str, ...] | None: ...
def count_shortest(
    dictionary: Dictionary,
    rules: Rules,
    start: str,
    target: str,
    avoid: Iterable[str] | None,
    progress: _Progress,
) -> bytes: ...
def all_shortest(
    dictionary: Dictionary,
    rules: Rules,
    start: str,
    target: str,
    avoid: Iterable[str] | None,
    progress: _Progress,
) -> Ladders: ...
def neighbors(
    dictionary: Dictionary, rules: Rules, word: str, progress: _Progress
) -> tuple[str, ...]: ...
def distances(
    dictionary: Dictionary,
    rules: Rules,
    pairs: Iterable[object],
    as_pair: Callable[[object], tuple[object, object]],
    threads: int,
    progress: _Progress,
) -> bytearray: ...
def survey(
    dictionary: Dictionary,
    rules: Rules,
    length: int,
    threads: int,
    progress: _Progress,
) -> tuple[int, int, int, int, tuple[str, ...], list[int]]: ...
def score(dictionary: Dictionary, rules: Rules, start: str, target: str) -> int | None: ...
def deal(
    dictionary: Dictionary,
    rules: Rules,
    wanted: tuple[int, tuple[int, int], tuple[int, int], Sequence[str]],
    seed: int,
    count: int,
    progress: _Progress,
) -> Deal: ...
def verify(
    dictionary: Dictionary,
    rules: Rules,
    ladder: Iterable[str],
    start: str | None,
    target: str | None,
    partial: bool,
) -> tuple[tuple[str, ...], list[tuple[Any, int, str, tuple[str, ...]]] | None]: ...
