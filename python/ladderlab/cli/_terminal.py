"""What differs between terminals, pipes and systems: encodings, and clearing the screen."""

from __future__ import annotations

import io
import os
import shutil
import sys

import click

_ASCII_SIGNS = str.maketrans("─│┌┐└┘├┤┬┴┼▲▼", "-|+++++++++^v") | {
    ord("→"): "->",
    ord("±"): "+/-",
}


def prepare_streams() -> None:
    """Windows gives pipes and files a code page that lacks most alphabets, so they get UTF-8.

    Where the user has chosen an encoding, what it lacks is written as an escape.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            if _has_code_page():
                stream.reconfigure(encoding="utf-8")
            if stream is not sys.stdin:
                stream.reconfigure(errors="backslashreplace")


def _has_code_page() -> bool:
    return sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")


def takes_signs() -> bool:
    """Whether arrows and rules will reach the reader. Windows shells garble them in a pipe."""
    stream = sys.stdout
    if stream is None or (_has_code_page() and not stream.isatty() and stream is sys.__stdout__):
        return False
    return (stream.encoding or "utf-8").lower().startswith("utf")


def with_usable_signs(text: str) -> str:
    return text if takes_signs() else text.translate(_ASCII_SIGNS)


def clear_screen(*, scrollback: bool = False) -> None:
    """Works on terminals that know no escape sequences too."""
    sys.stdout.flush()
    if sys.platform == "win32":
        os.system("cls")
    elif os.environ.get("TERM") == "dumb":
        click.echo("\n" * shutil.get_terminal_size().lines)
    else:
        click.echo("\x1b[2J\x1b[H" + "\x1b[3J" * scrollback, nl=False)
