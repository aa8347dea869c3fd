"""Word lists in which one column holds the words and the others say something about them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from ladderlab._arguments import shown
from ladderlab.words._lists.columns import (
    commonness_column,
    is_blank,
    is_column_name,
    is_number,
    names_words,
    set_frequencies,
)
from ladderlab.words._lists.found import NO_FREQUENCY, Found

Cells: TypeAlias = tuple[str, ...]
Row: TypeAlias = tuple[int, Cells]
"""A line's number and its cells. Tuples, which the garbage collector soon stops visiting."""

# A layout is judged from this many lines.
SAMPLE = 200
MOST_COLUMNS = 100
_LATEST_HEADER = 20
_FEWEST_SERIAL_NUMBERS = 20


@dataclass
class Table:
    found: Found
    delimiter: str | None
    above: list[Row]
    header: Cells
    body: list[Row]
    words: int
    numbers: list[int]

    @staticmethod
    def within(rows: list[Row], found: Found, delimiter: str | None) -> Table | None:
        """The table that the rows make, or None if they are nothing but words."""
        at = _named_header(rows, delimiter)
        sample = [cells for _, cells in rows[0 if at is None else at + 1 :][:SAMPLE]]
        kinds = _kinds(sample)
        numbers = [column for column, kind in enumerate(kinds) if kind == "number"]
        if at is not None:
            words = next(column for column, name in enumerate(rows[at][1]) if names_words(name))
            return Table(
                found, delimiter, rows[: at + 1], rows[at][1], rows[at + 1 :], words, numbers
            )
        # One "ice cream" among many words to a line does not make a column of meanings.
        has_meanings = "phrase" in kinds and sum(map(_is_phrase, rows[:SAMPLE])) > 1
        is_one_long_line = len(rows) == 1 and kinds.count("word") > 1
        if "word" not in kinds or not (numbers or has_meanings) or is_one_long_line:
            return None
        # Whatever stands above the first number is a title, or a header in other words.
        first = next(
            at
            for at, row in enumerate(sample)
            if all(is_number(_cell(row, n)) for n in numbers[:1])
        )
        words = kinds.index("word")
        above = [row for row in rows[:first] if not _could_be_data(row[1], words, numbers)]
        header = above[-1][1] if above and _names_all(above[-1][1], [words, *numbers]) else ()
        body = [row for row in rows[:first] if row not in above] + rows[first:]
        return Table(found, delimiter, above, header, body, words, numbers)

    def read(self) -> None:
        found, column = self.found, self._commonness()
        for number, cells in self.above:
            found.skip(" ".join(filter(None, cells)), "a heading", number)
        width = len(self.header) or _usual_width(self.body)
        frequencies: list[str] = []
        for number, cells in self.body:
            word, has_extra = _cell(cells, self.words), any(cells[width:])
            if cells == self.header:
                continue
            if has_extra and self.delimiter is None:
                found.skip(" ".join(cells), "several words", number)
            elif has_extra and column and is_number(_cell(cells, column[0] + 1)):
                raise found.refusal(
                    f"{shown(list(cells))} has more cells than the other rows", number
                )
            elif not word:
                found.skip(" ".join(filter(None, cells)), "no word in the row", number)
            else:
                found.add(word, number)
                if column and len(frequencies) < len(found.entries):
                    frequencies.append(_cell(cells, column[0]))
        if column:
            set_frequencies(found, frequencies, column[1], european=self.delimiter == ";")
            self._drop_total()

    def _drop_total(self) -> None:
        found = self.found
        if found.entries and found.entries[-1].lower() in ("total", "sum"):
            *others, last = found.frequencies
            if math.isclose(last, sum(n for n in others if n != NO_FREQUENCY), rel_tol=1e-3):
                found.frequencies.pop()
                found.skip(found.entries.pop(), "a total", found.lines.pop())

    def _commonness(self) -> tuple[int, int] | None:
        """Chooses the column of frequencies or ranks, and notes the choice."""
        column = commonness_column(self.header)
        if column and not any(is_number(_cell(cells, column[0])) for _, cells in self.body):
            column = None
        figures = [at for at in self.numbers if at != self.words and not self._is_index(at)]
        if not self.header and len(figures) == 1:
            column = figures[0], 1
        if column:
            name = shown(self.header[column[0]]) if self.header else column[0] + 1
            commoner = "higher" if column[1] > 0 else "lower"
            self.found.notes.append(f"Column {name} gives commonness: {commoner} is commoner")
        elif figures:
            self.found.notes.append("The numbers were not used: no column is headed 'frequency'")
        else:
            self.found.notes.append(f"Only the words of column {self.words + 1} were read")
        return column

    def _is_index(self, column: int) -> bool:
        cells = [_cell(cells, column).removesuffix(".0").rstrip(".)") for _, cells in self.body]
        counts = (map(str, range(first, first + len(cells))) for first in (0, 1))
        is_count = any(all(map(str.__eq__, cells, count)) for count in counts)
        return column < self.words and (is_count or _are_serial_numbers(cells))


