"""Word lists in which some columns hold the words and the others say something about them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

from ladderlab._arguments import short_repr
from ladderlab._io.word_lists.columns import (
    commonness_column,
    is_blank,
    is_number,
    set_frequencies,
    word_columns,
)
from ladderlab._io.word_lists.found import NO_FREQUENCY, Found
from ladderlab._io.word_lists.layout import (
    SAMPLE,
    Cells,
    Row,
    cell,
    column_kinds,
    is_phrase,
    named_header,
    usual_width,
)

_FEWEST_SERIAL_NUMBERS = 20


@dataclass
class Table:
    found: Found
    delimiter: str | None
    above: list[Row]
    header: Cells
    body: list[Row]
    words: list[int]
    """The columns that are read."""
    kinds: list[str]

    @staticmethod
    def within(
        rows: list[Row], found: Found, delimiter: str | None, *, is_sheet: bool
    ) -> Table | None:
        """The table that the rows make, or None if they are nothing but words."""
        at = named_header(rows, delimiter, is_sheet=is_sheet)
        if at is not None:
            above, header, body = rows[: at + 1], rows[at][1], rows[at + 1 :]
            words, kinds = word_columns(header), column_kinds(body, delimiter)
            return Table(found, delimiter, above, header, body, words, kinds)
        kinds = column_kinds(rows, delimiter)
        numbers = _columns_of(kinds, "number")
        # One "ice cream" among many words to a line does not make a column of meanings.
        has_meanings = "phrase" in kinds and sum(map(is_phrase, rows[:SAMPLE])) > 1
        is_one_long_line = len(rows) == 1 and kinds.count("word") > 1
        if "word" not in kinds or is_one_long_line:
            return None
        if not (numbers or has_meanings or "label" in kinds):
            return None
        # Whatever stands above the first number is a title, or a header in other words.
        first = next(
            at
            for at, (_, cells) in enumerate(rows)
            if all(is_number(cell(cells, n)) for n in numbers[:1])
        )
        column = kinds.index("word")
        above = [row for row in rows[:first] if not _could_be_data(row[1], column, numbers)]
        header = above[-1][1] if above and _names_all(above[-1][1], [column, *numbers]) else ()
        body = [row for row in rows[:first] if row not in above] + rows[first:]
        table = Table(found, delimiter, above, header, body, [column], kinds)
        # After row numbers or labels alone, words side by side are all the list's.
        figures = [at for at in numbers if at > column and kinds[at + 1 : at + 2] != ["word"]]
        if kinds.count("word") > 1 and not (figures or has_meanings or commonness_column(header)):
            table.words = [at for at in _columns_of(kinds, "word", "sparse") if at >= column]
        return table

    def read(self) -> None:
        for number, cells in self.above:
            self.found.skip(" ".join(filter(None, cells)), "a heading", number)
        column = self._commonness()
        unread = set(_columns_of(self.kinds, "word", "phrase", "label")) - set(self.words)
        if unread or not self.found.notes:
            names = ", ".join(map(self._name, self.words))
            noun = "column" if len(self.words) == 1 else "columns"
            self.found.notes.append(f"Only the words of {noun} {names} were read")
        if len(self.words) == 1:
            self._read_one_column(column)
        else:
            self._read_side_by_side()

    def _read_side_by_side(self) -> None:
        for number, cells in self.body:
            beyond_the_sample = () if self.header else cells[len(self.kinds) :]
            for word in (*(cell(cells, at) for at in self.words), *beyond_the_sample):
                if word and cells != self.header:
                    self.found.add(word, number)

    def _read_one_column(self, column: tuple[int, int] | None) -> None:
        found, width = self.found, len(self.header) or usual_width(self.body)
        frequencies: list[str] = []
        for number, cells in self.body:
            word, has_extra = cell(cells, self.words[0]), any(cells[width:])
            if cells == self.header:
                continue
            if has_extra and self.delimiter is None:
                found.skip(" ".join(cells), "several words", number)
            elif has_extra and column and is_number(cell(cells, column[0] + 1)):
                raise found.refusal(
                    f"{short_repr(list(cells))} has more cells than the other rows", number
                )
            elif not word:
                found.skip(" ".join(filter(None, cells)), "no word in the row", number)
            else:
                for each in word.split(","):
                    found.add(each.strip(), number)
                while column and len(frequencies) < len(found.entries):
                    frequencies.append(cell(cells, column[0]))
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
        if column and not any(is_number(cell(cells, column[0])) for _, cells in self.body):
            column = None
        numbers = _columns_of(self.kinds, "number")
        figures = [at for at in numbers if at not in self.words and not self._is_index(at)]
        if not self.header and len(figures) == 1:
            column = figures[0], 1
        if len(self.words) > 1:
            column, reason = None, "several columns hold words"
        else:
            reason = "no column is headed 'frequency'"
        if column:
            commoner = "higher" if column[1] > 0 else "lower"
            name = self._name(column[0])
            self.found.notes.append(f"Column {name} gives commonness: {commoner} is commoner")
        elif figures:
            self.found.notes.append(f"The numbers were not used: {reason}")
        return column

    def _name(self, column: int) -> str:
        return short_repr(name) if (name := cell(self.header, column)) else str(column + 1)

    def _is_index(self, column: int) -> bool:
        if all(cell(cells, column).endswith((".", ")")) for _, cells in self.body):
            return True
        cells = [cell(cells, column).removesuffix(".0").rstrip(".)") for _, cells in self.body]
        counts = (map(str, range(first, first + len(cells))) for first in (0, 1))
        is_count = any(all(map(str.__eq__, cells, count)) for count in counts)
        return column < self.words[0] and (is_count or _are_serial_numbers(cells))


def _columns_of(kinds: list[str], *wanted: str) -> list[int]:
    return [at for at, kind in enumerate(kinds) if kind in wanted]


def _are_serial_numbers(cells: list[str]) -> bool:
    """Row numbers with gaps. So many counts would hardly rise with never a tie."""
    if len(cells) < _FEWEST_SERIAL_NUMBERS or not all(map(str.isdecimal, cells)):
        return False
    return all((len(a), a) < (len(b), b) for a, b in pairwise(cells))


def _is_name(text: str) -> bool:
    return text[:1].isalpha() and not is_blank(text) and not any(map(str.isdigit, text))


def _names_all(cells: Cells, columns: list[int]) -> bool:
    return all(_is_name(cell(cells, at)) or (at == 0 and not cells[0]) for at in columns)


def _could_be_data(cells: Cells, words: int, numbers: list[int]) -> bool:
    """Whether a row is a word whose numbers are missing or damaged."""
    is_word = cell(cells, words).replace("-", "").isalpha()
    return is_word and not any(_is_name(cell(cells, at)) for at in numbers)
