"""The words and frequencies in rows of cells, which is what every shape of word list becomes."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile
from types import EllipsisType
from typing import TypeAlias, TypeVar

from ladderlab._arguments import short_repr
from ladderlab._io.documents import Document, Row
from ladderlab._io.headings import find_header, meaning_of
from ladderlab._io.sheets import cell, most
from ladderlab.words._dictionary import Skipped

Column: TypeAlias = str | int | EllipsisType | None
"""A heading, a number from 1, `...` for the one that the file names, or `None` for no column."""
Rows: TypeAlias = Sequence[tuple[int, Sequence[str]]]
T = TypeVar("T")

SAMPLE, MOST_COLUMNS = 200, 100
MEANINGS = ("word", "headword", "frequency", "count", "rank", "about a word")
NAME_THE_COLUMN = "head the words 'word', or name their column with column= (--column)"
NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’_\s]*+([eE][-+]?\d+)?[%)]?|-?Infinity")
GROUP_NAME = re.compile(r"(?i)[^\W\d]++ \d++|\d++[ -]letters?(?: words)?")
_NOTHING = re.compile(r"(?i)-*|#?n/?a|nan|null|none")
_ABOUT_A_WORD = re.compile(r"(?is).* .*|\(?(n|v|adj|adv|noun|verb|adjective|adverb)\.?\)?")
_BETWEEN_SPELLINGS = re.compile(r"(?:(?<!\d),|,(?!\d)) *|(?<=[^/]{2})/(?=[^/]{2})")
_NUMBER_WITH = {
    point: re.compile(
        rf"[-+]?(\d*|[1-9]\d?\d?([{mark}]\d\d\d?)*[{mark}]\d{{3}})([{point}]\d*)?([eE].*)?"
    )
    for point, mark in (".,", ",.")
}


@dataclass
class WordList:
    """What a reader was asked for and has found. `frequencies` is empty or has one an entry."""

    document: Document
    column: Column
    frequency: Column
    report: Callable[[int], object] | None
    allows_digits: bool = False
    entries: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    frequencies: list[float] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def chosen(self) -> list[str | int]:
        return [each for each in (self.column, self.frequency) if isinstance(each, str | int)]

    def reported(self, items: Iterable[T]) -> Iterator[T]:
        """The items, with a call now and then to `progress`, which may stop the reading."""
        for at, item in enumerate(items):
            if self.report and not at % 2**14:
                self.report(0)
            yield item

    def add(self, entry: str, line: int) -> bool:
        """Says whether the entry was kept."""
        if not entry.isalpha() and len(entry.split(maxsplit=1)) > 1:
            self.skip([(line, [entry])], "several words")
            return False
        if entry:
            self.entries.append(entry)
            self.lines.append(line)
        return bool(entry)

    def skip(self, rows: Rows, reason: str) -> None:
        for line, cells in rows:
            self.skipped.append(Skipped(" ".join(filter(None, cells)), reason, line or None))


def read_table(found: WordList, rows: Rows, *, is_sheet: bool) -> bool:
    """Reads rows that have a header or a single column of words, and says whether they had."""
    is_wide = most(len(cells) > 1 and any(cells[1:]) for _, cells in rows[-SAMPLE:])
    titles = len([*takewhile(lambda row: _is_title(row[1], is_wide), rows[:20])])
    if (at := _header_row(found, rows, titles, is_wide, is_sheet)) is not None:
        found.skip(rows[: at + 1], "a heading")
        return read_columns(found, rows[at][1], rows[at + 1 :])
    if is_wide and titles < len(rows) and most(not _is_title(c, True) for _, c in rows[:SAMPLE]):
        # A row of one word is a word without its number or meaning.
        titles = len([*takewhile(lambda row: " " in "".join(row[1][:1]), rows[:titles])])
        found.skip(rows[:titles], "a title")
        rows = rows[titles:]
    return read_columns(found, (), rows)


def _is_title(cells: Sequence[str], is_wide: bool) -> bool:
    return " " in next(filter(None, cells), "") or (is_wide and not any(cells[1:]))


def _header_row(
    found: WordList, rows: Rows, titles: int, is_wide: bool, is_sheet: bool
) -> int | None:
    """A header has only titles above it, since "word" and "count" are also words."""
    if names := {name.casefold() for name in found.chosen if isinstance(name, str)}:
        named = (at for at, row in enumerate(rows[:20]) if names & {*map(str.casefold, row[1])})
        return next(named, None)
    # Two rows of headings, such as a group's name above each column's.
    below = rows[titles + 1][1] if len(rows) > titles + 1 else ()
    titles += len({meaning_of(name, MEANINGS) for name in below[:MOST_COLUMNS]} - {None}) > max(
        1, len(below) // 2
    )
    top = [
        Row(at, tuple(map(_unnumbered, cells)))
        for at, (_, cells) in enumerate(rows[: titles + 1])
        if any(cells[1:]) == is_wide or (is_sheet and not cells[0])
        if not any(NUMBER.fullmatch(each) or each == "NaN" for each in cells)
    ]
    if header := find_header(top[::-1], MEANINGS):
        at, is_named = header.row.line, {"word", "headword"} & {*header.meanings}
        is_table = is_sheet or (is_wide and len({len(row[1]) for row in rows[at : at + 2]}) == 1)
        if is_table and (is_named or all(header.meanings)):
            return at
    # Text above a column of numbers is a heading, or a fault in the first row.
    if top and len(rows) > (at := top[-1].line) + 1:
        numbers = (cell(rows[at][1], column) for column in _columns(rows[at + 1 :], NUMBER))
        if any(name[:1].isalpha() and not _NOTHING.fullmatch(name) for name in numbers):
            if found.chosen or any(meaning_of(name, MEANINGS) for name in rows[at][1]):
                return at
            cause = f"{short_repr([*rows[at][1]])} has text above numbers; {NAME_THE_COLUMN}"
            raise found.document.error(cause, rows[at][0])
    return None


def _unnumbered(heading: str) -> str:
    return heading.rstrip("0123456789")


def _columns(rows: Rows, kind: re.Pattern[str]) -> list[int]:
    """Those in which most of the filled cells are of this kind."""
    sample = [cells for _, cells in rows[:SAMPLE]]
    width = min(max(map(len, sample), default=0), MOST_COLUMNS)
    columns = ([cell(cells, at) for cells in sample] for at in range(width))
    filled = ([each for each in column if not _NOTHING.fullmatch(each)] for column in columns)
    return [at for at, column in enumerate(filled) if most(map(kind.fullmatch, column))]


def _named(found: WordList, header: Sequence[str], rows: Rows, column: str | int) -> int:
    names = [name.casefold() for name in header]
    if isinstance(column, str) and column.casefold() in names:
        return names.index(column.casefold())
    if isinstance(column, int) and any(column <= len(cells) for _, cells in rows[:SAMPLE]):
        return column - 1
    first = short_repr([*(header or rows[0][1])])
    raise found.document.error(f"there is no column {column!r} in {first}")


def _word_columns(found: WordList, header: Sequence[str], rows: Rows) -> list[int]:
    if isinstance(found.column, str | int):
        return [_named(found, header, rows, found.column)]
    meanings = [meaning_of(_unnumbered(name), MEANINGS) for name in header]
    for wanted in "word", "headword":
        if wanted in meanings:
            return [at for at, meaning in enumerate(meanings) if meaning == wanted]
    numbers = _columns(rows, NUMBER)
    # Such as primes, which may be the list, and the text beside them only remarks.
    if header and found.allows_digits and any(_rises_unevenly(rows, at) for at in numbers):
        return []
    known = [at for at, meaning in enumerate(meanings) if meaning] + numbers
    texts = [at for at in _columns(rows, re.compile(r"(?s).+")) if at not in known]
    if texts[:1] == _columns(rows, GROUP_NAME)[:1] != []:
        return [*range(texts[0] + 1, max(len(cells) for _, cells in rows))]
    about = _columns(rows, _ABOUT_A_WORD)
    # A first row that has no meaning where the others do may be headings.
    if all(
        at in about and (header or _ABOUT_A_WORD.fullmatch(cell(rows[0][1], at)))
        for at in texts[1:]
    ):
        return texts[:1]
    return []


def _rises_unevenly(rows: Rows, column: int) -> bool:
    texts = (cell(cells, column) for _, cells in rows[:SAMPLE])
    numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 99]
    gaps = [later - earlier for earlier, later in pairwise(numbers)]
    return min(gaps, default=0) > 0 and max(gaps) > 1


def read_columns(found: WordList, header: Sequence[str], rows: Rows) -> bool:
    """Reads the rows, and says so, if it is plain which columns hold the words."""
    for name in found.chosen:
        _named(found, header, rows, name)
    if not (words := _word_columns(found, header, rows)):
        if header:
            cause = f"no column of words in {short_repr([*header])}; {NAME_THE_COLUMN}"
            raise found.document.error(cause, found.skipped[-1].line if found.skipped else None)
        return False
    counted, sign = _commonness(found, header, rows, words)
    names = [short_repr(cell(header, at) or at + 1) for at in range(max(counted, *words) + 1)]
    if sign:
        more = "higher" if sign > 0 else "lower"
        found.notes.append(f"Column {names[counted]} gives commonness: {more} is commoner")
    width, figures = len(header or rows[0][1]), list[str]()
    usual = width if sign and len(words) == 1 and max(counted, *words) < width else -1
    if width > len(words) + abs(sign):
        found.notes.append(
            f"Only the words of column {', '.join(names[at] for at in words)} were read"
        )
    for line, cells in found.reported(rows):
        # The usual row of a long list, without the cost of the checks below.
        if len(cells) == usual and (word := cells[words[0]]).isalpha() and cells != header:
            found.entries.append(word)
            found.lines.append(line)
            figures.append(cells[counted])
            continue
        if sign and len(cells) > width and NUMBER.fullmatch(cell(cells, counted + 1)):
            raise found.document.error(
                f"{short_repr([*cells])} has more cells than the others; quote its number",
                line,
            )
        for at in words if cells != header else ():
            text = cell(cells, at)
            for word in (text,) if text.isalpha() else _BETWEEN_SPELLINGS.split(text):
                if found.add(word, line) and sign:
                    figures.append(cell(cells, counted))
            if not text and len(words) == 1:
                found.skip([(line, cells)], "no word in the row")
    if figures:
        _set_frequencies(found, figures, sign)
    return True


def _commonness(
    found: WordList, header: Sequence[str], rows: Rows, words: list[int]
) -> tuple[int, int]:
    """Its column, and 1 if more is commoner, -1 if less is, or 0 if there is none."""
    meanings = [meaning_of(name, MEANINGS) for name in header]
    if isinstance(found.frequency, str | int):
        at = _named(found, header, rows, found.frequency)
        return at, -1 if meanings[at : at + 1] == ["rank"] else 1
    if found.frequency is None or len(words) > 1:
        return 0, 0
    numbers = [at for at in _columns(rows, NUMBER) if at not in words]
    for wanted, sign in ("frequency", 1), ("count", 1), ("rank", -1):
        if wanted in meanings and any(
            NUMBER.fullmatch(cell(c, meanings.index(wanted))) for _, c in rows
        ):
            return meanings.index(wanted), sign
    figures = [at for at in numbers if not header and _is_figure(rows, at, words[0])]
    return (figures[0], 1) if len(figures) == 1 else (0, 0)


def _is_figure(rows: Rows, column: int, word: int) -> bool:
    """Whether numbers are more than the words' lengths, or row numbers, which only rise."""
    if all(cell(cells, column) == str(len(cell(cells, word))) for _, cells in rows):
        return False
    serials = (cell(cells, column).removesuffix(".0").rstrip(".)").zfill(20) for _, cells in rows)
    return column > word or not all(one < other for one, other in pairwise(serials))


