"""Word lists in plain text: one word to a line, many to a line, or a table."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from itertools import pairwise

from ladderlab._io.word_lists.columns import names_words
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.glossary import without_labels, without_meanings
from ladderlab._io.word_lists.layout import MOST_COLUMNS, SAMPLE, Row
from ladderlab._io.word_lists.table import Table

# Anything that could make a line more than a bare word.
_STRUCTURE = [*' \t\xa0\u3000,;|"#[:=—', "//", "1.", "1)"]
_COMMENT = re.compile(r"^(#|//).*|\s(#|//)\s.*")
_BULLET = re.compile(r"[-*•]\s+|\d+[.)](?=[^\W\d]{2})")
_RULE = re.compile(r"[|: ]*+[-=]{3}[-=|: ]*")
_IN_CODE = re.compile(r"""\s*+(?:[\w ]++(?::[^=\n]*+)?=? *+)?[\[({](?=\s*+["'])""")
# A comma between digits belongs to a number.
_DELIMITERS = {"\t": r"\t", ";": ";", "|": r"\|", ",": r"(?<!\d),|,(?!\d)"}
_PROSE = re.compile(r"[.:!?](\s|$)")
_MOST_TITLE_LINES = 5


def read_lines(content: str, found: Found, *, is_sheet: bool) -> None:
    if not is_sheet and not any(mark in content for mark in _STRUCTURE):
        found.add_each_line(content)
        return
    _check_size(content, found)
    lines = [_bare(line) for line in found.split_lines(_without_brackets(content))]
    lines = without_meanings(without_labels(lines, found), found)
    _drop_title(lines, found)
    delimiter = _delimiter(lines)
    rows = [(number, cells) for number, cells in _rows(lines, delimiter) if any(cells)]
    if table := Table.within(rows, found, delimiter, is_sheet=is_sheet):
        table.read()
        return
    filled = [(number, tuple(filter(None, cells))) for number, cells in rows]
    one_to_a_line = 2 * sum(len(cells) == 1 for _, cells in filled) > len(filled)
    if is_sheet and one_to_a_line and names_words(" ".join(filled[0][1])):
        number, cells = filled.pop(0)
        found.skip(" ".join(cells), "a heading", number)
    elif is_sheet and delimiter:
        # Columns of unequal length leave most rows with one word.
        one_to_a_line = all(len(cells) == 1 for _, cells in filled)
    if is_sheet and not one_to_a_line and len(filled) > 1:
        found.notes.append("Every column was read as words; head one 'word' to read it alone")
    for number, cells in filled:
        if one_to_a_line and len(cells) > 1:
            found.skip(lines[number - 1].strip(), "several words", number)
        else:
            for cell in cells:
                found.add(cell, number)


def _check_size(content: str, found: Found) -> None:
    """Refuses before splitting. A table has a few cells for each word; a very long line has one."""
    cells = max(map(content.count, " \t,;|"))
    found.check_count(max(cells // 4, cells - MOST_COLUMNS * content.count("\n")), "entries")


def _without_brackets(content: str) -> str:
    """A list as a program has it, `WORDS = ['cat', 'cot']`, is words between commas."""
    if (opening := _IN_CODE.match(content)) and (code := content.rstrip("; \n"))[-1] in "])}":
        return "\n" * opening[0].count("\n") + code[opening.end() : -1]
    return content


def _bare(line: str) -> str:
    """A line without its comment, bullet or rule. Tabs at its ends stay, to mark empty cells."""
    line = line.strip(" ")
    if "#" in line or "//" in line:
        # A table's row numbers are often headed "#".
        is_header = line[1:2] in _DELIMITERS and any(map(names_words, line.split(line[1:2] or ",")))
        line = line if is_header else _COMMENT.sub("", line)
    if _RULE.fullmatch(line):
        return ""
    bullet = _BULLET.match(line)
    return line[bullet.end() :] if bullet else line


def _drop_title(lines: list[str], found: Found) -> None:
    """Blanks the opening lines that read as prose, if a list follows them."""
    filled = [at for at, line in enumerate(lines[:SAMPLE]) if line.strip().strip(",;")]
    titles = []
    for at, next_at in pairwise(filled):
        title, following = lines[at].strip(' \t,;"'), lines[next_at].strip()
        if not _is_title(title, following, is_set_off=next_at > at + 1):
            break
        titles.append((at, title))
    # Any more, and it is how every line of this list is written.
    if len(titles) <= _MOST_TITLE_LINES:
        for at, title in titles:
            found.skip(title, "a title", at + 1)
            lines[at] = ""


def _is_title(line: str, following: str, *, is_set_off: bool) -> bool:
    words = line.split()
    if len(words) < 2 or not line[0].isalpha() or "\t" in line:
        return False
    # Lines of a table or a delimited list are judged as rows, and a stray title is skipped there.
    if any(mark in line and mark in following for mark in _DELIMITERS):
        return is_set_off and bool(_PROSE.search(line))
    if _PROSE.search(line):
        return is_set_off or not _PROSE.search(following)
    is_row = len(words) == len(following.split())
    is_sentence = line[0].isupper() and not line.isupper() and not following[0].isupper()
    return is_sentence and not is_row and (is_set_off or any(map(names_words, words)))


def _delimiter(lines: list[str]) -> str | None:
    """What separates the cells on most lines; None for spaces."""
    filled = [line for line in lines if line.strip()]
    sample = filled[:: max(1, len(filled) // SAMPLE)]
    uses = {
        mark: sum(bool(re.search(pattern, line)) for line in sample)
        for mark, pattern in _DELIMITERS.items()
    }
    best = max(uses, key=lambda mark: uses[mark])
    return best if 2 * uses[best] >= len(sample) else None


def _rows(lines: list[str], delimiter: str | None) -> list[Row]:
    if delimiter and any('"' in line for line in lines):
        try:
            return list(_quoted_rows(lines, delimiter))
        except csv.Error:
            pass  # Its quotes are not a spreadsheet's, so they join no cells.
    cells = (line.split(delimiter) for line in lines)
    return [(number, tuple(map(_unquoted, row))) for number, row in enumerate(cells, 1)]


def _quoted_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    ended = (f"{line}\n" for line in lines)
    reader, number = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    for row in reader:
        yield number, tuple(map(_unquoted, row))
        number = reader.line_num + 1


def _unquoted(cell: str) -> str:
    cell = cell.strip().rstrip(",;")
    is_quoted = len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’")
    return cell[1:-1].strip() if is_quoted else cell
