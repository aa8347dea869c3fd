"""Checks on players' names."""

from collections import Counter
from collections.abc import Collection

from ladderlab._arguments import items, short_repr, text
from ladderlab._errors import LadderlabError, LimitError

MAX_PLAYERS = 1000
MAX_NAME_LENGTH = 100


def new_name(role: str, value: object) -> str:
    name = text(role, value)
    if not name.strip():
        raise LadderlabError(f"{role} must not be blank")
    if len(name) > MAX_NAME_LENGTH:
        raise LimitError(
            f"{role} {short_repr(name)} is past the limit of {MAX_NAME_LENGTH} characters"
        )
    return name


def two_or_more(players: object) -> tuple[str, ...]:
    names = [new_name("a player's name", name) for name in items("players", players, MAX_PLAYERS)]
    if len(names) < 2:
        raise LadderlabError(
            f"players must name two or more, not {short_repr(names)}; one plays Solo"
        )
    name, times = Counter(names).most_common(1)[0]
    if times > 1:
        raise LadderlabError(f"players must have different names, but {name!r} comes {times} times")
    return tuple(names)


def one_among(players: Collection[str], value: object) -> str:
    name = text("player", value)
    if name not in players:
        raise LadderlabError(
            f"{short_repr(name)} is not playing; the players are {short_repr(players)}"
        )
    return name