def _set_frequencies(found: WordList, cells: list[str], sign: int) -> None:
    """A word with no number is the rarest, and a total is no word."""
    cells = [each if each.isdecimal() else re.sub(r"['’_\s%]", "", each) for each in cells]
    marked = [each for each in cells if "," in each or "." in each]
    points = [point for point, form in _NUMBER_WITH.items() if all(map(form.fullmatch, marked))]
    # Where semicolons part the cells, as in much of Europe, 1.200 and 1,200 each mean two things.
    if len(points) > 1 and 0 < len(marked) < len(cells) and ";" in found.document.text[:2000]:
        cause = f"{marked[0]} may be thousands or a fraction; save the numbers without separators"
        raise found.document.error(cause, found.lines[cells.index(marked[0])])
    point, thousands = ",." if points == [","] else ".,"
    for text, line, entry in zip(cells, found.lines, found.entries, strict=True):
        if text.isdecimal() and len(text) < 99:
            found.frequencies.append(sign * float(text))
            continue
        try:
            is_clear = _NUMBER_WITH[point].fullmatch(text)
            number = float(text.replace(thousands, "").replace(point, ".") if is_clear else "nan")
        except ValueError:
            number = math.nan
        if not math.isfinite(number) and not _NOTHING.fullmatch(text):
            cause = f"the frequency of {short_repr(entry)} is {short_repr(text)}"
            raise found.document.error(f"{cause}, which is not a clear number", line)
        found.frequencies.append(sign * number if math.isfinite(number) else -sys.float_info.max)
    if found.lines[-1] and found.entries[-1].lower() in ("total", "sum"):
        *others, last = found.frequencies
        if math.isclose(last, sum(max(number, 0) for number in others), rel_tol=1e-3):
            found.frequencies.pop()
            found.skip([(found.lines.pop(), [found.entries.pop()])], "a total")
