"""Boards as plain lines: pairs, `L 3 22`, headed lists, and the judges' counts and grids."""

from __future__ import annotations

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ladderlab._arguments import short_repr
from ladderlab._errors import LadderlabWarning
from ladderlab._io.boards.draft import Draft, whole_number
from ladderlab._io.boards.names import (
    CELL_ERROR,
    GROUPS,
    KINDS,
    ROLES,
    SETTINGS,
    Kind,
    folded,
)

# A minus is a sign only where it cannot be the dash of "17-4".
_TOKEN = re.compile(r"((?:(?<![\w-])[-−])?\d+(?:\.\d+)?\w*|[^\W\d_]+)")
_PUNCTUATION = re.compile(r"""[\s,;:|=>→⇒➔▲▼↑↓()\[\]"'*•.–—-]*""")
_DATE_OR_TIME = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}(T|\b)|\b\d\d:\d\d:\d\d\b|\b20\d\d\b")
_SPELLED = re.compile(r"(?i)\W*(one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty)\b")
_BACKWARDS_IN_A_COMMENT = re.compile(r"(?i)\s*#\s*(to|end)[\s,;]+(from|start)\s*")
_DISTANCE = re.compile(r"(?i)length|steps|distance|offset|\bby\b")
_FILLERS = {*ROLES, "at", "goes", "a"}


class _Row(NamedTuple):
    line: int
    kind: Kind | None
    numbers: list[str]
    gaps: list[str]
    """What stands between each number and the next."""


@dataclass
class _List:
    """The pairs under one count or heading."""

    line: int = 0
    kind: Kind | None = None
    count: int | None = None
    pairs: list[_Row] = field(default_factory=list)


def read(draft: Draft) -> None:
    rows: list[_Row] = []
    for number, line in enumerate(_without_players(draft.content.split("\n")), 1):
        if not rows and _BACKWARDS_IN_A_COMMENT.fullmatch(line):
            draft.fail(number, "this comment says that to comes first: make it a header, with no #")
        if not (line and re.search(r"\w", _uncommented(line))) or read_setting(draft, line, number):
            continue
        row = _row(line, number)
        if isinstance(row, _Row):
            rows += [row] if row.numbers or row.kind else []
        elif rows or not is_title(line):
            advice = "write a jump as two numbers, and begin any other line with #"
            draft.fail(
                number,
                f"{short_repr(row)} in {short_repr(line.strip())} is not understood: {advice}",
            )
        else:
            _doubt_unknown_header(draft, line, number)
    if not any(row.kind for row in rows) and is_grid([row.numbers for row in rows]):
        draft.grid([(row.line, row.numbers) for row in rows])
        return
    for listed in _judged(draft, _lists(draft, _without_index(rows))):
        if listed.count not in (None, len(listed.pairs)):
            cause = f"{listed.count} counts the jumps below it, but there are {len(listed.pairs)}"
            draft.fail(listed.line, f'{cause}; a size is written "size {listed.count}"')
        for row in listed.pairs:
            draft.jump(row.numbers[0], row.numbers[1], row.kind or listed.kind, row.line)


def read_setting(draft: Draft, line: str, number: int) -> bool:
    """Reads a line such as "size 30" or "30 squares", and says whether it was one."""
    line = _uncommented(line).strip(" \t\n,;\"'")
    found = len(line) < 80 and (
        re.fullmatch(r"(?P<name>[^\W\d][^\d,;:=\t]*?)[\s,;:=\"]+(?P<value>-?\d.*)", line)
        or re.fullmatch(r"(?P<value>\d[\d,.]*) +(?P<name>\w+)", line)
    )
    if not found or folded(found["name"]) not in SETTINGS:
        return False
    draft.set(SETTINGS[folded(found["name"])], found["value"].removesuffix(" squares"), number)
    return True


