"""A board that fits a list of lessons."""

from __future__ import annotations

import random
import warnings
from collections.abc import Sequence
from itertools import product

from ladderlab._arguments import Progress, Seed, check_int, flag, instance, real, seed_number
from ladderlab._errors import LadderlabError, LadderlabWarning
from ladderlab.snakes._board import Board
from ladderlab.snakes._classroom.clutter import clearest_first
from ladderlab.snakes._classroom.items import MAX_ITEMS, LessonItems, LessonList, lesson_list
from ladderlab.snakes._classroom.jumps import TOLERANCE, JumpSearch, Mix
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Track
from ladderlab.snakes._validation import player_count

_MAX_SIZE = 4 * MAX_ITEMS
# Besides its lessons, a board has a start, a goal, a ladder's foot and a snake's head.
_OTHER_SQUARES = 4


def lesson_board(
    items: LessonItems,
    *,
    size: int | None = None,
    columns: int | None = None,
    minutes: float | None = None,
    players: int = 4,
    seconds_per_turn: float = 30,
    rules: Rules | None = None,
    take: int | None = None,
    shuffle: bool = False,
    seed: Seed = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Board:
    """A board with each item on a square that a counter can land on, and jumps that keep clear.

    An item is a word, (question, answer), (question, answer, [options]), or (cause, effect,
    "ladder" or "snake"). `items` may be the path of a text, CSV or .xlsx file, whose `encoding` is
    needed if it is not Unicode. `take` draws that many of them at random. They keep their order
    unless you `shuffle`. Without `size`, there are at most about one and a half squares to an item.

    A game lasts `minutes` on average, within 5 %, or else as long as is usual for its size. That is
    for `players` who take `seconds_per_turn`, extra rolls included. If a board of this size cannot
    last that long, a warning says how near it came. `design` proposes the boards. Among those of
    the right length, the search prefers jumps that are steep, apart, and clear of the lessons.

    For a data frame, pass `table.values.tolist()`. `progress` is as for `validate`.

    A file may have:

    - a column headed Word, one word to a line, or all on one line;
    - columns Question and Answer, Term and Definition, or Front and Back, or two columns with no
      header or under two languages' names. A blank answer makes an open question;
    - lines such as "7 × 8 = 56" or "What is ice? Frozen water", answers on the next line, or lines
      labelled "Q:" and "A:";
    - beside Question, columns Option 1, Option 2 or A, B, or one cell of Options, and an Answer by
      letter, number or text; or columns Wrong 1, Wrong 2, which are shuffled with the answer;
    - the exports of Quizlet, Anki, Kahoot, Blooket and Open Trivia;
    - columns Cause, Effect and Kind, or lines such as "I shared -> We had fun (ladder)".

    Titles above a header or ending in a colon, other columns, bullets and comments are passed over.
    What could be read in two ways, such as "2x = 8", is refused by line, and a header settles it.

    >>> board = lesson_board([(f"7 × {n}", 7 * n) for n in range(1, 13)], minutes=8, seed=1)
    >>> board.size, len(board.lessons.questions)
    (18, 12)
    """
    number = seed_number(seed)
    lessons = lesson_list(items, encoding, take, number)
    rules = Rules() if rules is None else instance("rules", rules, Rules)
    blank = _blank_board(lessons, rules, size, columns)
    turn = real("seconds_per_turn", seconds_per_turn, 1, 3600) / 60
    turns = None if minutes is None else max(real("minutes", minutes, 1, 1000) / turn, 1)
    players = player_count(players, rules)
    on_squares = lessons.on_squares.copy()
    if flag("shuffle", shuffle):
        random.Random(number).shuffle(on_squares)

    search = JumpSearch(blank, rules, players, len(on_squares), number, progress)
    board = search.run(_mixes(lessons, rules, blank.size), turns)
    if turns is not None and abs((length := search.turns(board)) - turns) > TOLERANCE * turns:
        advice = "a larger size" if length < turns else "a shorter list"
        warnings.warn(
            f"on {board.size} squares, the nearest to {minutes:g} minutes is {length * turn:.1f}:"
            f" use {advice}, or another number of players",
            LadderlabWarning,
            stacklevel=2,
        )
    squares = _clearest(board, search.free_squares(board), len(on_squares))
    off_board = Track(board, rules).off_board
    in_order_of_play = sorted(squares, key=lambda square: abs(square - off_board))
    placed = dict(zip(in_order_of_play, on_squares, strict=True))
    asked = {at: item for at, item in placed.items() if not isinstance(item, str)}
    good, bad = (board.ladders, board.snakes)[:: 1 if _ladders_help(rules) else -1]
    reasons = *zip(good, lessons.ladders, strict=False), *zip(bad, lessons.snakes, strict=False)
    return board.with_lessons(
        words={at: item for at, item in placed.items() if isinstance(item, str)},
        questions={at: (item.text, item.answer) for at, item in asked.items()},
        options={at: item.options for at, item in asked.items() if item.options},
        jumps={start: pair for (start, _), pair in reasons},
    )


def _blank_board(lessons: LessonList, rules: Rules, size: int | None, columns: int | None) -> Board:
    """The full rectangle that comes nearest to a square and a half for each item."""
    needed = len(lessons.on_squares) + 2 * (len(lessons.ladders) + len(lessons.snakes))
    least = max(needed + _OTHER_SQUARES + _skipped_squares(rules), 9, rules.goal or 0)
    size = rules.moves.size if size is None and rules.moves else size
    if size is not None:
        size = check_int("for this list, size", size, least, limit=_MAX_SIZE)
        exact = [across for across, rows in _shapes(None) if across * rows == size]
        return Board(size=size, columns=min(exact, default=None) if columns is None else columns)

    def badness(shape: tuple[int, int]) -> tuple[float, float, int]:
        across, rows = shape
        # A wide board leaves part of an upright page empty.
        waste = 0.05 * needed if rows < 0.8 * across else 0
        squares = across * rows
        return max(squares - 1.5 * needed, 0), abs(squares - 1.45 * needed) + waste, across

    across, rows = min((s for s in _shapes(columns) if s[0] * s[1] >= least), key=badness)
    return Board(size=across * rows, columns=across)


def _skipped_squares(rules: Rules) -> int:
    """How many squares the lowest first roll passes over."""
    return min(rules.enter_on, default=rules.dice) - 1


def _shapes(columns: int | None) -> list[tuple[int, int]]:
    """Columns and rows that suit a page, or any number of rows of the given columns."""
    if columns is not None:
        across = check_int("columns", columns, 2, 40)
        return [(across, rows) for rows in range(3, _MAX_SIZE // across + 1)]
    pairs = product(range(3, 35), repeat=2)
    return [(across, rows) for across, rows in pairs if 0.5 <= rows / across <= 1.34]


def _ladders_help(rules: Rules) -> bool:
    """Whether taking a ladder brings a counter nearer the goal."""
    track = Track(Board({2: 3}, size=4), Rules(backward=rules.backward, inverted=rules.inverted))
    return all(abs(track.goal - end) < abs(track.goal - start) for start, end in track.jumps)


def _mixes(lessons: LessonList, rules: Rules, size: int) -> list[Mix]:
    """The numbers of ladders and snakes to try, with the most even first."""
    if lessons.ladders or lessons.snakes:
        good, bad = max(len(lessons.ladders), 1), max(len(lessons.snakes), 1)
        return [(good, bad) if _ladders_help(rules) else (bad, good)]
    total = min(
        2 * ((size + 12) // 14), size - 2 - len(lessons.on_squares) - _skipped_squares(rules)
    )
    choices = {1, total - 1, *(round(total * share) for share in (0.36, 0.5, 0.64))}
    splits = [(ups, total - ups) for ups in choices if 0 < ups < total]
    return sorted(splits, key=lambda split: (abs(split[0] - split[1]), split))


def _clearest(board: Board, free: Sequence[int], count: int) -> list[int]:
    chosen: list[int] = []
    for group in clearest_first(board, free):
        chosen += _spread(group, count - len(chosen))
    if len(chosen) < count:
        raise LadderlabError(
            f"under these rules a counter can land on too few of {board.size} squares:"
            " give a larger size"
        )
    return chosen


def _spread(squares: Sequence[int], count: int) -> list[int]:
    count = min(count, len(squares))
    return [squares[(2 * at + 1) * len(squares) // (2 * count)] for at in range(count)]
