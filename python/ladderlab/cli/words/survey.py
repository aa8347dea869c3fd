"""`ladderlab words survey`"""

from __future__ import annotations

from typing import Any

import click

from ladderlab import words
from ladderlab.cli._options import WithRules, threads_option
from ladderlab.cli._output import json_option, print_json, print_table, progress_bar, say
from ladderlab.cli.words._options import dictionary_options, rule_options
from ladderlab.cli.words._text import with_steps


@click.command("survey", cls=WithRules)
@click.argument("length", type=int)
@dictionary_options
@rule_options
@threads_option
@json_option
def command(length: int, as_json: bool, **options: Any) -> None:
    """Show how the words of LENGTH letters connect.

    \b
    Examples:
      ladderlab words survey 4
      ladderlab words survey 5 --dictionary my-words.txt --json
    """
    with progress_bar("Surveying") as progress:
        survey = words.survey(length, progress=progress, **options)
    if as_json:
        print_json(survey.to_dict())
        return
    figures = {
        "Words": survey.words,
        "Pairs one step apart": survey.edges,
        "Connected groups": survey.components,
        "Words with no neighbour": survey.isolated,
        "Most steps ever needed": survey.diameter,
    }
    print_table([f"Length {length}", ""], [(name, f"{n:,}") for name, n in figures.items()])
    if survey.longest is not None and survey.diameter:
        say(f"\nFarthest apart: {with_steps(survey.longest)}\n")
        distances = enumerate(survey.distance_counts)
        print_table(["Steps", "Pairs"], [(steps, f"{n:,}") for steps, n in distances if steps])
