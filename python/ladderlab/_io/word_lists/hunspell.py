"""Hunspell's `.dic`: a count, and then a stem on each line with the flags of its affixes."""

from __future__ import annotations

import codecs
import contextlib
import re
from collections import defaultdict
from pathlib import Path

from ladderlab._io.documents import Document, read_document, suffix_of
from ladderlab._io.files import read_bytes
from ladderlab._io.word_lists.found import Found

_COUNT = re.compile(r"(?:\s|#[^\n]*+)*+\d++[^\S\n]*+(?:[#/][^\n]*+)?\n")
_STEM_WITH_FLAGS = re.compile(r"^[^\s/#]++/[^\s/]", re.MULTILINE)
_ENTRY = re.compile(r"(.*?)(?:(?<!\\)/(\S*)|\t| \w\w:| #|$)")
_FLAG = {"long": "..", "num": r"\d+"}
_STEMS_ONLY = "Hunspell stems only: plurals and other forms made by affixes are not included"
_NOT_WORDS = {
    "FORBIDDENWORD": "forbidden",
    "ONLYINCOMPOUND": "only in compounds",
    "NEEDAFFIX": "needs an affix",
    "PSEUDOROOT": "needs an affix",
}


class Affixes:
    """What an `.aff` file says about the stems."""

    def __init__(self, text: str = "", encoding: str | None = None) -> None:
        self.encoding = encoding
        options: dict[str, list[list[str]]] = defaultdict(list)
        for name, *values in filter(None, map(str.split, text.split("\n"))):
            options[name] += [values] if values else []
        self._flag = re.compile(_FLAG.get(options["FLAG"][0][0], ".") if options["FLAG"] else ".")
        self._aliases = {str(at): values[0] for at, values in enumerate(options["AF"]) if at}
        self._reasons = {v[0]: why for name, why in _NOT_WORDS.items() for v in options[name][:1]}
        # An affix that strips and adds nothing, whatever the stem, makes a word of the stem.
        self._empty_affixes = {
            rule[0]
            for rule in (*options["SFX"], *options["PFX"])
            if len(rule) > 2
            and (rule[1], rule[2].partition("/")[0], *rule[3:4]) in (("0", "0"), ("0", "0", "."))
            and not self._flags(rule[2].partition("/")[2]) & self._reasons.keys()
        }

    def _flags(self, written: str) -> set[str]:
        return set(self._flag.findall(self._aliases.get(written, written)))

    def why_no_word(self, written: str) -> str | None:
        flags = self._flags(written)
        reason = next((why for flag, why in self._reasons.items() if flag in flags), None)
        return None if reason == "needs an affix" and flags & self._empty_affixes else reason


def affixes_beside(path: Path) -> Affixes:
    beside = path.with_name(re.sub(r"(?i)\.dic(\.gz)?$", ".aff", path.name))
    if suffix_of(path) != ".dic" or not beside.is_file():
        return Affixes()
    encoding = None
    if declared := re.search(rb"(?m)^SET[ \t]+(?:microsoft-)?([\w-]+)", read_bytes(beside)):
        with contextlib.suppress(LookupError):
            encoding = codecs.lookup(declared[1].decode()).name
    # Unicode shows itself, and an editor may have saved it in another form since.
    encoding = None if encoding == "utf-8" else encoding
    return Affixes(read_document(beside, encoding).text, encoding)


def is_hunspell(document: Document) -> bool:
    opening = document.text[: 2**16]
    signs = _COUNT.match(opening), _STEM_WITH_FLAGS.search(opening)
    return any(signs) if document.suffix == ".dic" else all(signs)


def read(found: Found, affixes: Affixes) -> None:
    entries: list[tuple[str, str | None, int]] = []
    for number, line in enumerate(found.reported(found.split_lines()), 1):
        stem, flags = entry.groups("") if (entry := _ENTRY.match(line.strip())) else ("", "")
        if stem and not stem.startswith("#") and (entries or not stem.strip().isdigit()):
            entries.append((stem.strip(), affixes.why_no_word(flags), number))
    # A stem may be listed twice. One entry is enough to make it a word, or to forbid it.
    forbidden = {stem for stem, reason, _ in entries if reason == "forbidden"}
    for stem, reason, number in entries:
        if reason or stem in forbidden:
            found.skip([stem], reason or "forbidden", number)
        else:
            found.add(stem, number)
    found.document.doubt(_STEMS_ONLY)
