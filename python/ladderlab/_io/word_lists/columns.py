"""What a column holds, judged by its name or its cells, and the numbers in it."""

from __future__ import annotations

import math
import re
import sys
from collections.abc import Sequence

from ladderlab._arguments import short_repr
from ladderlab._io.sheets import is_blank, most
from ladderlab._io.word_lists.found import Found

_NO_FREQUENCY = -sys.float_info.max
NUMBERED_LABEL = re.compile(r"(?i)([^\W\d]++ ?\d++|\d++[ -]letters?( words)?):?")

_WORD = re.compile(
    r"(head|the |spelling |target |key ?|new |sight |tricky |vocab(ulary)? |english )?words?"
    r"( ?(form|list))?|lemma|term|token|entry|spellings?( list)?|vocabulary"
    r"|wort|wörter|mots?|palabras?|palavra|parola|woord|слово"
)
_ANOTHER_COLUMN = re.compile(r"[ .#]*\d+$")
_FREQUENCY = re.compile(r".*(fr[eé][qck]|occurr|zipf|million|häufig|частот).*")
# Weaker signs, taken only where no column is plainly a frequency.
_COUNT = re.compile(r".*(counts?\b|anzahl).*|n|uses|total")
_PARTS = re.compile(r"letter|char|syll|phon|vowel|consonant|morph|sense|neighbo|buchstabe|silbe")
_RANK = re.compile(r".*(\b|freq)(rank|ranking|rang|level)\b.*")
_OTHER = re.compile(
    r"definition|meaning|translation|clue|hint|pos|part of speech|type|category|notes?|tags?"
    r"|example|sentence|synonyms?|pronunciation|ipa|difficulty|topic|english|french|german|spanish"
)
_WORD_CLASS = re.compile(r"(?i)\(?(n|v|adj|adv|noun|verb|adjective|adverb)\.?\)?")

_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,'’_\s]*+([eE][-+]?\d+)?[%)]?|-?Infinity")
_GROUPING = re.compile(r"['’_\s%)]")
# One mark with three digits after it: a thousand and more, or one and a fraction.
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2}[.,]\d{3}")


def _plain(name: str) -> str:
    return " ".join(name[:80].lower().replace("_", " ").rstrip(":").split())


def names_words(name: str) -> bool:
    return bool(_WORD.fullmatch(_ANOTHER_COLUMN.sub("", _plain(name))))


def word_columns(names: Sequence[str]) -> list[int]:
    """The column that is most plainly named for words, and those numbered like it: Word 2."""
    stems = [_ANOTHER_COLUMN.sub("", _plain(name)) for name in names]
    best = min(filter(names_words, stems), key=lambda stem: "word" not in stem)
    return [at for at, stem in enumerate(stems) if stem == best]


def is_column_name(name: str) -> bool:
    return any(known.fullmatch(_plain(name)) for known in (_FREQUENCY, _COUNT, _RANK, _OTHER))


def commonness_column(names: Sequence[str]) -> tuple[int, int] | None:
    """The column that says how common words are, and 1 if more is commoner or -1 if less is."""
    ranks = [at for at, name in enumerate(names) if _RANK.fullmatch(_plain(name))]
    for sign in _FREQUENCY, _COUNT:
        for at, name in enumerate(map(_plain, names)):
            if at not in ranks and sign.fullmatch(name) and not _PARTS.search(name):
                return at, 1
    return (ranks[0], -1) if ranks else None


def is_number(cell: str) -> bool:
    return cell.isdecimal() or bool(_NUMBER.fullmatch(cell))


def column_kind(column: Sequence[str], *, is_delimited: bool) -> str:
    """What most of the cells are: "number", "label", "phrase", "word", or "sparse" if empty."""
    cells = [cell for cell in column if cell]
    if 2 * len(cells) < len(column):
        return "sparse"
    if any(map(is_number, cells)) and not most(not (is_number(c) or is_blank(c)) for c in cells):
        return "number"
    # A sheet seldom repeats its words, but a topic or a yes and no come again and again.
    repeats = is_delimited and 3 * len(set(cells)) <= len(cells)
    labels = (NUMBERED_LABEL.fullmatch(cell) or _WORD_CLASS.fullmatch(cell) for cell in cells)
    if repeats or (len(cells) > 1 and most(labels)):
        return "label"
    return "phrase" if most(" " in cell for cell in cells) else "word"


def set_frequencies(found: Found, cells: Sequence[str], sign: int, *, european: bool) -> None:
    """Reads one cell for each entry. A word with none is the rarest, and a total is no word.

    In a `european` file, one with semicolons, 1.234 and 1,234 could each mean two things.
    """
    lines = found.lines or [0] * len(cells)
    cells = [cell if cell.isdigit() else _GROUPING.sub("", cell) for cell in cells]
    marked = [cell for cell in cells if "," in cell or "." in cell]
    decimal = next((_decimal_mark(cell) for cell in marked if not _EITHER.fullmatch(cell)), None)
    if decimal is None and european and 0 < len(marked) < sum(map(is_number, cells)):
        cause = f"{marked[0]} may be thousands or a fraction; save the numbers without separators"
        raise found.refusal(cause, lines[cells.index(marked[0])])
    thousands = "." if decimal == "," else ","
    grouped = re.compile(rf"[-+]?\d{{1,3}}([{thousands}]\d{{2,3}})*[{thousands}]\d{{3}}(\D.*)?")
    for cell, line, entry in zip(cells, lines, found.entries, strict=True):
        try:
            number = float(cell.replace(thousands, "").replace(",", "."))
        except ValueError:
            number = math.nan
        if math.isfinite(number) and (thousands not in cell or grouped.fullmatch(cell)):
            found.frequencies.append(sign * number)
        elif is_blank(cell):
            found.frequencies.append(_NO_FREQUENCY)
        else:
            cause = f"the frequency of {short_repr(entry)} is {short_repr(cell)}, "
            cause += "which is not a clear number"
            raise found.refusal(cause, line)
    if missing := found.frequencies.count(_NO_FREQUENCY):
        found.notes.append(f"Words with no frequency ({missing:,}) are taken as the rarest")
    if found.lines and found.entries[-1].lower() in ("total", "sum"):
        *others, last = found.frequencies
        if math.isclose(last, sum(n for n in others if n != _NO_FREQUENCY), rel_tol=1e-3):
            found.frequencies.pop()
            found.skip([found.entries.pop()], "a total", found.lines.pop())


def _decimal_mark(number: str) -> str:
    last = max(",.", key=number.rfind)
    return last if number.count(last) == 1 else ",.".replace(last, "")
