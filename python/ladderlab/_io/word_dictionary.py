"""A word list's file as a dictionary."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from ladderlab._arguments import Progress, check_int, reporter, short_repr
from ladderlab._core import words as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io import hunspell, word_lists
from ladderlab._io.documents import read_document, warn, within_limits
from ladderlab._io.files import FilePath, file_path
from ladderlab._io.word_tables import MOST_COLUMNS, Column, WordList
from ladderlab.words._dictionary import Dictionary, Skipped, advice, allowed_tags, sift, wrap
from ladderlab.words._spelling import Language

_SMALL_SHARE = 0.1
_NOT_ENTRIES = ("a heading", "a title", "a total")
_STEMS_ONLY = "Hunspell stems only: plurals and other forms made by affixes are not included"
# A soft hyphen, a zero-width space, marks of direction, a word joiner and a byte-order mark.
_UNSEEN = dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
_LINE_ENDS = dict.fromkeys("\v\f\x85\u2028\u2029", "\n")


def load(
    path: FilePath,
    allow: Iterable[str],
    common: Iterable[str] | None,
    encoding: str | None,
    column: str | int | None,
    frequency: Column,
    language: Language,
    progress: Progress | None,
) -> Dictionary:
    allowed, path = allowed_tags(allow), file_path(path)
    words = ... if column is None else _column("column", column)
    frequency, report = _column("frequency", frequency), reporter(progress, 1)
    with within_limits(path):
        affixes = hunspell.Affixes(path, encoding)
        document = read_document(path, affixes.encoding)
        found = WordList(document, words, frequency, report, "digits" in allowed)
        _read(found, affixes)
        held, left_out = sift(
            found.entries, found.frequencies, found.lines, allowed, common, language, progress
        )
    skipped = sorted([*found.skipped, *left_out], key=lambda skip: skip.line or 0)
    if not len(held):
        why = [f"{short_repr(skip.entry)} is skipped ({skip.reason})" for skip in skipped[-1:]]
        raise found.document.error(
            "; ".join(["no words found", *why, *advice(skipped), *found.notes])
        )
    if _STEMS_ONLY in found.notes:
        warn(f"{path}: {_STEMS_ONLY}")
    if loss := _loss(skipped, len(found.entries) - found.entries.count("") - len(left_out)):
        warn(f"{path}: {loss}")
    return wrap(held, language, skipped, found.notes)


def _column(name: str, given: Column) -> Column:
    if given == "":
        raise LadderlabError(f"{name} must be a column's heading or its number, not ''")
    if given is None or given is ... or isinstance(given, str):
        return given
    return check_int(name, given, 1)


def _read(found: WordList, affixes: hunspell.Affixes) -> None:
    document = found.document
    for mark, replacement in (_UNSEEN | _LINE_ENDS).items():
        document.text = document.text.replace(mark, replacement)
    if len(document.text) > core.MAX_WORDS and _fewest_entries(document.text) > core.MAX_WORDS:
        raise LimitError(f"more entries than the limit of {core.MAX_WORDS:,}")
    if not hunspell.is_hunspell(document):
        word_lists.read(found)
        return
    stems = list(affixes.stems(found.reported(document.text.split("\n"))))
    # A stem may be listed twice. One entry is enough to make it a word, or to forbid it.
    forbidden = {stem for _, stem, reason in stems if reason == "forbidden"}
    for line, stem, reason in stems:
        if reason or stem in forbidden:
            found.skip([(line, [stem])], reason or "forbidden")
        else:
            found.add(stem, line)
    found.notes.append(_STEMS_ONLY)


def _fewest_entries(text: str) -> int:
    """Known before parsing: a row or a record has a few cells for its word, and a bare list one."""
    cells = max(map(text.count, "\t,;|"))
    within_rows = MOST_COLUMNS * text.count("\n") + text.count(":") + text.count("[")
    return max(text.count("\n"), cells // 4, max(cells, text.count(" ")) - within_rows)


def _loss(skipped: Sequence[Skipped], kept: int) -> str | None:
    """A warning, if more than a small share of the entries did not become words."""
    lost = [skip for skip in skipped if skip.reason not in _NOT_ENTRIES]
    if len(lost) <= max(1, _SMALL_SHARE * (kept + len(lost))):
        return None
    [(reason, _)] = Counter(skip.reason for skip in lost).most_common(1)
    example = short_repr(next(skip.entry for skip in lost if skip.reason == reason))
    share = f"{len(lost):,} of {kept + len(lost):,} entries"
    summary = f"{share} were skipped, such as {example} ({reason})"
    return "; ".join([summary, *advice(lost), "see its `skipped`"])
