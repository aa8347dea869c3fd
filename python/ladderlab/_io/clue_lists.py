"""A file of words and their clues."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ladderlab._io.documents import located, read_document, refusal

_HEADER_WITHIN_LINES = 20
_PAIR = re.compile(r'"?([^\s",;:=]+)"?(?: *[,;:=\t]| +[-–—]+ )\s*(.+)')


def read_clues(path: Path) -> list[tuple[str, str, str]]:
    """Each place, word and clue: from columns "word" and "clue", or lines like "cord: a rope"."""
    document = read_document(path)
    document.warn_of_doubts()
    lines = io.StringIO(document.text).readlines()
    entries = []
    try:
        for number, word, clue in _entries(lines):
            if not word:
                raise refusal(path, "write a word, a comma and its clue", number)
            entries.append((located(path, number), word, clue))
    except csv.Error as error:
        raise refusal(path, f"not valid CSV ({error})") from None
    if not entries:
        raise refusal(path, "there are no clues here")
    return entries


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES], 1):
        for delimiter in ",;\t":
            header = [name.strip().strip('"').lower() for name in line.split(delimiter)]
            if {"word", "clue"} <= set(header):
                return _columns(lines, number, header, delimiter)
    return _pairs(lines)


def _columns(
    lines: list[str], above: int, header: list[str], delimiter: str
) -> Iterator[tuple[int, str, str]]:
    rows = (line.rstrip() + "\n" for line in lines[above:])
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    last = len(header) - 1
    for row in reader:
        # A comma that was left unquoted belongs to the last column's text.
        row[last:] = [f"{delimiter} ".join(filter(None, row[last:]))]
        cells = dict(zip(header, map(str.strip, row), strict=False))
        word, clue = cells.get("word", ""), cells.get("clue", "")
        if clue and not word.startswith("#") and (word.lower(), clue.lower()) != ("word", "clue"):
            yield above + reader.line_num, word, clue


def _pairs(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines, 1):
        line = line.strip().strip(",;")
        if line and not line.startswith("#"):
            found = _PAIR.fullmatch(line)
            if number == 1 and not found and " " in line and _is_set_off(lines):
                continue
            word, clue = found.groups() if found else ("", "")
            is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', clue)
            yield number, word, clue[1:-1].replace('""', '"') if is_quoted else clue


def _is_set_off(lines: list[str]) -> bool:
    """Whether a blank line marks the first as a title, and not as a clue that lacks its comma."""
    return len(lines) > 1 and not lines[1].strip().strip(",;")
