"""A board as it is gathered from a file, with the place that each part came from."""

from __future__ import annotations

import math
import re
import warnings
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, NoReturn, TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._core import snakes as core
from ladderlab._errors import FileFormatError, LadderlabWarning, LimitError
from ladderlab._io.boards.names import KINDS, Kind, folded

Place: TypeAlias = int | str
"""A line number, or the keys that lead to a value where the parser keeps no lines."""

LESSON_PARTS = {
    "words": ("word",),
    "questions": ("question", "answer"),
    "jump_lessons": ("cause", "effect"),
}

_USUAL_SIZE = 100
# Three zeros after a point are not taken: 1.000 is one in London and a thousand in Berlin.
_WHOLE = re.compile(r"'?([-+]?(?:\d{1,18}|\d{1,3}(?:[, \xa0\u202f]\d{3}){1,5}))(?:[.,](?!000$)0+)?")
_SIZE_IN_PASSING = re.compile(
    r"(?i)\b(\d{2,9})[ -](?:square|cell|space|tile)|si[sz]e(?![a-z])\D{1,15}(\d{1,9})\b(?! ?[x×])"
    r"|\b(\d{1,4}) ?[x×] ?(\d{1,4}) (?:board|grid)|(?:board|grid|size)\W{1,5}(\d{1,4}) ?[x×] ?(\d+)"
)


def whole_number(value: object) -> int | None:
    """The number in 6, "6", " 6.0" or "1,000"."""
    written = str(value).strip() if isinstance(value, str | float) else ""
    if written.isdecimal() and len(written) < 19:
        return int(written)
    found = _WHOLE.fullmatch(written)
    return int(re.sub(r"[,\s]", "", found[1])) if found else None


