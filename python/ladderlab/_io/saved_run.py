"""The saved form of a run."""

from __future__ import annotations

import base64
import contextlib
import zlib
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, convert, field
from numpy.typing import NDArray

from ladderlab._arguments import check_int, flag
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io.files import file_path, read_text, write_whole
from ladderlab._io.saved_setup import SavedSetup
from ladderlab._io.stored import Count, Format
from ladderlab.snakes._play.entries import Entries
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import as_released, in_force
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._run import Run
from ladderlab.snakes._settings import UNITS, Settings

_SEAT_COLUMNS = ("winner", "winners")

# Kept games are packed and unpacked in pieces, so that Ctrl-C gets its turn: one call to zlib
# takes 0.8 s to pack a column of 10,000,000 games, and 0.3 s to unpack it.
_GAMES_AT_ONCE = 2**18
_BYTES_AT_ONCE = 2**14


class _ReleasedPolicy(Struct):
    shape: tuple[int, ...]
    bits: bytes


class _SavedRun(SavedSetup):
    strategies: tuple[str, ...]
    max_rolls: Annotated[int, Meta(ge=1, le=core.MAX_ROLLS)]
    first_game: int
    games: Annotated[int, Meta(ge=1, le=core.MAX_GAMES)]
    start: Annotated[int, Meta(ge=0, le=1)]
    engine: str
    unfinished: int
    histograms: dict[str, list[tuple[Count, Count]]]
    """For each unit of length and each recorded count: its values, and how many games had each."""
    wins: list[tuple[int, int, int]]
    landings: list[Count] | None
    per_game: dict[str, str] | None
    places: list[Count] | None = None
    ignored_jumps: tuple[Count, Count] = (0, 0)
    """How many of the landings ignored a jump down, and a jump up."""
    paired: bool = False
    record: tuple[str, ...] = ()
    positions: Any = None
    policies: dict[str, bytes] = field(default_factory=dict)
    """By name, each as its own file would hold it."""


def _migrate(fields: dict[str, Any]) -> dict[str, Any]:
    """Versions 1 and 2 had a field for each histogram, and policies that were not compressed."""
    names = fields.keys() & {*UNITS, *fields.get("record", ())}
    tables = convert(fields.get("policies", {}), dict[str, _ReleasedPolicy])
    policies = {name: Policy._of(Entries(it.shape, it.bits)) for name, it in tables.items()}
    return fields | {
        "histograms": {name: fields[name] for name in names},
        "policies": {name: policy._as_bytes for name, policy in policies.items()},
        "strategies": as_released(fields.get("strategies", ()), Rules(**fields.get("rules", {}))),
    }


_FORMAT = Format("run", 3, _SavedRun, has_checksum=True, migrate=_migrate)


def to_json(run: Run) -> str:
    totals: Any = run._totals()
    kept, counted = totals["per_game"], (*UNITS, *run.record)
    policies = [seat for seat in run._settings.strategies if isinstance(seat, Policy)]
    names = "strategies max_rolls first_game games start engine unfinished paired record positions"
    saved = _SavedRun(
        *SavedSetup.fields(run.board, run.rules, run.seed),
        **{name: getattr(run, name) for name in names.split()},
        histograms={name: totals[name].reshape(-1, 2).tolist() for name in counted},
        wins=sorted(totals["wins"]),
        landings=None if totals["landings"] is None else totals["landings"].tolist(),
        places=None if totals["places"] is None else totals["places"].tolist(),
        ignored_jumps=tuple(totals["ignored_jumps"]),
        per_game=kept and {name: _packed(column, name) for name, column in kept.items()},
        policies={policy._name: policy._as_bytes for policy in policies},
    )
    return _FORMAT.dump(saved)


