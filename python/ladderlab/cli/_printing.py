"""The options and the files of the commands that write something to print."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import click

from ladderlab import LadderlabError
from ladderlab.cli._files import force_option
from ladderlab.cli._options import Command, together


def printing_options(output_help: str, *, required: bool) -> Callable[[Command], Command]:
    """Adds --output and --force, and the options for the look of the page."""
    return together(
        click.option("-o", "--output", metavar="FILE", required=required, help=output_help),
        force_option,
        click.option("--title", metavar="TEXT", help="Printed at the top."),
        click.option(
            "--paper",
            type=click.Choice(["A4", "A3", "Letter"], case_sensitive=False),
            default="A4",
            help="For a PDF.  [default: A4]",
        ),
        click.option("--font", metavar="FILE", help="A .ttf, .otf or .ttc font for a PDF or PNG."),
        click.option(
            "--font-face", metavar="NAME", help="A font in that file, or an installed one."
        ),
        click.option("--large-print", is_flag=True, help="Set text in at least 16 points."),
        click.option("--ink-saver", is_flag=True, help="Draw black outlines, with no colour."),
    )


def key_file(picture: str | Path, has_answers: bool) -> Path | None:
    """The file that a picture's answer key goes to, if it has one. A PDF holds its own."""
    path = Path(picture)
    if path.suffix.lower() not in (".svg", ".pdf", ".png"):
        raise LadderlabError(f"{picture}: a picture's name must end in .svg, .pdf or .png")
    is_device = path.exists() and not path.is_file()
    if not has_answers or is_device or path.suffix.lower() == ".pdf":
        return None
    return path.with_stem(f"{path.stem}-answers")


def wrote(picture: str | Path, key: Path | None) -> str:
    return f"Wrote {picture}" + (f" and {key}" if key else "")
