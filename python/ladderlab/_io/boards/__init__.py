"""Board files, to and from the fields of `Board.to_dict`.

`nested` reads JSON, TOML and Python literals (as `trees` parses them), `table` spreadsheets, and
`lines` plain lists. Each hands what it finds to a `Draft`, which checks it and says where a
mistake is.
"""

from __future__ import annotations

import contextlib
import re
import warnings
from pathlib import Path
from typing import Any

from ladderlab._errors import FileFormatError, LadderlabError, LadderlabWarning, LimitError
from ladderlab._io import stored
from ladderlab._io.boards import lines, nested, table
from ladderlab._io.boards.draft import Draft
from ladderlab._io.files import WESTERN_CODE_PAGES, text_and_encoding, write_whole

MAX_BOARD_FILE_CHARACTERS = 32 * 2**20

# What Cyrillic, Greek and Central European code pages look like when taken for a Western one.
_GARBLED = re.compile(r"[\xc0-\xff]{3,}|[a-z\xc0-\xff]?[\xb3\xb9][a-z\xc0-\xff]+")
_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_MISLEADING_SUFFIXES = (".toml", ".yaml", ".yml", ".xlsx", ".ods", ".gz", ".svg", ".pdf", ".png")


def read_fields(path: Path, size: int | None) -> dict[str, Any]:
    content, encoding = text_and_encoding(path)
    if encoding in WESTERN_CODE_PAGES:
        _doubt_alphabet(content[: 2**16], path)
    # A board copied from a chat or a web page may still be in its Markdown fence.
    if content.startswith("```") and content.rstrip().endswith("\n```"):
        content = "\n" + content.rstrip().removesuffix("```").partition("\n")[2]
    return _fields(content, path, size)


def _doubt_alphabet(opening: str, path: Path) -> None:
    if found := _GARBLED.search(opening):
        message = f"{path}: {found[0]!r} looks like another alphabet misread; save it as UTF-8"
        warnings.warn(message, LadderlabWarning, stacklevel=4)


def write_fields(path: Path, fields: dict[str, Any]) -> None:
    suffix = path.suffix.lower()
    if suffix in _MISLEADING_SUFFIXES:
        raise LadderlabError(
            f"{path}: a board is saved as .json, .csv or .tsv; for a picture, use draw"
        )
    if suffix in _DELIMITERS:
        content = table.written(fields, _DELIMITERS[suffix])
        if "words" in fields and not _survives(content, path, fields):
            raise LadderlabError(
                f"{path}: a spreadsheet cannot keep a lesson that is empty or very long, has"
                " spaces at an end, or holds control characters; save the board as .json"
            )
        # Excel reads UTF-8 only after a byte-order mark.
        content = content if content.isascii() else "\ufeff" + content
    else:
        content = stored.dump("board", nested.VERSION, fields) + "\n"
    _check_length(content, path)
    write_whole(path, content)


def _survives(content: str, path: Path, fields: dict[str, Any]) -> bool:
    with contextlib.suppress(FileFormatError):
        return not {"\r", "\0"} & set(content) and _fields(content, path, None) == fields
    return False


def _fields(content: str, path: Path, size: int | None) -> dict[str, Any]:
    _check_length(content, path)
    draft = Draft(str(path), content)
    if not (table.read(draft) or nested.read(draft, path.suffix.lower())):
        lines.read(draft)
    return draft.fields(size)


def _check_length(content: str, path: Path) -> None:
    if len(content) > MAX_BOARD_FILE_CHARACTERS:
        raise LimitError(
            f"{path}: longer than a board file's limit of {MAX_BOARD_FILE_CHARACTERS:,} characters"
        )
