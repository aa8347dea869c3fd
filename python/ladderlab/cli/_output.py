"""What every command prints with: text, tables, JSON and progress."""

from __future__ import annotations

import json
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import click

from ladderlab._summaries import Part
from ladderlab.cli._terminal import takes_signs, with_usable_signs

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def plain(text: str) -> str:
    """Text with its control characters made visible, so that it cannot drive the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text)


def say(text: str = "", *, end_line: bool = True) -> None:
    click.echo(with_usable_signs(plain(text)), nl=end_line)


def print_json(result: object) -> None:
    click.echo(json.dumps(_jsonable(result), indent=2, allow_nan=False))


def _jsonable(value: Any) -> Any:
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """The first column names the row; the others are figures, set to the right."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def text(cell: object) -> Text:
        return Text(with_usable_signs(plain("-" if cell is None else str(cell))))

    lines = box.Box(with_usable_signs(str(box.SIMPLE_HEAD)), ascii=not takes_signs())
    table = Table(box=lines, show_edge=False, pad_edge=False)
    for index, name in enumerate(header):
        table.add_column(text(name), justify="right" if index else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(text, row))
    Console(width=None if sys.stdout and sys.stdout.isatty() else 400).print(table)


def print_parts(parts: Iterable[Part]) -> None:
    for part in parts:
        if isinstance(part, str):
            say(part)
        else:
            print_table(*part)


@contextmanager
def after_saving(save: Callable[[], object]) -> Iterator[bool]:
    """Saves before the block prints, so that a result survives the failure of either.

    Yields whether it was saved. If not, the cause is raised after the block.
    """
    try:
        save()
    except (OSError, ValueError, KeyboardInterrupt):
        with suppress(OSError):
            yield False
        raise
    yield True


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A `progress=` callback that draws on stderr, or `None` when that is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
