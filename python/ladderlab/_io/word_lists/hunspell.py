"""Hunspell's `.dic`: a count, and then a stem on each line with the flags of its affixes."""

from __future__ import annotations

import codecs
import re
import warnings
from pathlib import Path

from ladderlab._errors import LadderlabWarning
from ladderlab._io.files import read_bytes
from ladderlab._io.word_lists.found import Found

_COUNT = re.compile(r"(?:\s|#[^\n]*+)*+\d+[^\S\n]*(?:[#/][^\n]*)?\n")
_STEM_WITH_FLAGS = re.compile(r"^[^\s/#]++/[^\s/]", re.MULTILINE)
_END_OF_STEM = re.compile(r"(?<!\\)/|\t| \w\w:| #")
_STEMS_ONLY = "Hunspell stems only: plurals and other forms made by affixes are not included"


def declared_encoding(path: Path) -> str | None:
    """The encoding that the affix file beside a `.dic` gives for both."""
    affixes = path.with_name(path.name.removesuffix(".gz")).with_suffix(".aff")
    declared = affixes.is_file() and re.search(rb"(?m)^SET[ \t]+([\w-]+)", read_bytes(affixes))
    try:
        name = (
            codecs.lookup(declared[1].decode().removeprefix("microsoft-")).name if declared else ""
        )
    except LookupError:
        return None
    # Unicode shows itself, and an editor may have saved it in another form since.
    return None if name in ("", "utf-8") else name


def is_hunspell(content: str, suffix: str) -> bool:
    opening = content[: 2**16]
    has_count, flagged = _COUNT.match(opening), _STEM_WITH_FLAGS.search(opening)
    return bool(has_count or flagged) if suffix == ".dic" else bool(has_count and flagged)


def read_hunspell(content: str, found: Found) -> None:
    for number, line in enumerate(found.split_lines(content), 1):
        stem = _END_OF_STEM.split(line.strip(), maxsplit=1)[0].strip()
        is_count = stem.isdigit() and not found.entries
        if stem and not is_count and not stem.startswith("#"):
            found.add(stem, number)
    found.notes.append(_STEMS_ONLY)
    warnings.warn(f"{found.path}: {_STEMS_ONLY}", LadderlabWarning, stacklevel=5)
