"""The options of the commands that write something to print."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

Command = Callable[..., Any]


def printing_options(output_help: str, *, required: bool) -> Callable[[Command], Command]:
    """Adds --output, --title, --paper and --font."""
    options = (
        click.option("-o", "--output", metavar="FILE", required=required, help=output_help),
        click.option("--title", metavar="TEXT", help="Printed at the top."),
        click.option(
            "--paper",
            type=click.Choice(["A4", "A3", "Letter"], case_sensitive=False),
            default="A4",
            help="For a PDF.  [default: A4]",
        ),
        click.option("--font", metavar="FILE", help="A TrueType font for a PDF or PNG."),
    )

    def decorate(command: Command) -> Command:
        for add_option in reversed(options):
            command = add_option(command)
        return command

    return decorate
