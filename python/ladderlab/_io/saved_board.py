"""The saved forms of a board: JSON, or a spreadsheet."""

from __future__ import annotations

import contextlib
import csv
import io
from collections.abc import Mapping
from typing import Any

from ladderlab._errors import FileFormatError, LadderlabError
from ladderlab._io.board_draft import LESSON_PARTS
from ladderlab._io.boards import check_length, read_fields
from ladderlab._io.documents import Document
from ladderlab._io.files import file_path, write_whole
from ladderlab._io.formula_guard import guard
from ladderlab._io.saved_setup import BOARD_FORMAT
from ladderlab.snakes._board import Board

_DELIMITERS = {".csv": ",", ".tsv": "\t"}
_MISLEADING_SUFFIXES = (".toml", ".yaml", ".yml", ".xlsx", ".ods", ".gz", ".svg", ".pdf", ".png")


def to_json(board: Board) -> str:
    return BOARD_FORMAT.dump(board.to_dict())


def from_json(kind: type[Board], text: object) -> Board:
    with BOARD_FORMAT.opened(text, "the saved board") as saved:
        return kind._from_dict(saved)


def save(board: Board, path: object) -> None:
    path, fields = file_path(path), dict(board.to_dict())
    suffix = path.suffix.lower()
    if suffix in _MISLEADING_SUFFIXES:
        raise LadderlabError(
            f"{path}: a board is saved as .json, .csv or .tsv; for a picture, use draw"
        )
    if suffix in _DELIMITERS:
        content = _sheet(fields, _DELIMITERS[suffix])
        if board.lessons and not _survives(Document(path, content, suffix), fields):
            raise LadderlabError(
                f"{path}: a spreadsheet cannot keep a lesson that is empty or very long, has"
                " spaces at an end, or holds control characters; save the board as .json"
            )
        # Excel reads UTF-8 only after a byte-order mark.
        content = content if content.isascii() else "\ufeff" + content
    else:
        content = to_json(board) + "\n"
    check_length(Document(path, content, suffix))
    write_whole(path, content)


def _survives(sheet: Document, fields: Mapping[str, Any]) -> bool:
    with contextlib.suppress(FileFormatError):
        filled = {name: value for name, value in fields.items() if value or name == "jumps"}
        return not {"\r", "\0"} & set(sheet.text) and read_fields(sheet, None) == filled
    return False


def _sheet(fields: Mapping[str, Any], delimiter: str) -> str:
    rows: list[dict[str, Any]] = [{"square": start, "to": end} for start, end in fields["jumps"]]
    by_square = {row["square"]: row for row in rows}
    header = ["square", "to"]
    for name, parts in LESSON_PARTS.items():
        header += parts if fields.get(name) else ()
        for square, *texts in fields.get(name, ()):
            if square not in by_square:
                rows.append(by_square.setdefault(square, {"square": square}))
            by_square[square].update(zip(parts, map(guard, texts), strict=True))
    for square, options in fields["options"]:
        names = [f"option {number}" for number in range(1, len(options) + 1)]
        header += [name for name in names if name not in header]
        by_square[square].update(zip(names, map(guard, options), strict=True))
    rows = sorted(rows, key=lambda row: row["square"]) or [{}]
    rows[0].update(size=fields["size"], columns=fields["columns"])
    output = io.StringIO()
    writer = csv.DictWriter(
        output, [*header, "size", "columns"], delimiter=delimiter, lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue()
