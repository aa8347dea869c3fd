"""A teacher's list of words, questions, or causes and effects, from text, CSV or a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._io.boards.names import CELL_ERROR, KINDS, folded
from ladderlab._io.documents import Document, read_document, refusal, warn
from ladderlab._io.files import FilePath, file_path
from ladderlab._io.lesson_lines import (
    ADVICE,
    ARROW,
    BULLET,
    OPERATION,
    QUESTION_MARKS,
    Line,
    Record,
    are_labelled,
    has_its_answer,
    labelled,
    one_to_a_line,
    without_bullets,
)
from ladderlab._io.sheets import Cells, Row, cell, most, read_rows

Item: TypeAlias = str | tuple[str, ...]
Records: TypeAlias = Sequence[Record]

_HEADINGS = {
    "word": r"(sight|spelling)?words?|wordlist|spellings?|vocabulary",
    "question": r"questions?|q|sums?|problems?",
    "answer": r"(correct)?answers?|a|results?|solutions?",
    "cause": r"causes?",
    "effect": r"effects?",
    "kind": r"kind|type|jump|ladderorsnake|snakeorladder",
}
_KINDS = KINDS | {"good": "ladder", "bad": "snake"}
_PAIRS = {"question", "answer"}, {"cause", "effect"}
_HEADER_WITHIN_ROWS = 20
_ENDS_A_CELL = re.compile(r'\t|[?؟？]"?\s*[,;|]')
_QUOTED_CELL = re.compile(r'(?:^|[,;|\t]) *+"(?:[^"]|"")*+" *+(?:[,;|\t]|$)')


def read_items(name: FilePath, encoding: str | None = None) -> list[Item]:
    """The items as `lesson_board` takes them."""
    document = read_document(path := file_path(name), encoding)
    rows = [row for row in read_rows(document) if not _is_comment(row, path)]
    for line, cells in rows:
        for failed in filter(re.compile(f"#(?:{CELL_ERROR})").fullmatch, cells):
            raise refusal(path, f"a formula failed with {failed}", line)
    if all(len(cells) == 1 for _, cells in rows):
        rows = _parted_at_commas(rows, path)
    records = _records(rows, document)
    items = [*_words_and_questions(records, path), *_jumps(records, path)]
    if not items:
        raise refusal(path, "the list is empty; it has no words or questions")
    return items


def _is_comment(row: Row, path: Path) -> bool:
    """A # also stands for "number", as a column's heading or in "# of legs"."""
    line, (first, *others) = row
    if line == 1 and re.fullmatch("sep=.?", first):  # Written for Excel, to name the delimiter.
        return True
    if not re.match(r"#(\s(?!of\s)|$)", first) or (first == "#" and any(others)):
        return False
    if re.search("[?؟？=]", first):
        warn(f"{path}, line {line}: {short_repr(first)} begins with #, so it is read as a comment")
    return True


def _records(rows: Sequence[Row], document: Document) -> Records:
    at = _header_index(rows)
    is_whole_header = at is not None and _is_pair(rows[at][1])
    if not is_whole_header and are_labelled(lines := _as_typed(rows, document)):
        return labelled(lines, document.path)
    if at is None:
        return _without_header(rows, document)
    if len(rows[at][1]) > 1:
        return _under_header(rows[at:], document.path)
    return _under_heading(rows[at:], document)


def _as_typed(rows: Sequence[Row], document: Document) -> list[Line]:
    """The rows in one piece, with the commas and quotation marks that parting them took out."""
    typed = document.text.split("\n")
    return [
        (line, ", ".join(_filled(cells)))
        if document.is_sheet or _QUOTED_CELL.search(typed[line - 1]) or "\n" in "".join(cells)
        else (line, typed[line - 1].strip().strip(",;|\t "))
        for line, cells in rows
    ]


def _parted_at_commas(rows: list[Row], path: Path) -> list[Row]:
    """In plain text, only a header tells whether "7 × 8,56" holds one number or two."""
    parted = [(line, tuple(map(str.strip, cells[0].split(",")))) for line, cells in rows]
    if any(_PAIRS[0] <= set(map(_role, cells)) for _, cells in parted[:_HEADER_WITHIN_ROWS]):
        return parted
    if _header_index(rows) is None and most(
        re.search(rf"{OPERATION}\d*,\d+$", cells[0][-40:]) and "=" not in cells[0]
        for _, cells in rows
    ):
        raise refusal(path, f"cannot tell if the commas are part of the sums; {ADVICE}")
    return rows


def _role(heading: str) -> str | None:
    name = folded(re.sub(r"\(.*\)", "", heading[:100]))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def _is_pair(cells: Cells) -> bool:
    return any(pair <= set(map(_role, cells)) for pair in _PAIRS)