def is_title(line: str, *, header_follows: bool = False) -> bool:
    """Whether a line above the data can be passed over: it must not be a mistyped jump."""
    line = _uncommented(line)
    numbers = re.findall(r"\d+", _DATE_OR_TIME.sub("", line))
    if not numbers:
        return folded(line) not in KINDS
    words = [folded(word) for word in re.findall(r"[^\W\d_]+", line)]
    if all(word in KINDS or word in _FILLERS for word in words):
        return False
    if header_follows:
        return True
    return len(numbers) == 1 and not (
        re.match(r"\W*\d", line) or _SPELLED.match(line) or re.search(r"=|>|→|[,;\t:] *\d", line)
    )


def is_grid(rows: Sequence[Sequence[object]]) -> bool:
    """A grid marks its empty cells, where a list of pairs with a 0 or -1 in it is a mistake."""
    if len(rows) < 2 or (len(rows[0]) < 3 and len(rows) != len(rows[0])):
        return False
    empty = sum(whole_number(cell) in (-1, 0) for row in rows for cell in row)
    return empty >= 2 and empty * 3 >= sum(map(len, rows))


def kind_implied(names: Sequence[str]) -> Kind | None:
    """Only a snake has a head and a tail, and only a ladder a top and a bottom."""
    words = {word for name in names for word in re.findall("tail|bottom|foot|base", folded(name))}
    return None if not words else "snake" if "tail" in words else "ladder"


def _doubt_unknown_header(draft: Draft, line: str, number: int) -> None:
    """Two cells above the pairs may be a header that puts `to` first, in words not known here."""
    names = [cell.strip() for cell in re.split("[,;\t]", _uncommented(line)) if cell.strip()]
    if len(names) != 2 or re.search(r"\d|, ", line):
        return
    first, second = ({ROLES.get(word) for word in re.split(r"[\W_]", n.lower())} for n in names)
    advice = "name the columns from and to"
    if "end" in first or "start" in second or _DISTANCE.search(names[1]):
        draft.fail(number, f"the header {short_repr(names)} is not understood: {advice}")
    if "end" not in second:
        message = f"{draft.source}, line {number}: {short_repr(names)} read as from, to; {advice}"
        warnings.warn(message, LadderlabWarning, stacklevel=6)


def _uncommented(line: str) -> str:
    return re.split(f"#(?!{CELL_ERROR})|//", line, maxsplit=1)[0]


def _row(line: str, number: int) -> _Row | str:
    """The line's numbers and kind, or else the first thing in it that is neither."""
    line = _uncommented(line)
    if re.search("[;\t]", line):
        line = re.sub(r"(?<=\d),00?\b", "", line)  # Where 6.0 is written 6,0.
    if folded(line) in GROUPS:
        return _Row(number, None, [], [])
    parts = _TOKEN.split(line)
    kinds, numbers, gaps, roles = set(), [], [], []
    for gap, token in zip(parts[::2], [*parts[1::2], ""], strict=True):
        if not _PUNCTUATION.fullmatch(gap):
            return gap.strip()
        if whole_number(token) is not None:
            numbers.append(token)
            gaps.append(gap.strip())
        elif folded(token) in KINDS:
            kinds.add(KINDS[folded(token)])
        elif token and folded(token) not in _FILLERS:
            return token
        roles.append(ROLES.get(folded(token)) if not numbers else None)
    if len(kinds) > 1 or "end" in roles:
        return line.strip()  # "to 22 from 3" would be read backwards.
    return _Row(number, kinds.pop() if kinds else None, numbers, gaps[1:])


def _without_players(lines: list[str]) -> list[str]:
    """Some judges end with a count of players and their names."""
    filled = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()]
    for names, (at, line) in enumerate(reversed(filled)):
        if re.search(r"\d", line) or folded(line) in KINDS:
            return lines[:at] if names and line == str(names) and filled[0][1].isdigit() else lines
    return lines


