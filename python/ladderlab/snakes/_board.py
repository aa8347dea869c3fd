"""The board: its squares, its jumps, its special squares and its lessons."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import IO, Any, TypeAlias, get_args

from ladderlab._arguments import check_int, items, one_of, short_repr, wrong_type
from ladderlab._cached import cached_property
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab.snakes._dicts import BoardDict, Special
from ladderlab.snakes._frozen import Frozen, ReadOnlyDict
from ladderlab.snakes._lessons import Lessons, checked_lessons
from ladderlab.snakes._rules import Rules

Jump: TypeAlias = tuple[int, int]
"""From one square to another."""
Jumps: TypeAlias = Mapping[int, int] | Iterable[Sequence[int]]
"""Jumps as a mapping, or as pairs."""
Counters: TypeAlias = Mapping[str, Iterable[int] | int]
"""Each player's squares, by name."""
Values: TypeAlias = Mapping[int, float | None] | Iterable[float | None]
"""A number for each square."""

BOARD_NAMES = ("classic", "chutes-47", "chutes-48", "reading", "good-habits")

_NO_LESSONS = Lessons()


class Board(Frozen):
    """Squares from 1 to `size`, numbered back and forth from the bottom left, and their jumps.

    Give the jumps as a mapping or as pairs, together or as `ladders=` and `snakes=`. A jump
    that leaves the board or stays on its square is refused, as is a ladder that goes down or a
    snake that goes up. A board may be built with other faults: `validate` finds them.

    >>> board = Board({2: 38, 16: 6})
    >>> board.ladders, board.snakes
    (((2, 38),), ((16, 6),))
    """

    _core: core.Board
    _lessons: Lessons

    def __init__(
        self,
        jumps: Jumps = (),
        size: int = 100,
        *,
        ladders: Jumps = (),
        snakes: Jumps = (),
        columns: int | None = None,
    ) -> None:
        size = check_int("size", size, 2, limit=core.MAX_SQUARES)
        columns = None if columns is None else check_int("columns", columns, 1, size)
        ups, downs = _pairs("ladders", ladders, size), _pairs("snakes", snakes, size)
        for start, end in ups:
            if end < start:
                raise LadderlabError(f"the ladder {start} -> {end} goes down: a ladder goes up")
        for start, end in downs:
            if end > start:
                raise LadderlabError(f"the snake {start} -> {end} goes up: a snake goes down")
        every_jump = _pairs("jumps", jumps, size) + ups + downs
        vars(self).update(_core=core.Board(size, columns, every_jump), _lessons=_NO_LESSONS)

    @classmethod
    def _wrap(cls, board: core.Board, lessons: Lessons = _NO_LESSONS) -> Board:
        wrapped = cls.__new__(cls)
        vars(wrapped).update(_core=board, _lessons=lessons)
        return wrapped

    @classmethod
    def named(cls, name: str) -> Board:
        """`"classic"`, `"chutes-47"`, `"chutes-48"`, `"reading"` or `"good-habits"`."""
        name = one_of("the board's name", name, BOARD_NAMES)
        if board := core.Board.named(name):
            return cls._wrap(board)
        return cls.load(Path(__file__).with_name("_boards") / f"{name}.csv")

    @classmethod
    def load(
        cls, path: str | PathLike[str], *, size: int | None = None, encoding: str | None = None
    ) -> Board:
        """The board in a file: a sheet, a plain list, JSON, TOML, YAML or a program's literals.

        `size` overrides the file's. With neither it is 100, but a file that suggests another is
        refused, as when four or more jumps stay within 81 squares. `encoding`, such as `"cp1252"`,
        is needed for text that is not Unicode. What is wrong or ambiguous raises
        `FileFormatError`, with the file, the line and the cause.

        A board may be wrapped in other objects, as in a command's `--json`. Ladders and snakes may
        be under headings, or on sheets, of those names. A `special` may be in words, such as "Miss
        a turn". A repeated key in JSON keeps both jumps, for `validate` to report.
        """
        from ladderlab._io.boards import load

        return load(cls, path, size, encoding)

    @classmethod
    def from_json(cls, text: str | bytes) -> Board:
        """The board that `to_json` gave. `load` reads other shapes too."""
        from ladderlab._io.saved_board import from_json

        return from_json(cls, text)

    def to_json(self) -> str:
        """The whole board, with its lessons and their answers."""
        from ladderlab._io.saved_board import to_json

        return to_json(self)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the board and its lessons: as a spreadsheet to .csv or .tsv, or else as JSON.

        A lesson that a cell cannot keep, such as one with a space at an end, needs JSON.
        """
        from ladderlab._io.saved_board import save

        save(self, path)

    @property
    def size(self) -> int:
        """How many squares there are."""
        return self._core.size

    @property
    def columns(self) -> int:
        """How many squares a full row has."""
        return self._core.columns

    @property
    def rows(self) -> int:
        """How many rows there are. The top one may be short."""
        return self._core.rows

    @cached_property
    def jumps(self) -> tuple[Jump, ...]:
        """Every (from, to), ascending."""
        return tuple(self._core.jumps())

    @property
    def ladders(self) -> tuple[Jump, ...]:
        """The jumps that go up."""
        return tuple((start, end) for start, end in self.jumps if end > start)

    @property
    def snakes(self) -> tuple[Jump, ...]:
        """The jumps that go down."""
        return tuple((start, end) for start, end in self.jumps if end < start)

    @cached_property
    def specials(self) -> Mapping[int, Special]:
        """What each special square does, ascending."""
        return ReadOnlyDict(self._core.specials())

    @property
    def lessons(self) -> Lessons:
        """What the board teaches. It is false if that is nothing."""
        return self._lessons

    def cell(self, square: int) -> tuple[int, int]:
        """The (row, column) of a square, both from 0 at the bottom left.

        >>> Board().cell(10), Board().cell(11)
        ((0, 9), (1, 9))
        """
        return self._core.cell(check_int("square", square, 1, self.size))

    def square_at(self, row: int, column: int) -> int | None:
        """The square in a cell, or `None` in the empty part of a short top row."""
        row = check_int("row", row, 0, self.rows - 1)
        return self._core.square_at(row, check_int("column", column, 0, self.columns - 1))

    def with_lessons(
        self,
        *,
        words: Mapping[int, str] | None = None,
        questions: Mapping[int, tuple[str, str]] | None = None,
        jumps: Mapping[int, tuple[str, str]] | None = None,
        options: Mapping[int, Sequence[str]] | None = None,
    ) -> Board:
        """A copy with these lessons, by square. A kind that is not given stays as it was.

        A question is (question, answer), and may have 2 to 26 `options`, of which the answer is
        one. A jump's lesson is (cause, effect), under the square that the jump leaves.

        >>> Board({2: 9}).with_lessons(jumps={2: ("I practised", "I improved")}).lessons.jumps[2]
        ('I practised', 'I improved')
        """
        lessons = checked_lessons(
            self.size,
            {start for start, _ in self.jumps},
            self._lessons.words if words is None else words,
            self._lessons.questions if questions is None else questions,
            self._lessons.jumps if jumps is None else jumps,
            self._lessons.options if options is None else options,
        )
        return self._wrap(self._core, lessons)

    def with_specials(self, specials: Mapping[int, Special]) -> Board:
        """A copy whose special squares are these. Each is `"miss_turn"` or `"roll_again"`.

        The last square cannot be special, nor can one where a jump begins.

        >>> Board().with_specials({17: "miss_turn"}).specials[17]
        'miss_turn'
        """
        if not isinstance(specials, Mapping):
            raise wrong_type("specials", "a dict such as {17: 'miss_turn'}", specials)
        checked: dict[int, str] = {}
        for at, kind in specials.items():
            square = check_int("a special square", at, 1, self.size)
            checked[square] = one_of(f"the special square {square}", kind, get_args(Special))
        return self._wrap(self._core.with_specials(checked), self._lessons)

    def to_text(self, counters: Counters | None = None, *, rules: Rules | None = None) -> str:
        """The board for a terminal. `counters` is each player's squares, as `Game.positions`.

        With `rules`, it shows the jumps as they are played.

        >>> print(Board({2: 5}, size=6, columns=3).to_text({"red": (4,), "blue": (0,)}))
        ┌────┬────┬────┐
        │6   │5   │4   │
        │    │    │R   │
        ├────┼────┼────┤
        │1   │2 ▲5│3   │
        └────┴────┴────┘
        R = red: 4
        B = blue: 0 (off board)
        """
        from ladderlab._render.board_text import board_text

        return board_text(self, counters, rules)

    def to_svg(
        self,
        counters: Counters | None = None,
        *,
        title: str | None = None,
        values: Values | None = None,
        label: str | None = None,
        landings: Iterable[float] | None = None,
        lessons: bool = True,
        answers: bool = False,
        rules: Rules | None = None,
        instructions: str | None = None,
        large_print: bool = False,
        ink_saver: bool = False,
    ) -> str:
        """The picture that `draw` makes, as SVG text. Asking again with other counters is quick.

        Its parts have ids such as `square-17`, `jump-16` and `counter-0-1` (seat and counter). It
        never shows the answers, which are a file of their own: `draw` to a path for that.

        >>> 'id="jump-99"' in Board.named("classic").to_svg()
        True
        """
        from ladderlab._render.board import Options, to_svg

        options = counters, title, landings, lessons, answers, rules, instructions
        return to_svg(self, Options(*options, large_print, ink_saver, values=values, label=label))

    def to_png(self, counters: Counters | None = None, **options: Any) -> bytes:
        """The picture that `draw` makes, as the bytes of a PNG. It takes the options of `draw`."""
        file = io.BytesIO()
        self.draw(file, counters=counters, format="png", **options)
        return file.getvalue()

    def point(self, square: int) -> tuple[float, float]:
        """The (x, y) of a square's centre in the units of `to_svg`, whatever its options.

        >>> Board().point(1), Board().point(100)
        ((66.0, 966.0), (66.0, 66.0))
        """
        from ladderlab._render.board import center_of

        return center_of(self, square)

    def draw(
        self,
        path: str | PathLike[str] | IO[bytes],
        *,
        counters: Counters | None = None,
        title: str | None = None,
        values: Values | None = None,
        label: str | None = None,
        landings: Iterable[float] | None = None,
        lessons: bool = True,
        answers: bool = False,
        paper: str = "A4",
        font: str | PathLike[str] | None = None,
        font_face: str | None = None,
        rules: Rules | None = None,
        instructions: str | None = None,
        large_print: bool = False,
        ink_saver: bool = False,
        cutouts: bool | None = None,
        players: int = 4,
        format: str | None = None,
    ) -> None:
        """Write the board's picture to an .svg, .pdf or .png file, or in `format` to an open one.

        - `counters`: each player's squares, as `Game.positions`. A colour's name gets that colour.
        - `title`: printed above the board.
        - `values`: a number for each square, drawn as a heat map with a scale. See below.
        - `label`: printed under the scale, to say what the numbers are.
        - `landings`: as a run or an analysis has them, for a heat map of each square's share.
        - `lessons`: prints words and questions in their squares, or below if they are too long.
        - `answers`: adds a key, as a PDF's last page or as x-answers.png beside a path x.png.
        - `paper`: "A4", "A3" or "Letter", for a PDF.
        - `font`: a font file for a PDF or PNG, which refuse text that no font has.
        - `font_face`: a font in that file, or an installed one, such as "Noto Sans CJK TC".
        - `rules`: draws the game as it is played and, except on a heat map, prints the rules.
        - `instructions`: printed in place of the English rules. "" prints none.
        - `large_print`: sets text in at least 16 points, and numbers as near to that as fits.
        - `ink_saver`: draws black outlines on white. A heat map keeps its shading.
        - `cutouts`: fills spare space with counters, and dice to fold. Left out, it is on for a
          PDF of a board with lessons, unless that shows `counters` or a heat map. The board never
          shrinks for them, and dice that are loaded or not six-sided are left out.
        - `players`: how many get counters to cut out.
        - `format`: "svg", "pdf" or "png", for an open file or a path with another ending.

        `values` is an array or list, which begins at square 1 or has one more entry for square 0,
        or a mapping or pandas Series by square. Square 0 is off the board and is not drawn. Shades
        are warm above 0 and blue below, and equally deep at equal distances from it. Infinities
        lie off the scale, and a square whose value is missing, masked, `None` or NaN is grey.
        A square with a lesson shows that in place of its value.

        >>> "Gain" in Board(size=4).to_svg(values={2: -1.5, 3: 4}, label="Gain")
        True
        >>> file = io.BytesIO()
        >>> Board.named("classic").draw(file, format="svg", title="Class 3")
        >>> b"Class 3" in file.getvalue()
        True
        """
        from ladderlab._render.board import Options, draw

        options = counters, title, landings, lessons, answers, rules, instructions
        given = Options(*options, large_print, ink_saver, cutouts, players, values, label)
        draw(self, path, format, paper, font, font_face, given)

    def _repr_svg_(self) -> str | None:
        """What a notebook shows. For a board too big to draw, it falls back on the repr."""
        try:
            return self.to_svg()
        except LimitError:
            return None

    def to_dict(self) -> BoardDict:
        """Plain data that JSON can hold: the fields of the board file format."""
        return {
            "size": self.size,
            "columns": self.columns,
            "jumps": [list(jump) for jump in self.jumps],
            "words": [[at, word] for at, word in self._lessons.words.items()],
            "questions": [[at, *pair] for at, pair in self._lessons.questions.items()],
            "options": [[at, list(offered)] for at, offered in self._lessons.options.items()],
            "jump_lessons": [[at, *pair] for at, pair in self._lessons.jumps.items()],
            "specials": [[at, kind] for at, kind in self.specials.items()],
        }

    @classmethod
    def _from_dict(cls, fields: Mapping[str, Any]) -> Board:
        board = cls(fields["jumps"], fields["size"], columns=fields["columns"])
        return board.with_specials(dict(fields.get("specials", ()))).with_lessons(
            words=dict(fields.get("words", ())),
            questions={at: (asked, answer) for at, asked, answer in fields.get("questions", ())},
            jumps={at: (cause, effect) for at, cause, effect in fields.get("jump_lessons", ())},
            options=dict(fields.get("options", ())),
        )

    def _key(self) -> tuple[object, ...]:
        return self.size, self.columns, self.jumps, self._lessons, *self.specials.items()

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[Any, ...]:
        return Board._from_dict, (self.to_dict(),)

    def __repr__(self) -> str:
        listed = ", ".join(map(str, self.jumps[:40])) + (", ..." if len(self.jumps) > 40 else "")
        lessons = " with lessons" if self._lessons else ""
        specials = f".with_specials({short_repr(dict(self.specials))})" if self.specials else ""
        return f"Board([{listed}], size={self.size}, columns={self.columns}){specials}{lessons}"


def _pairs(name: str, jumps: object, size: int) -> list[Jump]:
    pairs = []
    for jump in items(name, jumps.items() if isinstance(jumps, Mapping) else jumps, 2 * size + 99):
        try:
            start, end = [] if isinstance(jump, str | bytes | set | dict) else jump
        except (TypeError, ValueError):
            message = f"each of {name} must be a pair (from, to), not {short_repr(jump)}"
            raise LadderlabError(message) from None
        if not (type(start) is type(end) is int and 0 < start <= size and 0 < end <= size):
            square = (
                f"on a board of size {size}, each end of {short_repr(start)} -> {short_repr(end)}"
            )
            start, end = check_int(square, start, 1, size), check_int(square, end, 1, size)
        pairs.append((start, end))
    return pairs
