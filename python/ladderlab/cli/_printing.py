"""The options of the commands that write something to print."""

from __future__ import annotations

from collections.abc import Callable

import click

from ladderlab.cli._options import Command, together


def printing_options(output_help: str, *, required: bool) -> Callable[[Command], Command]:
    """Adds --output, --title, --paper, --font, --large-print and --ink-saver."""
    return together(
        click.option("-o", "--output", metavar="FILE", required=required, help=output_help),
        click.option("--title", metavar="TEXT", help="Printed at the top."),
        click.option(
            "--paper",
            type=click.Choice(["A4", "A3", "Letter"], case_sensitive=False),
            default="A4",
            help="For a PDF.  [default: A4]",
        ),
        click.option("--font", metavar="FILE", help="A .ttf or .otf font for a PDF or PNG."),
        click.option("--large-print", is_flag=True, help="Set text in at least 16 points."),
        click.option("--ink-saver", is_flag=True, help="Draw black outlines, with no colour."),
    )