def _without_index(rows: list[_Row]) -> list[_Row]:
    """Drops a first column that only numbers the rows."""
    numbered = [row for row in rows if row.numbers]
    if not numbered or any(len(row.numbers) != 3 for row in numbered):
        return rows
    index = [whole_number(row.numbers[0]) or 0 for row in numbered]
    # Ladders and snakes may each be numbered afresh.
    afresh = [number for earlier, number in pairwise(index) if number != earlier + 1]
    is_headed = any(row.kind for row in rows)
    if index[0] not in (0, 1) or afresh not in ([], index[:1] if is_headed else []):
        return rows
    return [row._replace(numbers=row.numbers[1:], gaps=row.gaps[1:]) for row in rows]


def _lists(draft: Draft, rows: list[_Row]) -> list[_List]:
    lists = [_List()]
    for row in rows:
        numbers, last = row.numbers, lists[-1]
        if len(numbers) < 2:
            count = draft.number(numbers[0], row.line) if numbers else None
            if row.kind is None and last.kind and last.count is None and not last.pairs:
                last.line, last.count = row.line, count
            else:
                lists.append(_List(row.line, row.kind, count))
            continue
        is_paired = len(numbers) == 2 or not set(row.gaps[::2]) & set(row.gaps[1::2])
        if len(numbers) % 2 or not (is_paired or last.count is not None):
            cause = f"a jump is two numbers, from and to, but this line has {short_repr(numbers)}"
            draft.fail(row.line, cause)
        last.pairs += [row._replace(numbers=numbers[i : i + 2]) for i in range(0, len(numbers), 2)]
    return lists if lists[0].pairs else lists[1:]


def _judged(draft: Draft, lists: list[_List]) -> list[_List]:
    """Applies what judges' formats leave unsaid: which list is which, and what comes first."""
    if len(lists) == 1 and not lists[0].line:
        return _split_by_two_counts(draft, lists[0])
    if len(lists) > 1 and lists[0].count and not (lists[0].pairs or lists[0].kind):
        first, *lists = lists
        if len(lists) > 2:
            draft.fail(lists[2].line, "another board begins here; keep one in each file")
        if first.count != 1:  # A 1 is the number of test cases.
            draft.set("size", str(first.count), first.line)
    if len(lists) == 2 and all(each.pairs and each.count and not each.kind for each in lists):
        lean = [sum(map(_direction, each.pairs)) for each in lists]
        ladders, snakes = lists if lean[0] >= lean[1] else reversed(lists)
        ladders.kind, snakes.kind = "ladder", "snake"
    draft.may_be_bare |= any(each.count == 0 for each in lists)
    return lists


def _split_by_two_counts(draft: Draft, only: _List) -> list[_List]:
    """Judges may begin with two counts, or a size and a count, which look like a jump."""
    first, *rest = only.pairs
    ups, downs = (draft.number(number, first.line) for number in first.numbers)
    if first.kind or first.gaps[0] not in ("", ",") or min(ups, downs) < 0:
        return [only]
    doubt = f"{ups} {downs} may be a jump, or may {{}}; write a jump as {ups} -> {downs}, or {{}}"
    squares = (whole_number(number) or 0 for row in rest for number in row.numbers)
    if downs == len(rest) > 1 and not first.gaps[0] and ups >= max(squares):
        draft.fail(first.line, doubt.format("be a size and a count", f'write "size {ups}"'))
    if ups + downs != len(rest):
        return [only]
    directions = list(map(_direction, rest))
    if directions not in ([1] * ups + [-1] * downs, [-1] * ups + [1] * downs):
        return [only]
    if ups and downs and ups != downs:
        cause = doubt.format("count the ladders and snakes below it", "remove the counts")
        draft.fail(first.line, cause)
    return [_List(pairs=rest)]


def _direction(row: _Row) -> int:
    start, end = (whole_number(number) or 0 for number in row.numbers)
    return 1 if end > start else -1
