"""People and computer players taking turns at one terminal."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from ladderlab import FileFormatError, IllegalMoveError, LadderlabError, LimitError, snakes
from ladderlab._summaries import MOST_SQUARES_DRAWN
from ladderlab.cli._asking import ask, at_a_keyboard, confirm
from ladderlab.cli._output import say
from ladderlab.cli.snakes._screen import Screen
from ladderlab.cli.snakes._telling import distinct_choices, in_brief, paragraphs, sentence
from ladderlab.snakes.events import Asked, Event, Resigned, Rolled, RolledOff

_COMMANDS = {
    "/board": "draws the board",
    "/hint": "ranks the choices",
    "/odds": "gives the chances",
    "/undo": "takes back a move",
    "/resign": "gives up",
}
_SIMULATED_GAMES = 20_000
_HELP = f"You can also type {', '.join(_COMMANDS)} or /quit."


def computer_name(number: int) -> str:
    return f"Computer {number}"


def is_computer(name: str | None) -> bool:
    """Computers are recognised by name, so a saved game need not record which they are."""
    return bool(re.fullmatch(r"Computer \d+", name or ""))


class TerminalGame:
    """At a terminal the game stays on one screen. In a pipe or a log it is told line by line."""

    def __init__(
        self, game: snakes.Game, strategy: Any, real_dice: bool, path: Path | None
    ) -> None:
        self.game, self.strategy, self.real_dice, self.path = game, strategy, real_dice, path
        self.has_people = not all(map(is_computer, game.players))
        screen = (
            Screen(game) if self.has_people and at_a_keyboard() and sys.stdout.isatty() else None
        )
        self.screen = screen if screen and not screen.console.is_dumb_terminal else None
        self._drawn: object = None
        self._are_choices_listed = False

    def play(self) -> None:
        game = self.game
        rolls = [
            at for at, event in enumerate(game.history) if isinstance(event, Rolled | Resigned)
        ]
        if not game.over and self.has_people:
            self._say(_HELP)
        if rolls:
            for paragraph in paragraphs(game.history[rolls[-1] :]):
                self._say_paragraph(paragraph)
        else:
            self._tell(game.history)
        while not game.over:
            if is_computer(game.current):
                self._tell(game.play_turn(self.strategy))
                continue
            if self.path:
                game.save(self.path)
            try:
                if game.question is None:
                    self._take_move()
                else:
                    self._take_answer()
            except (FileFormatError, LimitError):
                raise
            except LadderlabError as error:
                self._say(f"Sorry: {error}.")
        self._draw()
        say(f"Won by {' and '.join(game.winners)}." if game.winners else "Nobody won.")
        if game.rules.play_on:
            say(f"Places: {', '.join(f'{n}. {name}' for n, name in enumerate(game.places, 1))}.")

    def _draw(self) -> None:
        if self.screen:
            self.screen.draw()
        elif self.game.positions != self._drawn:
            self._drawn = self.game.positions
            say()
            if self.game.board.size <= MOST_SQUARES_DRAWN:
                say(self.game.board.to_text(self.game.positions, rules=self.game.rules))
            else:
                for name, squares in self.game.positions.items():
                    say(f"{name}: {', '.join(map(str, squares))}")

    def _say(self, said: str, player: str | None = None) -> None:
        """On a screen that is full, it first waits for what is there to be read."""
        if not (screen := self.screen):
            say(f"  {said}")
            return
        lines = screen.wrapped(said, player)
        if screen.unread and screen.unread + len(lines) > screen.room():
            self._ask("Press Enter to go on:", default="on")
        screen.add(lines)

    def _ask(
        self, prompt: str, commands: Mapping[str, str] = {}, default: str | None = None
    ) -> str:
        if self.screen:
            self.screen.draw()
        return ask(prompt, commands, default=default)

    def _say_paragraph(self, paragraph: Sequence[Event]) -> None:
        if self.screen:
            first = paragraph[0]
            player = (
                None if isinstance(first, RolledOff | Asked) else getattr(first, "player", None)
            )
            self._say(in_brief(paragraph), player)
        else:
            for event in paragraph:
                self._say(sentence(event))
        if isinstance(asked := paragraph[0], Asked):
            self._say_options(self.game.board.lessons.options.get(asked.square, ()))

    def _say_options(self, options: Sequence[str]) -> None:
        for letter, option in zip(ascii_uppercase, options, strict=False):
            self._say(f"{letter}) {option}")

    def _tell(self, events: Iterable[Event]) -> None:
        self._are_choices_listed = False
        for paragraph in paragraphs(events):
            self._say_paragraph(paragraph)
            if isinstance(event := paragraph[0], Asked) and not self.game.quiz:
                if not is_computer(event.player):
                    self._ask("  Your answer:", default="pass")
                if event.answer:
                    self._say(f"The answer: {event.answer}")

    def _take_answer(self) -> None:
        """A question that has no stored answer is marked by the people at the table."""
        game = self.game
        if (answer := self._ask(f"{game.current}, your answer:", _COMMANDS)) in _COMMANDS:
            self._run_command(answer)
            return
        asked = next(event for event in reversed(game.history) if isinstance(event, Asked))
        is_marked = game.board.lessons.questions[asked.square][1].strip()
        self._tell(game.answer(answer if is_marked else confirm("Is that right?", default=True)))

    def _take_move(self) -> None:
        game = self.game
        if not self.screen:
            self._draw()
        choices = {str(number): choice for number, choice in enumerate(distinct_choices(game), 1)}
        if choices:
            if not self._are_choices_listed:
                self._list_choices({})
            if len(choices) == 1:
                answer = self._ask(f"{game.current}, press Enter to move:", _COMMANDS, default="1")
            else:
                answer = self._ask(f"{game.current}, choose 1 to {len(choices)}:", _COMMANDS)
        elif self.real_dice:
            answer = self._ask(f"{game.current}, what did you throw?", _COMMANDS)
        else:
            answer = self._ask(f"{game.current}, press Enter to roll:", _COMMANDS, default="roll")

        if answer in _COMMANDS:
            self._run_command(answer)
        elif answer in choices:
            self._tell(game.choose(choices[answer]))
        elif len(choices) == 1:
            self._say("There is only one way to move: please press Enter.")
        elif choices:
            self._say(f"Please type a number from 1 to {len(choices)}.")
        elif self.real_dice and re.fullmatch(r"\d{1,9}([\s,+]+\d{1,9})*", answer):
            self._tell(game.roll(*map(int, re.findall(r"\d+", answer))))
        elif self.real_dice:
            self._say("Please type the number on each die, such as 4, or 2 5 for two dice.")
        elif answer.lower() in ("roll", "r"):
            self._tell(game.roll())
        else:
            self._say(_HELP)

    def _list_choices(self, remarks: Mapping[snakes.Choice, str]) -> None:
        for number, (choice, said) in enumerate(distinct_choices(self.game).items(), 1):
            self._say(f"{number}) {said}{remarks.get(choice, '')}")
        self._are_choices_listed = True

    def _run_command(self, command: str) -> None:
        game = self.game
        if command == "/board":
            self._drawn, self._are_choices_listed = None, False
        elif command == "/hint":
            hints = game.hint()
            self._list_choices({h.choice: str(h).removeprefix(str(h.choice)) for h in hints})
            if not game.choices:
                self._say("There is nothing to choose yet.")
        elif command == "/odds":
            self._say(self._odds())
        elif command == "/undo":
            self._undo()
        elif game.current and confirm("Really resign?", default=False):
            self._tell(game.resign(game.current))

    def _odds(self) -> str:
        try:
            odds, source = self.game.odds(), ""
        except LadderlabError:
            odds = self.game.odds(games=_SIMULATED_GAMES, strategy="greedy")
            source = f"There are no exact odds. From {_SIMULATED_GAMES:,} simulated games: "
        return source + ", ".join(f"{name} {chance:.1%}" for name, chance in odds.items())

    def _undo(self) -> None:
        """Back to before the last thing that a person did."""
        game = self.game
        acts = (event for event in game.history if isinstance(event, Rolled | Resigned))
        if all(is_computer(event.player) for event in acts):
            raise IllegalMoveError("there is no move of yours to undo")
        game.undo()
        while is_computer(game.current):
            game.undo()
        self._are_choices_listed = False
        self._say("Taken back." if game.question is None else f"Taken back. {game.question}")
        self._say_options(game.options)
