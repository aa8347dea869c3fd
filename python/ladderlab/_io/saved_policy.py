"""The saved form of a policy: NumPy's zip of arrays, whose checksums catch damage."""

from __future__ import annotations

import io
from collections.abc import Mapping
from typing import Any
from zipfile import ZipFile

import numpy as np
from numpy.typing import NDArray

from ladderlab._arguments import flag
from ladderlab._core import snakes as core
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io.files import MAX_FILE_BYTES, file_path, read_bytes, write_whole
from ladderlab._io.stored import Format
from ladderlab.snakes._play.entries import Entries
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.values import Values

_FORMAT: Format[Any] = Format("policy", 1, dict)
_MOST_UNPACKED_BYTES = core.MAX_POLICY_ENTRIES // 8 + 4 * core.MAX_DUEL_VALUES


def to_bytes(policy: Policy) -> bytes:
    arrays: dict[str, Any] = {"format": "ladderlab.policy", "version": _FORMAT.version}
    shape, bits, fold = policy._entries.shape, policy._entries.bits, policy._entries.fold
    arrays |= {"shape": shape, "bits": np.frombuffer(bits, np.uint8), "fold": fold}
    if policy._solved:
        worth, win_rate, fold = policy._solved
        arrays |= {"values": _byte_planes(worth), "win_rate": win_rate, "values_fold": fold}
    file = io.BytesIO()
    np.savez_compressed(file, **{name: it for name, it in arrays.items() if it is not None})
    return file.getvalue()


def from_bytes(saved: bytes, source: str = "the saved policy") -> Policy:
    try:
        with ZipFile(io.BytesIO(saved)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MOST_UNPACKED_BYTES:
                raise LimitError(f"{source}: it unpacks to more than any policy")
        with np.load(io.BytesIO(saved)) as arrays:
            _FORMAT.check(arrays["format"].item(), arrays["version"].item(), source)
            return _rebuilt(arrays)
    except (FileFormatError, LimitError):
        raise
    except MemoryError:
        raise LimitError(f"{source}: too large for the memory left") from None
    except Exception as error:  # Those of zipfile, zlib and NumPy have no base in common.
        raise FileFormatError(f"{source}: damaged, or not a saved policy ({error})") from None


def save(policy: Policy, path: object, overwrite: object) -> None:
    path, overwrite = file_path(path), flag("overwrite", overwrite)
    if len(saved := to_bytes(policy)) > MAX_FILE_BYTES:
        raise LimitError(f"this policy is past the limit of a file, {MAX_FILE_BYTES // 2**20} MiB")
    write_whole(path, saved, overwrite=overwrite)


def load(path: object) -> Policy:
    return from_bytes(read_bytes(path := file_path(path)), str(path))


def _rebuilt(arrays: Mapping[str, NDArray[Any]]) -> Policy:
    entries = Entries(arrays["shape"].tolist(), arrays["bits"].tobytes(), arrays.get("fold"))
    if "values" not in arrays:
        return Policy._of(entries)
    win_rate = float(arrays["win_rate"]) if "win_rate" in arrays else None
    values = Values(_floats(arrays["values"]), win_rate, arrays.get("values_fold"))
    if not _fit(values, entries.shape[0]):
        raise ValueError("its values do not fit its table")
    return Policy._of(entries, values)


def _fit(values: Values, squares: int) -> bool:
    worth, _, fold = values
    if fold is None:
        return worth.ndim == 3 and worth.shape[:2] == (squares, squares)
    is_whole = fold.shape == (2, squares, squares) and fold.dtype.kind == "i" and worth.ndim == 2
    return is_whole and fold.min() >= -1 and bool((fold.max(axis=(1, 2)) < worth.shape).all())


def _byte_planes(floats: NDArray[Any]) -> NDArray[np.uint8]:
    """The first byte of every number, then the second, and so on, which packs far better."""
    little = floats.astype(floats.dtype.newbyteorder("<"), copy=False)
    return np.moveaxis(little[..., None].view(np.uint8), -1, 0).copy()


def _floats(planes: NDArray[np.uint8]) -> NDArray[Any]:
    return np.moveaxis(planes, 0, -1).copy().view(f"<f{len(planes)}")[..., 0]
