"""`ladderlab snakes play`"""

from __future__ import annotations

import itertools
import re
import tempfile
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ladderlab import LadderlabError, snakes
from ladderlab._shell import command_line
from ladderlab.cli._asking import Quit, signals_as_ctrl_c
from ladderlab.cli._files import RESUME_OR_FORCE, check_outputs, force_option
from ladderlab.cli._options import WithRules, seed_option
from ladderlab.cli._output import say
from ladderlab.cli.snakes._options import STRATEGIES, board_argument, rule_options
from ladderlab.cli.snakes._terminal_game import TerminalGame, computer_name, is_computer

_SEATS = click.IntRange(0, 1000)
_FREE_ON_RESUMING = ("resume", "save", "force", "strategy", "real_dice")


@click.command("play", cls=WithRules)
@board_argument
@click.option(
    "--players", metavar="NAMES", default="1", help="Names with commas, or how many people play."
)
@click.option(
    "--computers",
    type=_SEATS,
    help="How many computer players.  [default: 1 if one person plays]",
)
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES),
    default="greedy",
    show_default=True,
    help="How the computers choose.",
)
@click.option("--first", metavar="NAME", help="Who begins, in place of the roll-off.")
@click.option("--real-dice", is_flag=True, help="People throw their own dice and type them in.")
@click.option("--quiz", is_flag=True, help="A wrong answer to a question takes the move back.")
@seed_option
@click.option("--save", type=Path, metavar="FILE", help="Keep the game here after every move.")
@click.option("--resume", type=Path, metavar="FILE", help="Go on with a saved game.")
@force_option
@rule_options
def command(
    board: snakes.Board,
    rules: snakes.Rules,
    players: str,
    computers: int | None,
    strategy: Any,
    first: str | None,
    real_dice: bool,
    quiz: bool,
    seed: int | None,
    save: Path | None,
    resume: Path | None,
) -> None:
    """Play at the keyboard, with people, computer players or both.

    A game that is left unfinished is always saved.

    \b
    Examples:
      ladderlab snakes play reading --players Ada,Ben --quiz
      ladderlab snakes play --split-dice --strategy best
      ladderlab snakes play --resume snakes-game.json
    """
    check_outputs(save, inputs=["board"], updated=resume, advice=RESUME_OR_FORCE)
    if resume:
        _refuse_new_setup()
        game = snakes.Game.load(resume)
    elif quiz and not board.lessons.questions:
        raise LadderlabError("this board has no questions for --quiz: try the board reading")
    else:
        names = _names(players, computers)
        game = snakes.Game(board, rules, players=names, seed=seed, first=first, quiz=quiz)
    path = save or resume
    if save:
        game.save(save)
    flags = " --real-dice" * real_dice + f" --strategy {strategy}" * (strategy != "greedy")
    try:
        with signals_as_ctrl_c():
            TerminalGame(game, strategy, real_dice, path).play()
    except Quit:
        pass
    finally:
        if path or not game.over:
            path = _keep(game, path)
        if not game.over:
            again = command_line("ladderlab", "snakes", "play", "--resume", str(path))
            say(f"\nSaved. To go on: {again}{flags}")


def _refuse_new_setup() -> None:
    context = click.get_current_context()
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") == ParameterSource.COMMANDLINE
        if given and option.name not in _FREE_ON_RESUMING:
            raise LadderlabError(
                f"--resume takes {option.opts[0]} from the saved game: leave it out"
            )


def _names(players: str, computers: int | None) -> list[str]:
    if re.fullmatch(r"\s*[-+]?\d+\s*", players):
        seats = range(_SEATS(players))
        people = [f"Player {seat + 1}" for seat in seats]
    else:
        people = [name.strip() for name in players.split(",")]
    for name in filter(is_computer, people):
        raise LadderlabError(f"{name} is a computer player's name: add those with --computers")
    count = int(len(people) == 1) if computers is None else computers
    return people + [computer_name(number + 1) for number in range(count)]


def _keep(game: snakes.Game, wanted: Path | None) -> Path:
    """Saves where asked, or under a new name here, or failing both among temporary files."""
    names = (Path(f"snakes-game{f'-{n}' if n > 1 else ''}.json") for n in itertools.count(1))
    path = wanted or next(name for name in names if not name.exists())
    try:
        game.save(path)
    except OSError as error:
        fallback = Path(tempfile.mkdtemp(prefix="ladderlab-")) / path.name
        game.save(fallback)
        say(f"\nCould not write {path} ({error.strerror}), so the game is in {fallback}.")
        return fallback
    return path
