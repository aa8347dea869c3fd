"""Word lists in which some columns hold the words and the others say something about them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ladderlab._arguments import short_repr
from ladderlab._io.sheets import MOST_COLUMNS, SAMPLE, Cells, Row, cell, is_blank
from ladderlab._io.word_lists.columns import (
    column_kind,
    commonness_column,
    is_column_name,
    is_number,
    names_words,
    set_frequencies,
    word_columns,
)
from ladderlab._io.word_lists.found import Found

_LATEST_HEADER = 20
_FEWEST_SERIAL_NUMBERS = 20


class Table:
    """Rows of cells, whose header is looked for unless it is given."""

    def __init__(
        self, found: Found, body: list[Row], delimiter: str | None, header: Cells = ()
    ) -> None:
        self.found, self.delimiter, self.header, self.body = found, delimiter, header, body
        self.above: list[Row] = []
        self.kinds = self._kinds(body)
        if not header:
            self._find_header()

    def _kinds(self, rows: list[Row]) -> list[str]:
        sample = [cells for _, cells in rows[:SAMPLE]]
        width = min(max(map(len, sample), default=0), MOST_COLUMNS)
        columns = ([cell(cells, at) for cells in sample] for at in range(width))
        return [column_kind(column, is_delimited=bool(self.delimiter)) for column in columns]

    def _columns(self, *kinds: str) -> list[int]:
        return [at for at, kind in enumerate(self.kinds) if kind in kinds]

    def _find_header(self) -> None:
        names = {name.casefold() for name in self.found.chosen if isinstance(name, str)}
        rows, numbers = self.body, self._columns("number")
        for at, (_, cells) in enumerate(rows[:_LATEST_HEADER]):
            is_data = any(map(is_number, cells)) and sum(map(bool, cells)) > 1
            if is_data and not names and " " not in "".join(cells):
                break
            if names & {*map(str.casefold, cells)} if names else self._is_header(at):
                self.above, self.header, self.body = rows[: at + 1], cells, rows[at + 1 :]
                self.kinds = self._kinds(self.body)
                return
        if numbers and "word" in self.kinds:
            # Above the first number are titles, a header in other words, and words with no number.
            first = next(at for at, row in enumerate(rows) if is_number(cell(row[1], numbers[0])))
            word, data = self.kinds.index("word"), list[Row]()
            for row in rows[:first]:
                is_word = cell(row[1], word).replace("-", "").isalpha()
                is_data = is_word and not any(_is_name(cell(row[1], at)) for at in numbers)
                (data if is_data else self.above).append(row)
            self.body, last = data + rows[first:], self.above[-1][1] if self.above else ("-",)
            if all(
                _is_name(cell(last, at)) or (at == 0 and not last[0]) for at in (word, *numbers)
            ):
                self.header = last

    def _is_header(self, at: int) -> bool:
        """Whether a row names a column of words. "word" is a word too, so it takes more."""
        cells, below = self.body[at][1], self.body[at + 1 : at + 1 + SAMPLE]
        if not 1 < len(cells) <= MOST_COLUMNS or not any(map(names_words, cells)):
            return False
        width, kinds, filled = _usual_width(below), self._kinds(below), sum(map(bool, cells))
        others = [each for each in cells if each and not names_words(each)]
        fits = len(cells) >= width if self.delimiter else len(cells) == width
        is_title = filled == 1 and kinds.count("word") > 1
        if not fits or is_title or any(map(is_blank, others)):
            return False
        if "number" in kinds or (self.delimiter and others and all(map(is_column_name, others))):
            return True
        column = word_columns(cells)[0]
        is_capital = cells[column][0].isupper() and any(cell(c, column).islower() for _, c in below)
        is_expected = self.found.document.is_sheet or (self.delimiter and is_capital)
        stands_out = is_expected and below and filled > 1
        is_first = all(sum(map(bool, earlier)) == 1 for _, earlier in self.body[:at])
        is_brief = all(len(name.split()) <= 2 for name in others)
        return bool(stands_out or {"phrase", "label"} & {*kinds}) and is_first and is_brief

    def _word_columns(self) -> list[int]:
        if isinstance(self.found.column, str | int):
            return [self._index(self.found.column)]
        if any(map(names_words, self.header)):
            return word_columns(self.header)
        words, numbers = self._columns("word"), self._columns("number")
        # One "ice cream" among many words to a line does not make a column of meanings.
        phrases = sum(" " in "".join(cells) for _, cells in self.body[:SAMPLE])
        has_meanings = "phrase" in self.kinds and phrases > 1
        if self.found.chosen:
            return words[:1] or [0]
        if len(self.body) == 1 < len(words) or not (
            numbers or has_meanings or "label" in self.kinds
        ):
            return []
        # After row numbers or labels alone, words side by side are all the list's.
        figures = [at for at in numbers if words and at > words[0] and at + 1 not in words]
        if len(words) < 2 or figures or has_meanings or commonness_column(self.header):
            return words[:1]
        return [at for at in self._columns("word", "sparse") if at >= words[0]]

    def _index(self, column: str | int) -> int:
        names = [name.casefold() for name in self.header]
        if isinstance(column, str) and column.casefold() in names:
            return names.index(column.casefold())
        if isinstance(column, int) and column <= len(self.kinds):
            return column - 1
        first = list(self.header or self.body[0][1])
        raise self.found.refusal(f"there is no column {column!r} in {short_repr(first)}")

    def _name(self, column: int) -> str:
        return short_repr(name) if (name := cell(self.header, column)) else str(column + 1)

    def read(self) -> bool:
        """Reads the rows if they make a table, and says whether they did or were only words."""
        if not (words := self._word_columns()):
            return False
        found, width = self.found, len(self.header) or _usual_width(self.body)
        for number, cells in self.above:
            found.skip(cells, "a heading", number)
        commonness, figures = self._commonness(words), list[str]()
        if {*self._columns("word", "phrase", "label")} - {*words} or not found.notes:
            names = f"column{'s' * (len(words) > 1)} {', '.join(map(self._name, words))}"
            found.notes.append(f"Only the words of {names} were read")
        for number, cells in found.reported(self.body):
            if number and cells == self.header:
                continue
            if len(words) > 1:
                beyond_the_sample = () if self.header else cells[len(self.kinds) :]
                for word in (*(cell(cells, at) for at in words), *beyond_the_sample):
                    found.add(word, number)
                continue
            word, is_too_wide = cell(cells, words[0]), len(cells) > width and any(cells[width:])
            if is_too_wide and self.delimiter is None and found.column is ...:
                found.skip(cells, "several words", number)
            elif is_too_wide and commonness and is_number(cell(cells, commonness[0] + 1)):
                cause = f"{short_repr([*cells])} has more cells than the others"
                raise found.refusal(cause, number)
            elif not word:
                found.skip(cells, "no word in the row", number)
            else:
                for each in word.split(","):
                    if found.add(each.strip(), number) and commonness:
                        figures.append(cell(cells, commonness[0]))
        if commonness:
            set_frequencies(found, figures, commonness[1], european=self.delimiter == ";")
        return True

    def _commonness(self, words: list[int]) -> tuple[int, int] | None:
        """The column of frequencies or ranks, and 1 if more is commoner or -1 if less is."""
        wanted, column = self.found.frequency, commonness_column(self.header)
        if wanted is None:
            return None
        numbers = [at for at in self._columns("number") if at not in words]
        figures = [at for at in numbers if not self._is_index(at, words[0])]
        if wanted is not ...:
            if len(words) > 1:
                raise self.found.refusal("several columns hold words; name the one to read")
            at = self._index(wanted)
            column = at, (commonness_column([cell(self.header, at)]) or (at, 1))[1]
        elif len(words) > 1 or (column and not any(map(is_number, self._cells(column[0])))):
            column = None
        elif not self.header and len(figures) == 1 and not self._are_lengths(figures[0], words[0]):
            column = figures[0], 1
        if column:
            name, commoner = self._name(column[0]), "higher" if column[1] > 0 else "lower"
            self.found.notes.append(f"Column {name} gives commonness: {commoner} is commoner")
        elif figures:
            self.found.notes.append("The numbers were not used: none is plainly a frequency")
        return column

    def _cells(self, column: int) -> Iterator[str]:
        return (cell(cells, column) for _, cells in self.body)

    def _are_lengths(self, column: int, word: int) -> bool:
        return all(cell(cells, column) == str(len(cell(cells, word))) for _, cells in self.body)

    def _is_index(self, column: int, word: int) -> bool:
        if all(each.endswith((".", ")")) for each in self._cells(column)):
            return True
        if column > word:
            return False
        cells = [each.removesuffix(".0").rstrip(".)") for each in self._cells(column)]
        if not all(each.isdecimal() and len(each) < 19 for each in cells):
            return False
        # So many counts would hardly rise with never a tie: they are row numbers, with gaps.
        steps = {int(later) - int(earlier) for earlier, later in pairwise(cells)}
        is_count = int(cells[0]) < 2 and steps <= {1}
        return is_count or (len(cells) >= _FEWEST_SERIAL_NUMBERS and min(steps) > 0)


def _usual_width(rows: list[Row]) -> int:
    widths = Counter(len(cells) for _, cells in rows[:SAMPLE])
    return max(sorted(widths), key=widths.__getitem__, default=0)


def _is_name(text: str) -> bool:
    return text[:1].isalpha() and not is_blank(text) and not any(map(str.isdigit, text))
