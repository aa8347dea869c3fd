"""A game on one screen: the board, the players and the latest moves, redrawn in place."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.text import Text

from ladderlab import snakes
from ladderlab.cli._output import plain
from ladderlab.cli._terminal import clear_screen, with_usable_signs
from ladderlab.cli.snakes._telling import distinct_choices

_COUNTER_STYLES = {
    "red": "bright_white on red",
    "blue": "bright_white on blue",
    "yellow": "black on bright_yellow",
    "green": "black on green",
    "purple": "bright_white on magenta",
    "cyan": "black on cyan",
}
_SPECIALS = {"miss_turn": (" miss", "yellow"), "roll_again": (" roll", "cyan")}
_LINES_FOR_MOVES = 5
_INDENT = 2
_NARROWEST_SQUARE, _WIDEST_SQUARE = 7, 12


class Screen:
    """rich leaves out the colours where NO_COLOR is set, and counters then show by letter."""

    def __init__(self, game: snakes.Game) -> None:
        self.game = game
        self.console = Console(highlight=False)
        self.unread = 0
        """How many of the lines have not been on the screen yet."""
        self._lines: list[Text] = []
        self._counters = dict(zip(game.players, _counters(game.players), strict=True))
        track = snakes.Track(game.board, game.rules)
        self._jumps, self._specials = dict(track.jumps), track.specials

    def wrapped(self, said: str, player: str | None = None) -> list[Text]:
        """The lines that `said` takes, led by the player's counter."""
        lead = self._counters[player] if player else Text()
        lines = Text(plain(said)).wrap(self.console, max(self.console.width - 4, 10))
        return [
            (Text() if row else lead) + " " * (_INDENT - (0 if row else len(lead))) + line
            for row, line in enumerate(lines)
        ]

    def room(self) -> int:
        """How many lines fit between the board and the prompt."""
        return max(self.console.height - len(self._top()) - 2, 1)

    def add(self, lines: Sequence[Text]) -> None:
        self._lines += lines
        self.unread += len(lines)

    def draw(self) -> None:
        """Earlier moves stay, dimmed, as far as there is room."""
        del self._lines[: -max(self.room(), self.unread)]
        if self.unread:
            for line in self._lines[: -self.unread]:
                line.stylize("dim", _INDENT)
        self.unread = 0
        clear_screen()
        for line in (*self._top(), *self._lines):
            # Replace each unencodable character by exactly one, to keep the columns aligned.
            encodable = with_usable_signs(line.plain).encode(self.console.encoding, "replace")
            line.plain = encodable.decode(self.console.encoding)
            self.console.print(line, no_wrap=True, overflow="crop")

    def _top(self) -> list[Text]:
        players = self._players()
        below = max(_LINES_FOR_MOVES, len(distinct_choices(self.game)) + 1) + len(players) + 3
        height = self.console.height - below
        return [*self._board(max(height, 3)), *players, Text()]

    def _players(self) -> list[Text]:
        size, entries = self.game.board.size, []
        for name, squares in self.game.positions.items():
            places = " and ".join(str(at) if 1 <= at <= size else "off the board" for at in squares)
            entries.append(self._counters[name] + plain(f" {name}: {places}").replace("\n", " "))
        lines = entries[:1]
        for entry in entries[1:]:
            if lines[-1].cell_len + entry.cell_len + 3 < self.console.width:
                lines[-1] += Text("   ") + entry
            else:
                lines.append(entry)
        return lines[:3]

    def _board(self, height: int) -> Iterator[Text]:
        """The squares that fit in `height` lines, around the counter that moves next."""
        game, board = self.game, self.game.board
        squares = game.positions[game.current or (game.winners or game.players)[0]]
        row, column = board.cell(min(max(squares[0], 1), board.size))
        narrowest = max(_NARROWEST_SQUARE, 2 * len(str(board.size)))
        columns = _window(column, board.columns, (self.console.width - 1) // (narrowest + 1) + 1)
        width = min((self.console.width - len(columns) + 1) // len(columns), _WIDEST_SQUARE)
        rows = _window(row, board.rows, height - 2)
        lines_a_row = min((height - 3) // len(rows), 3)

        standing = defaultdict(list)
        for name, squares in game.positions.items():
            for square in squares:
                standing[square].append(self._counters[name])

        def rule(joint: str) -> Text:
            return Text(joint.join(["─" * width] * len(columns)), "dim")

        def line(cells: list[Text]) -> Text:
            for cell in cells:
                cell.truncate(width, overflow="ellipsis", pad=True)
            return Text("│", "dim").join(cells)

        has_lessons = lines_a_row > 1 and bool(board.lessons.words or board.lessons.questions)
        yield rule("┬")
        for row in reversed(rows):
            here = [board.square_at(row, column) or 0 for column in columns]
            yield line([self._square(at, standing[at], width) if at else Text() for at in here])
            if has_lessons:
                yield line([Text(self._lesson(at)) for at in here])
            if row != rows[0] and lines_a_row > 1 + has_lessons:
                yield rule("┼")
        yield rule("┴")

    def _square(self, square: int, counters: Sequence[Text], width: int) -> Text:
        cell = Text(str(square))
        if (end := self._jumps.get(square)) and not counters:
            cell.append(
                f"▲{end}" if end > square else f"▼{end}", "green" if end > square else "red"
            )
        if (special := self._specials.get(square)) and not counters:
            cell.append(*_SPECIALS[special])
        if counters:
            gap = " " if len(cell) + 1 + sum(map(len, counters)) <= width else ""
            cell += Text(gap) + Text().join(counters)
        return cell

    def _lesson(self, square: int) -> str:
        lessons = self.game.board.lessons
        said = lessons.words.get(square) or lessons.questions.get(square, ("",))[0]
        return plain(" ".join(said[:100].split()))


def _window(middle: int, length: int, most: int) -> range:
    most = min(length, max(most, 1))
    first = min(max(middle - most // 2, 0), length - most)
    return range(first, first + most)


def _counters(players: Sequence[str]) -> Iterator[Text]:
    """Initials if they tell everyone apart, and a player who is called by a colour gets it."""
    marks = [name[:1].upper() for name in players]
    if len(set(marks)) < len(marks) or not all(len(mark) == 1 and mark.isupper() for mark in marks):
        marks = [chr(ord("A") + seat % 26) for seat in range(len(players))]
    names = [name.lower() for name in players]
    spare = [style for color, style in _COUNTER_STYLES.items() if color not in names] or ["reverse"]
    for seat, (name, mark) in enumerate(zip(names, marks, strict=True)):
        yield Text.assemble((mark, f"bold {_COUNTER_STYLES.get(name, spare[seat % len(spare)])}"))
