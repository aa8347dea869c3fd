"""Which lessons fit in their squares, and how large."""

from __future__ import annotations

from typing import NamedTuple

from ladderlab._render.board.layout import CELL, Layout, Route
from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.page import Page, Style
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._marking import LETTERS

TEXT_WIDTH = 88
LEADING = 1.3

_LARGEST = 27
# Leaves a gap, so that the text of adjacent squares does not read as one line.
_PREFERRED_WIDTH = 78
_MOST_LINES = 3
_NARROWINGS = (1, 0.92, 0.85, 0.78)
# Text that is this large on one line is not wrapped to make it larger still.
_LARGE_ENOUGH = 17
# A board with more squares has to be enlarged to play on, so its lessons may be set smaller.
_POSTER = 200
_SMALLEST_ON_A_POSTER = 7


class TypeSizes(NamedTuple):
    """In the board's units."""

    number: float
    smallest_lesson: float

    @property
    def number_strip(self) -> float:
        """How far down a square its number reaches."""
        return self.number + 7.5


def type_sizes(layout: Layout, lessons: Lessons, page: Page, style: Style) -> TypeSizes:
    wanted = page.units(style.text_points) / layout.scale
    capped = min(wanted, 31 if style.large_print else 22)
    # Beside lessons the numbers are kept small, so that they are not read as part of a sum.
    usual = 13 if lessons.words or lessons.questions else 21
    return TypeSizes(
        max(usual, capped), _SMALLEST_ON_A_POSTER if layout.board.size > _POSTER else wanted
    )


class Fitted(NamedTuple):
    """Lines of text. `middle` is their centre's y in the square; `narrowed` scales their width."""

    lines: list[str]
    size: float
    middle: float
    narrowed: float


class LessonText:
    """Each square's word or question, split into what is in the squares and what is left over."""

    def __init__(self, lessons: Lessons, route: Route, sizes: TypeSizes) -> None:
        self.sizes = sizes
        self.in_squares: dict[int, Fitted] = {}
        self.long_words: dict[int, str] = {}
        self.long_questions: dict[int, str] = {}
        self._bands = _bands_clear_of_jumps(route, sizes.number_strip)
        words = {at: lettering.printable(word) for at, word in lessons.words.items()}
        questions = {at: lettering.printable(pair[0]) for at, pair in lessons.questions.items()}
        for at, options in lessons.options.items():
            listed = "; ".join(
                f"{letter}) {it}" for letter, it in zip(LETTERS, options, strict=False)
            )
            questions[at] += f" {lettering.printable(listed)}"
        for texts, left_over in (words, self.long_words), (questions, self.long_questions):
            for square, said in texts.items():
                top, bottom = self.text_extent(square)
                is_taken = square in self.in_squares or square in self.long_words
                fitted = (
                    None if is_taken else _narrowed_to_fit(said, top, bottom, sizes.smallest_lesson)
                )
                if fitted:
                    self.in_squares[square] = fitted
                elif said:
                    left_over[square] = said
        self.squares = frozenset({*self.in_squares, *self.long_words, *self.long_questions})

    def text_extent(self, square: int) -> tuple[float, float]:
        """The top and bottom of a square's room for text."""
        return self._bands.get(square, (self.sizes.number_strip, CELL - 4))


def _bands_clear_of_jumps(route: Route, top: float) -> dict[int, tuple[float, float]]:
    bands = {jump.low: (top + 12, CELL - 4.0) for jump in route.jumps}
    bands |= {jump.high: (top, 78) for jump in route.jumps if jump.is_ladder}
    bands |= {jump.high: (top, max(60, top + 30)) for jump in route.jumps if not jump.is_ladder}
    return bands


def _narrowed_to_fit(said: str, top: float, bottom: float, smallest: float) -> Fitted | None:
    """Condenses the letters of slightly too wide text, to keep it out of the notes."""
    tries = (_fitted(said, top, bottom, smallest, narrowed) for narrowed in _NARROWINGS)
    return next(filter(None, tries), None)


def _fitted(
    said: str, top: float, bottom: float, smallest: float, narrowed: float
) -> Fitted | None:
    """The text as large as fits with no word broken, or `None` if that is too small to read."""
    width, height = TEXT_WIDTH / narrowed, bottom - top
    is_too_long = lettering.width_of(said, smallest) > _MOST_LINES * TEXT_WIDTH
    if not said or is_too_long or smallest > height:
        return None
    largest = max(min(_LARGEST, height / LEADING), smallest)
    preferred = max(lettering.size_to_fit(said, largest, _PREFERRED_WIDTH), _LARGE_ENOUGH, smallest)
    size, lines = lettering.size_to_fit(said, min(preferred, largest), width), [said]
    is_sum = not any(char.isalpha() for char in said)
    if size < max(smallest, 0 if is_sum else _LARGE_ENOUGH):
        longest = max(
            lettering.width_of(word.rstrip(), 1) for word in lettering.unbroken_pieces(said)
        )
        size = min(largest, max(_LARGE_ENOUGH + 3, smallest), width / longest)
        while True:
            lines = lettering.wrapped(said, size, width)
            fits = len(lines) <= _MOST_LINES and len(lines) * size * LEADING <= height
            if size < smallest or (size == smallest and not fits):
                return None
            if fits:
                break
            size = max(size * 0.96, smallest)
    reach = len(lines) * size * LEADING / 2
    return Fitted(lines, size, max(top + reach, min(57, bottom - reach)), narrowed)
