"""A word list's file as a dictionary."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from ladderlab._arguments import Progress, check_int, reporter, short_repr
from ladderlab._errors import LadderlabError
from ladderlab._io.documents import read_document, warn, within_limits
from ladderlab._io.files import FilePath, file_path
from ladderlab._io.sheets import MOST_COLUMNS, most
from ladderlab._io.word_lists import hunspell, lines, nested
from ladderlab._io.word_lists.found import NOT_ENTRIES, Column, Found
from ladderlab.words._dictionary import Dictionary, Skipped, allowed_tags, sift, wrap
from ladderlab.words._spelling import Language

_SMALL_SHARE = 0.1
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
    column_or_guess = ... if column is None else _column("column", column)
    frequency, report = _column("frequency", frequency), reporter(progress, 1)
    with within_limits(path):
        affixes = hunspell.affixes_beside(path)
        document = read_document(path, affixes.encoding if encoding is None else encoding)
        found = Found(document, column_or_guess, frequency, report)
        with document.doubts_in_refusals():
            _read(found, affixes)
        held, left_out = sift(
            found.entries, found.frequencies, found.lines, allowed, common, language, progress
        )
        skipped = sorted([*found.skipped, *left_out], key=lambda skip: skip.line or 0)
    if not len(held):
        why = [f": {short_repr(skip.entry)} is skipped ({skip.reason})" for skip in skipped[-1:]]
        with document.doubts_in_refusals():
            raise found.refusal(f"no words found{''.join(why)}")
    kept = len(found.entries) - found.entries.count("") - len(left_out)
    document.warn_of_doubts()
    if loss := _loss(skipped, kept):
        warn(f"{path}: {loss}")
    return wrap(held, language, skipped, [*document.doubts, *found.notes])


def _column(name: str, given: Column) -> Column:
    if given == "":
        raise LadderlabError(f"{name} must be a column's heading or its number, not ''")
    if given is None or given is ... or isinstance(given, str):
        return given
    return check_int(name, given, 1)


def _read(found: Found, affixes: hunspell.Affixes) -> None:
    document = found.document
    for mark, replacement in (_UNSEEN | _LINE_ENDS).items():
        document.text = document.text.replace(mark, replacement)
    # Another alphabet, taken for a Western one, gives words of nothing but accents.
    sample = re.findall(r"[A-Za-z\xa1-\xff]{3,}", document.text[: 2**16])
    if document.doubts and document.suffix != ".xlsx" and most(min(w) > "z" for w in sample):
        raise found.refusal(next(iter(document.doubts)))
    found.check_count(_fewest_entries(document.text))
    if hunspell.is_hunspell(document):
        hunspell.read(found, affixes)
    elif not nested.read(found):
        lines.read(found)


def _fewest_entries(text: str) -> int:
    """Known before parsing: a row or a record has a few cells for its word, and a bare list one."""
    cells = max(map(text.count, "\t,;|"))
    within_rows = MOST_COLUMNS * text.count("\n") + text.count(":") + text.count("[")
    return max(cells // 4, max(cells, text.count(" ")) - within_rows)


def _loss(skipped: Sequence[Skipped], kept: int) -> str | None:
    """A warning, if more than a small share of the entries did not become words."""
    lost = [skip for skip in skipped if skip.reason not in NOT_ENTRIES]
    if len(lost) <= max(1, _SMALL_SHARE * (kept + len(lost))):
        return None
    [(reason, _)] = Counter(skip.reason for skip in lost).most_common(1)
    example = short_repr(next(skip.entry for skip in lost if skip.reason == reason))
    share = f"{len(lost):,} of {kept + len(lost):,} entries"
    return f"{share} were skipped, such as {example} ({reason}); see its `skipped`"
