"""Letters, steps, and what can be wrong with a ladder."""

from __future__ import annotations

import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Protocol

Letters = tuple[str, ...]

NON_JOINER = "\u200c"


class Options(Protocol):
    @property
    def add_remove(self) -> bool: ...
    @property
    def max_length(self) -> int | None: ...
    @property
    def anagrams(self) -> bool: ...


@dataclass(frozen=True)
class Rules:
    """`add_remove`, `max_length` and `anagrams`, as in `ladderlab.words.Rules`, but unchecked."""

    add_remove: bool = False
    max_length: int | None = None
    anagrams: bool = False


STANDARD = Rules()


def fold(word: str) -> str:
    """A word as dictionaries hold it: trimmed, in lower case and in NFC."""
    return unicodedata.normalize("NFC", word.strip().lower())


def without_accents(word: str, own_letters: str = "") -> str:
    """A word as steps compare it when accents are folded. A language's `own_letters` stay."""
    bare = (a if a in own_letters else unicodedata.normalize("NFD", a)[0] for a in letters(word))
    return "".join(bare)


def letters(word: str) -> Letters:
    """Each base character with the marks that follow it.

    Persian's non-joiner and the dot of Catalan's l·l are such marks too. The core uses Unicode's
    full rules, which also join the consonant clusters of Indic scripts.
    """
    found: list[str] = []
    for place, character in enumerate(word):
        is_mark = unicodedata.category(character).startswith("M") or character == NON_JOINER
        if found and (is_mark or word[place - 1 : place + 2] == "l·l"):
            found[-1] += character
        else:
            found.append(character)
    return tuple(found)


def with_one_removed(word: Letters) -> list[Letters]:
    return [word[:place] + word[place + 1 :] for place in range(len(word))]


def is_too_long(word: str, rules: Options) -> bool:
    return rules.max_length is not None and len(letters(word)) > rules.max_length


def is_step(before: str, after: str, rules: Options = STANDARD) -> bool:
    """Whether two folded words are one step apart."""
    a, b = letters(before), letters(after)
    if len(a) != len(b):
        return rules.add_remove and (a in with_one_removed(b) or b in with_one_removed(a))
    changed = sum(x != y for x, y in zip(a, b, strict=True))
    return changed == 1 or (rules.anagrams and changed > 0 and sorted(a) == sorted(b))


def faults(
    ladder: Sequence[str],
    start: str | None,
    target: str | None,
    words: Container[str],
    rules: Options = STANDARD,
    *,
    partial: bool = False,
    kept_out: Container[str] = (),
) -> list[tuple[str, int]]:
    """The kind and index of every fault of a ladder of folded words. An end of None is not checked.

    `kept_out` holds the words that are listed but not allowed.
    """
    begins_well = start in (None, ladder[0]) if ladder else partial
    found = [] if begins_well else [("wrong_start", 0)]
    for index, word in enumerate(ladder):
        if word not in words:
            found.append(("not_allowed" if word in kept_out else "not_a_word", index))
        if is_too_long(word, rules):
            found.append(("too_long", index))
        if index > 0 and not is_step(ladder[index - 1], word, rules):
            found.append(("not_one_step", index))
    if target is not None and not partial and list(ladder[-1:]) != [target]:
        found.append(("wrong_end", max(len(ladder) - 1, 0)))
    return found
