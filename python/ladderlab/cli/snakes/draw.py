"""`ladderlab snakes draw`"""

from __future__ import annotations

from typing import Any

import click
from click.core import ParameterSource

from ladderlab import snakes
from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli._printing import key_file, printing_options, wrote
from ladderlab.cli.snakes._options import board_argument, rule_options

# The arrays of an analysis that --values can draw, and their labels.
_VALUES = {
    "rolls-left": "Mean rolls left, for a counter that plays alone",
    "visit-chances": "The chance that a lone counter ever lands here",
}


def _counters(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> dict[str, list[int]]:
    counters: dict[str, list[int]] = {}
    for value in values:
        name, _, square = value.rpartition("=")
        if not (name and square.isdecimal() and len(square) < 10):
            raise click.BadParameter(f"{value!r} is not a name and a square, such as red=7")
        counters.setdefault(name, []).append(int(square))
    return counters


@click.command("draw", cls=WithRules)
@board_argument
@printing_options("A .pdf, .svg or .png file.  [default: text on the terminal]", required=False)
@click.option(
    "--counter",
    "placed",
    multiple=True,
    metavar="NAME=SQUARE",
    callback=_counters,
    help="Put a counter on the board. Repeat it for more.",
)
@click.option("--lessons/--no-lessons", default=True, help="Print the lessons.  [default: yes]")
@click.option("--answers", is_flag=True, help="Add a key to the lessons' questions.")
@click.option("--heat-map", is_flag=True, help="Shade squares by how often moves end there.")
@click.option("--values", type=click.Choice(list(_VALUES)), help="Shade squares by this figure.")
@click.option("--label", metavar="TEXT", help="Printed under the scale of shades.")
@click.option("--print-rules", is_flag=True, help="Print the rules even of the standard game.")
@click.option("--instructions", metavar="TEXT", help="Printed in place of the English rules.")
@click.option(
    "--cutouts/--no-cutouts",
    default=None,
    help="Fill spare space with counters and dice.  [default: in a PDF with lessons]",
)
@click.option("--players", default=4, show_default=True, help="How many get counters to cut out.")
@rule_options
@json_option
def command(
    board: snakes.Board,
    rules: snakes.Rules,
    output: str | None,
    placed: dict[str, list[int]],
    heat_map: bool,
    values: str | None,
    print_rules: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Draw a board on the terminal, or as a picture to print.

    With rule flags, the picture shows the game as it is played, and its rules below. They also
    say which game --heat-map or --values describes.

    \b
    Examples:
      ladderlab snakes draw classic
      ladderlab snakes draw my-board.csv -o board.pdf --title "Class 3"
      ladderlab snakes draw classic -o board.pdf --backward --large-print --ink-saver
      ladderlab snakes draw classic -o landings.png --heat-map --finish bounce
      ladderlab snakes draw classic -o left.png --values rolls-left
    """
    is_variation, key = rules != snakes.Rules(), None
    if heat_map and values:
        raise click.UsageError("--heat-map and --values both shade the squares: give one of them")
    if output is None:
        if is_variation:
            raise click.UsageError("the rule flags are for a picture or a --heat-map: add -o FILE")
        source = click.get_current_context().get_parameter_source
        for name in ("heat_map", "values", "print_rules", *options):
            if source(name) is not ParameterSource.DEFAULT:
                raise click.UsageError(f"--{name.replace('_', '-')} is for a picture: add -o FILE")
        text = board.to_text(placed)
    else:
        has_answers = any(answer for _, answer in board.lessons.questions.values())
        key = key_file(output, has_answers and options["answers"] and options["lessons"])
        check_outputs(output, key, inputs=("board", "font"))
        landings = snakes.analyze(board, rules).landings if heat_map else None
        if values:
            options["values"] = getattr(snakes.analyze(board, rules), values.replace("-", "_"))
            if options["label"] is None:
                options["label"] = _VALUES[values]
        shown = rules if is_variation or print_rules else None
        board.draw(output, counters=placed, landings=landings, rules=shown, **options)
        text = wrote(output, key)
    if as_json:
        print_json({"board": board.to_dict(), "path": output, "answers_path": key and str(key)})
    else:
        say(text)
