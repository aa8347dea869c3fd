"""Questions at the keyboard. A mistyped answer is asked for again."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager

from ladderlab import FileFormatError, LadderlabError, LimitError
from ladderlab.cli._output import say

_MAX_LINE_BYTES = 2**20


class Quit(Exception):
    """The players asked to leave, or their input ended."""


@contextmanager
def signals_as_ctrl_c() -> Iterator[None]:
    """Makes SIGTERM and SIGHUP raise `KeyboardInterrupt`, so that they save what Ctrl-C would."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            ending = getattr(signal, name, None)
            # Under nohup, a closed terminal must not stop the run.
            is_heeded = ending and signal.getsignal(ending) != signal.SIG_IGN
            if ending and is_heeded and threading.current_thread() is threading.main_thread():
                before = signal.signal(ending, signal.default_int_handler)
                restore.callback(signal.signal, ending, before)
        yield


def at_a_keyboard() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def typed_lines() -> Iterator[str]:
    while sys.stdin is not None and (line := sys.stdin.buffer.readline(_MAX_LINE_BYTES)):
        if len(line) == _MAX_LINE_BYTES:
            raise LimitError(f"a line of input is past the limit of {_MAX_LINE_BYTES:,} bytes")
        if b"\0" in line:
            raise FileFormatError("the input is not plain text; if it is UTF-16, save it as UTF-8")
        yield line.decode(sys.stdin.encoding, "replace").removeprefix("\ufeff")


def ask(prompt: str, commands: Mapping[str, str], *, default: str | None = None) -> str:
    """A line that is not blank. One that starts with a slash is always one of `commands`."""
    while True:
        say(f"{prompt} ", end_line=False)
        line = next(typed_lines(), None)
        if line is None or not at_a_keyboard():
            say()
        if line is None or line.strip().lower() == "/quit":
            raise Quit
        answer = line.strip() or default
        if answer is None:
            continue
        if answer == default or not answer.startswith("/"):
            return answer
        if answer.lower() in commands:
            return answer.lower()
        say_commands(commands)


def say_commands(commands: Mapping[str, str]) -> None:
    listed = {**commands, "/quit": "leaves"}
    say("Commands: " + ", ".join(f"{name} {effect}" for name, effect in listed.items()) + ".")


def confirm(question: str, *, default: bool) -> bool:
    prompt = f"{question} {'[Y/n]' if default else '[y/N]'}"
    while True:
        answer = ask(prompt, {}, default="y" if default else "n").lower()
        if answer in ("y", "yes", "n", "no"):
            return answer.startswith("y")
        say("Please answer y or n.")


def choose(prompt: str, names: Sequence[str], commands: Mapping[str, str]) -> str:
    """One of `names`, by enough of its first letters or by Enter for the first; or a command."""
    while True:
        answer = ask(f"{prompt} [{names[0]}]", commands, default=names[0])
        if answer in names or answer in commands:
            return answer
        near = [name for name in names if name.casefold().startswith(answer.casefold())]
        exact = [name for name in near if len(name) == len(answer)]
        if len(exact or near) == 1:
            return (exact or near)[0]
        say(f"Please type one of: {', '.join(names)}.")


@contextmanager
def refusals_shown() -> Iterator[None]:
    """A move that the game refuses, perhaps as time ran out, is explained and play goes on."""
    try:
        yield
    except (FileFormatError, LimitError):
        raise
    except LadderlabError as error:
        say(f"  Sorry: {error}.")
