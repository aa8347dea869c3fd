"""Reading word lists as people save them."""

from __future__ import annotations

from pathlib import Path

from ladderlab._io.files import file_path
from ladderlab._io.word_lists.content import content_of
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.hunspell import declared_encoding, is_hunspell, read_hunspell
from ladderlab._io.word_lists.json import json_within, read_json
from ladderlab._io.word_lists.text import read_lines


def read(given: object, encoding: str | None) -> Found:
    """The entries of a file, whose kind is told by its content."""
    path = file_path(given)
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    content = content_of(path, encoding or (declared_encoding(path) if suffix == ".dic" else None))
    found = Found(path)
    if as_json := json_within(content, is_named_json=suffix == ".json"):
        read_json(as_json, found)
    elif is_hunspell(content, suffix):
        read_hunspell(content, found)
    else:
        read_lines(content, found, is_sheet=suffix in (".csv", ".tsv"))
    return found
