from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, Self, TypeAlias, final

__all__ = [
    "MAX_WORDS",
    "MAX_WORD_CHARACTERS",
    "REASONS",
    "Dictionary",
    "Graph",
    "Ladders",
    "Rules",
    "Setter",
    "Vocabulary",
    "WordSet",
    "all_shortest",
    "answer",
    "count_shortest",
    "difficulty",
    "distances",
    "fold",
    "hint_route",
    "letters",
    "neighbors",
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
        frequencies: Iterable[float],
        common: Iterable[str] | None,
        allow: Sequence[str],
        language: tuple[str, bool],
        progress: _Progress,
    ) -> tuple[Dictionary, list[tuple[int, str, str]]]: ...
    @staticmethod
    def from_listing(
        listing: str,
        allow: Sequence[str],
        common_level: int,
        language: tuple[str, bool],
        never_shown: Sequence[str],
    ) -> Dictionary: ...
    def listing(self, with_kept_out: bool) -> str: ...
    def edited(
        self,
        edits: Sequence[tuple[Iterable[str], int | None, Iterable[str], int]],
        progress: _Progress,
    ) -> Dictionary: ...
    def __len__(self) -> int: ...
    def __contains__(self, key: object, /) -> bool: ...
    def spelt(self, typed: str) -> str: ...
    def words(self, first: int, count: int) -> tuple[str, ...]: ...
    def never_shown(self) -> tuple[str, ...]: ...
    @property
    def entry_count(self) -> int: ...
    @property
    def has_numbers(self) -> bool: ...
    @property
    def common_level(self) -> int: ...
    def level(self, value: str) -> int: ...

@final
class Graph:
    def __new__(
        cls,
        dictionary: Dictionary,
        rules: Rules,
        length: int,
        vocabulary: Iterable[str] | None,
        common: bool,
        progress: _Progress,
    ) -> Self: ...
    @property
    def edge_count(self) -> int: ...
    def words(self) -> tuple[str, ...]: ...
    def index(self, value: str) -> int: ...
    def edges(self) -> bytearray: ...
    def components(self) -> bytearray: ...
    def distances_from(self, value: str) -> bytearray: ...

@final
class Ladders:
    def __iter__(self) -> Self: ...
    def __next__(self) -> tuple[str, ...]: ...

@final
class Vocabulary:
    def __new__(
        cls,
        dictionary: Dictionary,
        rungs: Iterable[str],
        ends: Iterable[str],
        inflected: Iterable[str],
    ) -> Self: ...

@final
class WordSet:
    def __new__(cls, dictionary: Dictionary, words: Iterable[str]) -> Self: ...

_Words: TypeAlias = tuple[Vocabulary | None, WordSet]

@final
class Setter:
    def __new__(
        cls,
        dictionary: Dictionary,
        rules: Rules,
        words: _Words,
        pairs: tuple[str | None, str | None, Sequence[Sequence[str]] | None],
        wanted: tuple[Sequence[int], str | None, int | None, bool],
        seed: int,
    ) -> Self: ...
    def puzzles(
        self, count: int, graded: bool, exclude: Sequence[Sequence[str]], progress: _Progress
    ) -> list[tuple[tuple[str, ...], int]]: ...
    def daily(self, day: int, progress: _Progress) -> tuple[tuple[str, ...], int]: ...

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
def answer(
    dictionary: Dictionary,
    rules: Rules,
    words: _Words,
    ends: tuple[str, str],
    spared: Iterable[str],
    progress: _Progress,
) -> tuple[tuple[str, ...], int] | None: ...
def hint_route(
    dictionary: Dictionary,
    rules: Rules,
    ends: tuple[str, str],
    avoid: Iterable[str] | None,
    puzzle: tuple[_Words, Iterable[str], Iterable[str]] | None,
    progress: _Progress,
) -> tuple[str, ...] | None: ...
def difficulty(start: str, target: str, score: int) -> Literal["easy", "medium", "hard"]: ...
def verify(
    dictionary: Dictionary,
    rules: Rules,
    ladder: list[str] | tuple[str, ...],
    start: str | None,
    target: str | None,
    partial: bool,
) -> tuple[tuple[str, ...], list[tuple[Any, int, str, tuple[str, ...]]] | None]: ...
