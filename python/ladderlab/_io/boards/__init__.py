"""Board files, to and from the fields of `Board.to_dict`.

`nested` reads JSON, TOML and Python literals (as `trees` parses them), `table` spreadsheets, and
`lines` plain lists. Each hands what it finds to a `Draft`, which checks it and says where a
mistake is.
"""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import Any

from ladderlab._errors import FileFormatError, LadderlabError, LimitError
from ladderlab._io import stored
from ladderlab._io.boards import lines, nested, table
from ladderlab._io.boards.draft import Draft
from ladderlab._io.documents import read_document, warn
from ladderlab._io.files import write_whole

MAX_BOARD_FILE_CHARACTERS = 32 * 2**20

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_MISLEADING_SUFFIXES = (".toml", ".yaml", ".yml", ".xlsx", ".ods", ".gz", ".svg", ".pdf", ".png")


def read_fields(path: Path, size: int | None) -> dict[str, Any]:
    document = read_document(path)
    for doubt in document.doubts:
        warn(f"{path}: {doubt}")
    return _fields(document.text, path, size)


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