class Draft:
    def __init__(self, source: str, content: str) -> None:
        self.source, self.content = source, content
        self.settings: dict[str, tuple[int, Place]] = {}
        self.jumps: dict[tuple[int, int], Place] = {}
        self.lessons: dict[str, dict[int, tuple[list[str], Place]]] = {n: {} for n in LESSON_PARTS}
        self.may_be_bare = False

    def fail(self, place: Place, cause: str, *values: object) -> NoReturn:
        """Refuses the file. Without a line number, the one line that holds `values` is named."""
        if isinstance(place, int):
            raise FileFormatError(f"{self.source}, line {place}: {cause}")
        pattern = r"\D{1,40}".join(re.escape(str(value)[:60]) for value in values) or "(?!)"
        found = list(islice(re.finditer(rf"(?<!\w){pattern}(?!\w)", self.content), 2))
        line = self.content.count("\n", 0, found[0].start()) + 1 if len(found) == 1 else None
        where = [self.source, line and f"line {line}", place and f"in {place}"]
        raise FileFormatError(f"{', '.join(part for part in where if part)}: {cause}")

    def number(self, value: object, place: Place) -> int:
        number = whole_number(value)
        if number is None:
            self.fail(place, f"{short_repr(value)} is not a plain whole number", value)
        return number

    def set(self, name: str, value: object, place: Place) -> None:
        if name == "size" and (side := re.fullmatch(r"(\d+) ?[x×] ?\1", str(value).lower())):
            self.set("columns", side[1], place)
            self.set("rows", side[1], place)
            return
        number = self.number(value, place)
        if number < (least := 2 if name == "size" else 1):
            self.fail(place, f"{name} must be at least {least}, not {number}", value)
        if (earlier := self.settings.setdefault(name, (number, place))[0]) != number:
            self.fail(place, f"{name} is given as both {earlier} and {number}", value)

    def jump(self, start: object, end: object, kind: Kind | None, place: Place) -> None:
        start, end = self.number(start, place), self.number(end, place)
        if start == end:
            self.fail(place, f"the jump {start} -> {end} goes from a square to itself", start, end)
        if kind is not None and (end > start) != (kind == "ladder"):
            goes, should = ("up", "down") if end > start else ("down", "up")
            cause = f"the {kind} {start} -> {end} goes {goes}: a {kind} goes {should}"
            self.fail(place, cause, start, end)
        self.jumps.setdefault((start, end), place)

    def lesson(self, name: str, square: object, texts: Sequence[object], place: Place) -> None:
        parts, at = LESSON_PARTS[name], self.number(square, place)
        said = [text for text in texts if isinstance(text, str)]
        if not len(said) == len(texts) == len(parts):
            self.fail(place, f"the lesson on square {at} needs its {' and '.join(parts)} as text")
        if any(re.search("[\ud800-\udfff]", text) for text in said):
            self.fail(place, f"the lesson on square {at} is not valid Unicode text")
        if self.lessons[name].setdefault(at, (said, place))[0] != said:
            self.fail(place, f"square {at} has more than one {parts[0]}")

    def record(self, given: Mapping[str, object], kind: Kind | None, place: Place) -> None:
        """One spreadsheet row or JSON object, by role: a jump, lessons, or both."""
        if "kind" in given and folded(given["kind"]) != "jump":
            stated = KINDS.get(folded(given["kind"]))
            if stated is None or kind not in (None, stated):
                expected = f"a {kind}" if kind else "a snake or a ladder"
                self.fail(place, f"{short_repr(given['kind'])} is not {expected}", given["kind"])
            kind = stated
        ends = {role: given[role] for role in ("start", "end", "high", "low") if role in given}
        square = given.get("square", given.get("start"))
        taught = [name for name, parts in LESSON_PARTS.items() if given.keys() & parts]
        if ends.keys() == {"high", "low"} and kind is not None:
            start, end = (ends["low"], ends["high"])[:: 1 if kind == "ladder" else -1]
            self.jump(start, end, kind, place)
        elif "end" in ends and ends.keys() <= {"start", "end"} and square is not None:
            start = ends.get("start", square)
            # A table with a row for every square has one of these where there is no jump.
            if "start" in ends or whole_number(ends["end"]) not in (-1, 0, whole_number(start)):
                self.jump(start, ends["end"], kind, place)
        elif ends.keys() - {"start"} or ((ends or "kind" in given) and not taught):
            cause = f"a jump needs a from and a to, but this has {short_repr(dict(given))}"
            self.fail(place, cause, *ends.values())
        else:
            start = square
        for name in taught:
            at = start if name == "jump_lessons" or square is None else square
            if at is None:
                self.fail(place, "this lesson has no square")
            self.lesson(name, at, [given.get(part) for part in LESSON_PARTS[name]], place)

    def grid(self, rows: Sequence[tuple[Place, Sequence[object]]]) -> None:
        """A judge's matrix, top row first: each cell holds where its jump ends, or -1 or 0."""
        columns = len(rows[0][1])
        self.set("columns", str(columns), rows[0][0])
        self.set("rows", str(len(rows)), rows[0][0])
        for row, (place, cells) in enumerate(reversed(rows)):
            if len(cells) != columns:
                self.fail(place, f"this row has {len(cells)} cells, but the first has {columns}")
            for square, cell in enumerate(cells[:: -1 if row % 2 else 1], row * columns + 1):
                if self.number(cell, place) not in (-1, 0, square):
                    self.jump(str(square), cell, None, place)

    def fields(self, size: int | None) -> dict[str, Any]:
        """The board's fields, once all of it is known to lie on the board."""
        if not (self.jumps or self.settings or self.may_be_bare or any(self.lessons.values())):
            self.fail("", "there is no board here; list its jumps, such as 3,22, one to a line")
        stated = {name: number for name, (number, _) in self.settings.items()}
        advice = "; check it, or give the board's size"
        size = size or self._size(stated)
        for (start, end), place in self.jumps.items():
            if not (1 <= start <= size and 1 <= end <= size):
                cause = f"the jump {start} -> {end} is off a board of {size} squares{advice}"
                self.fail(place, cause, start, end)
        starts = {start for start, _ in self.jumps}
        for name, lessons in self.lessons.items():
            for at, (_, place) in lessons.items():
                if not 1 <= at <= size:
                    self.fail(place, f"square {at} is off a board of {size} squares{advice}", at)
                if name == "jump_lessons" and at not in starts:
                    self.fail(place, f"square {at} has a cause and an effect, but no jump", at)
        return {
            "size": size,
            "columns": min(stated["columns"], size) if "columns" in stated else None,
            "jumps": [list(jump) for jump in self.jumps],
        } | {
            name: [[at, *lessons[at][0]] for at in sorted(lessons)]
            for name, lessons in self.lessons.items()
        }

    def _size(self, stated: Mapping[str, int]) -> int:
        rows, columns = stated.get("rows"), stated.get("columns")
        size = stated.get("size", rows * columns if rows and columns else _USUAL_SIZE)
        if size > core.MAX_SQUARES:
            limit = f"{core.MAX_SQUARES:,}"
            raise LimitError(f"{self.source}: size is {size:,}, past the limit of {limit}")
        if "size" not in stated and not rows:
            self._warn_of_size_in_passing()
        if rows and not columns and "size" not in stated:
            self.fail(self.settings["rows"][1], "rows needs columns or size beside it")
        if columns and (size < max(columns, 2) or rows not in (None, -(-size // columns))):
            shape = f"{rows} rows of {columns}" if rows else f"rows of {columns}"
            self.fail(self.settings["columns"][1], f"{size} squares do not make {shape}")
        return size

    def _warn_of_size_in_passing(self) -> None:
        """A title or a comment is not read, but its writer may believe that it is."""
        found = _SIZE_IN_PASSING.search(self.content[:1000])
        sides = [int(number[:9]) for number in found.groups() if number] if found else []
        if sides and (size := math.prod(sides)) != _USUAL_SIZE:
            advice = f'for {size}, add a line "size {size}"'
            message = f"{self.source}: read as {_USUAL_SIZE} squares; {advice}"
            warnings.warn(message, LadderlabWarning, stacklevel=7)
