"""A setter's clues for a worksheet, from a mapping or a file."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

from ladderlab._arguments import short_repr, wrong_type
from ladderlab._errors import FileFormatError, LadderlabError
from ladderlab._io.documents import read_document, warn
from ladderlab._io.files import file_path
from ladderlab._render.drawing.lettering import caption
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import folded

_HEADER_WITHIN_LINES = 20
_PAIR = re.compile(r'"?([^\s",;:=]+)"?(?: *[,;:=\t]| +[-–—]+ )\s*(.+)')


def rung_clues(clues: object, puzzles: Sequence[Puzzle]) -> list[dict[str, str]]:
    """For each puzzle, the clues to print beside its blank rungs, by word."""
    if clues is None or clues is False:
        return [{} for _ in puzzles]
    missing_words = {word for puzzle in puzzles for word in puzzle.solution[1:-1]}
    given = {} if clues is True else _checked_clues(clues, missing_words)
    return [
        {
            word: given[word] if word in given else caption("a clue", clue)
            for word, clue in zip(puzzle.solution[1:-1], puzzle.clues, strict=True)
            if word in given or (clue and (clues is True or puzzle._shows_clues))
        }
        for puzzle in puzzles
    ]


def _checked_clues(clues: object, missing_words: Set[str]) -> dict[str, str]:
    """The clues for the words that the sheet leaves blank. A warning names the others."""
    if isinstance(clues, Mapping):
        entries = [("clues", word, clue) for word, clue in clues.items()]
    elif isinstance(clues, str | os.PathLike):
        entries = _read(file_path(clues))
    else:
        raise wrong_type("clues", "True, a mapping of word to clue, or a file's path", clues)
    by_word: dict[str, str] = {}
    for where, word, clue in entries:
        word, clue = folded(f"{where}: a word", word), caption(f"{where}: a clue", clue)
        if by_word.setdefault(word, clue) != clue:
            raise LadderlabError(f"{where}: {short_repr(word)} has more than one clue")
    if unused := sorted(by_word.keys() - missing_words):
        warn(f"no blank rung holds these words, so their clues are left out: {short_repr(unused)}")
    return {word: clue for word, clue in by_word.items() if word in missing_words}


def _read(path: Path) -> list[tuple[str, str, str]]:
    """Columns headed "word" and "clue", or else lines such as "cord: a thin rope"."""
    document = read_document(path)
    for doubt in document.doubts:
        warn(f"{path}: {doubt}")
    lines = io.StringIO(document.text).readlines()
    entries = []
    try:
        for number, word, clue in _entries(lines):
            if not word:
                raise FileFormatError(f"{path}, line {number}: write a word, a comma and its clue")
            entries.append((f"{path}, line {number}", word, clue))
    except csv.Error as error:
        raise FileFormatError(f"{path}: not valid CSV ({error})") from None
    if not entries:
        raise FileFormatError(f"{path}: there are no clues here")
    return entries


def _entries(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines[:_HEADER_WITHIN_LINES], 1):
        for delimiter in ",;\t":
            header = [name.strip().strip('"').lower() for name in line.split(delimiter)]
            if {"word", "clue"} <= set(header):
                return _columns(lines, number, header, delimiter)
    return _pairs(lines)


def _columns(
    lines: list[str], above: int, header: list[str], delimiter: str
) -> Iterator[tuple[int, str, str]]:
    rows = (line.rstrip() + "\n" for line in lines[above:])
    reader = csv.reader(rows, delimiter=delimiter, skipinitialspace=True, strict=True)
    last = len(header) - 1
    for row in reader:
        # A comma that was left unquoted belongs to the last column's text.
        row[last:] = [f"{delimiter} ".join(filter(None, row[last:]))]
        cells = dict(zip(header, map(str.strip, row), strict=False))
        word, clue = cells.get("word", ""), cells.get("clue", "")
        if clue and not word.startswith("#") and (word.lower(), clue.lower()) != ("word", "clue"):
            yield above + reader.line_num, word, clue


def _pairs(lines: list[str]) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(lines, 1):
        line = line.strip().strip(",;")
        if line and not line.startswith("#"):
            found = _PAIR.fullmatch(line)
            if number == 1 and not found and " " in line and _is_set_off(lines):
                continue
            word, clue = found.groups() if found else ("", "")
            is_quoted = re.fullmatch(r'"(?:[^"]|"")*+"', clue)
            yield number, word, clue[1:-1].replace('""', '"') if is_quoted else clue


def _is_set_off(lines: list[str]) -> bool:
    """Whether a blank line marks the first as a title, and not as a clue that lacks its comma."""
    return len(lines) > 1 and not lines[1].strip().strip(",;")
