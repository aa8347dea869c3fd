"""Quizzes as they are exported: options with a key, Anki's text and Open Trivia's JSON."""

from __future__ import annotations

import ast
import contextlib
import html
import json
import random
import re
from collections.abc import Iterator, Mapping, Sequence

from ladderlab._arguments import short_repr
from ladderlab._io.documents import Document, Row
from ladderlab._io.headings import fold
from ladderlab._io.lesson_lines import Item

_OPTION = re.compile(r"(?:option|opt|choice|answer|alternative)(?:[a-h]|\d)(?:text)?|[a-h]")
_WRONG = re.compile(r"(?:(?:incorrect|wrong)(?:answer|option)?|distractor)s?\d?")
_ANKI_HEADER = re.compile(r"(?m)^#(separator|html|\w+ column|columns|tags|deck|notetype):(.*)")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_KEYS = {"letter": "abcdefgh", "number": "12345678"}


def read_quiz(
    document: Document, header: Row, columns: Mapping[str, int], rows: Sequence[Row]
) -> Iterator[Item]:
    """The questions in `rows`, with their answers and any options."""
    names = [fold(name) for name in header.cells]
    key_at = columns.get("key", columns.get("answer"))
    listed_at = columns.get("options", columns.get("answer") if "key" in columns else None)
    others = [at for at, name in enumerate(names) if name and at not in columns.values()]
    option_at = [at for at in others if _OPTION.fullmatch(names[at])]
    option_at.sort(key=lambda at: names[at].removesuffix("text")[-1])
    wrong_at = [at for at in others if _WRONG.fullmatch(names[at])]
    keys = ["" if key_at is None else row.cells[key_at] for row in rows]
    offered = [
        [cells[at] for at in option_at] if listed_at is None else _listed(cells[listed_at])
        for _, cells in rows
    ]
    if key_at is None and (others or listed_at is not None):
        raise document.error("head a column Answer, empty if the questions are open", header.line)
    is_key = all(re.fullmatch("[A-Ea-e1-4]", key) for key in keys) and "square" not in names
    if is_key and len(others) > 2 and not wrong_at and not any(map(any, offered)):
        raise document.error("head the options Option 1, Option 2 and so on", header.line)
    # Kahoot and Blooket write "Correct answer(s)", and always mean numbers.
    ways = ["number"] if "(s)" in header.cells[key_at or 0] else ["text", *_KEYS]
    counts_from_one = (option_at and "1" in names[option_at[0]]) or any(
        key == str(len(options)) for key, options in zip(keys, offered, strict=True)
    )
    ways = [way for way in ways if way != "number" or counts_from_one or ways == [way]]
    answers = _answers(document, rows, keys, offered, ways)
    for (_, cells), answer, options in zip(rows, answers, offered, strict=True):
        wrong = [cells[at] for at in wrong_at] if wrong_at[1:] else []
        wrong += _listed(cells[wrong_at[0]]) if len(wrong_at) == 1 else []
        question = cells[columns["question"]]
        yield _item(question, answer, _shuffled(question, answer, wrong) if any(wrong) else options)


def _answers(
    document: Document,
    rows: Sequence[Row],
    keys: Sequence[str],
    offered: Sequence[list[str]],
    ways: Sequence[str],
) -> list[str]:
    """The right options' text. Every key of a sheet is read in the same one of the `ways`."""
    readings = [[_answer(*each, way) for each in zip(keys, offered, strict=True)] for way in ways]
    whole = [[*map(str, reading)] for reading in readings if None not in reading]
    if not whole:
        at = max(reading.index(None) for reading in readings)
        cause = f"cannot tell which option {short_repr(keys[at])} is"
        raise document.error(f"{cause}; give every key as a letter, A for the first", rows[at].line)
    if any(reading != whole[0] for reading in whole):
        cause = "the keys may be the options' text or their places; give them as letters"
        raise document.error(cause, rows[0].line)
    return whole[0]


def _answer(key: str, options: list[str], way: str) -> str | None:
    if not any(options):
        return key
    if way == "text":
        named = {option.casefold(): option for option in options} | {it: it for it in options}
        parts = [key] if key in named else key.split(" | ")
    else:
        named = dict(zip(_KEYS[way], options, strict=False))
        parts = re.split(
            r"[,;\s]+", re.sub(r"(?i)^(option|choice|answer)[ _]?|(\.0?|\))$", "", key)
        )
    right = [named.get(part) or named.get(part.casefold(), "") for part in parts]
    return " | ".join(right) if all(right) else None


def _listed(cell: str) -> list[str]:
    """The options in one cell: a list as programs write it, or text between separators."""
    if cell.startswith(("[", "{")) and len(cell) < 10_000:
        with contextlib.suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
            found = ast.literal_eval(cell)
            if isinstance(found, list | dict):
                return [*map(str, found.values() if isinstance(found, dict) else found)]
    mark = next((mark for mark in ("\n", "||", "|", ";") if mark in cell), ",")
    return [part.strip() for part in cell.split(mark)]


def _shuffled(question: str, answer: str, wrong: Sequence[str]) -> list[str]:
    """In an order that does not give the answer away, and is the same at every reading."""
    options = [answer, *wrong]
    random.Random(ascii(question)).shuffle(options)
    return options


def _item(question: str, answer: str, options: Sequence[str]) -> Item:
    filled = tuple(filter(None, options))
    return (question, answer, filled) if len(filled) > 1 else (question, answer)


def trivia_questions(document: Document) -> list[Item]:
    """Those of Open Trivia's JSON, or none for a file that is not JSON."""
    if not re.match(r'\s*(\[\s*)?\{\s*"', document.text):
        return []
    items = []
    try:
        tree = json.loads(document.text)
        for entry in tree["results"] if isinstance(tree, dict) else tree:
            texts = entry["question"], entry["correct_answer"], *entry["incorrect_answers"]
            question, answer, *wrong = (html.unescape(text).strip() for text in texts)
            items.append(_item(question, answer, _shuffled(question, answer, wrong)))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = "of JSON, only Open Trivia's is read; save columns Question and Answer as CSV"
        raise document.error(cause) from None
    return items


def anki_cards(document: Document) -> list[Item]:
    """The first two fields of each note, or none for a file without Anki's header."""
    if not _ANKI_HEADER.match(document.text.lstrip()):
        return []
    header = {name: value.strip() for name, value in _ANKI_HEADER.findall(document.text[:2000])}
    separator = header.get("separator", "tab").lower() or "tab"
    asides = {value for name, value in header.items() if name.endswith(" column")}
    cards: list[Item] = []
    for line, cells in document.sheets(_SEPARATORS.get(separator, separator[0]))[0].rows:
        if _ANKI_HEADER.match(cells[0]):
            continue
        sides = [cell for at, cell in enumerate(cells, 1) if str(at) not in asides][:2]
        if len(sides) < 2 or re.search(r"\{\{c\d+::|<(img|su[bp])\b", "".join(sides)):
            cause = "a card needs a front and a back, with no cloze, picture, <sub> or <sup>"
            raise document.error(cause, line)
        front, back = map(_plain if header.get("html") == "true" else str, sides)
        cards.append((front, back))
    return cards


def _plain(markup: str) -> str:
    spaced = re.sub(r"<(?:br|/?div|/?p|li)\b[^<>]*+>|\[sound:[^\[\]]*+\]", " ", markup)
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^<>]*+>", "", spaced)).split())
