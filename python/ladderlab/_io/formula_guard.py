"""Keeps text in a CSV file from being run by a spreadsheet (CSV injection), or made a date."""

from __future__ import annotations

import re

_FORMULA = re.compile(r"'*[=+\-@]")
# A spreadsheet that expects another separator starts a cell there, even within quotes. The guard
# is an invisible word joiner, since an apostrophe could not be told from a person's own.
_JOINER = "\u2060"
_AT_RISK = re.compile(
    r"""(?<=[,;|\t\n]) (?=[\u2060"\ ]*+[=+\-@])
    | \A (?=\u2060*+ (?:\d++[-/]\d++(?:[-/]\d++)? | 0\d++) \Z)  # 1/2, 3-4 and 007 would change""",
    re.VERBOSE,
)


def guard(text: str) -> str:
    text = _AT_RISK.sub(_JOINER, text)
    return "'" + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    if _JOINER in cell:
        cell = re.sub(f"(?:{_AT_RISK.pattern}\n){_JOINER}", "", cell, flags=re.VERBOSE)
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
