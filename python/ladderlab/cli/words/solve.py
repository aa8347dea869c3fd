"""`ladderlab words solve`"""

from __future__ import annotations

from itertools import islice
from typing import Any

import click

from ladderlab import words
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli.words._options import dictionary_options, rule_options, split_at_commas
from ladderlab.cli.words._text import chain, counted, rare_words, with_steps

_DEFAULT_LIMIT = 100


@click.command("solve", cls=WithRules)
@click.argument("start")
@click.argument("target")
@click.option(
    "--avoid", multiple=True, metavar="WORDS", callback=split_at_commas, help="Words not to use."
)
@click.option("--all", "list_all", is_flag=True, help="Count the shortest ladders and list them.")
@click.option(
    "--limit",
    type=click.IntRange(0, 1_000_000),
    help=f"The most to list; it implies --all.  [default: {_DEFAULT_LIMIT}]",
)
@dictionary_options
@rule_options
@json_option
def command(
    start: str, target: str, list_all: bool, limit: int | None, as_json: bool, **search: Any
) -> None:
    """Find a shortest ladder from START to TARGET.

    If it needs rare words, the shortest in common words is shown too. Exits with 1 if there is no
    ladder.

    \b
    Examples:
      ladderlab words solve cold warm
      ladderlab words solve cat horse --add-remove --max-length 6
      ladderlab words solve head tail --all --avoid teal
    """
    ladder = words.solve(start, target, **search)
    rare = [] if ladder is None else rare_words(ladder, search["dictionary"])
    report: dict[str, Any] = {
        "start": start.strip().lower(),
        "target": target.strip().lower(),
        "ladder": ladder,
        "steps": None if ladder is None else ladder.steps,
        "rare_words": rare,
        "common_ladder": _in_common_words(ladder, **search) if ladder and rare else ladder,
    }
    if list_all or limit is not None:
        limit = _DEFAULT_LIMIT if limit is None else limit
        report["count"] = words.count_shortest(start, target, **search)
        report["ladders"] = list(islice(words.all_shortest(start, target, **search), limit))
    if as_json:
        print_json(report)
    else:
        _say_report(report)
    if ladder is None:
        click.get_current_context().exit(1)


def _in_common_words(
    shortest: words.Ladder, dictionary: words.Dictionary, **search: Any
) -> words.Ladder | None:
    # The two ends are the user's choice, however rare.
    ends = (shortest[0], shortest[-1])
    common = dictionary.up_to(dictionary.common_level)
    if missing := [word for word in ends if word not in common]:
        common = common.with_words(missing)
    # Hints, unlike `solve`, go round the words that are never shown even where that is longer.
    ladder = [ends[0]]
    while word := words.hint(ladder[-1], ends[1], dictionary=common, **search):
        ladder.append(word)
    return words.Ladder(ladder) if ladder[1:] else None


def _say_report(report: dict[str, Any]) -> None:
    if report["ladder"] is None:
        say(f"There is no ladder from {report['start']} to {report['target']}.")
        return
    say(with_steps(report["ladder"]))
    if report["rare_words"]:
        say(f"Rare words: {', '.join(report['rare_words'])}")
        common = report["common_ladder"]
        say(f"In common words: {with_steps(common) if common else 'no ladder'}")
    if "count" in report:
        say(f"\n{counted(report['count'], 'shortest ladder')}:")
        for ladder in report["ladders"]:
            say(f"  {chain(ladder)}")
        if unlisted := report["count"] - len(report["ladders"]):
            say(f"  and {unlisted:,} more; --limit shows more")
