"""Reading files within limits, and writing them whole or not at all."""

from __future__ import annotations

import contextlib
import json
import os
import re
import stat
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import BinaryIO, TypeAlias, TypeVar

from ladderlab._arguments import short_repr, text, wrong_type
from ladderlab._errors import FileFormatError, LadderlabError, LimitError

FilePath: TypeAlias = "str | os.PathLike[str]"
T = TypeVar("T")

MAX_FILE_BYTES = 128 * 2**20

_CURES = (
    'save it as UTF-8 ("CSV UTF-8" in Excel), or name its encoding, such as encoding="cp1252"'
    " (--encoding cp1252) for Western Europe"
)
_DRAFT_NAME = re.compile(r"\.[0-9a-f]{12}\.part")
_FILES_SEARCHED_FOR_DRAFTS = 2000  # So that a save into a huge folder stays quick.
_PAUSES_SECONDS = [0.001 * tries for tries in range(1, 70)]  # About 2.4 s in all.
_STALE_SECONDS = 24 * 3600  # For an empty draft, and where there are no locks.


def file_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a file's path", path)
    name = os.fsdecode(path)
    with contextlib.suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name) and Path(name).name:
            return Path(name)
    raise LadderlabError(f"path must name a file, not {short_repr(name)}")


def read_bytes(path: Path) -> bytes:
    is_contended = sys.platform == "win32" and path.is_file()
    with _once_free(lambda: path.open("rb")) if is_contended else path.open("rb") as file:
        data = b"".join(islice(iter(lambda: file.read(2**20), b""), MAX_FILE_BYTES // 2**20 + 1))
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    return data


def unpacked(data: bytes, path: Path, ratio: int) -> bytes:
    """The data as it is, or its content if it is gzip. `ratio` stops a zip bomb."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    limit = min(max(2**20, ratio * len(data)), MAX_FILE_BYTES)
    import gzip
    import io

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limit + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FileFormatError(f"{path}: damaged gzip data ({error})") from None
    if len(data) > limit:
        advice = "; unpack it first" if limit < MAX_FILE_BYTES else ""
        raise LimitError(f"{path}: unpacks to more than its limit of {limit:,} bytes{advice}")
    return data


def read_text(path: Path) -> str:
    """The text of a save."""
    data = unpacked(read_bytes(path), path, ratio=20)
    return decoded(data, path, cure="it is damaged, or not a save")


def decoded(
    data: bytes, path: Path, encoding: str | None = None, cure: str = _CURES, errors: str = "strict"
) -> str:
    """A file's text with plain newlines. An old code page cannot be told from its bytes."""
    try:
        content = data.decode(
            json.detect_encoding(data) if encoding is None else text("encoding", encoding), errors
        )
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"not {encoding or 'Unicode'} text; {cure}"
        raise FileFormatError(f"{path}, line {line}: {cause}") from None
    except (LookupError, ValueError):
        raise LadderlabError(f"encoding {short_repr(encoding)} is not known") from None
    if "\0" in content:
        raise FileFormatError(f"{path}: not a text file; {cure}")
    content = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return content.rstrip("\x1a")


def write_whole(path: Path, content: str | bytes, *, overwrite: bool = True) -> None:
    with writing(path, overwrite=overwrite) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextlib.contextmanager
def writing(path: Path, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Yields a draft that becomes the file in one step, so a failure never leaves half of one.

    Without `overwrite`, a file that exists raises `FileExistsError`, and of several processes
    that write one name at once, exactly one succeeds.
    """
    if is_stream(path):
        with path.open("wb") as stream:
            yield stream
        return
    target = path.resolve()
    _remove_abandoned_drafts(target.parent)
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            _lock(file)
            file.write(b"\0")  # An empty draft is spared, in case it is about to be locked.
            file.seek(0)
            yield file
            file.truncate()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows cannot rename an open file.
            if not overwrite:
                target.touch(exist_ok=False)
            if sys.platform != "win32" and target.exists():
                _copy_access(target.stat(), file.fileno())
            _once_free(lambda: draft.replace(target))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _copy_access(old: os.stat_result, draft: int) -> None:
    """Leaves a file open to all who could use the one that it replaces."""
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Only root may give a file away.
            os.fchown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        os.fchmod(draft, stat.S_IMODE(old.st_mode))


def is_stream(path: Path) -> bool:
    """A pipe or a device, which cannot be replaced. A folder counts too, and fails when opened."""
    return path.exists() and not path.is_file()


def _once_free(use: Callable[[], T]) -> T:
    """Waits out a refusal. Windows and its shares cannot replace a file that a reader or a virus
    scanner has open, nor open one that is being replaced.
    """
    for pause in _PAUSES_SECONDS:
        with contextlib.suppress(PermissionError):
            return use()
        time.sleep(pause)
    try:
        return use()
    except PermissionError as error:
        cause = f"{error.strerror}: it is protected, or open in another program"
        raise PermissionError(error.errno, cause, error.filename) from None


def _lock(file: BinaryIO) -> bool:
    """Locks a file until it is closed or this process dies, and says whether it could."""
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
    return False


def _remove_abandoned_drafts(folder: Path) -> None:
    """A writer locks its draft before the first byte, so one with no lock has lost its writer."""
    with contextlib.suppress(OSError), os.scandir(folder) as entries:
        for entry in islice(entries, _FILES_SEARCHED_FOR_DRAFTS):
            if _DRAFT_NAME.fullmatch(entry.name) and entry.is_file(follow_symlinks=False):
                with contextlib.suppress(OSError), Path(entry).open("r+b") as file:
                    status = entry.stat()
                    is_stale = time.time() - status.st_mtime > _STALE_SECONDS
                    if not (is_stale or (status.st_size and _lock(file))):
                        continue
                    file.close()
                    Path(entry).unlink()
