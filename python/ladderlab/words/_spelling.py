"""Words as they are passed in, and the folded form in which they are stored."""

from ladderlab._arguments import items, text
from ladderlab._core import words as core

# The letters that a reader sees: a letter with its marks is one.
letters = core.letters


def folded(name: str, value: object) -> str:
    """A word without its surrounding spaces, in lower case and NFC."""
    return core.fold(text(name, value))


def strings(name: str, words: object) -> list[str]:
    """A collection of words as a list. One string stands for one word, never for its letters."""
    listed = [words] if isinstance(words, str) else items(name, words, core.MAX_WORDS)
    each = f"each of {name}"
    return [text(each, word) for word in listed]
