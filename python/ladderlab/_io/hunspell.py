"""Hunspell's `.dic`: a count, and then a stem on each line with the flags of its affixes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from ladderlab._io.documents import Document
from ladderlab._io.files import decoded, read_bytes

_COUNT = re.compile(r"(?:\s|#[^\n]*+)*+(\d++)[^\S\n]*+(?:[#/][^\n]*+)?\n")
_STEM_WITH_FLAGS = re.compile(r"^[^\s/#]++/[^\s/]", re.MULTILINE)
_ENTRY = re.compile(r"(.*?)(?:(?<!\\)/(\S*)|\t| \w\w:| #|$)")
_FLAG = {"long": "..", "num": r"\d+"}
_NOT_WORDS = {
    "FORBIDDENWORD": "forbidden",
    "ONLYINCOMPOUND": "only in compounds",
    "NEEDAFFIX": "needs an affix",
    "PSEUDOROOT": "needs an affix",
    "CIRCUMFIX": "needs an affix",
}


class Affixes:
    """What the `.aff` file beside a `.dic` says about its stems."""

    def __init__(self, path: Path, encoding: str | None) -> None:
        beside = path.with_name(re.sub(r"(?i)\.dic(\.gz)?$", ".aff", path.name))
        self.encoding, text = encoding, ""
        if beside != path and beside.is_file():
            # UTF-8 needs no naming, and an editor may have saved it as UTF-16 since.
            declared = rb"(?m)^SET[ \t]++(?!(?i:UTF-8))(?:microsoft-)?([\w-]+)"
            data = read_bytes(beside)
            if encoding is None and (found := re.search(declared, data)):
                self.encoding = found[1].decode()
            # Flags are bytes, which need not be text in any encoding: Hungarian's are not.
            text = decoded(data, beside, self.encoding, errors="surrogateescape")
        options: dict[str, list[list[str]]] = defaultdict(list)
        for name, *values in filter(None, map(str.split, text.split("\n"))):
            options[name] += [values] if values else []
        self._flag = re.compile(_FLAG.get(options["FLAG"][0][0], ".") if options["FLAG"] else ".")
        self._aliases = {str(at): values[0] for at, values in enumerate(options["AF"]) if at}
        self._reasons = {v[0]: why for name, why in _NOT_WORDS.items() for v in options[name][:1]}
        # A zero affix gives the stem back, and so makes it a word wherever its condition matches.
        self._zero: dict[str, list[re.Pattern[str]]] = defaultdict(list)
        for kind, anchored in ("PFX", r"\A{}"), ("SFX", r"{}\Z"):
            for flag, strip, affix, condition, *_ in (
                [*rule, ".", ".", "."] for rule in options[kind]
            ):
                added, _, flags = affix.partition("/")
                if strip == added and not self._flags(flags) & self._reasons.keys():
                    self._zero[flag].append(re.compile(anchored.format(_pattern(condition))))

    def _flags(self, written: str) -> set[str]:
        return set(self._flag.findall(self._aliases.get(written, written)))

    def _fault(self, written: str) -> tuple[str | None, list[re.Pattern[str]]]:
        """Why a stem with these flags is no word, and the conditions on which it still is."""
        flags = self._flags(written)
        reason = next((why for flag, why in self._reasons.items() if flag in flags), None)
        zero = [each for flag in flags for each in self._zero.get(flag, ())]
        return reason, zero if reason == "needs an affix" else []

    def stems(self, lines: Iterable[str]) -> Iterator[tuple[int, str, str | None]]:
        """Each stem with its line, and the reason if it is not a word."""
        fault = cache(self._fault)
        for number, line in enumerate(lines, 1):
            stem, written = entry.groups("") if (entry := _ENTRY.match(line.strip())) else ("", "")
            if (stem := stem.strip()) and stem[0] != "#" and not stem.isdigit():
                reason, conditions = fault(written)
                yield number, stem, None if any(c.search(stem) for c in conditions) else reason


def _pattern(condition: str) -> str:
    """A condition has only letters, "." and sets, in which a hyphen is no range."""
    return "".join(
        f"[{negated}{re.escape(members)}]" if members else dot or re.escape(letter)
        for negated, members, dot, letter in re.findall(r"\[(\^?)([^][]++)\]|(\.)|(.)", condition)
    )


def is_hunspell(document: Document) -> bool:
    opening = document.text[: 2**16]
    count, has_flags = _COUNT.match(opening), _STEM_WITH_FLAGS.search(opening)
    if document.suffix == ".dic":
        return bool(count or has_flags)
    # A sorted list may begin with a number too, such as 06.
    return bool(count and has_flags and float(count[1]) * 10 > document.text.count("\n"))
