"""The board argument and the rule flags, alike in every command."""

from __future__ import annotations

import functools
from collections.abc import Callable
from dataclasses import Field, fields, replace
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ladderlab import LadderlabError, snakes
from ladderlab.cli._files import as_input
from ladderlab.cli._options import Command, rule_option, together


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
    @click.option("--size", type=int, help="How many squares a board file has, if it does not say.")
    @click.option("--encoding", metavar="NAME", help="That file's encoding, if not Unicode.")
    @functools.wraps(command)
    def with_board(*, board: str, size: int | None, encoding: str | None, **rest: Any) -> Any:
        return command(board=open_board(board, size, encoding), **rest)

    return with_board


_FLAGGED = [option for option in fields(snakes.Rules) if option.metadata["kind"]]


def _flag(option: Field[Any]) -> Callable[[Command], Command]:
    name, kind = option.name.replace("_", "-"), option.metadata["kind"]
    settings: dict[str, Any] = {"type": kind}
    if kind is bool:
        name, settings = f"{name}/--no-{name}" if option.default else name, {"is_flag": True}
    elif isinstance(kind, list | tuple):
        settings["type"] = Numbers(*kind) if isinstance(kind, list) else click.Choice(kind)
    default = None if option.default == () else option.default
    return rule_option(f"--{name}", default=default, help=option.metadata["help"], **settings)


def changed(rules: snakes.Rules, changes: dict[str, Any]) -> snakes.Rules:
    """A switch brings the options that it needs, unless they are given too."""
    for option in fields(rules):
        if changes.get(option.name):
            changes = option.metadata.get("implies", {}) | changes
    return replace(rules, **changes)


def rule_options(command: Command) -> Command:
    """Adds a flag for every rule, and passes the command `rules`."""

    @functools.wraps(command)
    def with_rules(**given: Any) -> Any:
        source = click.get_current_context().get_parameter_source
        options = {option.name: given.pop(option.name) for option in _FLAGGED}
        chosen = {k: v for k, v in options.items() if source(k) is not ParameterSource.DEFAULT}
        return command(rules=changed(snakes.Rules(), chosen), **given)

    return together(*map(_flag, _FLAGGED))(with_rules)


players_option = click.option("--players", default=1, show_default=True, help="How many play.")


STRATEGIES = ("greedy", "random", "best", "quickest")


def _is_a_file(given: str) -> bool:
    is_named = given in STRATEGIES
    return not is_named and (bool(Path(given).suffix) or Path(given).is_file())


def _strategies(_: click.Context, __: click.Parameter, text: str) -> Any:
    given = [name.strip() for name in text.split(",")]
    each = [snakes.Policy.load(as_input(it)) if _is_a_file(it) else it for it in given]
    return each if each[1:] else each[0]


strategy_option = click.option(
    "--strategy",
    default="greedy",
    show_default=True,
    callback=_strategies,
    help="greedy, random, best, quickest or a saved policy such as mine.npz: one for all, or one "
    "for each seat, with commas.",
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
