"""What a reader has found in a file."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from pathlib import Path

from ladderlab._core import words as core
from ladderlab._errors import FileFormatError, LimitError
from ladderlab.words._skipped import Skipped

NO_FREQUENCY = -sys.float_info.max
_SPLIT_AT_ONCE = 2**20


@dataclass
class Found:
    """`lines` and `frequencies` are empty, or have one item for each entry."""

    path: Path
    entries: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    frequencies: list[float] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, entry: str, line: int) -> None:
        if len(entry.split(maxsplit=1)) > 1:
            self.skip(entry, "several words", line)
        else:
            self.entries.append(entry)
            self.lines.append(line)

    def add_each_line(self, content: str) -> None:
        self.entries = self.split_lines(content)
        for first in range(0, len(self.entries), _SPLIT_AT_ONCE):
            self.lines += range(first + 1, min(first + _SPLIT_AT_ONCE, len(self.entries)) + 1)

    def skip(self, entry: str, reason: str, line: int | None) -> None:
        self.skipped.append(Skipped(entry, reason, line))

    def refusal(self, cause: str, line: int | None = None) -> FileFormatError:
        return FileFormatError(f"{self.path}{f', line {line}' if line else ''}: {cause}")

    def check_count(self, count: int, things: str) -> None:
        if count > core.MAX_WORDS:
            raise LimitError(f"{self.path}: more {things} than the limit of {core.MAX_WORDS:,}")

    def split_lines(self, content: str) -> list[str]:
        self.check_count(content.count("\n"), "lines")
        # In pieces, between which Ctrl-C is seen.
        lines, start = list[str](), 0
        while (end := content.find("\n", start + _SPLIT_AT_ONCE)) >= 0:
            lines += content[start:end].split("\n")
            start = end + 1
        lines += content[start:].split("\n")
        return lines
