"""A board as it is gathered from a file, checked as it comes so that a mistake has a place."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice
from typing import Any, NoReturn, TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LimitError
from ladderlab._io.documents import Document
from ladderlab._io.headings import fold, meaning_of

Place: TypeAlias = int | str
"""A line number, or the keys that lead to a value in a tree."""

KINDS = ("ladder", "snake")
SETTINGS = ("size", "columns", "rows")
LESSON_PARTS = {
    "words": ("word",),
    "questions": ("question", "answer"),
    "jump_lessons": ("cause", "effect"),
    "specials": ("special",),
}
TEXTS = ("option", *(part for parts in LESSON_PARTS.values() for part in parts))
ENDS = ("from", "to", "head", "tail", "top", "bottom")
_ROLES = (*ENDS, "jump kind", "square", *TEXTS[1:])
_NOTHING = ("", "na", "n/a", "nan", "null", "none", "no", "false", "normal")

_USUAL_SIZE, _NINE_BY_NINE = 100, 81
# "1.000" is not taken: it is one in London and a thousand in Berlin.
_NUMBER = re.compile(r"[-+]?\d{1,18}(?:[.,](?!000$)0+)?|\d(?:[.,]\d{1,20})?[eE]\+?0?\d")
_THOUSANDS = re.compile(r"\d{1,3}(?:[, \xa0\u202f]\d{3}){1,5}")
_SIZE_IN_WORDS = re.compile(
    r"(?i)\b\d{2,9}[ -](?:square|cell|space|tile)s?|si[sz]e(?![a-z])\D{1,15}\d{1,9}"
    r"|\b\d{1,4} ?[x×] ?\d{1,4} (?:board|grid)|(?:board|grid)\W{1,5}\d{1,4} ?[x×] ?\d{1,4}"
)


def whole_number(value: object) -> int | None:
    """The number in "6", "6.0", "1,000" or "2.2E+01"."""
    written = value.strip() if isinstance(value, str) else ""
    if _THOUSANDS.fullmatch(written):
        return int(re.sub(r"\D", "", written))
    if not _NUMBER.fullmatch(written):
        return None
    number, divisor = Decimal(written.replace(",", ".")).as_integer_ratio()
    return number if divisor == 1 else None


def kinds_in(text: str) -> set[str | None]:
    words = set(re.findall("ladder|snake|chute", text.lower()))
    return {meaning_of(word, KINDS) for word in words}


@functools.lru_cache(maxsize=256)
def field_of(name: str) -> tuple[str | None, str | None]:
    """The kind that a column or key is for, and its role: `Snake head`, `from_square`."""
    if re.fullmatch(r"option\d{1,2}", folded := fold(name)):
        return None, "option"
    found = re.fullmatch(
        "(ladder|snake|chute)?(.+?)(?:square|sq|cell|tile|position|pos)?(?:id)?", folded
    )
    role = meaning_of(found[2], _ROLES) if found else None
    return (meaning_of(found[1], KINDS) if found and role else None), role


class Draft:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.text = document.text
        """All that the file says, in which a size or a kind may be mentioned."""
        self.settings: dict[str, int] = {}
        self.jumps: dict[tuple[int, int], Place] = {}
        self.lessons: dict[str, dict[int, tuple[list[Any], Place]]] = {}
        self.squares: set[int] = set()
        """Those that have a row or a record of their own."""
        self.unread: dict[str, int] = {}
        """The names that were passed over, each with its number or 0."""

    @cached_property
    def kinds_mentioned(self) -> set[str | None]:
        return kinds_in(self.text)

    def fail(self, place: Place, cause: str, *values: object) -> NoReturn:
        """A tree keeps no line numbers, so the one line that holds `values` is looked for."""
        if isinstance(place, int):
            raise self.document.error(cause, place)
        pattern = r"\D{1,40}".join(re.escape(str(value)[:60]) for value in values) or "(?!)"
        found = list(islice(re.finditer(rf"(?<!\w){pattern}(?!\w)", self.text), 2))
        line = self.text.count("\n", 0, found[0].start()) + 1 if len(found) == 1 else None
        raise self.document.error(f"in {place}, {cause}" if place else cause, line)

    def refuse_name(self, name: str, place: Place) -> NoReturn:
        advice = "use size, ladders, snakes, jumps, from or to"
        self.fail(place, f"the key {short_repr(name)} is not known: {advice}", name)

    def pass_over(self, name: str, value: object) -> None:
        if fold(name) and not meaning_of(name.rstrip("0123456789"), ["board note"]):
            self.unread[name] = max(self.unread.get(name, 0), whole_number(value) or 0)

    def number(self, value: object, place: Place) -> int:
        if (number := whole_number(value)) is None:
            self.fail(place, f"{short_repr(value)} is not a plain whole number", value)
        return number

    def set(self, name: str, value: object, place: Place) -> None:
        if name == "size" and (side := re.fullmatch(r"(\d+) ?[xX×] ?\1", str(value)[:40])):
            self.set("columns", side[1], place)
            name, value = "rows", side[1]
        if (number := self.number(value, place)) < (least := 2 if name == "size" else 1):
            self.fail(place, f"{name} must be at least {least}, not {number}", value)
        if (earlier := self.settings.setdefault(name, number)) != number:
            self.fail(place, f"{name} is given as both {earlier} and {number}", value)

    def add_jump(self, start: object, end: object, kind: str | None, place: Place) -> None:
        start, end = self.number(start, place), self.number(end, place)
        if start == end:
            self.fail(place, f"the jump {start} -> {end} goes from a square to itself", start, end)
        if kind and (end > start) != (kind == "ladder"):
            goes, should = ("up", "down") if end > start else ("down", "up")
            cause = f"the {kind} {start} -> {end} goes {goes}: a {kind} goes {should}"
            self.fail(place, cause, start, end)
        self.jumps.setdefault((start, end), place)

    def add_lesson(self, name: str, square: object, texts: Sequence[Any], place: Place) -> None:
        """`name` is a field of `Board.to_dict`, such as "words" or "specials"."""
        at, parts = self.number(square, place), LESSON_PARTS.get(name, ("option",) * len(texts))
        if not texts or len(texts) != len(parts) or not all(type(text) is str for text in texts):
            self.fail(place, f"square {at} needs its {' and '.join(parts[:2]) or name} as text")
        if any(re.search("[\ud800-\udfff]", text) for text in texts):
            self.fail(place, f"the lesson on square {at} is not valid Unicode text")
        if name == "specials":
            if not (special := meaning_of(texts[0], ["miss_turn", "roll_again"])):
                cause = f"square {at} is marked {short_repr(texts[0])}: use miss_turn or roll_again"
                self.fail(place, cause, texts[0])
            texts = [special]
        said = [[*texts]] if name == "options" else [*texts]
        if self.lessons.setdefault(name, {}).setdefault(at, (said, place))[0] != said:
            self.fail(place, f"square {at} has more than one {parts[0]}")
        self.squares.add(at)

    def add_record(self, cells: Sequence[tuple[str, Any]], kind: str | None, place: Place) -> None:
        """A row of a sheet or an object in a tree, in a list that may have a `kind`."""
        by_kind: dict[str | None, dict[str, Any]] = {None: {}}
        options, others = [], []
        for name, value in cells:
            own_kind, role = field_of(name)
            is_text = role in TEXTS and role != "special"
            if value in (None, "") or (not is_text and str(value).strip("-").lower() in _NOTHING):
                continue
            if role == "option":
                options.append(value)
            elif setting := meaning_of(name, SETTINGS):
                self.set(setting, value, place)
            elif role is None:
                self.pass_over(name, value)
                others.append((name, value))
            elif by_kind.setdefault(own_kind, {}).setdefault(role, value) != value:
                self.fail(place, f"{short_repr(name)} repeats a field with another value", name)
        given = by_kind[None]
        if "square" in given:
            self.squares.add(at := self.number(given["square"], place))
            for name, value in others:  # A number here could be where a jump leads.
                if name in self.unread and whole_number(value) not in (None, -1, 0, at + 1):
                    self.refuse_name(name, place)
        labels = (meaning_of(str(value).rstrip("0123456789"), KINDS) for _, value in others)
        label = next(filter(None, labels), None)
        for own_kind, fields in by_kind.items():
            self._add_ends(fields, given.get("square"), own_kind or kind, label, place)
        square = given.get("square", given.get("from", ""))
        for name, parts in LESSON_PARTS.items():
            if not given.keys().isdisjoint(parts):
                texts = [given.get(part, "" if part == "answer" else None) for part in parts]
                self.add_lesson(name, square, texts, place)
        if options:
            self.add_lesson("options", square, options, place)

    def _add_ends(
        self, given: dict[str, Any], square: Any, kind: str | None, label: str | None, place: Place
    ) -> None:
        if fold(written := str(given.get("jump kind", "jump"))) != "jump":
            stated = {meaning_of(written, KINDS), *kinds_in(written)} - {None}
            if len(stated) != 1 or kind not in (None, *stated):
                self.fail(place, f"{short_repr(written)} is not a {kind or 'snake or a ladder'}")
            kind = stated.pop()
        ends = {role: given[role] for role in ENDS if role in given}
        square = given.get("square", square)
        match [*ends]:
            case ["from", "to"]:
                self.add_jump(ends["from"], ends["to"], kind, place)
            case ["head", "tail"] | ["top", "bottom"] | ["head", "bottom"]:
                # These give no direction, so a wrong kind would never be noticed.
                usual = "snake" if "tail" in ends else "ladder"
                if not (kind := kind or label) and self.kinds_mentioned - {usual}:
                    self.fail(place, "this may be a snake or a ladder: say which, under type")
                high, low = ends.values()
                start, end = (low, high) if (kind or usual) == "ladder" else (high, low)
                self.add_jump(start, end, kind or usual, place)
                given["from"] = start
            case ["to"] if square is not None:
                if whole_number(ends["to"]) not in (-1, 0, whole_number(square)):
                    self.add_jump(square, ends["to"], kind, place)
            case [] | ["from"] if not given.keys().isdisjoint(TEXTS):
                pass  # A lesson need not be on a jump.
            case _ if ends or "jump kind" in given:
                cause = f"a jump needs a from and a to, but this has {short_repr(given)}"
                self.fail(place, cause, *ends.values())

    def add_grid(self, rows: Sequence[tuple[Place, Sequence[object]]]) -> bool:
        """Reads rows in which each cell holds where its jump ends, or -1 or 0, if they are such."""
        columns = len(rows[0][1]) if len(rows) > 1 else 0
        empty = [whole_number(cell) in (-1, 0) for _, cells in rows for cell in cells]
        if (columns < 3 and len(rows) != columns) or sum(empty) < max(2, len(empty) / 3):
            return False
        self.set("columns", str(columns), rows[0][0])
        self.set("rows", str(len(rows)), rows[0][0])
        for row, (place, cells) in enumerate(reversed(rows)):
            if len(cells) != columns:
                self.fail(place, f"this row has {len(cells)} cells, but the first has {columns}")
            for square, cell in enumerate(cells[:: -1 if row % 2 else 1], row * columns + 1):
                if self.number(cell, place) not in (-1, 0, square):
                    self.add_jump(str(square), cell, None, place)
        return True

    def fields(self, size: int | None) -> dict[str, Any]:
        """Those of `Board.to_dict`, once all of the board is known to lie within its size."""
        if not (self.jumps or self.settings or self.squares):
            self.fail("", "there is no board here; list its jumps, such as 3,22, one to a line")
        size = size or self._stated_size() or self._usual_size()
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
        if self.unread:
            self.document.doubt(f"not read: {short_repr([*self.unread])}")
        columns = min(self.settings.get("columns", 0), size) or None
        return {"size": size, "columns": columns, "jumps": [list(jump) for jump in self.jumps]} | {
            name: [[at, *lessons[at][0]] for at in sorted(lessons)]
            for name, lessons in self.lessons.items()
        }

    def _stated_size(self) -> int:
        size, columns, rows = (self.settings.get(name, 0) for name in SETTINGS)
        if rows and not (size or columns):
            self.fail("", "rows needs columns or size beside it")
        if (size := size or rows * columns) > core.MAX_SQUARES:
            raise LimitError(f"size is {size:,}, past the limit of {core.MAX_SQUARES:,}")
        squares = size or _USUAL_SIZE
        if columns and (squares < max(columns, 2) or rows not in (0, -(-squares // columns))):
            self.fail("", f"{squares} squares do not make {rows or 'any'} rows of {columns}")
        return size

    def _usual_size(self) -> int:
        """100, unless anything in the file points to another size."""
        last = max([0, *self.squares, *map(max, self.jumps)])
        signs = [
            f"the file says {short_repr(found[0])}"
            for found in islice(_SIZE_IN_WORDS.finditer(self.text), 20)
            if re.findall(r"\d+", found[0]) not in (["100"], ["10", "10"])
        ]
        signs += [
            f"{short_repr(name)} is {number}"
            for name, number in self.unread.items()
            if (last <= number or meaning_of(name, SETTINGS))
            and number <= 2 * _USUAL_SIZE
            and number not in (0, 10, _USUAL_SIZE)
        ]
        is_small = last <= _NINE_BY_NINE and max(len(self.jumps), len(self.squares)) >= 4
        if is_small or _USUAL_SIZE != last == len(self.squares) > 1:
            signs.append(f"nothing lies past square {last}")
        if signs:
            advice = 'give size= (--size), or state it in the file, as in a first line "size 30"'
            self.fail("", f"the board's size is not clear, since {signs[0]}: {advice}")
        return _USUAL_SIZE
