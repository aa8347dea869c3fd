"""A workbook's numbers and raised or lowered text as they are shown. Raises `ValueError`."""

from __future__ import annotations

import contextlib
import re

from ladderlab._extras import needs_extra

# The formats that have a number and no code (ECMA-376, 18.8.30). Those left out vary by region,
# as do 14 and 22, which are the computer's own short date.
BUILT_IN = {
    "0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%",
    "11": "0.00E+00", "12": "# ?/?", "13": "# ??/??", "14": "yyyy-mm-dd", "15": "d-mmm-yy",
    "16": "d-mmm", "17": "mmm-yy", "18": "h:mm AM/PM", "19": "h:mm:ss AM/PM", "20": "h:mm",
    "21": "h:mm:ss", "22": "yyyy-mm-dd h:mm", "37": "#,##0;(#,##0)", "38": "#,##0;(#,##0)",
    "39": "#,##0.00;(#,##0.00)", "40": "#,##0.00;(#,##0.00)", "45": "mm:ss", "46": "[h]:mm:ss",
    "47": "mm:ss.0", "48": "##0.0E+0", "49": "General",
}  # fmt: skip

_LITERAL = re.compile(r'"[^"]*"|[\\_*].|general', re.IGNORECASE)
# What xlfmt would get wrong: other numerals and calendars, and names in other languages.
_REGIONAL = re.compile(
    r"""\[(?:dbnum|natnum|\$-\w{5,}\]) | (?:^|\])[^[]*?(?:[bg]|aaa|e(?![-+]))
    | \[\$-(?!\w*09\]|en|f[48]00|x-sys)[^]]*\].*(?:mmm|ddd|am/pm)""",
    re.IGNORECASE | re.VERBOSE,
)
_SHIFTED = {
    "superscript": dict(zip("0123456789+-−=()nxyo", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿˣʸº", strict=True)),
    "subscript": dict(zip("0123456789+-−=()nx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙₓ", strict=True)),
}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th", "e", "er", "re", "ème")


def show_number(value: float, code: str | None, *, is_1904: bool) -> str:
    if code in ("General", "@"):
        return f"{value:.15g}"
    if code and len(code) < 256 and not _REGIONAL.search(_LITERAL.sub("", code)):
        with needs_extra("xlsx"):
            from xlfmt import format_value

        with contextlib.suppress(ArithmeticError, ValueError):
            if "###" not in (shown := format_value(value, code, date1904=is_1904)):
                return " ".join(shown.split())
    raise ValueError("has a number format that cannot be shown; format it as text and retype it")


def show_run(text: str, position: str | None) -> str:
    """Unicode has raised and lowered forms of only some characters. "1st" needs none."""
    if position not in _SHIFTED or text.strip() in _ORDINAL_ENDINGS:
        return text
    if any(each.isalnum() and each not in _SHIFTED[position] for each in text):
        raise ValueError(f"has a {position} that plain text cannot show; write it with ^ or _")
    return "".join(_SHIFTED[position].get(each, each) for each in text)
