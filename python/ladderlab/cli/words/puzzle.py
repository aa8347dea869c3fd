"""`ladderlab words puzzle`"""

from __future__ import annotations

import csv
import datetime
import io
import re
from collections.abc import Sequence
from typing import Any

import click

from ladderlab import words
from ladderlab._summaries import puzzle_summary
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli.words._puzzle_source import (
    PuzzleSource,
    daily_options,
    date_option,
    puzzle_options,
)
from ladderlab.cli.words._text import chain, with_steps

_MAX_DAYS = 36_525
# Where a spreadsheet would see a formula begin, whichever separator it expects.
_FORMULA = re.compile(r'(?:^|(?<=[,;|\t\n]))(?=[" ]*+[=+\-@])')


@click.command("puzzle", cls=WithRules)
@click.option("--count", type=int, help="How many, without repeats.  [default: 1]")
@daily_options
@date_option("--until", "The daily puzzles from --date, or from today, up to this day.")
@click.option("--answers", is_flag=True, help="Show a solution too. JSON and CSV always have one.")
@click.option("--clues", is_flag=True, help="Show a clue for each missing word.")
@puzzle_options
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print the puzzles as CSV, one to a row.")
def command(
    source: PuzzleSource,
    count: int | None,
    day: datetime.date | None,
    until: datetime.date | None,
    answers: bool,
    clues: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Set puzzles, or grade a pair of your own.

    \b
    Examples:
      ladderlab words puzzle --length 5 --difficulty hard
      ladderlab words puzzle --vocabulary children --count 10 --seed 1 --clues --answers
      ladderlab words puzzle --daily
      ladderlab words puzzle --date 2027-01-01 --until 2027-12-31 --csv
      ladderlab words puzzle --pair cold warm
    """
    if as_json and as_csv:
        raise click.UsageError("choose one of --json and --csv")
    days = _days(day, until)
    puzzles = source.dailies(days, count) if days else source.puzzles(count)
    dates = [each.isoformat() for each in days] if until or as_csv else []
    if as_csv:
        _print_csv(puzzles, dates)
    elif as_json:
        print_json({"puzzles": _records(puzzles, dates)})
    else:
        width = len(str(len(puzzles)))
        numbers = [f"{number:{width}}. " for number in range(1, len(puzzles) + 1)]
        labels = [f"{date}  " for date in dates] or (numbers if len(puzzles) > 1 else [""])
        for label, puzzle in zip(labels, puzzles, strict=True):
            _print_text(label, puzzle, answers=answers, clues=clues)
    if not days:
        source.say_how_to_repeat(puzzles, err=as_json or as_csv)


def _days(first: datetime.date | None, last: datetime.date | None) -> list[datetime.date]:
    if last is None:
        return [first] if first else []
    first = first or datetime.date.today()
    count = (last - first).days + 1
    if not 1 <= count <= _MAX_DAYS:
        raise click.UsageError(f"--until must be from {first} to a century after it, not {last}")
    return [first + datetime.timedelta(days) for days in range(count)]


def _print_text(label: str, puzzle: words.Puzzle, *, answers: bool, clues: bool) -> None:
    say(label + puzzle_summary(puzzle))
    indent = " " * len(label)
    if clues:
        for clue in puzzle.clues:
            say(f"{indent}- {clue or '(no clue)'}")
    if answers:
        say(f"{indent}{chain(puzzle.solution)}")
        if shorter := puzzle.shorter:
            say(f"{indent}Shorter, with other words: {with_steps(shorter)}")


def _records(puzzles: Sequence[words.Puzzle], dates: Sequence[str]) -> list[dict[str, Any]]:
    dated = [{"date": date} for date in dates] or [{}] * len(puzzles)
    return [{**date, **puzzle.to_dict()} for date, puzzle in zip(dated, puzzles, strict=True)]


def _print_csv(puzzles: Sequence[words.Puzzle], dates: Sequence[str]) -> None:
    clue_columns = [f"clue_{rung}" for rung in range(1, max(puzzle.par for puzzle in puzzles))]
    columns = ["start", "target", "par", "difficulty", "solution", "shorter", *clue_columns]
    table = io.StringIO()
    writer = csv.DictWriter(
        table, ["date", *columns] if dates else columns, extrasaction="ignore", lineterminator="\n"
    )
    writer.writeheader()
    for record in _records(puzzles, dates):
        ladders = {name: " ".join(record[name] or ()) for name in ("solution", "shorter")}
        row = record | ladders | dict(zip(clue_columns, record["clues"], strict=False))
        texts = {name: text for name, text in row.items() if isinstance(text, str)}
        writer.writerow(row | {name: _FORMULA.sub("'", text) for name, text in texts.items()})
    # As bytes, whatever the terminal's encoding. Excel reads UTF-8 only after a byte-order mark.
    content = table.getvalue()
    click.echo(content.encode("ascii" if content.isascii() else "utf-8-sig"), nl=False)