def _header_index(rows: Sequence[Row]) -> int | None:
    """A list may hold the words "word" and "question", so a lone heading must look like one."""
    found = None
    for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        roles = set(map(_role, _filled(cells)))
        is_lower_case = "".join(cells).islower()
        is_whole_list = at == len(rows) - 1 and None in roles and (at == 0 or is_lower_case)
        if not is_whole_list and _is_pair(cells):
            return at
        if is_lower_case and at == 0 and "question" in roles:
            is_heading = most(len(_filled(row)[-1].split()) > 1 for _, row in rows[1:])
        else:
            is_heading = bool(roles & {"word", "question"}) and (at == 0 or not is_lower_case)
        is_numbered = any(said.isdigit() or BULLET.match(said) for said in cells)
        is_below_titles = all(_may_be_title(*pair) for pair in pairwise(rows[: at + 1]))
        if found is None and is_heading and is_below_titles and not (is_numbered or is_whole_list):
            found = at
    return found


def _may_be_title(row: Row, below: Row) -> bool:
    said = " ".join(_filled(row[1]))
    return " " in said or _is_set_off(row, below) or len(_filled(below[1])) > 1


def _is_set_off(row: Row, below: Row) -> bool:
    return below[0] > row[0] + 1 or _filled(row[1])[-1].endswith(":")


def _filled(cells: Cells) -> list[str]:
    return [said for said in cells if said]


def _under_heading(rows: Sequence[Row], document: Document) -> Records:
    """One column, below a line such as "Words" or "Sums"."""
    (top, heading), *lines = _as_typed(rows, document)
    is_like_the_rest = heading.isalpha() and most(
        said.isalpha()
        and (said.islower(), said.isupper()) == (heading.islower(), heading.isupper())
        for _, said in lines
    )
    if is_like_the_rest and heading not in (said for _, said in lines):
        where = f"{document.path}, line {top}: {heading!r} is read as"
        if heading.islower() and not document.is_sheet:
            warn(f"{where} a word; if it is a heading, end it with a colon")
            return _without_header(rows, document)
        warn(f"{where} a heading; if it is a word, put the heading Words: above it")
    lines = [each for each in lines if each[1] != heading or heading.islower()]
    doubt = f"{document.path}: each whole row is read as one item; if not, {ADVICE}"
    if _role(heading) == "word":
        lines = [*without_bullets(_spread(lines))]
        if most(re.search("[,;|\t]", said) for _, said in lines):
            warn(doubt)
        return [(line, {"word": said}) for line, said in lines]
    if document.is_sheet and any(len(_filled(cells)) > 1 for _, cells in rows):
        warn(doubt)
    return one_to_a_line(lines, document.path, are_questions=True)


def _spread(lines: Sequence[Line]) -> Sequence[Line]:
    """A list that is a single line is parted at its commas, or else at its spaces."""
    if len(lines) != 1:
        return lines
    [(line, said)] = lines
    parts = re.split("[,;|\t、，،]", said)
    return [(line, part.strip()) for part in (parts if parts[1:] else said.split()) if part.strip()]


def _under_header(rows: Sequence[Row], path: Path) -> Records:
    (header_line, header), *body = rows
    columns: dict[str, int] = {}
    for column, role in enumerate(map(_role, header)):
        if role and columns.setdefault(role, column) != column:
            raise refusal(path, f"two columns are for the {role}; make them one", header_line)
    records = []
    for line, cells in body:
        if any(cells[len(header) :]):
            raise refusal(path, "more cells than headings; put text with a comma in quotes", line)
        if cells != header:
            records.append((line, {role: cell(cells, at) for role, at in columns.items()}))
    return records


def _words_and_questions(records: Records, path: Path) -> Iterator[Item]:
    has_answers = most(record.get("answer") for _, record in records if record.get("question"))
    for line, record in records:
        question, answer = record.get("question", ""), record.get("answer", "")
        if word := record.get("word"):
            yield (word, answer) if answer and "question" not in record else word
        if answer and not (question or word):
            raise refusal(path, f"the answer {short_repr(answer)} has no question", line)
        if (
            question
            and has_answers
            and record.get("answer") == ""
            and not question.endswith(QUESTION_MARKS)
        ):
            cause = f"{short_repr(question)} has no answer, so it is left out as a heading"
            warn(f"{path}, line {line}: {cause}")
        elif question:
            yield question, answer


