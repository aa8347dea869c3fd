"""Boards as plain lines: pairs, `L 3 22`, headed lists, and the judges' counts and grids."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ladderlab._arguments import short_repr
from ladderlab._io.boards.draft import Draft
from ladderlab._io.boards.names import (
    CELL_ERROR,
    GROUPS,
    KINDS,
    ROLES,
    SETTINGS,
    folded,
    numbers_in,
    whole_number,
)

# A minus is a sign only where it cannot be the dash of "17-4".
_TOKEN = re.compile(r"((?:(?<![\w-])[-−])?\d+(?:\.\d+)?(?:[eE]\+)?\w*|[^\W\d_]+)")
_PUNCTUATION = re.compile(r"""[\s,;:|=>→⇒➔▲▼↑↓()\[\]"'*•.–—-]*""")
_COMMENT = re.compile(f"(#(?!{CELL_ERROR})|//).*")
_SPELLED = re.compile(r"(?i)\W*(one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty)\b")
_BACKWARDS_IN_A_COMMENT = re.compile(r"(?i)\s*#\s*(to|end)[\s,;]+(from|start)\s*")
_DISTANCE = re.compile(r"(?i)length|steps|distance|offset|\bby\b")
_FILLERS = {*ROLES, "at", "goes", "a"}
_PARTS = {*KINDS, *_FILLERS}


class _Row(NamedTuple):
    line: int
    kind: str | None
    numbers: list[str]
    gaps: list[str]
    """What stands between each number and the next."""

    def pairs(self, *, is_counted: bool = False) -> list[_Row]:
        """Its jumps: none, unless a count or the punctuation shows how the numbers pair up."""
        if len(self.numbers) % 2 or (set(self.gaps[::2]) & set(self.gaps[1::2]) and not is_counted):
            return []
        starts = range(0, len(self.numbers), 2)
        return [_Row(self.line, self.kind, self.numbers[i : i + 2], [self.gaps[i]]) for i in starts]

    def goes_up(self) -> bool:
        return (whole_number(self.numbers[1]) or 0) > (whole_number(self.numbers[0]) or 0)


@dataclass
class _List:
    """The pairs under one count or heading."""

    line: int = 0
    kind: str | None = None
    count: int | None = None
    pairs: list[_Row] = field(default_factory=list)


def read(draft: Draft) -> None:
    rows = _rows(draft)
    if not any(row.kind for row in rows) and draft.grid([(r.line, r.numbers) for r in rows]):
        return
    lists = _judged(draft, _lists(draft, _without_index(rows)))
    pairs = [row._replace(kind=row.kind or each.kind) for each in lists for row in each.pairs]
    _check_shapes(draft, pairs)
    for each in lists:
        if each.count not in (None, len(each.pairs)):
            cause = f"{each.count} counts the jumps below it, but there are {len(each.pairs)}"
            draft.fail(each.line, f'{cause}; a size is written "size {each.count}"')
    for row in pairs:
        draft.jump(row.numbers[0], row.numbers[1], row.kind, row.line)


def jumps_in(text: str, kind: str | None) -> list[tuple[str, str, str | None]]:
    """The jumps in a text such as "27:5, 17:4". Empty if it is anything else."""
    row = _row(text, 0) if whole_number(text) is None and "." not in text else ""
    pairs = row.pairs() if isinstance(row, _Row) and numbers_in(text) > 1 else []
    return [(pair.numbers[0], pair.numbers[1], pair.kind or kind) for pair in pairs]


def read_setting(draft: Draft, line: str, number: int) -> bool:
    """Reads a line such as "size 30", "30 squares" or "players=2", and says whether it was one."""
    if not any(map(str.isalpha, line)):
        return False
    line = _COMMENT.sub("", line).strip(" \t\n,;\"'")
    found = len(line) < 80 and (
        re.fullmatch(r"(?P<name>[^\W\d][^\d,;:=\t]*?)[\s,;:=\"]+(?P<value>-?\d.*)", line)
        or re.fullmatch(r"(?P<value>\d[\d,.]*) +(?P<name>\w+)", line)
    )
    if found and (name := SETTINGS.get(folded(found["name"]))):
        draft.set(name, found["value"].removesuffix(" squares"), number)
        return True
    # A property holds at most one number, and is not named as part of a jump would be.
    other = re.fullmatch(r"((?:[^\W\d]|[.-]){2,60}) *[=:] *(\D*+\d*+\D*+)", line)
    if not other or _SPELLED.match(line) or re.split(r"[._-]", other[1])[-1].lower() in _PARTS:
        return False
    draft.pass_over(other[1], number, holds_a_number=whole_number(other[2]) is not None)
    return True


