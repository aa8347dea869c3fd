"""The envelope of every stored format: JSON that names its format and version."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ladderlab._arguments import short_repr, wrong_type
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io import long_json
from ladderlab._io.files import MAX_FILE_BYTES

_COMPACT = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":"))
_CANONICAL = json.JSONEncoder(sort_keys=True, check_circular=False)


def dump(kind: str, version: int, body: dict[str, Any], *, sealed: bool = False) -> str:
    """A sealed text carries a checksum, which catches damage that would still make sense."""
    fields = {"format": f"ladderlab.{kind}", "version": version} | body
    if sealed:
        fields["checksum"] = _checksum(fields)
    saved = "".join(long_json.pieces(fields, _COMPACT))
    if len(saved) > MAX_FILE_BYTES // 4 and len(saved.encode()) > MAX_FILE_BYTES:
        raise LimitError(
            f"this {kind} is too large to save: the limit is {MAX_FILE_BYTES // 2**20} MiB"
        )
    return saved


def _checksum(fields: dict[str, Any]) -> str:
    # Of the content, not the text: a store may respace it or reorder its keys.
    checksum = 0
    for piece in long_json.pieces(fields, _CANONICAL):
        checksum = zlib.crc32(piece.encode(), checksum)
    return f"{checksum:08x}"


def check_format(kind: str, newest: int, found: object, version: object, source: str) -> None:
    if found != f"ladderlab.{kind}":
        raise FileFormatError(
            f"{source}: its format is {short_repr(found)}, not 'ladderlab.{kind}'"
        )
    if type(version) is not int or not 1 <= version <= newest:
        raise FileFormatError(
            f"{source}: format version {short_repr(version)}, but this ladderlab reads up to"
            f" {newest}; if it is newer, upgrade ladderlab"
        )


@contextmanager
def opened(
    kind: str, newest: int, saved: object, source: str, *, sealed: bool = False
) -> Iterator[dict[str, Any]]:
    """Yields the saved fields. Whatever goes wrong in rebuilding from them blames `source`."""
    if not isinstance(saved, str | bytes):
        raise wrong_type(source, "JSON text", saved)
    if len(saved) > MAX_FILE_BYTES:
        raise LimitError(f"{source}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    try:
        fields = long_json.parsed(saved.removeprefix("\ufeff") if isinstance(saved, str) else saved)
    except (RecursionError, MemoryError):
        raise LimitError(f"{source}: nested too deeply, or too large for the memory left") from None
    except ValueError as error:
        raise FileFormatError(f"{source}: not valid JSON ({error})") from None
    envelope = fields if isinstance(fields, dict) else {}
    check_format(kind, newest, envelope.get("format"), envelope.get("version"), source)
    try:
        if sealed and fields.pop("checksum") != _checksum(fields):
            raise FileFormatError(f"{source}: damaged, its content does not match its checksum")
        yield fields
    except (FileFormatError, LimitError):
        raise
    except MemoryError:
        raise LimitError(f"{source}: too large for the memory left") from None
    except KeyError as error:
        raise FileFormatError(f"{source}: damaged, {error} is missing") from None
    except (
        ValueError,
        TypeError,
        IndexError,
        AttributeError,
        OverflowError,
        RecursionError,
    ) as error:
        raise FileFormatError(f"{source}: damaged, {error}") from None
