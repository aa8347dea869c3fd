"""The saved form of a run."""

from __future__ import annotations

import base64
import contextlib
import math
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import check_int, flag, items, text
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab._io import stored
from ladderlab._io.files import file_path, read_text, write_whole
from ladderlab._io.setup_fields import fits_version_1, read_setup, setup_fields
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import STRATEGY_NAMES, in_force
from ladderlab.snakes._run import Run
from ladderlab.snakes._settings import UNITS, Settings

VERSION = 2
# What version 2 adds, besides policies. A run that has none of them is saved as version 1.
_NEWER_SETTINGS = ("paired", "record", "positions")
_SEAT_COLUMNS = ("winner", "winners")

# Kept games are packed and unpacked in pieces, so that Ctrl-C gets its turn: one call to zlib
# takes 0.8 s to pack a column of 10,000,000 games, and 0.3 s to unpack it.
_GAMES_AT_ONCE = 2**18
_BYTES_AT_ONCE = 2**14


def save(run: Run, path: object, overwrite: object) -> None:
    write_whole(file_path(path), _saved(run), overwrite=flag("overwrite", overwrite))


def _saved(run: Run) -> str:
    totals: Mapping[str, Any] = run._totals()
    landings, kept = totals["landings"], totals["per_game"]
    names = ("strategies", "max_rolls", "first_game", "games", "start", "engine", "unfinished")
    newer = {name: value for name in _NEWER_SETTINGS if (value := getattr(run, name))}
    policies = [seat for seat in run._settings.strategies if isinstance(seat, Policy)]
    if policies:
        newer["policies"] = {policy._name: _policy_fields(policy) for policy in policies}
    body = {
        **setup_fields(run.board, run.rules, run.seed),
        **{name: getattr(run, name) for name in names},
        **newer,
        **{name: totals[name].reshape(-1, 2).tolist() for name in (*UNITS, *run.record)},
        **({"places": totals["places"].tolist()} if totals["places"] is not None else {}),
        "wins": sorted(totals["wins"]),
        "landings": None if landings is None else landings.tolist(),
        "per_game": kept and {name: _packed(column, name) for name, column in kept.items()},
    }
    version = 1 if fits_version_1(run.board, run.rules) and not newer else VERSION
    return stored.dump("run", version, body, sealed=True)


def load(new_run: type[Run], path: object) -> Run:
    path = file_path(path)
    with stored.opened("run", VERSION, read_text(path), str(path), sealed=True) as fields:
        board, rules, seed = read_setup(fields)
        names = [text("a strategy", name) for name in fields["strategies"]]
        known: dict[str, object] = {name: name for name in STRATEGY_NAMES}
        for name, policy in dict(fields.get("policies", {})).items():
            known[name] = in_force(_read_policy(policy), board, rules, len(names))
        strategies = tuple(known.get(name, name) for name in names)
        max_rolls = check_int("max_rolls", fields["max_rolls"], 1, core.MAX_ROLLS)
        games = check_int("games", fields["games"], 1, core.MAX_GAMES)
        newer = {name: fields[name] for name in _NEWER_SETTINGS if name in fields}
        settings = Settings.checked(board, rules, len(names), "greedy", max_rolls, **newer)
        return new_run._from_totals(
            settings._replace(strategies=strategies),
            _totals(fields, games, settings),
            seed,
            check_int("first_game", fields["first_game"], 0, core.MAX_GAMES - games),
            games,
            check_int("start", fields["start"], 0, 1),
            text("engine", fields["engine"]),
        )


def _policy_fields(policy: Policy) -> dict[str, object]:
    bits = np.packbits(policy.table).tobytes()
    return {"shape": policy.table.shape, "bits": base64.b64encode(bits).decode()}


def _read_policy(fields: Mapping[str, Any]) -> Policy:
    shape = [check_int("an axis of a policy", n, 1) for n in items("shape", fields["shape"], 5)]
    bits, entries = base64.b64decode(fields["bits"]), math.prod(shape)
    if len(bits) != (entries + 7) // 8:
        raise LadderlabError("a policy's entries do not fit its shape")
    return Policy(np.unpackbits(np.frombuffer(bits, np.uint8), count=entries).reshape(shape))


def _totals(fields: Mapping[str, Any], games: int, settings: Settings) -> dict[str, Any]:
    players, counts = len(settings.strategies), (*UNITS, *settings.record)
    unfinished = check_int("unfinished", fields["unfinished"], 0, games)
    landings, kept = fields["landings"], fields["per_game"]
    if landings is not None and len(landings) != settings.board.size + 1:
        raise LadderlabError("its landings do not fit its board")
    columns = (*counts, *_SEAT_COLUMNS)
    totals: dict[str, Any] = {
        **{name: _lengths(fields[name], games - unfinished) for name in counts},
        "wins": [
            (
                check_int("a seat", seat, 0, players - 1),
                check_int("winners", ways, 1, players),
                check_int("wins", won, 0, games),
            )
            for seat, ways, won in fields["wins"]
        ],
        "unfinished": unfinished,
        "landings": None if landings is None else _counts(landings),
        "per_game": kept and {name: _unpacked(kept[name], name, games) for name in columns},
    }
    if settings.rules.play_on and players > 2:
        totals["places"] = places = _counts(fields["places"])
        if (places.reshape(players, players).sum(axis=0) != games - unfinished).any():
            raise LadderlabError("its places do not add up to its games")
    return totals


def _counts(numbers: list[object]) -> NDArray[np.int64]:
    return np.fromiter((check_int("a count", number) for number in numbers), np.int64)


def _lengths(pairs: list[tuple[object, object]], finished: int) -> NDArray[np.int64]:
    numbers = _counts([number for length, games in pairs for number in (length, games)])
    if sum(numbers[1::2].tolist()) != finished or (np.diff(numbers[0::2]) <= 0).any():
        raise LadderlabError("its lengths do not add up to its games")
    return numbers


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
