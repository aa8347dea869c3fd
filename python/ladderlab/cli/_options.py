"""Options that commands of both games share."""

from __future__ import annotations

from decimal import Decimal, InvalidOperation

import click


class Count(click.ParamType[int]):
    """A whole number as people type big ones: 1000000, 1,000,000, 1_000_000 or 1e6."""

    name = "count"

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> int:
        try:
            number = Decimal(str(value).replace(",", "_"))
            if number.is_finite() and number.adjusted() < 30 and number == int(number):
                return int(number)
        except InvalidOperation:
            pass
        raise click.BadParameter(f"{value!r} is not a whole number such as 5000 or 1e8", ctx, param)


seed_option = click.option("--seed", type=int, help="The same seed gives the same result.")
threads_option = click.option("--threads", type=int, help="How many threads.  [default: all cores]")
