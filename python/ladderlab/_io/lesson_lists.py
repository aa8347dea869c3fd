"""A teacher's list of words, questions, or causes and effects, as `lesson_board` takes them."""

from __future__ import annotations

import contextlib
import html
import re
from collections.abc import Iterator, Sequence

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError
from ladderlab._io.documents import Document, Row, read_document, warn
from ladderlab._io.files import FilePath, file_path
from ladderlab._io.headings import Header, find_header, fold, meaning_of
from ladderlab._io.lesson_lines import (
    ADVICE,
    Item,
    are_sentences,
    asks,
    is_stray_heading,
    jump,
    read_lines,
)
from ladderlab._io.quizzes import anki_cards, read_quiz, trivia_questions

_WORD = "lesson word"
_PAIRS = {"question", "answer"}, {"question", "key"}, {"front", "back"}, {"cause", "effect"}
_WANTED = (
    *(_WORD, "question", "answer", "key", "options", "front", "back"),
    *("cause", "effect", "lesson kind"),
)
_FAILED_FORMULA = re.compile(r"#(?:(?:REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!|NAME\?|N/A)")


def read_items(name: FilePath, encoding: str | None = None) -> list[Item]:
    document = read_document(file_path(name), encoding)
    items = anki_cards(document) or trivia_questions(document) or [*_from_rows(document)]
    if not items:
        raise document.error("the list is empty; it has no words or questions")
    return items


def _from_rows(document: Document) -> Iterator[Item]:
    rows = _rows(document)
    header = find_header(rows, _WANTED)
    if header and any(pair <= {*header.meanings} for pair in _PAIRS) and _is_header(header, rows):
        return _under_header(document, header, rows[header.at + 1 :])
    found = (find_header(rows, [meaning]) for meaning in (_WORD, "question"))
    lone = min(filter(None, found), key=lambda header: header.at, default=None)
    if not (lone and _is_header(lone, rows)):
        if are_sentences(document, rows) or 2 * sum(len(_filled(r)) > 1 for r in rows) < len(rows):
            return read_lines(document, rows)
        return _pairs(document, rows)
    body, (heading, *others) = rows[lone.at + 1 :], _filled(lone.row)
    if others:
        meanings = tuple(meaning_of(cell, _WANTED) for cell in lone.row.cells)
        return _under_header(document, lone._replace(meanings=meanings), body)
    is_like_a_word = heading.isalpha() and heading.islower() and not document.is_sheet
    above = [row.cells[0] for row in rows[: lone.at] if row.line == lone.row.line - 1]
    if is_like_a_word or "".join(above).isalpha():
        cause = f"{heading!r} may be a heading or a word; begin the list with Words: or Questions:"
        raise document.error(cause, lone.row.line)
    body = [row for row in body if row.cells != lone.row.cells or heading.islower()]
    return read_lines(document, body, heading="word" if _WORD in lone.meanings else "question")


def _rows(document: Document) -> list[Row]:
    """Those of the open sheet, without comments. In "# of legs", the sign stands for "number"."""
    sheet, *others = document.sheets()
    for other in others:
        with contextlib.suppress(FileFormatError):
            if other.rows:
                warn(f"{document.path}: the open sheet is read, and not {other.name!r}")
    # In plain text, only a header tells whether "7 × 8,56" holds one number or two.
    if any(re.fullmatch(r"(?i)\w+, ?answers?|answers?, ?\w+", r.cells[0]) for r in sheet.rows[:9]):
        sheet = document.sheets(",")[0]
    rows = []
    for row in sheet.rows:
        for failed in filter(_FAILED_FORMULA.fullmatch, row.cells):
            raise document.error(f"a formula failed with {failed}", row.line)
        if not re.match(r"#\s(?!of\s)[^?=]*$|#$|sep=.?$", " ".join(_filled(row))) or (
            row.cells[0] == "#" and any(row.cells[1:])
        ):
            rows.append(row)
    return rows


def _filled(row: Row) -> list[str]:
    return [cell for cell in row.cells if cell]


