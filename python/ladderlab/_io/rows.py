"""A file's text, its rows with their lines, and errors that name a line."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ladderlab._cached import cached_property
from ladderlab._errors import FileFormatError


@dataclass
class TextFile:
    path: Path
    text: str
    suffix: str
    """In lower case, and from before any .gz."""


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """Text as it is shown, stripped. Rows need not be equally long."""


@dataclass
class Sheet:
    name: str
    """Empty, except in a workbook."""
    read: Callable[[], list[Row]]

    @cached_property
    def rows(self) -> list[Row]:
        """Those that hold anything. Read when asked for, so an unused sheet may have faults."""
        return self.read()


def located(path: Path, line: int) -> str:
    return f"{path}, line {line}" if line else str(path)


def refusal(path: Path, cause: str, line: int = 0) -> FileFormatError:
    return FileFormatError(f"{located(path, line)}: {cause}")