def is_title(line: str, *, is_safe: bool = False) -> bool:
    """Whether a line above the data cannot be a mistyped jump. Above a header it `is_safe`."""
    line = _COMMENT.sub("", line)
    if not (numbers := numbers_in(line)):
        return folded(line) not in KINDS
    if all(word in _PARTS for word in re.findall(r"[^\W\d_]+", line.lower())):
        return False
    is_like_a_pair = re.search(r"^\W*\d|=|>|→|[,;\t:] *\d", line) or _SPELLED.match(line[:99])
    return is_safe or (numbers == 1 and not is_like_a_pair)


def _rows(draft: Draft) -> list[_Row]:
    rows: list[_Row] = []
    for number, written in enumerate(_without_players(draft.document.text.split("\n")), 1):
        if not rows and _BACKWARDS_IN_A_COMMENT.fullmatch(written):
            draft.fail(number, "this comment says that to comes first: make it a header, with no #")
        line = _COMMENT.sub("", written)
        if not re.search(r"\w", line) or read_setting(draft, line, number):
            continue
        if isinstance(row := _row(line, number), _Row):
            rows += [row] if row.numbers or row.kind else []
        elif rows or not is_title(line):
            where = f"{short_repr(row)} in {short_repr(line.strip())}"
            advice = "write a jump as two numbers, and begin any other line with #"
            draft.fail(number, f"{where} is not understood: {advice}")
        else:
            _doubt_unknown_header(draft, line, number)
    return rows


def _row(line: str, number: int) -> _Row | str:
    """The line's numbers and kind, or else the first thing in it that is neither."""
    if re.search("[;\t]", line):
        line = re.sub(r"(?<=\d),00?\b", "", line)  # Where 6.0 is written 6,0.
    if folded(line) in GROUPS:
        return _Row(number, None, [], [])
    parts = _TOKEN.split(line)
    kinds, numbers, gaps = set(), [], []
    for gap, token in zip(parts[::2], [*parts[1::2], ""], strict=True):
        if not _PUNCTUATION.fullmatch(gap):
            return gap.strip()
        if whole_number(token) is not None:
            numbers.append(token)
            gaps.append(gap.strip())
        elif (word := token.lower()) in KINDS:
            kinds.add(KINDS[word])
        elif token and (word not in _FILLERS or (ROLES.get(word) == "end" and not numbers)):
            return token  # "to 22 from 3" would be read backwards.
    return (
        line.strip()
        if len(kinds) > 1
        else _Row(number, min(kinds, default=None), numbers, gaps[1:])
    )


def _doubt_unknown_header(draft: Draft, line: str, number: int) -> None:
    """Two cells above the pairs may be a header that puts `to` first, in words not known here."""
    names = [cell.strip() for cell in re.split("[,;\t]", line) if cell.strip()]
    if len(names) != 2 or re.search(r"\d|, ", line):
        return
    first, second = ({ROLES.get(word) for word in re.split(r"[\W_]", n.lower())} for n in names)
    advice = "name the columns from and to"
    if "end" in first or "start" in second or _DISTANCE.search(names[1]):
        draft.fail(number, f"the header {short_repr(names)} is not understood: {advice}")
    if "end" not in second and len(draft.document.doubts) < 5:
        draft.document.doubt(f"{short_repr(names)} read as from, to; {advice}", number)


def _without_players(lines: list[str]) -> list[str]:
    """Some judges end with a count of players and their names."""
    filled = [(at, line.strip()) for at, line in enumerate(lines) if line.strip()]
    for names, (at, line) in enumerate(reversed(filled)):
        if re.search(r"\d", line) or folded(line) in KINDS:
            return lines[:at] if names and line == str(names) and filled[0][1].isdigit() else lines
    return lines


