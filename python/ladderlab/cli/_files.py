"""The one rule for the files that commands write."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

import click

from ladderlab import LadderlabError

RESUME_OR_FORCE = "add --resume to go on with it or --force to replace it"


def _remember(context: click.Context, _: click.Parameter, force: bool) -> None:
    context.meta["ladderlab.force"] = force


force_option = click.option(
    "--force",
    is_flag=True,
    expose_value=False,
    callback=_remember,
    help="Replace files that exist.",
)


def is_forced() -> bool:
    return bool(click.get_current_context().meta["ladderlab.force"])


def as_input(path: str) -> Path:
    """Protects a file that an option reads as it is parsed."""
    click.get_current_context().meta.setdefault("ladderlab.inputs", []).append(Path(path))
    return Path(path)


def check_outputs(
    *outputs: str | Path | None,
    inputs: Iterable[str] = (),
    updated: Path | None = None,
    advice: str = "add --force to replace it",
) -> None:
    """Call before the work begins. No file is replaced without `--force`, and an input never.

    `inputs` names the command's parameters that can hold a file to read. `updated` is the one
    output that is meant to exist already.
    """
    context = click.get_current_context()
    given = context.params
    read = [Path(given[name]) for name in inputs if isinstance(given[name], str | Path)]
    read += context.meta.get("ladderlab.inputs", [])
    paths = [Path(output) for output in outputs if output is not None]
    for number, path in enumerate(paths):
        _check_writable(path)
        if path.exists() and not path.is_file():
            continue  # A pipe or a device holds nothing to lose.
        if any(_is_same(path, source) for source in read if source.exists()):
            raise LadderlabError(f"{path} is this command's input: pick another name to write to")
        if any(_is_same(path, other) for other in paths[:number]):
            raise LadderlabError(f"{path} would be written twice: give each output its own name")
        is_free = not path.exists() or not path.stat().st_size
        if not (is_free or is_forced() or (updated and _is_same(path, updated))):
            raise LadderlabError(f"{path} already exists: {advice}, or pick another name")


def _check_writable(path: Path) -> None:
    if path.is_dir():
        raise LadderlabError(f"{path} is a folder")
    if not path.parent.is_dir():
        raise LadderlabError(f"there is no folder {path.parent}")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise LadderlabError(f"{path} is not writable")


def _is_same(path: Path, other: Path) -> bool:
    if path.exists() and other.exists():
        return path.samefile(other)
    return path.resolve() == other.resolve()