def from_json(
    kind: type[Run], text: object, source: str = "the saved run", file_size: int = 0
) -> Run:
    with _FORMAT.opened(text, source) as saved:
        # Kept games are packed already, so gzip around them would multiply a zip bomb.
        if file_size and sum(map(len, (saved.per_game or {}).values())) > 2 * file_size + 2**15:
            raise LimitError(f"{source}: its kept games are packed twice; unpack it first")
        (board, rules, seed), players = saved.read(), len(saved.strategies)
        policies = {
            name: in_force(Policy._from_bytes(policy), board, rules, players)
            for name, policy in saved.policies.items()
            if name in saved.strategies
        }
        strategies = tuple(policies.get(name, name) for name in saved.strategies)
        options = saved.max_rolls, saved.paired, saved.record, saved.positions
        settings = Settings.checked(board, rules, players, "greedy", *options)
        return kind._from_totals(
            settings._replace(strategies=strategies),
            _read_totals(saved, settings),
            seed,
            check_int("first_game", saved.first_game, 0, core.MAX_GAMES - saved.games),
            saved.games,
            saved.start,
            saved.engine,
        )


def save(run: Run, path: object, overwrite: object) -> None:
    write_whole(file_path(path), to_json(run), overwrite=flag("overwrite", overwrite))


def load(kind: type[Run], path: object) -> Run:
    return from_json(kind, read_text(path := file_path(path)), str(path), path.stat().st_size)


def _read_totals(saved: _SavedRun, settings: Settings) -> dict[str, Any]:
    games, players, counted = saved.games, len(saved.strategies), (*UNITS, *settings.record)
    finished = games - check_int("unfinished", saved.unfinished, 0, games)
    totals: dict[str, Any] = {"wins": saved.wins, "unfinished": saved.unfinished}
    totals["ignored_jumps"] = saved.ignored_jumps
    for seat, ways, won in saved.wins:
        if not (0 <= seat < players and 1 <= ways <= players and 0 <= won <= games):
            raise LadderlabError("its wins do not fit its players and games")
    for name in counted:
        totals[name] = numbers = np.array(saved.histograms.get(name, ()), np.int64).ravel()
        if sum(numbers[1::2].tolist()) != finished or (np.diff(numbers[0::2]) <= 0).any():
            raise LadderlabError(f"its {name} do not add up to its games")
    totals["landings"] = None if saved.landings is None else np.array(saved.landings, np.int64)
    if saved.landings is not None and len(saved.landings) != settings.board.size + 1:
        raise LadderlabError("its landings do not fit its board")
    if settings.rules.play_on and players > 2:
        totals["places"] = places = np.array(saved.places or (), np.int64)
        if (places.reshape(players, players).sum(axis=0) != finished).any():
            raise LadderlabError("its places do not add up to its games")
    kept, columns = saved.per_game or None, (*counted, *_SEAT_COLUMNS)
    totals["per_game"] = kept and {n: _unpacked(kept.get(n, ""), n, games) for n in columns}
    return totals


def _type_of(column: str) -> str:
    return "<i2" if column in _SEAT_COLUMNS else "<i8"


def _packed(column: NDArray[Any], name: str) -> str:
    packer, pieces = zlib.compressobj(1), []
    for at in range(0, len(column), _GAMES_AT_ONCE):
        piece = column[at : at + _GAMES_AT_ONCE].astype(_type_of(name))
        pieces.append(packer.compress(piece.data))
    return base64.b64encode(b"".join([*pieces, packer.flush()])).decode()


def _unpacked(packed: str, name: str, games: int) -> NDArray[Any]:
    kind = np.dtype(_type_of(name))
    size = check_int("kept games", games, limit=core.MAX_KEPT_GAMES) * kind.itemsize
    unpacker, source, data = zlib.decompressobj(), base64.b64decode(packed), bytearray()
    with contextlib.suppress(zlib.error):
        for at in range(0, len(source), _BYTES_AT_ONCE):
            if len(data) <= size:
                data += unpacker.decompress(source[at : at + _BYTES_AT_ONCE], size + 1 - len(data))
    if len(data) != size or not unpacker.eof:
        raise LadderlabError(f"its kept {name} do not match its games")
    return np.frombuffer(data, kind)
