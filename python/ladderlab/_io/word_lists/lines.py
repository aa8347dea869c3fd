"""Word lists in lines of text: one word to a line, many to a line, a glossary or a table."""

from __future__ import annotations

import contextlib
import re
from collections import Counter
from itertools import islice, pairwise, takewhile

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError
from ladderlab._io.sheets import DELIMITERS, SAMPLE, Row, csv_rows, delimiter_of, most
from ladderlab._io.word_lists.columns import NUMBERED_LABEL, is_column_name, is_number, names_words
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.table import Table

# Anything that could make a line more than a bare word.
_STRUCTURE = [*' \t\xa0\u3000,;|"#[:=—*+', "//", "1.", "1)"]
_COMMENT = re.compile(r"^(#|//).*|\s(#|//)\s.*")
_BULLET_OR_RULE = re.compile(r"^(?:[|: ]*+[-=]{3}[-=|: ]*+$|[-*•]\s+|\d++[.)](?=[^\W\d]{2}))")
_PROSE = re.compile(r"[.:!?](\s|$)")
_MOST_TITLE_LINES = 5

_LABELLED = re.compile(r"([^\s,;:|\"][^\t,;:|]{0,30}+)[:=] *+([^\s\d].*)")
_MORE_WORDS = re.compile(r"[^\s\d,;]++(?:[,;] *+[^\s,;]++){2,}+[,;]?")
_EXPLAINED = re.compile(
    r"(?:\d++[.)] *+)?([^\s\d,;:=|\"\[][^\s,;:=|]*+)(?: *+[:=—] *+| ++[-–]++ ++)(\S.*)"
)
_SHOUTED = re.compile(r"([A-Z]{2,}+) ++(?=[^\t,;|a-z]*+[a-z])(\S.*)")
_DESCRIBED = re.compile(r"([^\W\d]++) ++([^\W\d]++ [^\t|]*+)")
_MARKED = re.compile(r"([^\W\d]++)(?:([*+])| |$)[\d, ]*+")
_SMALL_WORD = re.compile(
    r"\b(?:an?|the|of|to|or|that|with|for|is|in|eine?|der|die|une?|de|l[ae])\b"
)


def read(found: Found) -> None:
    document, lines = found.document, found.split_lines()
    if not (document.is_sheet or found.chosen or any(m in document.text for m in _STRUCTURE)):
        found.entries, found.lines = lines, [*range(1, len(lines) + 1)]
        return
    lines = [_bare(line) for line in found.reported(lines)]
    if found.column is ...:
        lines = _first_words(_without_labels(lines, found), found)
    if not found.chosen:
        _drop_title(lines, found)
    delimiter = delimiter_of(document, lines)
    rows = [row for row in _rows(lines, delimiter, found) if any(row[1])]
    if not rows or Table(found, rows, delimiter).read():
        return
    rows = [(number, tuple(filter(None, cells))) for number, cells in rows]
    _check_first_row(rows, found)
    is_one_to_a_line = most(len(cells) == 1 for _, cells in rows)
    if document.is_sheet and is_one_to_a_line:
        if headings := _headings(rows):
            for number, cells in rows[:headings]:
                found.skip(cells, "a heading", number)
            rows = rows[headings:]
        elif delimiter:  # Columns of unequal length leave most rows with one word.
            is_one_to_a_line = all(len(cells) == 1 for _, cells in rows)
    if document.is_sheet and not is_one_to_a_line and len(rows) > 1:
        found.notes.append("Every column was read as words; head one 'word' to read it alone")
    for number, cells in found.reported(rows):
        # A line whose shape differs from those around it is not read as one of them.
        if is_one_to_a_line and len(cells) > 1:
            found.skip([lines[number - 1].strip()], "several words", number)
        else:
            for cell in cells:
                found.add(cell, number)


def _check_first_row(rows: list[Row], found: Found) -> None:
    """A sheet that has lost its column of words still has the headings of the others."""
    (line, first), below = rows[0], [cell for _, cells in rows[1:SAMPLE] for cell in cells]
    if below and all(map(is_column_name, first)):
        if all(map(is_number, below)):
            raise found.refusal(f"no words found, only numbers under {short_repr([*first])}", line)
        if found.document.is_sheet:
            cause = f"{short_repr([*first])} was read as words, but may be headings"
            found.document.doubt(f"{cause}; head the column of words 'word'", line)


def _headings(rows: list[Row]) -> int:
    """How many rows of a single column are its heading, and the titles above that."""
    names = [" ".join(cells) for _, cells in rows[: _MOST_TITLE_LINES + 1]]
    titles = len([*takewhile(lambda name: " " in name or names_words(name), names)])
    headings = (at + 1 for at in range(titles) if names_words(names[at]))
    return max((end for end in headings if end == 1 or not names[end - 1].islower()), default=0)


