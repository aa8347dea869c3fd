"""The envelope of every stored format: JSON that names its format and version.

A format's schema describes its current version, which is always written. A field that an older
version lacks has a default, and any other difference needs a migration.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from ladderlab._arguments import check_int, short_repr, wrong_type
from ladderlab._errors import FileFormatError, LimitError
from ladderlab._io.files import MAX_FILE_BYTES

T = TypeVar("T")
Count = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
# As text, since many JSON stores round a 64-bit number.
Seed = Annotated[str, msgspec.Meta(pattern="^[0-9]{1,20}$")]

_LIMIT = f"the limit of {MAX_FILE_BYTES // 2**20} MiB"
_CANONICAL = json.JSONEncoder(sort_keys=True, check_circular=False, default=msgspec.to_builtins)
# One call on a huge save would hold the GIL, and keep Ctrl-C waiting, for seconds.
_ITEMS_AT_ONCE = 2**14
_CHARACTERS_AT_ONCE = 2**20


@dataclass(frozen=True)
class Format(Generic[T]):
    kind: str
    version: int
    schema: type[T]
    has_checksum: bool = False
    """A checksum catches damage that would still make sense."""
    migrate: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """Rearranges the fields of an older version."""

    def dump(self, saved: T) -> str:
        body: Any = msgspec.structs.asdict(saved) if isinstance(saved, msgspec.Struct) else saved
        fields = {"format": f"ladderlab.{self.kind}", "version": self.version} | body
        if self.has_checksum:
            fields["checksum"] = _checksum(fields)
        if len(encoded := msgspec.json.encode(fields)) > MAX_FILE_BYTES:
            raise LimitError(f"this {self.kind} is too large to save: it is past {_LIMIT}")
        return encoded.decode()

    def check(self, name: object, version: object, source: str) -> None:
        if name != f"ladderlab.{self.kind}":
            raise FileFormatError(
                f"{source}: its format is {short_repr(name)}, not 'ladderlab.{self.kind}'"
            )
        if type(version) is not int or not 1 <= version <= self.version:
            raise FileFormatError(
                f"{source}: format version {short_repr(version)}, but this ladderlab reads up to"
                f" {self.version}; if it is newer, upgrade ladderlab"
            )

    @contextmanager
    def opened(self, text: object, source: str) -> Iterator[T]:
        """Yields what was saved. Whatever goes wrong in rebuilding from it blames `source`."""
        fields = _parse(text, source)
        self.check(fields.get("format"), fields.get("version"), source)
        with blaming(source):
            if self.has_checksum and fields.pop("checksum", None) != _checksum(fields):
                raise ValueError("its content does not match its checksum")
            is_old = fields["version"] < self.version
            yield msgspec.convert(self.migrate(fields) if is_old else fields, self.schema)


@contextmanager
def blaming(source: str) -> Iterator[None]:
    try:
        yield
    except (FileFormatError, LimitError):
        raise
    except MemoryError:
        raise LimitError(f"{source}: too large for the memory left") from None
    except (ValueError, TypeError, OverflowError, RecursionError) as error:
        raise FileFormatError(f"{source}: damaged, {error}") from None


def read_seed(saved: Seed) -> int:
    return check_int("seed", int(saved), 0, 2**64 - 1)


def _parse(text: object, source: str) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise wrong_type(source, "JSON text", text)
    if len(text) > MAX_FILE_BYTES:
        raise LimitError(f"{source}: larger than {_LIMIT}")
    try:
        text = text if isinstance(text, str) else text.decode(json.detect_encoding(text))
        if len(text := text.removeprefix("\ufeff")) <= _CHARACTERS_AT_ONCE:
            fields = msgspec.json.decode(text)
        else:
            msgspec.json.decode(text, type=msgspec.Raw)  # Refuses NaN, which `json` accepts.
            # A hook written in Python lets Ctrl-C in at each number.
            fields = json.loads(text, parse_int=lambda digits: int(digits))
    except (RecursionError, MemoryError):
        raise LimitError(f"{source}: nested too deeply, or too large for the memory left") from None
    except ValueError as error:
        raise FileFormatError(f"{source}: not valid JSON ({error})") from None
    return fields if isinstance(fields, dict) else {}


def _checksum(fields: dict[str, Any]) -> str:
    # Of the content, not the text: a store may respace it or reorder its keys.
    checksum = 0
    for piece in _canonical_pieces(fields):
        checksum = zlib.crc32(piece.encode(), checksum)
    return f"{checksum:08x}"


def _canonical_pieces(value: object) -> Iterator[str]:
    """`json.dumps(value, sort_keys=True)`, a piece at a time."""
    if isinstance(value, dict) and _is_long(value):
        for index, key in enumerate(sorted(value)):
            yield f"{', ' if index else '{'}{_CANONICAL.encode(key)}: "
            yield from _canonical_pieces(value[key])
        yield "}"
    elif isinstance(value, list) and _is_long(value):
        for at in range(0, len(value), _ITEMS_AT_ONCE):
            yield (", " if at else "[") + _CANONICAL.encode(value[at : at + _ITEMS_AT_ONCE])[1:-1]
        yield "]"
    else:
        yield _CANONICAL.encode(value)


def _is_long(value: object) -> bool:
    if isinstance(value, dict):
        return any(map(_is_long, value.values()))
    return isinstance(value, list | str) and len(value) > _ITEMS_AT_ONCE
