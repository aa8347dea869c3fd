"""`ladderlab words worksheet`"""

from __future__ import annotations

from typing import Any

import click

from ladderlab import FileFormatError, words
from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli._printing import key_file, printing_options, wrote
from ladderlab.cli.words._puzzle_source import PuzzleSource, puzzle_options
from ladderlab.cli.words._text import chain


@click.command("worksheet", cls=WithRules)
@printing_options("A .pdf, .svg or .png file.", required=True)
@click.option("--count", type=int, help="How many puzzles.  [default: 6]")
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
    source: PuzzleSource, count: int | None, output: str, as_json: bool, **options: Any
) -> None:
    """Make a printable sheet of puzzles, with an answer key on a page or in a file of its own.

    It lists the solutions, so that you can write your own clues for their words and run it again.

    \b
    Examples:
      ladderlab words worksheet -o sheet.pdf --vocabulary children --difficulty easy --clues
      ladderlab words worksheet -o sheet.pdf --pair cold warm --clues clues.csv
    """
    key = key_file(output, options["answers"])
    check_outputs(output, key, inputs=("path", "vocabulary", "clues", "font"))
    puzzles = source.puzzles(count, default=6)
    given = {name: value for name, value in options.items() if value is not None}
    if given.get("clues") == "":
        given["clues"] = True
    try:
        words.worksheet(puzzles, output, encoding=given.pop("clues_encoding", None), **given)
    except FileFormatError as error:  # Here, --encoding is the dictionary's.
        raise FileFormatError(str(error).replace("--encoding", "--clues-encoding")) from None
    if as_json:
        paths = {"path": output, "answers_path": key and str(key)}
        print_json(paths | {"puzzles": [puzzle.to_dict() for puzzle in puzzles]})
    else:
        for number, puzzle in enumerate(puzzles, 1):
            say(f"{number}. {chain(puzzle.solution)}")
        say(wrote(output, key))
    source.say_how_to_repeat(puzzles, err=as_json)
