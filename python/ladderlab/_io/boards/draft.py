"""A board as it is gathered from a file, with the place that each part came from."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from itertools import islice
from typing import Any, NoReturn, TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._core import snakes as core
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io.boards.names import (
    LESSON_PARTS,
    SPECIALS,
    folded,
    is_aside,
    is_misspelt,
    whole_number,
)
from ladderlab._io.documents import Document, located, refusal

Place: TypeAlias = int | str
"""A line number, or the keys that lead to a value where the parser keeps no lines."""

_USUAL_SIZE = 100
_SIZE_IN_PASSING = re.compile(
    r"(?i)\b(\d{2,9})[ -](?:square|cell|space|tile)|si[sz]e(?![a-z])\D{1,15}(\d{1,9})\b(?! ?[x×])"
    r"|\b(\d{1,4}) ?[x×] ?(\d{1,4}) (?:board|grid)|(?:board|grid|size)\W{1,5}(\d{1,4}) ?[x×] ?(\d+)"
)


class Draft:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.unread: dict[str, None] = {}
        self.settings: dict[str, tuple[int, Place]] = {}
        self.jumps: dict[tuple[int, int], Place] = {}
        self.lessons: dict[str, dict[int, tuple[list[str], Place]]] = {n: {} for n in LESSON_PARTS}
        self.listed: set[int] = set()
        """The squares that have a row or a record of their own."""
        self.counted_size: int | None = None
        self.may_be_bare = False

    def fail(self, place: Place, cause: str, *values: object) -> NoReturn:
        """Refuses the file. Without a line number, the one line that holds `values` is named."""
        path, text = self.document.path, self.document.text
        if isinstance(place, int):
            raise refusal(path, cause, place)
        pattern = r"\D{1,40}".join(re.escape(str(value)[:60]) for value in values) or "(?!)"
        found = list(islice(re.finditer(rf"(?<!\w){pattern}(?!\w)", text), 2))
        line = text.count("\n", 0, found[0].start()) + 1 if len(found) == 1 else 0
        raise FileFormatError(f"{located(path, line)}{place and f', in {place}'}: {cause}")

    def unknown_key(self, key: str, place: Place) -> NoReturn:
        cause = f"the key {short_repr(key)} is not known: use size, ladders, snakes or jumps"
        self.fail(place, cause, key)

    def pass_over(self, key: str, place: Place, *, holds_a_number: bool) -> None:
        """Leaves out a setting that cannot be a jump, with a note unless it is a familiar one."""
        if key not in self.unread and not is_aside(key):
            if is_misspelt(key, holds_a_number=holds_a_number) or (
                holds_a_number and re.search(r"\d", key)
            ):
                self.unknown_key(key, place)
            self.unread[key] = None

    def number(self, value: object, place: Place) -> int:
        number = whole_number(value)
        if number is None:
            self.fail(place, f"{short_repr(value)} is not a plain whole number", value)
        return number

    def set(self, name: str, value: object, place: Place) -> None:
        if name == "size" and (side := re.fullmatch(r"(\d+) ?[x×] ?\1", str(value)[:40].lower())):
            self.set("columns", side[1], place)
            self.set("rows", side[1], place)
            return
        number = self.number(value, place)
        if number < (least := 2 if name == "size" else 1):
            self.fail(place, f"{name} must be at least {least}, not {number}", value)
        if (earlier := self.settings.setdefault(name, (number, place))[0]) != number:
            self.fail(place, f"{name} is given as both {earlier} and {number}", value)

    def jump(self, start: object, end: object, kind: str | None, place: Place) -> None:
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
        if name == "specials" and not (said := self._special(at, texts, place)):
            return
        if not len(said) == len(texts) == len(parts):
            self.fail(place, f"the lesson on square {at} needs its {' and '.join(parts)} as text")
        if any(re.search("[\ud800-\udfff]", text) for text in said):
            self.fail(place, f"the lesson on square {at} is not valid Unicode text")
        if self.lessons[name].setdefault(at, (said, place))[0] != said:
            self.fail(place, f"square {at} has more than one {parts[0]}")
        self.listed.add(at)

    def _special(self, at: int, texts: Sequence[object], place: Place) -> list[str]:
        """The kind of special square that is meant, if any. Other games have kinds that we lack."""
        written = texts[0] if len(texts) == 1 else texts
        if folded(written) in SPECIALS:
            return [SPECIALS[folded(written)]]
        if folded(written) not in ("", "0", "no", "none", "false", "normal", "na", "nan", "null"):
            cause = f"square {at} is marked {short_repr(written)}: use miss_turn or roll_again"
            if whole_number(written) is not None:  # It could be where a jump leads.
                self.fail(place, cause, written)
            self.unread[f"special: {str(written)[:40]}"] = None
        return []

    def grid(self, rows: Sequence[tuple[Place, Sequence[object]]]) -> bool:
        """Reads a judge's matrix, and says whether the rows were one.

        Each cell holds where its jump ends, or -1 or 0, which in a list of pairs is a mistake.
        """
        columns = len(rows[0][1]) if len(rows) > 1 else 0
        if columns < 3 and len(rows) != columns:
            return False
        empty = [whole_number(cell) in (-1, 0) for _, cells in rows for cell in cells]
        if sum(empty) < max(2, len(empty) / 3):
            return False
        self.set("columns", str(columns), rows[0][0])
        self.set("rows", str(len(rows)), rows[0][0])
        for row, (place, cells) in enumerate(reversed(rows)):
            if len(cells) != columns:
                self.fail(place, f"this row has {len(cells)} cells, but the first has {columns}")
            for square, cell in enumerate(cells[:: -1 if row % 2 else 1], row * columns + 1):
                if self.number(cell, place) not in (-1, 0, square):
                    self.jump(str(square), cell, None, place)
        return True

    def fields(self, size: int | None) -> dict[str, Any]:
        """The board's fields, once all of it is known to lie on the board."""
        if not (self.jumps or self.settings or self.may_be_bare or self.listed):
            self.fail("", "there is no board here; list its jumps, such as 3,22, one to a line")
        if self.unread:
            self.document.doubt(f"not read: {short_repr([*self.unread])}")
        stated = {name: number for name, (number, _) in self.settings.items()}
        size = size or self._size(stated.get("size"), stated.get("rows"), stated.get("columns"))
        off_board = f"is off a board of {size} squares; check it, or give the board's size"
        for (start, end), place in self.jumps.items():
            if not (1 <= start <= size and 1 <= end <= size):
                self.fail(place, f"the jump {start} -> {end} {off_board}", start, end)
        starts = {start for start, _ in self.jumps}
        for name, lessons in self.lessons.items():
            for at, (_, place) in lessons.items():
                if not 1 <= at <= size:
                    self.fail(place, f"square {at} {off_board}", at)
                if name == "jump_lessons" and at not in starts:
                    self.fail(place, f"square {at} has a cause and an effect, but no jump", at)
                if name == "specials" and (at in starts or at == size):
                    why = "a jump begins there" if at in starts else "it is the last"
                    self.fail(place, f"square {at} cannot be special: {why}", at)
        return {
            "size": size,
            "columns": min(stated["columns"], size) if "columns" in stated else None,
            "jumps": [list(jump) for jump in self.jumps],
        } | {
            name: [[at, *lessons[at][0]] for at in sorted(lessons)]
            for name, lessons in self.lessons.items()
            if lessons
        }

    def _size(self, size: int | None, rows: int | None, columns: int | None) -> int:
        size = size or (None if rows and columns else self.counted_size)
        if rows and not (size or columns):
            self.fail(self.settings["rows"][1], "rows needs columns or size beside it")
        if not (size or rows) and (other := self._suggested_size()) != _USUAL_SIZE:
            advice = f"for {other}, give size={other} (--size {other})"
            if self.document.is_sheet or self.document.suffix == ".txt":
                advice += f', or add a line "size {other}" at the top'
            self.document.doubt(f"read as {_USUAL_SIZE} squares; {advice}")
        size = size or (rows * columns if rows and columns else _USUAL_SIZE)
        if size > core.MAX_SQUARES:
            raise LimitError(f"size is {size:,}, past the limit of {core.MAX_SQUARES:,}")
        if columns and (size < max(columns, 2) or rows not in (None, -(-size // columns))):
            shape = f"{rows} rows of {columns}" if rows else f"rows of {columns}"
            self.fail(self.settings["columns"][1], f"{size} squares do not make {shape}")
        return size

    def _suggested_size(self) -> int:
        """What a title mentions, or else where rows for many of the squares come to an end."""
        if found := _SIZE_IN_PASSING.search(self.document.text[:1000]):
            return math.prod(int(number[:9]) for number in found.groups() if number)
        last = max([0, *self.listed, *map(max, self.jumps)])
        stops_short = last <= 0.9 * _USUAL_SIZE or last == len(self.listed)
        return last if stops_short and len(self.listed) >= max(5, last / 3) else _USUAL_SIZE
