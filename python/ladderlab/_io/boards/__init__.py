"""Reading a board file, whose kind is told by its content.

`table` reads sheets with a header, `nested` trees, and `lines` plain lists. Each hands what it
finds to a `Draft`, which checks it and says where a mistake is.
"""

from __future__ import annotations

from typing import Any

from ladderlab._arguments import check_int
from ladderlab._core import snakes as core
from ladderlab._errors import LimitError
from ladderlab._io.boards import lines, nested, table
from ladderlab._io.boards.draft import Draft
from ladderlab._io.documents import Document, read_document, within_limits
from ladderlab._io.files import file_path
from ladderlab.snakes._board import Board

MAX_BOARD_FILE_CHARACTERS = 32 * 2**20


def load(new_board: type[Board], path: object, size: object, encoding: str | None) -> Board:
    size = None if size is None else check_int("size", size, 2, limit=core.MAX_SQUARES)
    with within_limits(path := file_path(path)):
        document = read_document(path, encoding)
        with document.doubts_in_refusals():
            board = new_board._from_dict(read_fields(document, size))
    document.warn_of_doubts()
    return board


def read_fields(document: Document, size: int | None) -> dict[str, Any]:
    """The fields of `Board.to_dict`."""
    check_length(document)
    draft = Draft(document)
    if not (table.read(draft) or nested.read(draft)):
        lines.read(draft)
    return draft.fields(size)


def check_length(document: Document) -> None:
    if len(document.text) > MAX_BOARD_FILE_CHARACTERS:
        limit = f"{MAX_BOARD_FILE_CHARACTERS:,} characters"
        raise LimitError(f"{document.path}: longer than a board file's limit of {limit}")
