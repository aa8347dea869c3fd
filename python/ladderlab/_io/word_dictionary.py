"""A word list's file as a dictionary."""

from __future__ import annotations

from collections.abc import Iterable

from ladderlab._arguments import short_repr, text
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io.files import FilePath
from ladderlab._io.word_lists import read
from ladderlab.words._dictionary import Dictionary, allowed_tags, sift, wrap


def load(
    path: FilePath, *, allow: Iterable[str], common: Iterable[str] | None, encoding: str | None
) -> Dictionary:
    allowed = allowed_tags(allow)
    found = read(path, None if encoding is None else text("encoding", encoding))
    try:
        held, left_out = sift(found.entries, found.frequencies, found.lines, allowed, common)
    except LimitError as error:
        raise LimitError(f"{path}: {error}") from None
    skipped = sorted([*found.skipped, *left_out], key=lambda skip: skip.line or 0)
    if not len(held):
        last = skipped[-1] if skipped else None
        why = f": {short_repr(last.entry)} is skipped ({last.reason})" if last else ""
        raise FileFormatError(f"{path}: no words found{why}")
    return wrap(held, skipped, found.notes)
