"""What people call the parts of a board, in keys, headers and lines."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from typing import Literal, TypeAlias

Kind: TypeAlias = Literal["ladder", "snake"]


def _by_name(**meanings: str) -> dict[str, str]:
    return {name: meaning for meaning, names in meanings.items() for name in names.split()}


KINDS: dict[str, Kind] = {
    **dict.fromkeys(["l", "ladder", "ladders", "up"], "ladder"),
    **dict.fromkeys(["s", "snake", "snakes", "chute", "chutes", "slide", "slides"], "snake"),
    "down": "snake",
}

SETTINGS = _by_name(
    size="size boardsize n squares cells totalcells totalsquares numsquares numcells"
    " numberofsquares numberofcells goal lastsquare finalsquare winningsquare tiles spaces"
    " numberoftiles numberofspaces",
    columns="columns cols width",
    rows="rows height",
)

# Keys that hold jumps of both kinds, or the board itself.
GROUPS = _by_name(
    jumps="jumps jump moves transitions portals links board grid matrix game config data"
    " snakesandladders laddersandsnakes chutesandladders snakesladders chutesladders"
)

# The fields of one jump or lesson. `high` and `low` name an end without giving a direction.
ROLES = _by_name(
    kind="type kind",
    start="from start source src origin begin",
    end="to end destination dest dst target finish goesto leadsto jumpto",
    high="head top mouth",
    low="tail bottom foot base",
    square="square cell position",
    word="word words",
    question="question",
    answer="answer",
    cause="cause",
    effect="effect",
)

# Known to say nothing about the layout.
ASIDES = _by_name(
    aside="id index idx no nr number row unnamed name title label note notes comment comments"
    " description author date year created color colour players numplayers dice rules seed"
    " format version schema meta metadata"
)

# What follows the # of a cell whose formula failed. It must not pass for a comment.
CELL_ERROR = r"(?:REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!|NAME\?|N/A"


def folded(name: object) -> str:
    """A name without its case, spaces and punctuation: `Board size` is `boardsize`."""
    return re.sub(r"[\W_]+", "", str(name).casefold())


def kind_named(cells: Iterable[object]) -> Kind | None:
    """The kind in a name such as `Snake 2`."""
    names = (folded(cell).rstrip("0123456789") for cell in cells if isinstance(cell, str))
    return next((KINDS[name] for name in names if name in ("ladder", "snake", "chute")), None)


def kind_mentioned(texts: Iterable[str]) -> Kind | None:
    """The kind that a title or a comment speaks of, if it speaks of only one."""
    said = " ".join(text[:200] for text in texts).lower()
    kinds = {KINDS[word] for word in re.findall(r"ladder|snake|chute|slide", said)}
    return kinds.pop() if len(kinds) == 1 else None


def is_aside(name: str) -> bool:
    return not folded(name) or folded(name).rstrip("0123456789") in ASIDES


@functools.lru_cache(maxsize=256)
def field_of(name: str) -> tuple[Kind | None, str] | None:
    """The role of a column or key, and the kind that it is for: `Snake head`, `from_square`."""
    found = re.fullmatch(
        r"(ladder|snake|chute)?(?:jump)??(.+?)(?:square|cell|position|pos|point)?",
        folded(re.sub(r"\([^()]*\)", "", name)),
    )
    if not found or found[2] not in ROLES:
        return None
    return KINDS.get(found[1]), ROLES[found[2]]