def _without_index(rows: list[_Row]) -> list[_Row]:
    """Drops a first column that only numbers the rows, afresh under a second heading."""
    if {len(row.numbers) for row in rows if row.numbers} != {3}:
        return rows
    index = [whole_number(row.numbers[0]) or 0 for row in rows if row.numbers]
    afresh = [number for earlier, number in pairwise(index) if number != earlier + 1]
    if index[0] not in (0, 1) or afresh not in ([], index[: any(row.kind for row in rows)]):
        return rows
    return [row._replace(numbers=row.numbers[1:], gaps=row.gaps[1:]) for row in rows]


def _lists(draft: Draft, rows: list[_Row]) -> list[_List]:
    lists = [_List()]
    for row in rows:
        last = lists[-1]
        if len(row.numbers) < 2:
            count = whole_number(row.numbers[0]) if row.numbers else None
            if row.kind is None and last.kind and last.count is None and not last.pairs:
                last.line, last.count = row.line, count
            else:
                lists.append(_List(row.line, row.kind, count))
        elif pairs := row.pairs(is_counted=last.count is not None):
            last.pairs += pairs
        else:
            cause = "a jump is two numbers, from and to, but this line has"
            draft.fail(row.line, f"{cause} {short_repr(row.numbers)}")
    return lists if lists[0].pairs else lists[1:]


def _judged(draft: Draft, lists: list[_List]) -> list[_List]:
    """Applies what judges' formats leave unsaid: which list is which, and what comes first."""
    if len(lists) == 1 and not lists[0].line:
        return [_List(pairs=_without_two_counts(draft, lists[0].pairs))]
    if len(lists) > 1 and lists[0].count and not (lists[0].pairs or lists[0].kind):
        first, *lists = lists
        if len(lists) > 2:
            draft.fail(lists[2].line, "another board begins here; keep one in each file")
        if first.count != 1:  # A 1 is the number of test cases.
            draft.set("size", str(first.count), first.line)
    if len(lists) == 2 and all(each.pairs and each.count and not each.kind for each in lists):
        lean = [sum(1 if row.goes_up() else -1 for row in each.pairs) for each in lists]
        ladders, snakes = lists if lean[0] >= lean[1] else reversed(lists)
        ladders.kind, snakes.kind = "ladder", "snake"
    draft.may_be_bare |= any(each.count == 0 for each in lists)
    return lists


def _without_two_counts(draft: Draft, pairs: list[_Row]) -> list[_Row]:
    """Judges may begin with two counts, or a size and a count, which look like a jump."""
    first, *rest = pairs
    ups, downs = (draft.number(number, first.line) for number in first.numbers)
    if first.kind or first.gaps[0] not in ("", ",") or min(ups, downs) < 0:
        return pairs
    doubt = f"{ups} {downs} may be a jump, or may {{}}; write a jump as {ups} -> {downs}, or {{}}"
    squares = (whole_number(number) or 0 for row in rest for number in row.numbers)
    if downs == len(rest) > 1 and not first.gaps[0] and ups >= max(squares):
        draft.fail(first.line, doubt.format("be a size and a count", f'write "size {ups}"'))
    directions = [row.goes_up() for row in rest]
    if ups + downs != len(rest) or directions not in (
        [is_up] * ups + [not is_up] * downs for is_up in (True, False)
    ):
        return pairs
    if ups and downs and ups != downs:
        cause = doubt.format("count the ladders and snakes below it", "remove the counts")
        draft.fail(first.line, cause)
    return rest


def _check_shapes(draft: Draft, pairs: list[_Row]) -> None:
    """Two bare numbers among lines of another shape may be a size, or counts."""
    shapes = ["named" if row.kind else row.gaps[0] for row in pairs]
    counts = Counter(shapes)
    for row, shape in zip(pairs, shapes, strict=True):
        others = len(pairs) - counts[shape]
        is_odd = counts[shape] <= max(1, others // 3) and len(counts) == 2
        if shape in ("", ",") and is_odd and (others > 1 or "named" in counts):
            first, second = row.numbers
            advice = f'write a jump as {first} -> {second}, and a size as "size 30" or "rows 5"'
            draft.fail(row.line, f"{first} {second} is unlike the lines around it: {advice}")
