"""A teacher's list of words, questions, or causes and effects, from text, CSV or a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._io.boards.names import CELL_ERROR, KINDS, folded
from ladderlab._io.documents import refusal, suffix_of, warn
from ladderlab._io.files import FilePath, file_path
from ladderlab._io.sheets import Cells, Row, cell, most, read_rows

Item: TypeAlias = str | tuple[str, ...]
Records: TypeAlias = Sequence[tuple[int, dict[str, str]]]
"""Each row's line, and its cells by their role."""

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
_QUESTION_MARKS = ("?", "؟", "？")
_OPERATION = r"\d *[-+−×x*÷/] *\d"
_BULLET = re.compile(r"(?:\d{1,3}[.)]|[-*•]) +(?=\S)")
_SUM_AND_ANSWER = re.compile(r"(.+?) *= *([^=?_]+)|(.+\?) +(.*[^?])")
_ADVICE = "head the columns Word, or Question and Answer, or Cause and Effect"


def read_items(name: FilePath) -> list[Item]:
    """The items as `lesson_board` takes them."""
    path = file_path(name)
    rows = [row for row in read_rows(path) if not re.match("#( |$)", row[1][0])]
    for line, cells in rows:
        for failed in filter(re.compile(f"#(?:{CELL_ERROR})").fullmatch, cells):
            raise refusal(path, f"a formula failed with {failed}", line)
    if all(len(cells) == 1 for _, cells in rows):
        rows = _parted_at_commas(rows, path)
    at = _header_index(rows)
    items = _without_header(rows, path) if at is None else _under_header(rows[at:], path)
    if not items:
        raise refusal(path, "the list is empty; it has no words or questions")
    return items


def _parted_at_commas(rows: list[Row], path: Path) -> list[Row]:
    """In plain text, only a header tells whether "7 × 8,56" holds one number or two."""
    parted = [(line, tuple(map(str.strip, cells[0].split(",")))) for line, cells in rows]
    if any(_PAIRS[0] <= set(map(_role, cells)) for _, cells in parted[:_HEADER_WITHIN_ROWS]):
        return parted
    if _header_index(rows) is None and most(
        re.search(rf"{_OPERATION}\d*,\d+$", cells[0][-40:]) and "=" not in cells[0]
        for _, cells in rows
    ):
        raise refusal(path, f"cannot tell if the commas are part of the sums; {_ADVICE}")
    return rows


def _role(heading: str) -> str | None:
    name = folded(re.sub(r"\(.*\)", "", heading[:100]))
    return next((role for role, names in _HEADINGS.items() if re.fullmatch(names, name)), None)


def _header_index(rows: Sequence[Row]) -> int | None:
    """A list may hold the words "word" and "question", so a lone heading must look like one."""
    found = None
    for at, (_, cells) in enumerate(rows[:_HEADER_WITHIN_ROWS]):
        roles = set(map(_role, _filled(cells)))
        is_whole_list = len(rows) == 1 and None in roles
        if not is_whole_list and any(pair <= roles for pair in _PAIRS):
            return at
        is_lower_case = "".join(cells).islower()
        if is_lower_case and at == 0 and "question" in roles:
            is_heading = most(len(_filled(row)[-1].split()) > 1 for _, row in rows[1:])
        else:
            is_heading = bool(roles & {"word", "question"}) and (at == 0 or not is_lower_case)
        is_numbered = any(said.isdigit() or _BULLET.match(said) for said in cells)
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


def _under_header(rows: Sequence[Row], path: Path) -> list[Item]:
    (header_line, header), *body = rows
    columns: dict[str, int] = {}
    for column, role in enumerate(map(_role, header)):
        if role and columns.setdefault(role, column) != column:
            raise refusal(path, f"two columns are for the {role}; make them one", header_line)
    records = []
    for line, cells in body:
        if len(header) == 1:
            cells = (", ".join(_filled(cells)),)
        if any(cells[len(header) :]):
            raise refusal(path, "more cells than headings; put text with a comma in quotes", line)
        if cells != header or (len(header) == 1 and header[0].islower()):
            records.append((line, {role: cell(cells, at) for role, at in columns.items()}))
    return [*_words_and_questions(records, path), *_jumps(records, path)]


