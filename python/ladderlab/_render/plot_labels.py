"""Names for the results in a plot, which say how their games differ."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields
from typing import Any, TypeAlias

from ladderlab._arguments import short_repr
from ladderlab.snakes._analysis import Analysis
from ladderlab.snakes._board import BOARD_NAMES, Board
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._run import Run

Result: TypeAlias = Run | Analysis

_MOST_JUMPS_LISTED = 2


def game_of(result: Result) -> tuple[object, ...]:
    """Equal for the results of one game, whether they are simulated or exact."""
    return result.board, result.rules, result.players, result.positions, _play(result)


def default_labels(results: Sequence[Result]) -> list[str]:
    aspects = list(_differences(results))
    is_one_play = len(_distinct([_play(result) for result in results])) == 1
    labels = []
    for result, *differences in zip(results, *aspects, strict=True):
        source = f"{result.games:,} simulated games" if isinstance(result, Run) else "Exact"
        source += f" ({result._strategy} play)" if result._strategy and is_one_play else ""
        named = ", ".join(filter(None, differences))
        labels.append(f"{named}: {source[0].lower()}{source[1:]}" if named else source)
    return labels


def _play(result: Result) -> tuple[str | None, list[object]]:
    """The strategy's name, and any functions, since all lambdas have one name."""
    seats = result._settings.strategies if isinstance(result, Run) and result._strategy else ()
    return result._strategy, _distinct(list(filter(callable, seats)))


def _differences(results: Sequence[Result]) -> Iterator[list[str]]:
    """For each aspect of the game, what to say of it for each result."""
    boards = [result.board for result in results]
    yield _distinguish(boards, lambda board: _board_name(board, boards))
    for option in fields(Rules):
        settings = [(option.name, getattr(result.rules, option.name)) for result in results]
        yield _distinguish(settings, lambda setting: f"{setting[0]}={short_repr(setting[1])}")
    players = [result.players for result in results]
    yield _distinguish(players, lambda count: f"{count} player{'s' * (count > 1)}")
    yield _distinguish([result.positions for result in results], _positions_name)
    yield _distinguish(list(map(_play, results)), lambda play: play[0] and f"{play[0]} play")


def _distinguish(values: Sequence[Any], describe: Callable[[Any], str | None]) -> list[str]:
    """Nothing if the values are all equal. Different ones that read alike are numbered."""
    distinct = _distinct(values)
    if len(distinct) == 1:
        return [""] * len(values)
    names = [describe(value) or "" for value in distinct]
    unique = [
        f"{name} ({names[: at + 1].count(name)})" if names.count(name) > 1 else name
        for at, name in enumerate(names)
    ]
    return [unique[distinct.index(value)] for value in values]


def _distinct(values: Sequence[Any]) -> list[Any]:
    return [value for at, value in enumerate(values) if value not in values[:at]]


def _board_name(board: Board, boards: Sequence[Board]) -> str:
    if name := next((name for name in BOARD_NAMES if Board.named(name) == board), None):
        return name
    if any(other.size != board.size for other in boards):
        return f"{board.size} squares"
    own, every = _features(board), [_features(other) for other in boards]
    extra, missing = own - set.intersection(*every), set.union(*every) - own
    for word, features in ("with", extra), ("without", missing):
        if 0 < len(features) <= _MOST_JUMPS_LISTED:
            return f"{word} " + " and ".join(f"{at}→{to}" for at, to in sorted(features, key=str))
    return f"{len(board.ladders)} up, {len(board.snakes)} down"


def _features(board: Board) -> set[tuple[int, int | str]]:
    return {*board.jumps, *board.specials.items()}


def _positions_name(positions: Sequence[Sequence[int]] | None) -> str:
    seats = ("+".join(map(str, squares)) for squares in positions or ())
    return f"from {' and '.join(seats) or 'the start'}"
