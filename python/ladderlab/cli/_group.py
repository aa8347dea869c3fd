"""Groups whose commands are the modules of a package, and the errors that all of them share."""

from __future__ import annotations

import errno
import importlib
import pkgutil
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ladderlab import LadderlabError, LadderlabWarning
from ladderlab.cli._output import plain
from ladderlab.cli._terminal import prepare_streams

INTERRUPTED = 130


class Mistake(click.ClickException):
    """Something for the user to put right, shown without a traceback."""

    exit_code = 2

    def format_message(self) -> str:
        return plain(self.message)


class CommandPackage(click.Group):
    """Each public module of `package` holds one `command`, imported only when it is needed."""

    def __init__(self, name: str, *, package: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self.package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(importlib.import_module(self.package).__path__)
        return [module.name for module in modules if not module.name.startswith("_")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{self.package}.{cmd_name}").command
        return command

    def main(self, *args: Any, **settings: Any) -> Any:
        prepare_streams()
        return super().main(*args, **settings)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _usage_errors_made_plain(), _system_errors_explained():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with warnings.catch_warnings(), _usage_errors_made_plain(), _system_errors_explained():
            warnings.simplefilter("always", LadderlabWarning)
            warnings.showwarning = _show_warning
            try:
                return super().invoke(ctx)
            except (LadderlabError, ImportError) as error:
                raise Mistake(str(error)) from None
            except KeyboardInterrupt:
                click.echo("Interrupted.", err=True)
                ctx.exit(INTERRUPTED)


@contextmanager
def _usage_errors_made_plain() -> Iterator[None]:
    """Escapes usage errors, which quote arguments that may hold terminal escape sequences."""
    try:
        yield
    except click.UsageError as error:
        vars(error).update(message=plain(error.message))
        raise


@contextmanager
def _system_errors_explained() -> Iterator[None]:
    """Turns an `OSError` into a message, except a closed pipe (`EINVAL` on Windows)."""
    try:
        yield
    except OSError as error:
        closed = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)
        if error.errno in closed and not error.filename:
            raise BrokenPipeError(errno.EPIPE, error.strerror) from None
        where = f"{error.filename}: " if error.filename else ""
        raise Mistake(f"{where}{error.strerror or error}") from None


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    click.echo(f"Warning: {plain(str(message))}", err=True)
