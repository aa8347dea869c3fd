"""A file of words and their clues."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from ladderlab._io.documents import Document, Row, located, read_document
from ladderlab._io.headings import find_header

# After a space alone, the word is in capitals: "A small bed" is no clue for "a".
_PAIR = re.compile(
    r'"?([^\s",;:=|]+)"?(?: *[,;:=|\t]| +[-–—]+ )\s*(.+)|([^\W\d_a-zß-ÿ]{2,}+) +(.+)'
)


def read_clues(path: Path, encoding: str | None = None) -> list[tuple[str, str, str]]:
    """Each place, word and clue: from columns "word" and "clue", or lines like "cord: a rope"."""
    document = read_document(path, encoding)
    entries = []
    for line, word, clue in _entries(document):
        if not word:
            raise document.error("write a word, a comma and its clue", line)
        entries.append((located(path, line), word, clue))
    if not entries:
        raise document.error("there are no clues here")
    return entries


def _entries(document: Document) -> Iterator[tuple[int, str, str]]:
    rows = [row for row in document.sheets()[0].rows if not row.cells[0].startswith("# ")]
    header = find_header(rows, ("lesson word", "clue"))
    if not header or not {"lesson word", "clue"} <= {*header.meanings}:
        yield from _pairs(document, rows)
        return
    last = len(header.meanings) - 1
    for line, cells in rows[header.at + 1 :]:
        # A comma that was left unquoted belongs to the last column's text.
        joined = *cells[:last], ", ".join(filter(None, cells[last:]))
        said = dict(zip(header.meanings, joined, strict=False))
        if said.get("clue") and cells != header.row.cells:
            yield line, said.get("lesson word", ""), said["clue"]


def _pairs(document: Document, rows: list[Row]) -> Iterator[tuple[int, str, str]]:
    typed = document.text.split("\n")
    for line, cells in rows:
        is_workbook = document.suffix == ".xlsx"
        said = "\t".join(cells).strip() if is_workbook else typed[line - 1].strip().strip(",;")
        found = _PAIR.fullmatch(said)
        is_title = line == 1 and " " in said and rows[1:] and rows[1].line > 2
        if found or not is_title:
            word, clue = filter(None, found.groups()) if found else ("", "")
            is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', clue)
            yield line, word, clue[1:-1].replace('""', '"') if is_quoted else clue
