"""A word list's text, without what editors leave in it unseen."""

from __future__ import annotations

import re
from pathlib import Path

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError
from ladderlab._io.documents import read_document

# A soft hyphen, a zero-width space, marks of direction, a word joiner and a byte-order mark.
_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_OTHER_LINE_ENDS = "\v\f\x85\u2028\u2029"


def content_of(path: Path, encoding: str | None) -> str:
    document = read_document(path, encoding)
    content = document.text
    if document.doubts:
        _check_alphabet(content[: 2**16], path)
    for marks, replacement in (_INVISIBLE, ""), (_OTHER_LINE_ENDS, "\n"):
        for mark in marks:
            content = content.replace(mark, replacement)
    return content


def _check_alphabet(opening: str, path: Path) -> None:
    """Another alphabet's code page, taken for a Western one, gives words of nothing but accents."""
    sample = re.findall(r"[A-Za-z\xa1-\xff]{3,}", opening)
    garbled = [word for word in sample if min(word) >= "\xa1"]
    if 2 * len(garbled) > len(sample):
        raise FileFormatError(
            f"{path}: {short_repr(garbled[0])} looks like another alphabet misread;"
            " save it as UTF-8, or name its encoding, such as cp1251"
        )