def _is_header(header: Header, rows: Sequence[Row]) -> bool:
    """In lower case, "word" or "front, back" may be an item like those around it."""
    cells = _filled(header.row)
    if re.match(r"\d|[-*•] |.*\?$", cells[0]):
        return False
    widths = {len(_filled(row)) for row in rows[: header.at]}
    is_whole_list = header.row == rows[-1] and all(map(str.isalpha, cells))
    return not "".join(cells).islower() or not (is_whole_list or len(cells) in widths)


def _under_header(document: Document, header: Header, rows: Sequence[Row]) -> Iterator[Item]:
    names = header.row.cells
    columns: dict[str, int] = {}
    for at, (name, meaning) in enumerate(zip(names, header.meanings, strict=False)):
        if meaning == "answer" and fold(name) == "a" and "b" in map(fold, names):
            continue  # The first of the options A, B and C.
        if meaning and not name.endswith("#") and columns.setdefault(meaning, at) != at:
            raise document.error(f"two columns are for {name!r}; keep one", header.row.line)
    if "question" not in columns and {"front", "back"} <= columns.keys():
        columns |= {"question": columns["front"], "answer": columns["back"]}
    elif "question" not in columns and "answer" in columns and _WORD in columns:
        columns["question"] = columns.pop(_WORD)
    # Open Trivia has this heading, and writes its text as HTML.
    is_html = "correctanswer" in map(fold, names)
    questions = []
    for line, cells in (row for row in rows if row.cells != names):
        # Beside a column of words, a cell with no heading may be another word.
        beside = zip(names, cells, strict=False) if _WORD in columns else ()
        if any(cells[len(names) :]) or any(it.isalpha() and not name for name, it in beside):
            raise document.error("more cells than headings; put text with a comma in quotes", line)
        if is_html:
            cells = tuple(re.sub(r"&#?\w+;", lambda it: html.unescape(it[0]), c) for c in cells)
        row = Row(line, cells + ("",) * (len(names) - len(cells)))
        said = {meaning: row.cells[at] for meaning, at in columns.items()}
        if said.get(_WORD):
            yield said[_WORD]
        if said.get("question"):
            questions.append(row)
        elif answer := said.get("answer") or said.get("key"):
            raise document.error(f"the answer {short_repr(answer)} has no question", line)
        if said.get("cause") or said.get("effect"):
            kind = said.get("lesson kind") or _direction(dict(zip(names, cells, strict=False)))
            yield jump(document, line, said.get("cause", ""), said.get("effect", ""), kind)
    if questions:
        yield from read_quiz(document, header.row, columns, questions)


def _direction(cells: dict[str, str]) -> str:
    """The kind of a jump, in a board that we saved."""
    with contextlib.suppress(KeyError, ValueError):
        return "ladder" if int(cells["to"]) > int(cells["square"]) else "snake"
    return ""


def _pairs(document: Document, rows: Sequence[Row]) -> Iterator[Item]:
    """Two columns with no header but the names of two languages: questions and their answers."""
    if rows and all(meaning_of(cell, ["language"]) for cell in _filled(rows[0])):
        rows = rows[1:]
    elif len(rows) > 1 and _may_be_headings(*map(_filled, rows), is_sheet=document.is_sheet):
        cause = f"{short_repr(_filled(rows[0]))} may be headings or an item"
        raise document.error(f"{cause}; {ADVICE}", rows[0].line)
    indent = min((row.cells.index(_filled(row)[0]) for row in rows), default=0)
    for row in rows:
        question, answer, *others = (*row.cells[indent:], "")
        if any(others) or not question or not (answer or asks(question)):
            cause = f"cannot tell what {short_repr(_filled(row))} holds"
            raise document.error(f"{cause}; {ADVICE}", row.line)
        yield question, answer


def _may_be_headings(first: list[str], *others: list[str], is_sheet: bool) -> bool:
    """Whether the first row has capitals in a sheet, or is unlike the rest, or begins a count."""

    def shape(cells: list[str]) -> tuple[bool, ...]:
        return asks(cells[0]), cells[0][0].isupper(), cells[-1][0].isdigit()

    if [first[0], others[0][0]] in (["1", "2"], ["1.", "2."]) or is_stray_heading(first[0]):
        return True
    if asks(first[0]) or any(len(cell.split()) > 3 or cell[0].isdigit() for cell in first):
        return False
    has_capitals = is_sheet and all(cell[0].isupper() for cell in first)
    return has_capitals or shape(first) not in map(shape, others)
