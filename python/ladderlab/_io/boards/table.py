"""Boards as spreadsheets hold them: CSV or TSV, with columns found by their headers."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterator
from itertools import chain, islice, repeat, zip_longest
from typing import Any, TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._errors import LadderlabWarning
from ladderlab._io.boards import lines
from ladderlab._io.boards.draft import LESSON_PARTS, Draft, whole_number
from ladderlab._io.boards.names import (
    CELL_ERROR,
    KINDS,
    SETTINGS,
    Kind,
    field_of,
    folded,
    is_aside,
    kind_mentioned,
    kind_named,
)

_HEADER_WITHIN_LINES = 200
# A spreadsheet would run these as formulas. An apostrophe in front keeps them text.
_FORMULA = re.compile(r"'*[=+\-@]")
_TEXT_ROLES = [part for parts in LESSON_PARTS.values() for part in parts]
_MARKDOWN_RULE = re.compile(":?-+:?")
_NOTHING = ("", "-", "na", "n/a", "nan", "null", "none")

_Kinds: TypeAlias = tuple[Kind | None, Kind | None]
"""The kind of a row's heading, and that which a title or comment above it last mentioned."""


def written(fields: dict[str, Any], delimiter: str) -> str:
    rows: list[dict[str, Any]] = [{"square": start, "to": end} for start, end in fields["jumps"]]
    by_square = {row["square"]: row for row in rows}
    header = ["square", "to"]
    for name, parts in LESSON_PARTS.items():
        header += parts if fields.get(name) else ()
        for square, *texts in fields.get(name, ()):
            if square not in by_square:
                rows.append(by_square.setdefault(square, {"square": square}))
            guarded = ("'" + text if _FORMULA.match(text) else text for text in texts)
            by_square[square].update(zip(parts, guarded, strict=True))
    rows = sorted(rows, key=lambda row: row["square"]) or [{}]
    rows[0].update(size=fields["size"], columns=fields["columns"])
    output = io.StringIO()
    writer = csv.DictWriter(
        output, [*header, "size", "columns"], delimiter=delimiter, lineterminator="\n"
    )
    writer.writeheader()
    writer.writerows(rows)
    return output.getvalue()


def read(draft: Draft) -> bool:
    """Reads the file if it has a header, and says whether it had."""
    source = io.StringIO(draft.content)
    above = []
    for line in islice(source, _HEADER_WITHIN_LINES):
        if delimiter := _delimiter_of_header(line):
            break
        above.append(line)
    else:
        return False
    kind, groups = None, []
    for number, preamble in enumerate(above, 1):
        if side_by_side := _groups(preamble.split(delimiter)):
            groups = side_by_side
        elif folded(preamble) in KINDS:
            kind = KINDS[folded(preamble)]
        elif not (
            lines.read_setting(draft, preamble, number)
            or lines.is_title(preamble, header_follows=True)
        ):
            draft.fail(number, f"{short_repr(preamble.strip())} is above the header; move it below")
    header: list[str] = []
    mentioned = kind or kind_mentioned(above)
    for number, cells in _rows(draft, [line, *source], delimiter, len(above)):
        filled = [cell for cell in cells if cell]
        if all(map(_MARKDOWN_RULE.fullmatch, filled)):
            continue
        if len(filled) == 1 and len(filled[0]) > 1 and folded(filled[0]) in KINDS:
            kind = mentioned = KINDS[folded(filled[0])]
        elif filled[0].startswith(("#", "//")) and _is_comment(cells, header):
            mentioned = kind_mentioned(cells) or mentioned
        elif not header or _is_header(cells):
            header, groups = _checked_header(draft, _grouped(cells, groups), number), []
        elif len(filled) == 2 and folded(cells[0]) in SETTINGS and not _holds_text(header[0]):
            draft.set(SETTINGS[folded(cells[0])], filled[1], number)
        else:
            _read_row(draft, header, cells, (kind, mentioned), number)
    return True


def _delimiter_of_header(line: str) -> str | None:
    if len(line) < 10_000 and not re.search(r"[{\[=]|^\s*(#\s*\w|//)", line):
        for delimiter in ",;\t| ":
            row = next(csv.reader([line.strip("\n")], delimiter=delimiter, skipinitialspace=True))
            # In "the board from start to end", spaces part words and not columns.
            if _is_header(row) and (delimiter != " " or all(map(_is_known, row))):
                return delimiter
    return None


def _groups(cells: list[str]) -> list[Kind | None]:
    """In a row such as `Ladders,,Snakes,` the kind that stands over each column. Else empty."""
    named = [name for name in map(folded, cells) if name]
    if len(named) != 2 or {*map(KINDS.get, named)} != {"ladder", "snake"}:
        return []
    kinds: list[Kind | None] = [None]
    for cell in cells:
        kinds.append(KINDS.get(folded(cell), kinds[-1]))
    return kinds[1:]


