"""Word lists with a meaning or a number after each word: `cat - a small animal`, `cat:50`."""

from __future__ import annotations

import re

from ladderlab.words._lists.columns import is_number
from ladderlab.words._lists.found import Found
from ladderlab.words._lists.table import SAMPLE

_WORD = r"[^\s\d,;:=|\"\[][^\s,;:=|]*+"
_MARKED = re.compile(rf"(?:\d+[.)] *)?({_WORD})(?: *+[:=—] *+| ++[-–]++ ++)(\S.*)")
# As in the lists of word games: CAT a small animal.
_SHOUTED = re.compile(r"([A-Z]{2,}+) ++(?=[^\t,;|a-z]*+[a-z])(\S.*)")
# What follows "animals:" may be the words themselves.
_MORE_WORDS = re.compile(r"[^\s\d,;]++(?:[,;] *+[^\s,;]++){2,}+[,;]?")


def without_meanings(lines: list[str], found: Found) -> list[str]:
    """If most lines explain a word, each as its word alone, or as the word and its number."""
    sample = [line for line in lines[:SAMPLE] if line.strip()]
    for pattern in (_MARKED, _SHOUTED):
        rests = [match[2] for line in sample if (match := pattern.fullmatch(line))]
        rests = [rest for rest in rests if not _MORE_WORDS.fullmatch(rest)]
        if len(rests) > 1 and 2 * len(rests) > len(sample):
            if 2 * sum(map(is_number, rests)) > len(rests):
                return [_rewritten(line, pattern, r"\1\t\2") for line in lines]
            found.notes.append("Only the first word of each line was read, not its meaning")
            return [_rewritten(line, pattern, r"\1") for line in lines]
    return lines


def _rewritten(line: str, pattern: re.Pattern[str], template: str) -> str:
    match = pattern.fullmatch(line)
    return match.expand(template) if match else line