def _are_serial_numbers(cells: list[str]) -> bool:
    """Row numbers with gaps. So many counts would hardly rise with never a tie."""
    if len(cells) < _FEWEST_SERIAL_NUMBERS or not all(map(str.isdecimal, cells)):
        return False
    return all((len(a), a) < (len(b), b) for a, b in pairwise(cells))


def _cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _is_phrase(row: Row) -> bool:
    return any(" " in cell for cell in row[1])


def _is_name(cell: str) -> bool:
    return cell[:1].isalpha() and not is_blank(cell) and not any(map(str.isdigit, cell))


def _names_all(cells: Cells, columns: list[int]) -> bool:
    return all(_is_name(_cell(cells, at)) or (at == 0 and not cells[0]) for at in columns)


def _could_be_data(cells: Cells, words: int, numbers: list[int]) -> bool:
    """Whether a row is a word whose numbers are missing or damaged."""
    is_word = _cell(cells, words).replace("-", "").isalpha()
    return is_word and not any(_is_name(_cell(cells, at)) for at in numbers)


def _usual_width(rows: list[Row]) -> int:
    widths = [len(cells) for _, cells in rows[:SAMPLE]]
    return max(sorted(set(widths)), key=widths.count, default=0)


def _kinds(rows: list[Cells]) -> list[str]:
    """What most of each column's cells are: "number", "phrase", "word", or "" if none is."""
    kinds = []
    for column in range(min(max(map(len, rows), default=0), MOST_COLUMNS)):
        cells = [cell for row in rows if (cell := _cell(row, column))]
        numbers = sum(map(is_number, cells))
        if 2 * len(cells) < len(rows):
            kinds.append("")
        elif numbers and 2 * (numbers + sum(map(is_blank, cells))) >= len(cells):
            kinds.append("number")
        else:
            kinds.append(
                "phrase" if 2 * sum(" " in cell for cell in cells) > len(cells) else "word"
            )
    return kinds


def _named_header(rows: list[Row], delimiter: str | None) -> int | None:
    """The row that names a column of words. "word" is a word too, so it takes more than that."""
    for at, (_, cells) in enumerate(rows[:_LATEST_HEADER]):
        if any(map(is_number, cells)) and sum(map(bool, cells)) > 1 and not _is_phrase(rows[at]):
            return None
        if not 1 < len(cells) <= MOST_COLUMNS or not any(map(names_words, cells)):
            continue
        below = rows[at + 1 :][:SAMPLE]
        if len(cells) < _usual_width(below):
            continue
        if delimiter is None and len(cells) != _usual_width(below):
            continue
        others = [cell for cell in cells if cell and not names_words(cell)]
        if any(map(is_blank, others)):
            continue
        kinds = _kinds([cells for _, cells in below])
        is_known = bool(delimiter and others) and all(map(is_column_name, others))
        is_first = all(sum(map(bool, cells)) == 1 for _, cells in rows[:at])
        is_brief = all(len(name.split()) <= 2 for name in others)
        if "number" in kinds or is_known or ("phrase" in kinds and is_first and is_brief):
            return at
    return None