def _grouped(names: list[str], groups: list[Kind | None]) -> list[str]:
    """Under `Ladders`, the column `From` is `ladder From`. One pair of columns serves both."""
    if not groups or len([name for name in names if field_of(name)]) < 4:
        return names
    return [
        f"{kind} {name}" if kind and field_of(f"{kind} {name}") else name
        for name, kind in zip(names, chain(groups, repeat(groups[-1])), strict=False)
    ]


def _is_header(cells: list[str]) -> bool:
    if any(whole_number(cell) is not None for cell in cells):
        return False
    roles = {field[1] for cell in cells if len(cell) < 60 and (field := field_of(cell))}
    at_square = roles & {"start", "square"} and roles & {"end", *_TEXT_ROLES}
    return bool(at_square) or roles >= {"high", "low"}


def _is_known(name: str) -> bool:
    return bool(field_of(name)) or folded(name) in SETTINGS or is_aside(name)


def _is_comment(cells: list[str], header: list[str]) -> bool:
    """A row may also begin with a lesson such as "#1", an index, or a spreadsheet's "#REF!"."""
    if not header or re.match(rf"#(\d+$|{CELL_ERROR})", cells[0]):
        return False
    name = next((name for name, cell in zip(header, cells, strict=False) if cell), "")
    return not (_holds_text(name) and any(map(whole_number, cells)))


def _holds_text(name: str) -> bool:
    field = field_of(name)
    return field is not None and field[1] in _TEXT_ROLES


def _rows(
    draft: Draft, source: list[str], delimiter: str, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True)
    number = skipped + 1
    try:
        for row in reader:
            # An unclosed quote would swallow the rows below it in silence.
            first, last = number - skipped - 1, reader.line_num
            if last - first > 1 and sum(line.count('"') for line in source[first:last]) % 2:
                draft.fail(number, "a quotation mark opens here and never closes")
            yield number, [cell.strip() for cell in row]
            number = skipped + last + 1
    except csv.Error as error:
        draft.fail(number, f"not valid CSV ({error})")


def _checked_header(draft: Draft, names: list[str], number: int) -> list[str]:
    seen = set()
    for name in names:
        field = field_of(name)
        if field and field in seen:
            draft.fail(number, f"the column {short_repr(name)} means the same as an earlier one")
        seen.add(field)
    if unknown := [name for name in names if not _is_known(name)]:
        message = (
            f"{draft.source}, line {number}: these columns were not read: {short_repr(unknown)}"
        )
        warnings.warn(message, LadderlabWarning, stacklevel=6)
    return names


def _read_row(
    draft: Draft, header: list[str], cells: list[str], under: _Kinds, number: int
) -> None:
    records: dict[Kind | None, dict[str, object]] = {}
    remarks = []
    for name, cell in zip_longest(header[: len(cells)], cells):
        if name is None and cell.startswith("#"):
            break
        # A column with no name may number the rows only if it comes first.
        if cell and (name is None or (records and not name and whole_number(cell) is not None)):
            draft.fail(number, f"{short_repr(cell)} has no header; quote text that holds a comma")
        elif name is None:
            continue
        elif (field := field_of(name)) and field[1] in _TEXT_ROLES:
            if cell:
                text = cell.removeprefix("'") if _FORMULA.match(cell) else cell
                records.setdefault(field[0], {})[field[1]] = text
        elif (value := cell.partition(" #")[0]).lower() in _NOTHING:
            continue
        elif field:
            records.setdefault(field[0], {})[field[1]] = value
        elif folded(name) in SETTINGS:
            draft.set(SETTINGS[folded(name)], value, number)
        else:
            remarks.append(value)
    shared = records.get(None, {})
    for own_kind, record in records.items():
        if "square" in record:
            draft.number(record["square"], number)
        elif own_kind and record.keys() == {"end"} and "square" in shared:
            record["square"] = shared["square"]
        kind = own_kind or (None if "kind" in record else under[0])
        if not (own_kind or "kind" in record) and record.keys() & {"high", "low"}:
            kind = kind_named(remarks) or _kind_by_position(draft, header, under, number)
        draft.record(record, kind, number)


def _kind_by_position(draft: Draft, header: list[str], under: _Kinds, number: int) -> Kind | None:
    """A top and a bottom give no direction, so a wrong guess here would never be noticed."""
    heading, mentioned = under
    kind = heading or lines.kind_implied(header)
    if (None, "kind") in map(field_of, header):
        draft.fail(number, "this row's type is empty: write snake or ladder")
    if mentioned not in (None, kind):
        draft.fail(number, "this may be a snake or a ladder: add a column headed type")
    return kind
