"""`ladderlab words verify`"""

from __future__ import annotations

from typing import Any

import click

from ladderlab import words
from ladderlab.cli._asking import at_a_keyboard, typed_lines
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json, say
from ladderlab.cli.words._options import dictionary_options, rule_options
from ladderlab.cli.words._text import counted, with_steps


@click.command("verify", cls=WithRules)
@click.argument("ladder", nargs=-1, metavar="WORDS...")
@click.option("--start", metavar="WORD", help="The word that it must begin on.")
@click.option("--target", metavar="WORD", help="The word that it must end on.")
@click.option("--partial", is_flag=True, help="It need not have reached the target yet.")
@dictionary_options
@rule_options
@json_option
def command(ladder: tuple[str, ...], as_json: bool, **agreed: Any) -> None:
    """Check a ladder and explain every fault.

    Without WORDS it reads them from a pipe. Exits with 1 if the ladder has a fault.

    \b
    Examples:
      ladderlab words verify cold cord card ward warm
      ladderlab words verify --start cold --target warm < answer.txt
    """
    if not ladder and at_a_keyboard():
        raise click.UsageError("give the words of the ladder, such as: cat cot dot dog")
    lines, dictionary = ladder or typed_lines(), agreed["dictionary"]
    rungs = words.parse_ladder("\n".join(lines), dictionary=dictionary)
    verdict = words.verify(rungs, **agreed)
    if as_json:
        print_json(verdict.to_dict())
    elif verdict.ok:
        say(f"{'Valid so far' if agreed['partial'] else 'Valid'}: {with_steps(verdict.words)}")
    else:
        say(f"Not valid, with {counted(len(verdict.faults), 'fault')}:")
        for fault in verdict.faults:
            say(f"  Word {fault.index + 1}: {fault.message}")
    if not verdict.ok:
        click.get_current_context().exit(1)
