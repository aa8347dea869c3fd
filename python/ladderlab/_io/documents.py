"""A file that a person made: a board, a word list or a sheet of lessons."""

from __future__ import annotations

import contextlib
import re
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from ladderlab._errors import FileFormatError, LadderlabWarning, LimitError
from ladderlab._io.files import decoded, read_bytes, unpacked
from ladderlab._io.rows import Row as Row
from ladderlab._io.rows import Sheet as Sheet
from ladderlab._io.rows import TextFile
from ladderlab._io.rows import located as located
from ladderlab._io.rows import refusal as refusal
from ladderlab._io.sheets import text_rows
from ladderlab._io.trees import parse_tree

_NOT_TEXT = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
}

# Parsing pays for each word, line and bracket. Records in indented JSON can pack 50 times, and
# still hold fewer than 3 pieces to a packed byte.
_PIECE = re.compile(
    r"""(?:\n\s{1,40})?"\w{1,40}":\ ?"?\w*  # A field of a record, with its line
    | \n\ *[][{}]? | \w{1,32} | [][{}()=]   # A line, a word or a bracket
    | (?<=\ )\S | \ {8} | [^][{}()=\w\n ]{8}  # Other marks: alone, or eight at a time""",
    re.VERBOSE,
)
_PIECES_TO_A_PACKED_BYTE, _PIECES_IN_ANY_FILE = 3, 2**17


@dataclass
class Document(TextFile):
    doubts: dict[str, int] = field(default_factory=dict)
    """What to warn of once it is read, each with its line or 0."""
    workbook: list[Sheet] | None = None

    @property
    def is_sheet(self) -> bool:
        return self.suffix in (".csv", ".tsv", ".xlsx")

    def error(self, cause: str, line: int | None = None) -> FileFormatError:
        return refusal(self.path, cause, line or 0)

    def sheets(self, delimiter: str | None = None) -> list[Sheet]:
        """A workbook's visible sheets, the active one first, or the one sheet that text is."""
        if self.workbook is not None:
            return self.workbook
        return [Sheet("", lambda: text_rows(self, delimiter))]

    def tree(self) -> object:
        """What `trees.py` makes of it, or `None` if it is in none of those languages."""
        return parse_tree(self)

    def doubt(self, cause: str, line: int = 0) -> None:
        self.doubts.setdefault(cause, line)

    def warn_of_doubts(self) -> None:
        for cause, line in self.doubts.items():
            warn(f"{located(self.path, line)}: {cause}")


def read_document(path: Path, encoding: str | None = None) -> Document:
    packed = read_bytes(path)
    data = unpacked(packed, path, ratio=100)
    if data.startswith(b"PK\x03\x04"):
        from ladderlab._io.workbooks import read_sheets

        return Document(path, "", ".xlsx", workbook=read_sheets(data, path))
    document = _text_document(data, path, encoding)
    _check_pieces(document, max(_PIECES_IN_ANY_FILE, _PIECES_TO_A_PACKED_BYTE * len(packed)))
    return document


def _text_document(data: bytes, path: Path, encoding: str | None) -> Document:
    for opening, kind in _NOT_TEXT.items():
        if data.startswith(opening):
            raise refusal(path, f"{kind}; save it as .xlsx, CSV or plain text")
    content = decoded(data, path, encoding)
    # What was copied from a chat or a web page may still be in its Markdown fence.
    if content.startswith("```") and content.rstrip().endswith("\n```"):
        content = "\n" + content.rstrip().removesuffix("```").partition("\n")[2]
    return Document(path, content, suffix_of(path))


def _check_pieces(document: Document, limit: int) -> None:
    """Keeps a small packed file's cost small. No other file has more characters than `limit`."""
    pieces = islice(_PIECE.finditer(document.text), limit + 1)
    if len(document.text) > limit and sum(1 for _ in pieces) > limit:
        cause = f"unpacks to more than its limit of {limit:,} words, lines and brackets"
        raise LimitError(f"{document.path}: {cause}; unpack it first")


def suffix_of(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextlib.contextmanager
def within_limits(path: Path) -> Iterator[None]:
    """Blames the file if reading it meets a limit, or runs out of stack or memory."""
    try:
        yield
    except (RecursionError, MemoryError):
        raise LimitError(f"{path}: nested too deeply, or too large for the memory left") from None
    except LimitError as error:
        raise LimitError(f"{path}: " + str(error).removeprefix(f"{path}: ")) from None


def warn(message: str) -> None:
    """Gives a `LadderlabWarning` that points at the line which called this package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("ladderlab."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, LadderlabWarning, stacklevel=level)
