"""What a reader was asked for, and what it has found."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from types import EllipsisType
from typing import TypeAlias, TypeVar

from ladderlab._core import words as core
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io.documents import Document, refusal
from ladderlab.words._dictionary import Skipped

Column: TypeAlias = str | int | EllipsisType | None
"""A heading, a number from 1, `...` to have it guessed, or `None` for no column."""

NOT_ENTRIES = ("a heading", "a title", "a total")
"""The reasons for skipping something that was never meant as a word."""

_SPLIT_AT_ONCE = 2**20
_ITEMS_BETWEEN_REPORTS = 2**14

T = TypeVar("T")


@dataclass
class Found:
    """`lines` and `frequencies` are empty, or have one item for each entry."""

    document: Document
    column: Column
    frequency: Column
    report: Callable[[int], object] | None
    entries: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    frequencies: list[float] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def chosen(self) -> list[str | int]:
        """The columns that the caller named."""
        return [each for each in (self.column, self.frequency) if isinstance(each, str | int)]

    def reported(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a call now and then to `progress`, which may stop the reading."""
        for at, item in enumerate(items):
            if self.report and not at % _ITEMS_BETWEEN_REPORTS:
                self.report(0)
            yield item

    def add(self, entry: str, line: int) -> bool:
        """Says whether the entry was kept."""
        if not entry.isalpha() and len(entry.split(maxsplit=1)) > 1:
            self.skip([entry], "several words", line)
            return False
        if entry:
            self.entries.append(entry)
            if line:
                self.lines.append(line)
        return bool(entry)

    def skip(self, cells: Sequence[str], reason: str, line: int) -> None:
        self.skipped.append(Skipped(" ".join(filter(None, cells)), reason, line or None))

    def refusal(self, cause: str, line: int = 0) -> FileFormatError:
        return refusal(self.document.path, cause, line)

    def check_count(self, count: int) -> None:
        if count > core.MAX_WORDS:
            raise LimitError(f"more entries than the limit of {core.MAX_WORDS:,}")

    def split_lines(self) -> list[str]:
        """Splits in pieces, between which Ctrl-C is seen."""
        text = self.document.text
        self.check_count(text.count("\n"))
        lines, start = list[str](), 0
        while (end := text.find("\n", start + _SPLIT_AT_ONCE)) >= 0:
            lines += text[start:end].split("\n")
            start = end + 1
        return lines + text[start:].split("\n")