def _words_and_questions(records: Records, path: Path) -> Iterator[Item]:
    has_answers = most(record.get("answer") for _, record in records if record.get("question"))
    for line, record in records:
        question, answer = record.get("question", ""), record.get("answer", "")
        if word := record.get("word"):
            yield (word, answer) if answer and "question" not in record else word
        if answer and not (question or word):
            raise refusal(path, f"the answer {short_repr(answer)} has no question", line)
        if question and has_answers and not answer and not question.endswith(_QUESTION_MARKS):
            cause = f"{short_repr(question)} has no answer, so it is left out as a heading"
            warn(f"{path}, line {line}: {cause}")
        elif question:
            yield question, answer


def _jumps(records: Records, path: Path) -> list[Item]:
    jumps = [(line, each) for line, each in records if each.get("cause") or each.get("effect")]
    ladders = (len(jumps) + 1) // 2
    if len(jumps) > 1 and "kind" not in jumps[0][1]:
        warn(
            f"{path}: the first {ladders} causes go on ladders and the rest on snakes;"
            " to choose, add a column Kind that says ladder or snake"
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


def _without_header(rows: Sequence[Row], path: Path) -> list[Item]:
    """One item to a row, or a question and its answer, or all the words in one row."""
    rows = _below_title(rows, path)
    table = [_filled(cells) for _, cells in rows]
    # Half of a header is left when a column is deleted, but a list may begin with such a word.
    if table and re.fullmatch(r"(Answer|Cause|Effect)s?", first := " ".join(table[0])):
        warn(f"{path}, line {rows[0][0]}: {first!r} is read as a word; if it is not, {_ADVICE}")
    if len(table) > 1 and all(
        len(row) > 1 and row[0].rstrip(".") == str(n) for n, row in enumerate(table, 1)
    ):
        table = [row[1:] for row in table]
    is_prose = suffix_of(path) != ".xlsx" and not any(
        said[-1] == "?" for row in table for said in row[:-1]
    )
    if is_prose and most(row[-1][-1] == "?" for row in table):
        table = [[", ".join(row)] for row in table]
    if len(table) == 1 and len(table[0]) > 2:
        return list(table[0])
    if not most(len(row) > 1 for row in table):
        return _one_to_a_line([", ".join(row) for row in table])
    for (line, _), row in zip(rows, table, strict=True):
        if len(row) != 2:
            raise refusal(path, f"cannot tell what {short_repr(row)} holds; {_ADVICE}", line)
    asks = [bool(re.search(r"\d|[?؟？]$", question)) for question, _ in table]
    if not most(asks):
        warn(f"{path}: every row is read as a question and its answer; if not, {_ADVICE}")
    elif not asks[0] and all(asks[1:]):
        warn(f"{path}, line {rows[0][0]}: {short_repr(table[0])} is read as the header")
        del table[0]
    return [tuple(row) for row in table]


def _below_title(rows: Sequence[Row], path: Path) -> Sequence[Row]:
    """Without a first row that differs in shape from all the others."""
    if len(rows) < 4 or len(first := _filled(rows[0][1])) > 1:
        return rows
    others = [_filled(cells) for _, cells in rows[1:]]
    if most(len(row) > 1 for row in others):
        return _below_title(rows[1:], path)
    if _is_set_off(rows[0], rows[1]) and not _is_set_off(rows[1], rows[2]):
        return rows[1:]
    has_spaces = [" " in _BULLET.sub("", row[0]) for row in (first, *others)]
    if has_spaces[0] and not any(has_spaces[1:]):
        warn(f"{path}, line {rows[0][0]}: {short_repr(first[0])} is read as a title")
        return rows[1:]
    return rows


def _one_to_a_line(lines: list[str]) -> list[Item]:
    if all(map(_BULLET.match, lines)):
        lines = [_BULLET.sub("", line, count=1) for line in lines]
    return [_line_item(line) for line in lines]


def _line_item(line: str) -> Item:
    """Such as "cat", "7 × 8 = 56", "What is ice? Frozen water" or "What is ice?"."""
    if len(line) < 1000 and (found := _SUM_AND_ANSWER.fullmatch(line)):
        return tuple(filter(None, found.groups()))
    is_question = line.endswith((*_QUESTION_MARKS, "=")) or re.search(_OPERATION, line)
    return (line, "") if is_question else line
