"""`ladderlab words worksheet`"""

from __future__ import annotations

import datetime
import io
import warnings
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ladderlab import FileFormatError, LadderlabError, LadderlabWarning, words
from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli._printing import key_file, printing_options, wrote
from ladderlab.cli.words._puzzle_source import PuzzleSource, daily_options, puzzle_options
from ladderlab.cli.words._text import chain

_MOST_BY_DEFAULT = 6


@click.command("worksheet", cls=WithRules)
@printing_options("A .pdf, .svg or .png file.", required=True)
@click.option("--count", type=int, help="How many puzzles.  [default: up to 6, to fill one page]")
@daily_options
@click.option("--answers/--no-answers", default=True, help="Add an answer key.  [default: yes]")
@click.option(
    "--clues",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Print the bundled clues, or yours from a file with a word and its clue on each line.",
)
@click.option("--clues-encoding", metavar="NAME", help="That file's, if it is not Unicode.")
@click.option("--instructions", metavar="TEXT", help="Replaces the English instructions.")
@puzzle_options
@json_option
def command(
    source: PuzzleSource,
    count: int | None,
    day: datetime.date | None,
    output: str,
    as_json: bool,
    **options: Any,
) -> None:
    """Make a printable sheet of puzzles, with an answer key on a page or in a file of its own.

    It lists the solutions, so that you can write your own clues for their words and run it again
    with the same --seed and --count.

    \b
    Examples:
      ladderlab words worksheet -o sheet.pdf --vocabulary children --difficulty easy --clues
      ladderlab words worksheet -o sheet.pdf --pair cold warm --clues clues.csv
      ladderlab words worksheet -o today.pdf --daily --clues
    """
    key = key_file(output, options["answers"])
    check_outputs(output, key, inputs=("path", "vocabulary", "clues", "font"))
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("clues") == "":
        given["clues"] = True
    given["encoding"] = given.pop("clues_encoding", None)
    if day:
        puzzles = source.dailies([day], count)
        given.setdefault("title", f"Word ladder for {day.day} {day:%B %Y}")
    elif count is not None or source.pairs or source.ladders:
        puzzles = source.puzzles(count)
    else:
        puzzles = _page_of_puzzles(source, output, given)
    try:
        words.worksheet(puzzles, output, **given)
    except FileFormatError as error:  # Here, --encoding is the dictionary's.
        raise FileFormatError(str(error).replace("--encoding", "--clues-encoding")) from None
    if as_json:
        paths = {"path": output, "answers_path": key and str(key)}
        print_json(paths | {"puzzles": [puzzle.to_dict() for puzzle in puzzles]})
    else:
        for number, puzzle in enumerate(puzzles, 1):
            say(f"{number}. {chain(puzzle.solution)}")
        say(wrote(output, key))
    if not day and (seed := puzzles[0].seed) is not None and "seed" not in source.wanted:
        # With the count, the puzzles stay the same when clues or large print take more room.
        flags = f"--seed {seed} --count {count or len(puzzles)}"
        click.echo(f"To repeat this, add {flags}", err=as_json)


def _page_of_puzzles(
    source: PuzzleSource, output: str, options: dict[str, Any]
) -> tuple[words.Puzzle, ...]:
    """The largest set that fits one page. Each is drawn afresh, to run from easy to hard."""
    is_pdf = Path(output).suffix.lower() == ".pdf"
    trial: dict[str, Any] = options | {"answers": False, "format": "pdf" if is_pdf else "svg"}
    if isinstance(clues := options.get("clues"), str) and not Path(clues).is_file():
        trial |= {"clues": True, "encoding": None}  # A pipe can be read only once.
    with warnings.catch_warnings(action="ignore", category=LadderlabWarning):
        for count in range(_MOST_BY_DEFAULT, 0, -1):
            # An error that a smaller count does not cure is raised again below.
            with suppress(LadderlabError):
                drawn = source.puzzles(count)
                source = replace(source, wanted=source.wanted | {"seed": drawn[0].seed})
                if len(drawn) == count and words.worksheet(drawn, io.BytesIO(), **trial) == 1:
                    break
    return source.puzzles(count)  # Once more, for its warnings.