def _bare(line: str) -> str:
    """A line without its comment, bullet or rule. Tabs at its ends stay, to mark empty cells."""
    line = line.strip(" ")
    if "#" in line or "//" in line:
        # A table's row numbers are often headed "#".
        is_header = line[1:2] in DELIMITERS and any(map(names_words, line.split(line[1])))
        line = line if is_header else _COMMENT.sub("", line)
    return _BULLET_OR_RULE.sub("", line)


def _sample(lines: list[str]) -> list[str]:
    return list(islice(filter(str.strip, lines), SAMPLE))


def _without_labels(lines: list[str], found: Found) -> list[str]:
    """If most lines are like `Week 1: cat dog`, `pets: cat, dog, rat` or `-at: cat hat`."""

    def names_a_group(label: str, rest: str) -> object:
        listed = rest.lower().split()
        is_family = len(listed) > 1 and all(label.strip("- ").lower() in word for word in listed)
        return is_family or NUMBERED_LABEL.fullmatch(label.strip()) or _MORE_WORDS.fullmatch(rest)

    if most(m and names_a_group(m[1], m[2]) for m in map(_LABELLED.fullmatch, _sample(lines))):
        for at, line in enumerate(lines):
            if match := _LABELLED.fullmatch(line):
                found.skip([match[1].strip()], "a heading", at + 1)
                lines[at] = match[2]
    return lines


def _first_words(lines: list[str], found: Found) -> list[str]:
    """If most lines are a word and something about it, each as the word, or with its number."""
    sample = _sample(lines)
    for pattern in _EXPLAINED, _SHOUTED, _DESCRIBED, _MARKED:
        matches = [pattern.fullmatch(line) for line in sample]
        rests = [match[2] for match in matches if match and match[2]]
        if len(rests) < 2 or not most(matches):
            continue
        if pattern is _DESCRIBED and not _is_glossary([m[1] for m in matches if m], rests):
            continue
        if not (has_numbers := most(map(is_number, rests))):
            found.notes.append("Only the first word of each line was read, not what follows it")
        return [
            (f"{m[1]}\t{m[2]}" if has_numbers else m[1]) if (m := pattern.fullmatch(line)) else line
            for line in lines
        ]
    return lines


def _is_glossary(firsts: list[str], rests: list[str]) -> bool:
    """Meanings use words such as "the" again and again, and sentences also begin alike."""
    small = [set(_SMALL_WORD.findall(rest.lower())) for rest in rests]
    uses = Counter(word for words in small for word in words)
    headwords = {word for word in map(str.lower, firsts) if not _SMALL_WORD.fullmatch(word)}
    is_prose = most(any(uses[word] > 1 for word in words) for words in small)
    return is_prose and len(headwords) >= 0.9 * len(firsts)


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
    for at, title in titles if len(titles) <= _MOST_TITLE_LINES else ():
        found.skip([title], "a title", at + 1)
        lines[at] = ""


def _is_title(line: str, following: str, *, is_set_off: bool) -> bool:
    words = line.split()
    if len(words) < 2 or not line[0].isalpha() or "\t" in line:
        return False
    # Lines of a table or a delimited list are judged as rows, and a stray title is skipped there.
    if any(mark in line and mark in following for mark in DELIMITERS):
        return is_set_off and bool(_PROSE.search(line))
    if _PROSE.search(line):
        return is_set_off or not _PROSE.search(following)
    is_row = len(words) == len(following.split())
    is_sentence = line[0].isupper() and not line.isupper() and not following[0].isupper()
    return is_sentence and not is_row and (is_set_off or any(map(names_words, words)))


def _rows(lines: list[str], delimiter: str | None, found: Found) -> list[Row]:
    if delimiter and any('"' in line for line in lines):
        # If its quotes are not a spreadsheet's, they join no cells.
        with contextlib.suppress(FileFormatError):
            rows = csv_rows([f"{line}\n" for line in lines], delimiter, found.document.path)
            return [
                (number, tuple(map(_unquoted, cells))) for number, cells in found.reported(rows)
            ]
    numbered = enumerate(found.reported(lines), 1)
    return [(at, tuple(map(_unquoted, line.split(delimiter)))) for at, line in numbered]


def _unquoted(cell: str) -> str:
    cell = cell.strip().rstrip(",;")
    is_quoted = len(cell) > 1 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’")
    return cell[1:-1].strip() if is_quoted else cell
