"""`ladderlab words graph`"""

from __future__ import annotations

import sys
from typing import Any

import click

from ladderlab import words
from ladderlab.cli._options import WithRules
from ladderlab.cli._output import json_option, print_json
from ladderlab.cli.words._options import dictionary_options, open_vocabulary, rule_options


@click.command("graph", cls=WithRules)
@click.argument("length", type=int)
@click.option(
    "--vocabulary",
    metavar="NAME|FILE",
    help="Only these words: everyday, children, common or a word list.",
)
@dictionary_options
@rule_options
@json_option
def command(length: int, vocabulary: str | None, as_json: bool, **agreed: Any) -> None:
    """List the pairs of words of LENGTH letters that are one step apart.

    Each line has two words and a tab between, in UTF-8. --json has the lone words too.

    \b
    Examples:
      ladderlab words graph 3 --vocabulary children
      ladderlab words graph 5 > edges.tsv
    """
    if vocabulary is not None:
        agreed["vocabulary"] = open_vocabulary(vocabulary, agreed["dictionary"].language)
    graph = words.graph(length, **agreed)
    if as_json:
        print_json(graph.to_dict())
        return
    spelt = [word.encode() for word in graph.words]
    lines = (b"%b\t%b\n" % (spelt[one], spelt[other]) for one, other in graph.edges)
    sys.stdout.buffer.writelines(lines)
