"""Lessons as people type them, a line to each, with no columns."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._io.documents import Document, Row
from ladderlab._io.headings import meaning_of

Item: TypeAlias = str | tuple[str, str] | tuple[str, str, str | tuple[str, ...]]
"""A word, or a question with its answer and any options, or a cause, its effect and their kind."""
Line: TypeAlias = tuple[int, str]

ADVICE = "head the columns Word, or Question and Answer, or Cause, Effect and Kind"

_LONGEST_LINE = 1000
_OPERATION = r"\d\s*[-+−×x*÷/]\s*\d"
_BULLET = re.compile(r"(?:\d{1,3}[.)]|[-*•])\s+(?=\S)")
_ARROW = re.compile(r"(?<!-)-{1,2}>|=>|[→⇒➔]")
_ASKED = re.compile(r"(.+[?؟？])(?:[\s,;|]++(?:[-–—=]\s++)?+|(?=\w))(.*[^?؟？])")
_SUM = re.compile(r"([^\t]+?)[ \xa0]*+[=\t]\s*+([^=?؟？_□]+)")
_MISSING_NUMBER = re.compile(r"(?:^|[-+−×*÷/]|\sx)\s*+[?_□][^=]*+=")
# An unknown such as x, or a sum with a number after it: either may give the answer away.
_DOUBTFUL_SUM = re.compile(
    rf"(?:^|[-+−×*÷/(]\s*|\d)[a-z]\s*(?:[-+−×*÷/)²]|$)|{_OPERATION}\d*+(?::?\s++|,)\d+$|\d=\d"
)
_LABEL = re.compile(r"(?<![^\s,;|])(Q|[Qq]uestion|A|Ans|[Aa]nswer) ?\d*[:.)][\s,;|]*+(?=\S)")
# What Quizlet lets one put between the sides of a card.
_SEPARATOR = re.compile(r"\s[-–—|]\s|:\s|([/:;|#~*@-])\1+")
_QUOTED = re.compile(r'(?:^|[,;|\t]) *+"(?:[^"]|"")*+" *+(?:[,;|\t]|$)')


def asks(said: str) -> bool:
    return bool(re.search(rf"[?؟？]$|=|{_OPERATION}", said))


def is_stray_heading(said: str) -> bool:
    """Whether it is half of a header, left when a column was deleted."""
    return len(said) > 3 and bool(meaning_of(said, ("answer", "key", "cause", "effect")))


def jump(document: Document, line: int, cause: str, effect: str, kind: str) -> Item:
    if not (cause and effect):
        raise document.error("write both a cause and its effect", line)
    if not (meaning := meaning_of(kind, ("good", "bad"))):
        advice = "say so in a column Kind, or end the line with (ladder) or (snake)"
        raise document.error(f"is {short_repr(cause)} a ladder or a snake? {advice}", line)
    return cause, effect, "ladder" if meaning == "good" else "snake"


def are_sentences(document: Document, rows: Sequence[Row]) -> bool:
    """Whether the commas are part of the text, or part whole items, and so make no columns."""
    cells = [cell for row in rows for cell in row.cells if cell]
    is_one_line = len(rows) == 1 and (len(cells) > 2 or all("=" in cell for cell in cells))
    lines = [said for _, said in _as_typed(document, rows)]
    if is_one_line or any(map(_is_labelled, lines[:2])):
        return True
    if document.suffix == ".xlsx" or any(
        re.search(r'\t|[?؟？]"?\s*[,;|]|\D,\w', it) for it in lines
    ):
        return False
    marked = [bool(re.search("[?؟？]", said) or _ARROW.search(said)) for said in lines]
    # Where answers have lines of their own, only every other line is marked.
    return 2 * sum(marked) > len(marked) or all(marked[::2])


def read_lines(document: Document, rows: Sequence[Row], heading: str = "") -> Iterator[Item]:
    """The items below the `heading` "word" or "question", or below none."""
    lines = _as_typed(document, rows)
    if lines[1:] and lines[0][1].endswith(":") and not heading:
        del lines[0]  # A title.
    if any(_is_labelled(said) for _, said in lines[:2]):
        return _labelled(document, lines)
    if heading == "word" and document.is_sheet:
        lines = [(line, cell) for line, cells in rows for cell in cells if cell]
    elif heading == "word" or (len(lines) == 1 and not heading):
        lines = [(line, part) for line, said in lines for part in _spread(said, len(lines) == 1)]
    asked = [asks(said) and _parted(said)[1:] == ("",) for _, said in lines]
    if heading != "word" and asked == [True, False] * (len(lines) // 2):
        pairs = zip(_without_bullets(lines[::2]), _without_bullets(lines[1::2]), strict=True)
        return ((question, answer) for (_, question), (_, answer) in pairs)
    lines = _without_bullets(lines)
    if heading == "word":
        return (said for _, said in lines)
    return _one_to_a_line(document, lines, are_questions=bool(heading))


def _as_typed(document: Document, rows: Sequence[Row]) -> list[Line]:
    """The rows in one piece, with the commas and quotation marks that parting them took out."""
    typed, lines = document.text.split("\n"), []
    for line, cells in rows:
        said = "\t".join(filter(None, cells))
        if document.suffix != ".xlsx" and not _QUOTED.search(typed[line - 1]) and "\n" not in said:
            said = typed[line - 1].strip().strip(",;|\t ")
        lines.append((line, said))
    return lines


def _spread(said: str, is_whole_list: bool) -> list[str]:
    """Words are parted at commas. So is a list on one line, or else at its spaces."""
    parts = [part.strip() for part in re.split("[,;|\t、，،]", said) if part.strip()]
    if len(said) < _LONGEST_LINE and (asks(said) or len(_parted(said)) > 1):
        return parts if all(any(_parted(part)[1:]) for part in parts) else [said]
    return said.split() if is_whole_list and len(parts) == 1 else parts


def _without_bullets(lines: list[Line]) -> list[Line]:
    if all(_BULLET.match(said) for _, said in lines):
        return [(line, _BULLET.sub("", said, count=1)) for line, said in lines]
    return lines


def _is_labelled(said: str) -> bool:
    return said.startswith(("Q", "q")) and bool(_LABEL.match(said))


def _labelled(document: Document, lines: Sequence[Line]) -> Iterator[Item]:
    """Questions after "Q:", each with any "A:" on the same line or the next."""
    cards: list[list[str]] = []
    for line, said in lines:
        before, *parts = _LABEL.split(said, 2)
        for label, text in [("", "")] if before else zip(parts[::2], parts[1::2], strict=True):
            if label.startswith(("Q", "q")):
                cards.append([])
            elif not (label and cards and len(cards[-1]) == 1):
                raise document.error("give each Q: line one A: line, and no other", line)
            cards[-1].append(text.strip(" \t\xa0,;|"))
    return ((card[0], "".join(card[1:])) for card in cards)


def _parted(said: str) -> tuple[str, ...]:
    """Of "cat", "7 × 8 = 56", "What is ice? Frozen water" or "I shared -> We had fun"."""
    if len(said) > _LONGEST_LINE:
        return (said,)
    if len(sides := _ARROW.split(said)) > 1:
        return tuple(map(str.strip, sides))
    # In "7 × ? = 56", neither mark comes before an answer.
    gap = _MISSING_NUMBER.search(said)
    if found := _ASKED.fullmatch(said, gap.end() if gap else 0) or (
        not gap and _SUM.fullmatch(said)
    ):
        return said[: found.end(1)], found[2]
    return (said, "") if asks(said) else (said,)


def _one_to_a_line(document: Document, lines: list[Line], *, are_questions: bool) -> Iterator[Item]:
    marks = [_SEPARATOR.search(said) for _, said in lines]
    are_cards = len({mark and mark[0] for mark in marks}) == 1 and len(lines) > 1
    parted = [_parted(said) for _, said in lines]
    doubtful = None if are_questions else _doubtful_word(parted)
    for at, ((line, said), parts, mark) in enumerate(zip(lines, parted, marks, strict=True)):
        if are_cards and mark and len(parts) == 1:
            yield said[: mark.start()].strip(), said[mark.end() :].strip()
        elif len(said) > _LONGEST_LINE:
            raise document.error(f"over {_LONGEST_LINE:,} characters; {ADVICE}", line)
        elif len(parts) > 2:
            raise document.error("write one arrow, between a cause and its effect", line)
        elif _ARROW.search(said) and not (are_questions or asks(parts[0])):
            effect, *kind = re.split(r"(?i)\s*\((ladder|snake)\)$", parts[1])
            yield jump(document, line, parts[0], effect, "".join(kind))
        elif at == doubtful:
            cause = f"{short_repr(said)} may be a title, an answer or several words; {ADVICE}"
            raise document.error(cause, line)
        elif parts[1:] and _DOUBTFUL_SUM.search(parts[0]) and (parts[1] or not are_questions):
            cause = f"cannot tell if {short_repr(said)} holds its answer; {ADVICE}"
            raise document.error(cause, line)
        else:
            yield (parts[0], "".join(parts[1:])) if parts[1:] or are_questions else said


def _doubtful_word(parted: Sequence[tuple[str, ...]]) -> int | None:
    """The first line that reads as a word, but is unlike a word in its place."""
    words = {at: parts[0] for at, parts in enumerate(parted) if len(parts) == 1}
    phrases = [at for at, word in words.items() if " " in word]
    sentences = [at for at in phrases if words[at].endswith(".")]
    is_mixed = len(words) < len(parted)
    for at, word in words.items():
        is_title = at == 0 and ((phrases == [0] and len(parted) > 2) or is_stray_heading(word))
        is_answer = at > 0 and parted[at - 1][1:] == ("",)
        if (
            is_title
            or (is_mixed and (is_answer or " " in word or not word.islower()))
            or (sentences[:1] == [at] and len(sentences) < len(words))
            or re.search(r"[,;|\t]|^[{\[]", word)
        ):
            return at
    are_runs = words and all(word.count(" ") > 1 and word.islower() for word in words.values())
    return min(words) if are_runs else None
