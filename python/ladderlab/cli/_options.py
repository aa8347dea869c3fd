"""Options that commands of both games share."""

from __future__ import annotations

import re
from collections.abc import Callable
from decimal import Decimal, InvalidOperation
from functools import partial
from typing import Any

import click

Command = Callable[..., Any]


def together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several options as one decorator. `--help` lists them in this order."""

    def decorate(command: Command) -> Command:
        for add_option in reversed(options):
            command = add_option(command)
        return command

    return decorate


class RuleOption(click.Option):
    """`--help` lists these in a group of their own."""


rule_option = partial(click.option, cls=RuleOption, show_default=True)


class WithRules(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, are_rules in ("Options", False), ("Rules", True):
            group = [it for it in self.get_params(ctx) if isinstance(it, RuleOption) == are_rules]
            with formatter.section(title):
                formatter.write_dl([row for it in group if (row := it.get_help_record(ctx))])


class Count(click.ParamType[int]):
    """A whole number as people type big ones: 1000000, 1,000,000, 1_000_000 or 1e6."""

    name = "count"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        try:
            # Any other comma, as in 2,5e6, may be a decimal point.
            number = Decimal(re.sub(r"(?<=\d),(?=\d{3}(,|$))", "", str(value)))
            if number.is_finite() and number.adjusted() < 30 and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        raise click.BadParameter(f"{value!r} is not a whole number such as 5000 or 1e8", ctx, param)


seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")
threads_option = click.option("--threads", type=int, help="How many threads.  [default: all cores]")
