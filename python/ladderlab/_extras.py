"""Importing what an optional extra installs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ladderlab._shell import command_line


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import into one that says what to install."""
    try:
        yield
    except ImportError as error:
        advice = f"this needs the {extra} extra ({error}). To add it: {_install_command(extra)}"
        raise ImportError(advice, name=error.name) from error


def _install_command(extra: str) -> str:
    """Names the extra's own packages, since no registry has ladderlab to look them up in."""
    from importlib.metadata import distribution

    installed = distribution("ladderlab")
    packages = [
        package.strip()
        for package, _, marker in (line.partition(";") for line in installed.requires or ())
        if marker.replace('"', "'").strip() == f"extra == '{extra}'"
    ]
    if Path(sys.prefix, "pipx_metadata.json").exists():
        return command_line("pipx", "runpip", Path(sys.prefix).name, "install", *packages)
    if (installed.read_text("INSTALLER") or "").strip() == "uv":
        return command_line("uv", "pip", "install", "--python", sys.executable, *packages)
    return command_line(sys.executable, "-m", "pip", "install", *packages)
