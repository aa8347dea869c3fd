"""The text of a file that a person made: a board, a word list or a sheet of lessons.

A workbook comes as tab-separated text, so that every reader of CSV reads it too.
"""

from __future__ import annotations

import contextlib
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError, LadderlabWarning, LimitError
from ladderlab._io.files import WESTERN, decoded, read_bytes

_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}
_LOWER = "a-zß-öø-ÿ"
# What other code pages, and damaged UTF-8, look like when they are taken for a Western one.
_MISREAD = re.compile(
    rf"""[\xc0-\xff]{{3}} | [\x80-\x9fŠšŽžŸƒˆ‡‰] | [ÂÃ][^\x00-\x7f\xc0-\xff]
    | [{_LOWER}][À-ÖØ-ÞŒ] | [£¥¦¬¯±³¶¹¼¾][{_LOWER}]{{2}} | [{_LOWER}]{{2}}[±¶¹¼¾¿]
    | [{_LOWER}][‚„†‹›•™¡-¬¯-³¶¹¼¾¿][{_LOWER}] | ø[íáìù] | ì[a-z]""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Document:
    path: Path
    text: str
    suffix: str
    """In lower case, and from before any .gz."""
    doubts: tuple[str, ...] = ()
    """What its reader should warn of."""

    @property
    def is_sheet(self) -> bool:
        return self.suffix in (".csv", ".tsv", ".xlsx")


def read_document(path: Path, encoding: str | None = None) -> Document:
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        from ladderlab._io.workbooks import sheet_text

        content, doubts = sheet_text(data, path)
        return Document(path, content, ".xlsx", doubts)
    for opening, kind in _NOT_TEXT.items():
        if data.startswith(opening):
            raise FileFormatError(f"{path}: {kind}; save it as .xlsx, CSV or plain text")
    content, read_as = decoded(data, path, encoding)
    # What was copied from a chat or a web page may still be in its Markdown fence.
    if content.startswith("```") and content.rstrip().endswith("\n```"):
        content = "\n" + content.rstrip().removesuffix("```").partition("\n")[2]
    if encoding is None and read_as in WESTERN and (sign := _MISREAD.search(content)):
        doubt = (
            f"{short_repr(sign[0])} looks like another alphabet misread;"
            " save it as UTF-8, or name its encoding, such as cp1250, cp1251 or mac_roman"
        )
        return Document(path, content, suffix_of(path), (doubt,))
    return Document(path, content, suffix_of(path))


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextlib.contextmanager
def within_limits(path: Path) -> Iterator[None]:
    """Blames the file if reading it runs out of stack or memory."""
    try:
        yield
    except (RecursionError, MemoryError):
        raise LimitError(f"{path}: nested too deeply, or too large for the memory left") from None


def warn(message: str) -> None:
    """Gives a `LadderlabWarning` that points at the line which called this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("ladderlab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, LadderlabWarning, stacklevel=level)
