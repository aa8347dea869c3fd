"""Importing what an optional extra installs."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Turns a failed import into one that says what to install."""
    try:
        yield
    except ImportError as error:
        advice = f"this needs the {extra} extra: pip install 'ladderlab[{extra}]' ({error})"
        raise ImportError(advice, name=error.name) from error
