"""`ladderlab words puzzle`"""

from __future__ import annotations

import datetime

import click

from ladderlab import words
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli.words._options import PuzzleSource, puzzle_options
from ladderlab.cli.words._text import chain


@click.command("puzzle")
@click.option("--count", type=int, help="How many, without repeats.  [default: 1]")
@click.option("--daily", is_flag=True, help="Today's puzzle: the same for all with one --seed.")
@click.option(
    "--date",
    type=click.DateTime(["%Y-%m-%d"]),
    metavar="YYYY-MM-DD",
    help="The daily puzzle of another day.",
)
@click.option("--answers", is_flag=True, help="Show a solution too. JSON always has one.")
@puzzle_options
@json_option
def command(
    source: PuzzleSource,
    count: int | None,
    daily: bool,
    date: datetime.datetime | None,
    answers: bool,
    as_json: bool,
) -> None:
    """Set puzzles, or grade a pair of your own.

    \b
    Examples:
      ladderlab words puzzle --length 5 --difficulty hard
      ladderlab words puzzle --count 10 --seed 1 --answers
      ladderlab words puzzle --daily
      ladderlab words puzzle --pair cold warm
    """
    if daily or date:
        if source.pairs or count is not None or "par" in source.wanted:
            raise click.UsageError("--pair, --count and --par cannot be used for a daily puzzle")
        day = date.date() if date else datetime.date.today()
        puzzles: tuple[words.Puzzle, ...] = (words.daily(day, **source.wanted, **source.agreed),)
    else:
        puzzles = source.puzzles(count)
    if as_json:
        print_json({"puzzles": [puzzle.to_dict() for puzzle in puzzles]})
        return
    for number, puzzle in enumerate(puzzles, 1):
        label = f"{number:{len(str(len(puzzles)))}}. " if len(puzzles) > 1 else ""
        say(f"{label}{puzzle.start} to {puzzle.target}  (par {puzzle.par}, {puzzle.difficulty})")
        if answers:
            say(f"{' ' * len(label)}{chain(puzzle.solution)}")
