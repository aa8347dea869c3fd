"""A word list that is a list of numbers, such as primes, for ladders of digits."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from ladderlab._arguments import short_repr
from ladderlab._io.headings import meaning_of
from ladderlab._io.sheets import most
from ladderlab._io.word_tables import NAME_THE_COLUMN, SAMPLE, Rows, WordList

_SEPARATORS = re.compile(r"[\s,;|]+")
# In quotes, as a float that is whole, or as the "1." or "1)" of numbering.
_NUMBER = re.compile(r"""["'“‘]?([0-9]++)(?:\.0*|\))?["'”’]?""")
_THOUSANDS = re.compile(r"""(?<![\d,])[1-9]\d?(?:[,\xa0\u202f]\d{3})++(?![\d,])""")
_ROWS_TO_SEE_A_COUNT = 3


def are_numbers(rows: Rows) -> bool:
    """Whether the first rows hold only numbers, but for a few lines of text."""
    sample = [entries for _, cells in rows[:SAMPLE] if (entries := _entries(cells))]
    heading = [*takewhile(lambda entries: not _all_numbers(entries), sample)]
    if any(map(_is_header_of_words, heading)):
        return False
    count = sum(len(entries) for entries in sample if _all_numbers(entries))
    return most(map(_all_numbers, sample[len(heading) :])) and count > len(heading)


def read_numbers(found: WordList, rows: Rows) -> None:
    """One number to a line, a numbered column of them, or many to a line."""
    _refuse_thousands(found, rows)
    table: list[tuple[int, list[str]]] = []
    for line, cells in found.reported(rows):
        entries = _entries(cells)
        is_lone = len(entries) == 1 and (table or re.search(r"\d", entries[0]))
        if is_lone or most(map(str.isdecimal, entries)):
            table.append((line, entries))
        elif entries:
            found.skip([(line, cells)], "several words" if table else "a heading")
    numbers = [entries for _, entries in table if _all_numbers(entries)]
    if _are_numbered(numbers) and most(len(entries) == 2 for entries in numbers):
        found.notes.append("Column 1 numbers the rows, and was not read")
        found.skip([row for row in table if len(row[1]) < 2], "no word in the row")
        table = [(line, [" ".join(entries[1:])]) for line, entries in table]
    elif len(numbers) > 1 and most(len(each) > 1 for each in numbers) and not _is_grid(numbers):
        cause = f"cannot tell which of {short_repr(table[0][1])} are numbers of the list"
        raise found.document.error(f"{cause}; put one on each line, {NAME_THE_COLUMN}", table[0][0])
    for line, entries in found.reported(table):
        for entry in entries:
            found.add(entry, line)


def _entries(cells: Sequence[str]) -> list[str]:
    parts = _SEPARATORS.split(" ".join(cells))
    return [number[1] if (number := _NUMBER.fullmatch(part)) else part for part in parts if part]


def _is_header_of_words(names: list[str]) -> bool:
    """It names the column of words among others, or only figures about words."""
    is_named = len(names) > 1 and any(meaning_of(name, ("word",)) for name in names)
    return is_named or all(meaning_of(name, ("frequency", "count", "rank")) for name in names)


def _all_numbers(entries: list[str]) -> bool:
    return all(map(str.isdecimal, entries))


def _refuse_thousands(found: WordList, rows: Rows) -> None:
    for line, cells in found.reported(rows):
        # Unquoted in CSV, 1,009 has become two cells, and only the zero gives it away.
        is_parted = len(cells) > 1 and cells[1].startswith("0")
        for cell in [",".join(cells)] if is_parted else cells:
            if (mark := _THOUSANDS.search(cell)) and _all_numbers(_entries([cell])):
                cause = f"{short_repr(mark[0])} may be one number or several"
                cure = "save the numbers without thousands separators, one on each line"
                raise found.document.error(f"{cause}; {cure}", line)


def _are_numbered(rows: list[list[str]]) -> bool:
    firsts = [row[0] for row in rows[:SAMPLE]]
    if len(firsts) < _ROWS_TO_SEE_A_COUNT or len(firsts[0]) > 9:
        return False
    return firsts == [str(int(firsts[0]) + at) for at in range(len(firsts))]


def _is_grid(rows: list[list[str]]) -> bool:
    """Whether the columns are all of one kind: the numbers rise, or are many and equally long."""
    numbers = [(len(number), number) for row in rows[:SAMPLE] for number in row]
    is_even = len(rows[0]) > 2 and len({length for length, _ in numbers}) == 1
    return is_even or all(one < other for one, other in pairwise(numbers))
