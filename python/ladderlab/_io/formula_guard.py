"""Keeps text in a CSV file from being run by a spreadsheet (CSV injection)."""

from __future__ import annotations

import re

_FORMULA = re.compile(r"'*[=+\-@]")
# A spreadsheet that expects another separator starts a cell there, even within quotes. The guard
# is an invisible word joiner, since an apostrophe could not be told from a person's own.
_JOINER = "\u2060"
_INNER_FORMULA = r"""(?=[\u2060" ]*+[=+\-@])"""


def guard(text: str) -> str:
    text = re.sub(rf"(?<=[,;|\t\n]){_INNER_FORMULA}", _JOINER, text)
    return "'" + text if _FORMULA.match(text) else text


def unguard(cell: str) -> str:
    if _JOINER in cell:
        cell = re.sub(rf"(?<=[,;|\t\n]){_JOINER}{_INNER_FORMULA}", "", cell)
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
