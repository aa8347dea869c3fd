"""What people call the parts of a board, and how they write its numbers."""

from __future__ import annotations

import difflib
import functools
import re
from collections.abc import Iterable
from decimal import Decimal


def _by_name(**meanings: str) -> dict[str, str]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


KINDS = _by_name(
    ladder="l ladder ladders up", snake="s snake snakes chute chutes slide slides down"
)
SETTINGS = _by_name(
    size="size boardsize n squares cells totalcells totalsquares numsquares numcells"
    " numberofsquares numberofcells goal lastsquare finalsquare winningsquare tiles spaces"
    " numberoftiles numberofspaces",
    columns="columns cols width boardcolumns boardcols",
    rows="rows height boardrows",
)
# Keys that hold jumps of both kinds, or the board itself.
GROUPS = _by_name(
    jumps="jumps jump moves transitions portals links board grid matrix game config data default"
    " exports settings snakesandladders laddersandsnakes chutesandladders snakesladders"
    " chutesladders"
)
# The fields of one jump or lesson. `high` and `low` name an end without giving a direction.
ROLES = _by_name(
    kind="type kind",
    start="from start source src origin begin",
    end="to end destination dest dst target finish goesto leadsto jumpto",
    high="head top mouth",
    low="tail bottom foot base",
    square="square cell position tile",
    word="word words",
    question="question",
    answer="answer",
    cause="cause",
    effect="effect",
    special="special",
)
SPECIALS = _by_name(
    miss_turn="missturn missaturn miss missago skipturn skipaturn skip loseturn loseaturn",
    roll_again="rollagain again throwagain goagain extraroll extraturn",
)
# A file lists special squares as it does lessons: a square, and then text.
LESSON_PARTS = {
    "words": ("word",),
    "questions": ("question", "answer"),
    "jump_lessons": ("cause", "effect"),
    "specials": ("special",),
}
TEXT_ROLES = {part for parts in LESSON_PARTS.values() for part in parts}
# Known to say nothing about the layout.
_ASIDES = _by_name(
    aside="id index idx no nr number row unnamed name title label note notes comment comments"
    " description author date year created color colour players numplayers dice rules seed"
    " format version schema meta metadata x y col column sep"
)

CELL_ERROR = r"(?:REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!|NAME\?|N/A"
"""What follows the # of a cell whose formula failed. It must not pass for a comment."""
FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run a cell that begins so. An apostrophe in front keeps it text."""

# Three zeros after a point are not taken: 1.000 is one in London and a thousand in Berlin.
_WHOLE = re.compile(r"'?([-+]?(?:\d{1,18}|\d{1,3}(?:[, \xa0\u202f]\d{3}){1,5}))(?:[.,](?!000$)0+)?")
_SCIENTIFIC = re.compile(r"-?\d(?:[.,]\d{1,20})?[eE][-+]?[01]?\d")
_DATE_OR_TIME = re.compile(r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}(T|\b)|\b\d\d:\d\d:\d\d|\b20\d\d\b")


def whole_number(value: object) -> int | None:
    """The number in "6", " 6.0", "1,000" or "2.2E+01"."""
    written = value.strip() if isinstance(value, str) else ""
    if written.isdecimal() and len(written) < 19:
        return int(written)
    if _SCIENTIFIC.fullmatch(written):
        number, divisor = Decimal(written.replace(",", ".")).as_integer_ratio()
        return number if divisor == 1 else None
    found = _WHOLE.fullmatch(written)
    return int(re.sub(r"[,\s]", "", found[1])) if found else None


def numbers_in(text: str) -> int:
    """How many numbers in a text could be squares."""
    return len(re.findall(r"\d+", _DATE_OR_TIME.sub("", text)))


def folded(name: object) -> str:
    """A name without its case, spaces and punctuation: `Board size` is `boardsize`."""
    lower = str(name).casefold()
    return lower if lower.isalnum() else re.sub(r"[\W_]+", "", lower)


def kind_mentioned(texts: Iterable[object]) -> str | None:
    """The kind that some names or titles speak of, if they speak of only one."""
    said = " ".join(text[:200] for text in texts if isinstance(text, str)).lower()
    kinds = {KINDS[word] for word in re.findall(r"ladder|snake|chute|slide", said)}
    return kinds.pop() if len(kinds) == 1 else None


def is_aside(name: str) -> bool:
    return not folded(name) or folded(name).rstrip("0123456789") in _ASIDES


@functools.lru_cache(maxsize=256)
def is_misspelt(name: str, *, holds_a_number: bool) -> bool:
    """Whether a name is nearly that of a size or, if it holds more, of a list of jumps."""
    known = "size boardsize squares columns" if holds_a_number else "snakes ladders chutes jumps"
    return bool(difflib.get_close_matches(folded(name)[:30], known.split(), cutoff=0.75))


@functools.lru_cache(maxsize=256)
def field_of(name: str) -> tuple[str | None, str] | None:
    """The kind that a column or key is for, and its role: `Snake head`, `from_square`."""
    found = re.fullmatch(
        r"(ladder|snake|chute)?(?:jump)??(.+?)(?:square|cell|tile|position|pos|point)?(?:id)?",
        folded(re.sub(r"\([^()]*\)", "", name)),
    )
    return (KINDS.get(found[1]), ROLES[found[2]]) if found and found[2] in ROLES else None