def _jumps(records: Records, path: Path) -> list[Item]:
    jumps = [(line, each) for line, each in records if each.get("cause") or each.get("effect")]
    ladders = (len(jumps) + 1) // 2
    if len(jumps) > 1 and any("kind" not in record for _, record in jumps):
        warn(
            f"{path}: the first {ladders} causes go on ladders and the rest on snakes;"
            " to choose, add a column Kind that says ladder or snake, or end each line with"
            " (ladder) or (snake)"
        )
    items: list[Item] = []
    for number, (line, record) in enumerate(jumps):
        kind = record.get("kind", "ladder" if number < ladders else "snake")
        if not (record.get("cause") and record.get("effect")):
            raise refusal(path, "write both a cause and its effect", line)
        if folded(kind) not in _KINDS:
            raise refusal(path, f"the kind must be ladder or snake, not {short_repr(kind)}", line)
        items.append((record["cause"], record["effect"], _KINDS[folded(kind)]))
    return items


def _without_header(rows: Sequence[Row], document: Document) -> Records:
    """One item to a row, or a question and its answer, or all the items in one row."""
    path = document.path
    if _is_prose(lines := _as_typed(rows, document), rows, document):
        rows = [(line, (said,)) for line, said in lines]
    rows = _below_title(rows, path)
    table = [_filled(cells) for _, cells in rows]
    # Half of a header is left when a column is deleted, but a list may begin with such a word.
    if table and re.fullmatch(r"(Answer|Cause|Effect)s?", first := " ".join(table[0])):
        warn(f"{path}, line {rows[0][0]}: {first!r} is read as a word; if it is not, {ADVICE}")
    if len(table) > 1 and all(
        len(row) > 1 and row[0].rstrip(".") == str(n) for n, row in enumerate(table, 1)
    ):
        table = [row[1:] for row in table]
    numbers = [line for line, _ in rows]
    cells = [(line, said) for line, row in zip(numbers, table, strict=True) for said in row]
    if (len(table) == 1 and len(cells) > 2) or all(has_its_answer(said) for _, said in cells):
        return one_to_a_line(cells, path)
    if not most(len(row) > 1 for row in table):
        return _in_one_column([*zip(numbers, map(", ".join, table), strict=True)], document)
    for line, row in zip(numbers, table, strict=True):
        if len(row) != 2:
            raise refusal(path, f"cannot tell what {short_repr(row)} holds; {ADVICE}", line)
    records = [(n, {"question": q, "answer": a}) for n, (q, a) in zip(numbers, table, strict=True)]
    asks = [bool(re.search(r"\d|[?؟？]$", question)) for question, _ in table]
    if not most(asks):
        warn(f"{path}: every row is read as a question and its answer; if not, {ADVICE}")
    elif not asks[0] and all(asks[1:]):
        warn(f"{path}, line {numbers[0]}: {short_repr(table[0])} is read as the header")
        del records[0]
    return records


def _is_prose(lines: Sequence[Line], rows: Sequence[Row], document: Document) -> bool:
    """Whether commas belong to sentences, since question marks or arrows part the lines."""
    has_columns = any(_ENDS_A_CELL.search(said) for _, said in lines) or all(
        cells[0].rstrip(".").isdigit() for _, cells in rows
    )
    is_one_row = len(lines) == 1 and len(re.findall("[?؟？>→]", lines[0][1])) > 1
    if has_columns or is_one_row or document.suffix == ".xlsx":
        return False
    marked = [bool(re.search("[?؟？]", said) or ARROW.search(said)) for _, said in lines]
    # Where answers have lines of their own, only every other line is marked.
    return most(marked) or all(marked[::2])


def _in_one_column(lines: Sequence[Line], document: Document) -> Records:
    records = one_to_a_line(lines, document.path)
    words = [(line, record["word"]) for line, record in records if "word" in record]
    if len(words) == len(records) == 1:
        return [(line, {"word": said}) for line, said in _spread(words)]
    if most(len(said.split()) > 2 and said.islower() for _, said in words):
        warn(
            f"{document.path}, line {words[0][0]}: {short_repr(words[0][1])} is read as one item;"
            " put each word on a line of its own, or phrases below the heading Words"
        )
    return records


def _below_title(rows: Sequence[Row], path: Path) -> Sequence[Row]:
    """Without a first row that differs in shape from all the others."""
    if len(rows) < 4 or len(first := _filled(rows[0][1])) > 1:
        return rows
    others = [_filled(cells) for _, cells in rows[1:]]
    if most(len(row) > 1 for row in others):
        return _below_title(rows[1:], path)
    if _is_set_off(rows[0], rows[1]) and not _is_set_off(rows[1], rows[2]):
        return rows[1:]
    has_spaces = [" " in BULLET.sub("", row[0]) for row in (first, *others)]
    if has_spaces[0] and not any(has_spaces[1:]):
        warn(f"{path}, line {rows[0][0]}: {short_repr(first[0])} is read as a title")
        return rows[1:]
    return rows
