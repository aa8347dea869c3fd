"""Lessons as people type them, a line to each, with no columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from ladderlab._arguments import short_repr
from ladderlab._io.documents import located, refusal, warn

Line: TypeAlias = tuple[int, str]
Record: TypeAlias = tuple[int, dict[str, str]]
"""A line's number, and its parts by their role."""

QUESTION_MARKS = ("?", "؟", "？")
OPERATION = r"\d\s*[-+−×x*÷/]\s*\d"
BULLET = re.compile(r"(?:\d{1,3}[.)]|[-*•])\s+(?=\S)")
ARROW = re.compile(r"(?<!-)-{1,2}>|=>|[→⇒➔]")
ADVICE = "head the columns Word, or Question and Answer, or Cause and Effect"

_LONGEST_PARTED = 1000
_ASKED = re.compile(r"(.+[?؟？])(?:[\s,;|]++(?:[-–—=]\s++)?+|(?=\w))(.*[^?؟？])")
_SUM = re.compile(r"([^\t]+?)[ \xa0]*+[=\t]\s*+([^=?؟？_□]+)")
_MISSING_NUMBER = re.compile(r"(?:^|[-+−×*÷/]|\sx)\s*+[?_□][^=]*+=")
_LOOSE_NUMBER = re.compile(rf"{OPERATION}\d*+:?\s++\d+$")
_KIND = re.compile(r"(?i)\((ladder|snake)\)$")
_QUESTION_LABEL = re.compile(r"(?:Q|[Qq]uestion) ?\d*[:.)][\s,;|]*+(?=\S)")
_ANSWER_LABEL = re.compile(r"(?<![^\s,;|])(?:A|Ans|[Aa]nswer) ?\d*[:.)][\s,;|]*+(?=\S)")


def are_labelled(lines: Sequence[Line]) -> bool:
    return any(_QUESTION_LABEL.match(said) for _, said in lines) and any(
        _ANSWER_LABEL.search(said) for _, said in lines
    )


def labelled(lines: Sequence[Line], path: Path) -> list[Record]:
    """Questions after "Q:", each with its "A:" on the same line or the next."""
    records: list[Record] = []
    for line, said in lines:
        if label := _QUESTION_LABEL.match(said):
            parts = [
                part.strip(" \t\xa0,;|") for part in _ANSWER_LABEL.split(said[label.end() :], 1)
            ]
            records.append((line, dict(zip(("question", "answer"), parts, strict=False))))
        elif not records:
            _doubt(path, (line, said), "is read as a title")
        elif (label := _ANSWER_LABEL.match(said)) and "answer" not in records[-1][1]:
            records[-1][1]["answer"] = said[label.end() :]
        else:
            cause = f"cannot tell what {short_repr(said)} holds; give each Q: line one A: line"
            raise refusal(path, cause, line)
    return records


def one_to_a_line(
    lines: Sequence[Line], path: Path, *, are_questions: bool = False
) -> list[Record]:
    """Also questions that each have their answer on the next line."""
    asks = [_parts(said).keys() == {"question"} for _, said in lines]
    if len(lines) > 1 and asks == [True, False] * (len(lines) // 2):
        if len(lines) == 2:
            _doubt(path, lines[1], f"is read as the answer to the line above; if not, {ADVICE}")
        pairs = zip(without_bullets(lines[::2]), without_bullets(lines[1::2]), strict=True)
        return [(line, {"question": q, "answer": a}) for (line, q), (_, a) in pairs]
    lines = without_bullets(lines)
    records = [(line, _parts(said, is_question=are_questions)) for line, said in lines]
    words = [each for each, (_, parts) in zip(lines, records, strict=True) if "word" in parts]
    if 0 < len(words) < len(lines):
        _doubt(path, words[0], f"is read as a word, not an answer or a title; to be sure, {ADVICE}")
    for each, (_, parts) in zip(lines, records, strict=True):
        question = parts.get("question", "")[:_LONGEST_PARTED]
        if ARROW.search(parts.get("effect", "")):
            raise refusal(path, "write one arrow, between a cause and its effect", each[0])
        if "answer" in _parts(question) or _LOOSE_NUMBER.search(question):
            _doubt(path, each, "may show an answer; write one to a line, as in 7 × 8 = 56")
            break
    return records


def without_bullets(lines: Sequence[Line]) -> Sequence[Line]:
    if all(BULLET.match(said) for _, said in lines):
        return [(line, BULLET.sub("", said, count=1)) for line, said in lines]
    return lines


def has_its_answer(said: str) -> bool:
    return "answer" in _parts(said)


def _parts(said: str, *, is_question: bool = False) -> dict[str, str]:
    """Of "cat", "7 × 8 = 56", "What is ice? Frozen water" or "I shared -> We had fun"."""
    if len(said) < _LONGEST_PARTED:
        if len(sides := [side.strip() for side in ARROW.split(said, 1)]) == 2:
            if is_question or _asks(sides[0]):
                return {"question": sides[0], "answer": sides[1]}
            effect, *kind = _KIND.split(sides[1])
            return {"cause": sides[0], "effect": effect.strip()} | (
                {"kind": kind[0]} if kind else {}
            )
        # In "7 × ? = 56", neither mark comes before an answer.
        if gap := _MISSING_NUMBER.search(said):
            found = _ASKED.fullmatch(said, gap.end())
        else:
            found = _ASKED.fullmatch(said) or _SUM.fullmatch(said)
        if found:
            return {"question": said[: found.end(1)], "answer": found[2]}
    return {"question" if is_question or _asks(said) else "word": said}


def _asks(said: str) -> bool:
    return said.endswith(QUESTION_MARKS) or "=" in said or bool(re.search(OPERATION, said))


def _doubt(path: Path, line: Line, cause: str) -> None:
    warn(f"{located(path, line[0])}: {short_repr(line[1])} {cause}")
