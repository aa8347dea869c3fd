"""Lines of two parts: `cat - a small animal`, `cat:50`, `Week 1: cat, cot, dot`."""

from __future__ import annotations

import re

from ladderlab._io.word_lists.columns import is_number
from ladderlab._io.word_lists.found import Found
from ladderlab._io.word_lists.layout import NUMBERED_LABEL, SAMPLE

_WORD = r"[^\s\d,;:=|\"\[][^\s,;:=|]*+"
_MARKED = re.compile(rf"(?:\d+[.)] *)?({_WORD})(?: *+[:=—] *+| ++[-–]++ ++)(\S.*)")
# As in the lists of word games: CAT a small animal.
_SHOUTED = re.compile(r"([A-Z]{2,}+) ++(?=[^\t,;|a-z]*+[a-z])(\S.*)")
_LABELLED = re.compile(r"([^\s,;:|\"][^\t,;:|]{0,30}+)[:=] *+([^\s\d].*)")
_MORE_WORDS = re.compile(r"[^\s\d,;]++(?:[,;] *+[^\s,;]++){2,}+[,;]?")


def without_labels(lines: list[str], found: Found) -> list[str]:
    """If most lines are a group's name and then its words, each as its words alone."""
    sample = [line for line in lines[:SAMPLE] if line.strip()]
    groups = [match for line in sample if (match := _LABELLED.fullmatch(line))]
    if 2 * sum(_names_a_group(match[1].strip(), match[2]) for match in groups) <= len(sample):
        return lines
    for at, line in enumerate(lines):
        if match := _LABELLED.fullmatch(line):
            found.skip(match[1].strip(), "a heading", at + 1)
            lines[at] = match[2]
    return lines


def _names_a_group(label: str, rest: str) -> bool:
    """As in `Week 1: cat dog`, `pets: cat, dog, rat` and `-at: cat hat`."""
    listed = rest.split()
    is_family = len(listed) > 1 and all(label.strip("-").lower() in w.lower() for w in listed)
    return is_family or bool(NUMBERED_LABEL.fullmatch(label) or _MORE_WORDS.fullmatch(rest))


def without_meanings(lines: list[str], found: Found) -> list[str]:
    """If most lines explain a word, each as its word alone, or as the word and its number."""
    sample = [line for line in lines[:SAMPLE] if line.strip()]
    for pattern in (_MARKED, _SHOUTED):
        rests = [match[2] for line in sample if (match := pattern.fullmatch(line))]
        if len(rests) > 1 and 2 * len(rests) > len(sample):
            if 2 * sum(map(is_number, rests)) > len(rests):
                return [_rewritten(line, pattern, r"\1\t\2") for line in lines]
            found.notes.append("Only the first word of each line was read, not its meaning")
            return [_rewritten(line, pattern, r"\1") for line in lines]
    return lines


def _rewritten(line: str, pattern: re.Pattern[str], template: str) -> str:
    match = pattern.fullmatch(line)
    return match.expand(template) if match else line
