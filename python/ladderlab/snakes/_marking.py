"""Marking the answer to a question."""

from __future__ import annotations

import re
import string
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from ladderlab._arguments import flag, wrong_type

LETTERS = string.ascii_uppercase

Tokens = list[str | Decimal]

_TOKEN = re.compile(
    rf"""
    (?=\.?\d) (?<!\d) (?<!\d\.) (?! (?<=\d[,:]) 0\d )  # In 1,05 and 3:05 the zero counts.
    (?P<number> (?: [1-9]\d?\d? (?:,\d\d\d)++ (?!,?\d) | \d*+ ) (?:\.\d++)? ) (?!\.\d)
    | \d++ | [^\s\d{re.escape(string.punctuation)}]++ | \S
    """,
    re.VERBOSE,
)
_SAME_SIGNS = str.maketrans("‘’“”−–，", "''\"\"--,")
_CLOSING = ".!?…,;:。！？؟।" + string.whitespace
# A word after a number is taken for its unit, unless it makes another number or time of it.
_UNIT = re.compile(
    r"(?!(?:hundred|thousand|\w+illion|dozen|ten|half|halve|third|quarter|\w*(?<!mon)th"
    r"|squared|cubed|pi|am|pm|bce?|st|nd|rd|[abd-fiknoqrux-z])s?$|π)"
    r"(?:(?:square|cubic|degrees) )?(?:°?[^\W\d_²³¼-¾]+[²³]?(?: [23])?|[%°])(?: (?:/|per) \w+)?"
)


def is_right(given: object, answer: str, options: Sequence[str] = ()) -> bool:
    """Marks text against the stored answer, or takes `True` or `False` as the mark."""
    if not isinstance(given, str):
        try:
            return flag("answer", given)
        except TypeError:
            raise wrong_type("answer", "text, True or False", given) from None
    if not answer.strip():
        return bool(given.strip())
    # Options may differ in nothing but a capital or a comma, so an exact match comes first.
    meant = {it for it in options if it.strip() == given.strip()}
    meant = meant or {option for option in options if _reads_as(given, option)}
    letter = given.strip(f"(){_CLOSING}").upper()
    meant = meant or {
        option for option, its in zip(options, LETTERS, strict=False) if its == letter
    }
    if meant:
        return meant <= right_options(answer, options)
    return any(_reads_as(given, one) for one in _alternatives(answer))


def right_options(answer: str, options: Sequence[str]) -> set[str]:
    right: set[str] = set()
    for one in _alternatives(answer):
        exact = {option for option in options if option.strip() == one.strip()}
        right |= exact or {option for option in options if _tokens(option) == _tokens(one)}
    return right


def _alternatives(answer: str) -> list[str]:
    return [answer, *re.split(r"\s\|\s", answer)]


def _reads_as(given: str, stored: str) -> bool:
    return _tokens(given) in _forms(_tokens(stored))


def _tokens(said: str) -> Tokens:
    """The words, numbers and signs that count."""
    # In pieces, because normalising a run of accents takes the square of its length.
    pieces = re.findall(r"\s+|\S{1,200}", said.rstrip(_CLOSING) or said)
    plain = "".join(unicodedata.normalize("NFD", piece) for piece in pieces).casefold()
    found: Tokens = []
    for match in _TOKEN.finditer(plain.translate(_SAME_SIGNS)):
        token = Decimal(match[0].replace(",", "")) if match["number"] else match[0]
        if token not in ("and", ","):
            found.append(token)
        elif found[-1:] != [","]:
            found.append(",")
    is_article = found[1:] and found[0] in ("a", "an", "the") and str(found[1])[0].isalnum()
    is_plus_sign = found[1:] and found[0] == "+" and isinstance(found[1], Decimal)
    return found[1:] if is_article or is_plus_sign else found


def _forms(stored: Tokens) -> list[Tokens]:
    """The answer in full, and without its currency sign or its unit."""
    if not any(isinstance(token, Decimal) for token in stored):
        return [stored]
    bare = [token for token in stored if unicodedata.category(str(token)[0]) != "Sc"]
    return [stored, bare, _without_unit(stored), _without_unit(bare)]


def _without_unit(tokens: Tokens) -> Tokens:
    runs = groupby(tokens, lambda token: isinstance(token, Decimal) or token in ("-", "/"))
    is_figure, figure = next(runs)
    amount = list(figure)
    has_unit = is_figure and _UNIT.fullmatch(" ".join(map(str, tokens[len(amount) :])))
    return amount if has_unit else tokens
