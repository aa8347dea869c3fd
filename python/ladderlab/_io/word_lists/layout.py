"""Judging from a sample of rows what each column holds, and which row is the header."""

from __future__ import annotations

import re
from typing import TypeAlias

from ladderlab._io.word_lists.columns import is_blank, is_column_name, is_number, names_words

Cells: TypeAlias = tuple[str, ...]
Row: TypeAlias = tuple[int, Cells]
"""A line's number and its cells. Tuples, which the garbage collector soon stops visiting."""

# A layout is judged from this many lines.
SAMPLE = 200
MOST_COLUMNS = 100
_LATEST_HEADER = 20

NUMBERED_LABEL = re.compile(r"([^\W\d]+ ?\d+|\d+[ -]letters?( words)?):?", re.IGNORECASE)
_WORD_CLASS = re.compile(r"\(?(n|v|adj|adv|noun|verb|adjective|adverb)\.?\)?", re.IGNORECASE)


def cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def is_phrase(row: Row) -> bool:
    return any(" " in each for each in row[1])


def usual_width(rows: list[Row]) -> int:
    widths = [len(cells) for _, cells in rows[:SAMPLE]]
    return max(sorted(set(widths)), key=widths.count, default=0)


def column_kinds(rows: list[Row], delimiter: str | None) -> list[str]:
    """What most of each column's cells are: "number", "label", "phrase" or "word".

    A column that is mostly empty is "sparse".
    """
    sample = [cells for _, cells in rows[:SAMPLE]]
    width = min(max(map(len, sample), default=0), MOST_COLUMNS)
    columns = ([each for row in sample if (each := cell(row, at))] for at in range(width))
    return [
        _kind(cells, delimiter) if 2 * len(cells) >= len(sample) else "sparse" for cells in columns
    ]


def _kind(cells: list[str], delimiter: str | None) -> str:
    numbers = sum(map(is_number, cells))
    if numbers and 2 * (numbers + sum(map(is_blank, cells))) >= len(cells):
        return "number"
    labels = sum(bool(NUMBERED_LABEL.fullmatch(c) or _WORD_CLASS.fullmatch(c)) for c in cells)
    # A sheet seldom repeats its words, but a topic or a yes and no come again and again.
    repeats = delimiter and 3 * len(set(cells)) <= len(cells)
    if repeats or 2 * labels > len(cells) > 1:
        return "label"
    return "phrase" if 2 * sum(" " in each for each in cells) > len(cells) else "word"


def named_header(rows: list[Row], delimiter: str | None, *, is_sheet: bool) -> int | None:
    """The row that names a column of words. "word" is a word too, so it takes more than that."""
    for at, (_, cells) in enumerate(rows[:_LATEST_HEADER]):
        if any(map(is_number, cells)) and sum(map(bool, cells)) > 1 and not is_phrase(rows[at]):
            return None
        if not 1 < len(cells) <= MOST_COLUMNS or not any(map(names_words, cells)):
            continue
        below = rows[at + 1 : at + 1 + SAMPLE]
        if len(cells) < usual_width(below):
            continue
        if delimiter is None and len(cells) != usual_width(below):
            continue
        others = [each for each in cells if each and not names_words(each)]
        if any(map(is_blank, others)):
            continue
        kinds, filled = column_kinds(below, delimiter), sum(map(bool, cells))
        if filled == 1 and kinds.count("word") > 1:
            continue  # A title, such as "Spelling words".
        is_known = bool(delimiter and others) and all(map(is_column_name, others))
        is_first = all(sum(map(bool, cells)) == 1 for _, cells in rows[:at])
        is_brief = all(len(name.split()) <= 2 for name in others)
        stands_out = is_sheet or (delimiter and _is_capitalised_unlike(cells, below))
        is_plausible = (
            "phrase" in kinds or "label" in kinds or (stands_out and below and filled > 1)
        )
        if "number" in kinds or is_known or (is_plausible and is_first and is_brief):
            return at
    return None


def _is_capitalised_unlike(header: Cells, below: list[Row]) -> bool:
    at = next(at for at, name in enumerate(header) if names_words(name))
    return header[at][0].isupper() and any(cell(cells, at).islower() for _, cells in below)
