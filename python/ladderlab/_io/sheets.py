"""Rows of cells, from a workbook, CSV, TSV or plain lines."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ladderlab._io.formula_guard import unguard
from ladderlab._io.rows import Row, TextFile, refusal

SAMPLE = 200
"""A layout is judged from this many lines."""
MOST_COLUMNS = 100

# A comma between digits belongs to a number.
DELIMITERS = {"\t": r"\t", ";": ";", "|": r"\|", ",": r"(?<!\d),|,(?!\d)"}


def text_rows(document: TextFile, delimiter: str | None) -> list[Row]:
    """The rows of delimited text. Where no delimiter is found, each line is one cell."""
    lines = io.StringIO(document.text).readlines()
    delimiter = delimiter or delimiter_of(document, lines)
    rows: Iterable[Row] = (Row(at, (line.strip(),)) for at, line in enumerate(lines, 1))
    if delimiter := delimiter or {".csv": ",", ".tsv": "\t"}.get(document.suffix):
        rows = csv_rows(lines, delimiter, document.path)
    return [Row(at, tuple(map(unguard, cells))) for at, cells in rows if any(cells)]


def delimiter_of(document: TextFile, lines: Sequence[str]) -> str | None:
    """The mark that is on most lines, if one is.

    `csv.Sniffer` wants equal rows: it failed on 5 of 10 small sheets with a title or a short row.
    """
    filled = [line for line in lines if line.strip()]
    sample = [re.sub(r'"[^"]*"', "_", line) for line in filled[:: max(1, len(filled) // SAMPLE)]]
    uses = {
        mark: sum(bool(re.search(pattern, line)) for line in sample)
        for mark, pattern in DELIMITERS.items()
    }
    best = max(uses, key=uses.__getitem__)
    return best if uses[best] and 2 * uses[best] >= len(sample) else None


def csv_rows(lines: Sequence[str], delimiter: str, path: Path, first: int = 0) -> Iterator[Row]:
    """The rows from `lines[first]` on. Each line has its ending."""
    reader, at = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True), first
    try:
        for cells in reader:
            end = first + reader.line_num
            # An unclosed quote would swallow the rows below it in silence.
            if end - at > 1 and sum(line.count('"') for line in lines[at:end]) % 2:
                raise csv.Error("a quotation mark opens here and never closes")
            yield Row(at + 1, tuple(map(str.strip, cells)))
            at = end
    except csv.Error as error:
        raise refusal(path, str(error), at + 1) from None


def cell(cells: Sequence[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def most(verdicts: Iterable[object]) -> bool:
    """Whether more than half are true."""
    return sum(1 if verdict else -1 for verdict in verdicts) > 0
