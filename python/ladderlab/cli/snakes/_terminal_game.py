"""People and computer players taking turns at one terminal."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ladderlab import IllegalMoveError, snakes
from ladderlab.cli._asking import ask, confirm, refusals_shown, say_commands
from ladderlab.cli._output import say
from ladderlab.cli.snakes._figures import MOST_SQUARES_DRAWN
from ladderlab.snakes.events import Asked, Event, Resigned, Rolled

_COMMANDS = {
    "/board": "draws the board",
    "/hint": "ranks the choices",
    "/odds": "gives the chances",
    "/undo": "takes back a move",
    "/resign": "gives up",
}


def computer_name(number: int) -> str:
    return f"Computer {number}"


def is_computer(name: str | None) -> bool:
    """By name, so that a saved game needs nothing more."""
    return bool(re.fullmatch(r"Computer \d+", name or ""))


@dataclass
class TerminalGame:
    game: snakes.Game
    strategy: Any
    real_dice: bool
    path: Path | None

    def play(self) -> None:
        game, drawn = self.game, None
        moved = any(isinstance(event, Rolled | Resigned) for event in game.history)
        self._tell(() if moved else game.history)
        if not game.over and not all(map(is_computer, game.players)):
            say_commands(_COMMANDS)
        while not game.over:
            if is_computer(game.current):
                self._tell(game.play_turn(self.strategy))
                continue
            if self.path:
                game.save(self.path)
            if game.positions != drawn:
                drawn = game.positions
                self._draw()
            with refusals_shown():
                self._take_answer()
        self._draw()
        say(f"Won by {' and '.join(game.winners)}." if game.winners else "Nobody won.")

    def _draw(self) -> None:
        say()
        if self.game.board.size <= MOST_SQUARES_DRAWN:
            say(self.game.board.to_text(self.game.positions))
        else:
            for name, squares in self.game.positions.items():
                say(f"{name}: {', '.join(map(str, squares))}")

    def _tell(self, events: Iterable[Event]) -> None:
        for event in events:
            say(f"  {event}")
            if isinstance(event, Asked):
                if not is_computer(event.player):
                    ask("  Your answer:", {}, default="pass")
                say(f"  The answer: {event.answer}")

    def _take_answer(self) -> None:
        game = self.game
        choices = {str(number): choice for number, choice in enumerate(game.choices, 1)}
        if choices:
            for number, choice in choices.items():
                say(f"  {number}) {choice}")
            answer = ask(f"{game.current}, choose 1 to {len(choices)}:", _COMMANDS)
        elif self.real_dice:
            answer = ask(f"{game.current}, what did you throw?", _COMMANDS)
        else:
            answer = ask(f"{game.current}, press Enter to roll:", _COMMANDS, default="roll")

        if answer in _COMMANDS:
            self._obey(answer)
        elif answer in choices:
            self._tell(game.choose(choices[answer]))
        elif choices:
            say(f"  Please type a number from 1 to {len(choices)}.")
        elif self.real_dice and re.fullmatch(r"\d{1,9}([\s,+]+\d{1,9})*", answer):
            self._tell(game.roll(*map(int, re.findall(r"\d+", answer))))
        elif self.real_dice:
            say("  Please type the number on each die, such as 4, or 2 5 for two dice.")
        elif answer.lower() in ("roll", "r"):
            self._tell(game.roll())
        else:
            say_commands(_COMMANDS)

    def _obey(self, command: str) -> None:
        game = self.game
        if command == "/board":
            self._draw()
        elif command == "/hint":
            for hint in game.hint() or ["There is nothing to choose yet."]:
                say(f"  {hint}")
        elif command == "/odds":
            say("  " + ", ".join(f"{name} {chance:.1%}" for name, chance in game.odds().items()))
        elif command == "/undo":
            self._undo()
        elif game.current and confirm("Really resign?", default=False):
            self._tell(game.resign(game.current))

    def _undo(self) -> None:
        """Back to before the last thing that a person did."""
        game = self.game
        acts = (event for event in game.history if isinstance(event, Rolled | Resigned))
        if all(is_computer(event.player) for event in acts):
            raise IllegalMoveError("there is no move of yours to undo")
        game.undo()
        while is_computer(game.current):
            game.undo()
        say("  Taken back.")
