"""The board argument and the rule flags, alike in every command."""

from __future__ import annotations

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ladderlab import LadderlabError, snakes
from ladderlab.cli._options import Command, together


class Numbers(click.ParamType[tuple[float, ...]]):
    name = "n,n,..."

    def __init__(self, kind: Callable[[str], float]) -> None:
        self.kind = kind

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, ...]:
        try:
            return tuple(self.kind(part) for part in str(value).split(","))
        except ValueError:
            self.fail(f"{value!r} is not a list of numbers such as 1,6", param, ctx)


def open_board(name: str, size: int | None = None, encoding: str | None = None) -> snakes.Board:
    """The board in a file or, if there is no such file, the one with this name."""
    if Path(name).exists() and not Path(name).is_dir():
        return snakes.Board.load(name, size=size, encoding=encoding)
    try:
        board = snakes.Board.named(name.lower())
    except LadderlabError as error:
        raise LadderlabError(f"there is no file {name}, and {error}") from None
    if size not in (None, board.size):
        raise LadderlabError(f"--size is for board files: {name} has {board.size} squares")
    return board


def board_argument(command: Command) -> Command:
    """Adds BOARD, --size and --encoding, and passes the command `board`."""

    @click.argument("board", default="classic")
    @click.option("--size", type=int, help="How many squares the board in a file has.")
    @click.option("--encoding", metavar="NAME", help="That file's encoding, if it is not found.")
    @functools.wraps(command)
    def with_board(*, board: str, size: int | None, encoding: str | None, **rest: Any) -> Any:
        return command(board=open_board(board, size, encoding), **rest)

    return with_board


def _switch(name: str, meaning: str) -> Callable[[Command], Command]:
    return click.option(name, is_flag=True, default=None, help=meaning)


_rule_flags = together(
    click.option("--start", type=int, help="1: on the first square. 0: off the board."),
    click.option(
        "--finish",
        type=click.Choice(["exact", "bounce", "overshoot"]),
        help="What too high a roll does.  [default: exact]",
    ),
    click.option(
        "--extra-turn/--no-extra-turn", default=None, help="A six rolls again.  [default: yes]"
    ),
    _switch("--last-chance", "After a finish, the others get one turn to go further."),
    _switch("--backward", "Play from the last square down to 1."),
    _switch("--inverted", "Go up the snakes and down the ladders."),
    click.option("--counters", type=int, help="1 or 2 counters each."),
    _switch("--split-dice", "Roll two dice, keep one, give the other away."),
    _switch("--capture", "Landing on a counter sends it back to the start."),
    click.option(
        "--chains",
        type=click.Choice(["follow", "stop"]),
        help="When a jump ends where another begins.  [default: follow]",
    ),
    click.option("--dice", type=int, help="How many dice are summed."),
    click.option("--faces", type=int, help="Faces on each die or spinner."),
    click.option("--weights", type=Numbers(float), help="One weight for each face."),
    click.option("--enter-on", type=Numbers(int), help="Rolls that let a counter set off."),
    click.option(
        "--three-sixes",
        type=click.Choice(["end_turn", "cancel", "restart"]),
        help="What the third six in a row does.",
    ),
    _switch("--play-on", "After a finish, the others play on for the places."),
)


def rule_options(command: Command) -> Command:
    """Adds a flag for every rule, and passes the command `rules`."""

    @functools.wraps(command)
    def with_rules(**given: Any) -> Any:
        options = {name: given.pop(name) for name in snakes.Rules().to_dict()}
        chosen = {name: value for name, value in options.items() if value is not None}
        return command(rules=snakes.Rules(**chosen), **given)

    return _rule_flags(with_rules)


players_option = click.option("--players", default=1, show_default=True, help="How many play.")


def _strategies(_: click.Context, __: click.Parameter, text: str) -> str | list[str]:
    names = [name.strip() for name in text.split(",")]
    return names if names[1:] else names[0]


strategy_option = click.option(
    "--strategy",
    default="greedy",
    show_default=True,
    callback=_strategies,
    help="greedy, random or best: one for all, or one for each seat, with commas.",
)
positions_option = click.option(
    "--positions",
    type=Numbers(int),
    help="Go on from these squares: each player's in turn, the one to roll first.",
)


def by_seat(squares: tuple[int, ...] | None, rules: snakes.Rules) -> list[tuple[int, ...]] | None:
    """What `--positions` gave, as the library takes it."""
    each = rules.counters
    return [squares[at : at + each] for at in range(0, len(squares), each)] if squares else None
