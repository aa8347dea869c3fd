"""Reading text files as people save them, and writing files whole or not at all."""

from __future__ import annotations

import codecs
import contextlib
import os
import re
import stat
import zlib
from pathlib import Path
from typing import TypeAlias

from ladderlab._arguments import short_repr, wrong_type
from ladderlab._errors import FileFormatError, LadderlabError, LimitError

FilePath: TypeAlias = "str | os.PathLike[str]"

MAX_FILE_BYTES = 128 * 2**20
WESTERN_CODE_PAGES = ("cp1252", "latin-1")
"""What a file that is not Unicode is taken for, though it may be in another alphabet."""

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def file_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type("path", "a file's path", path)
    name = os.fsdecode(path)
    with contextlib.suppress(UnicodeEncodeError):
        if b"\0" not in os.fsencode(name) and Path(name).name:
            return Path(name)
    raise LadderlabError(f"path must name a file, not {short_repr(name)}")


def read_bytes(path: Path) -> bytes:
    """A file's content, unpacked if it is gzip, up to the limit on size."""
    chunks, size = [], 0
    with path.open("rb") as file:
        while size <= MAX_FILE_BYTES and (chunk := file.read(2**20)):
            chunks.append(chunk)
            size += len(chunk)
    data = b"".join(chunks)
    if data.startswith(b"\x1f\x8b") and size <= MAX_FILE_BYTES:
        data = _unpacked(data, path)
    if len(data) > MAX_FILE_BYTES:
        raise LimitError(f"{path}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB")
    return data


def _unpacked(data: bytes, path: Path) -> bytes:
    import gzip
    import io

    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FileFormatError(f"{path}: damaged gzip data ({error})") from None


def read_text(path: Path) -> str:
    return text_and_encoding(path)[0]


def text_and_encoding(path: Path, encoding: str | None = None) -> tuple[str, str]:
    """A file's text with plain newlines, in the encoding given or the one that it shows."""
    data = read_bytes(path)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise FileFormatError(f"{path}: a workbook or archive; save it as CSV or plain text")
    encoding = encoding or _encoding_of(data)
    try:
        content = data.decode(encoding)
    except LookupError:
        raise LadderlabError(f"encoding {short_repr(encoding)} is not known") from None
    except UnicodeError as error:
        raise FileFormatError(f"{path}: not {encoding} text ({error}); save it as UTF-8") from None
    if "\0" in content:
        raise FileFormatError(f"{path}: not a text file")
    content = content.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return content.rstrip("\x1a"), encoding


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    # Unmarked UTF-16 has a zero byte in every line end and space; a stray one is only damage.
    if head.count(0) > max(1, head.count(b"\n") // 2):
        return "utf-16-le" if head[1::2].count(0) >= head[::2].count(0) else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        # UTF-8 with a damaged byte must be refused, not misread as a Western code page.
        beyond_ascii = re.sub(r"[\x00-\x7f]+", "", data[: 2**20].decode(errors="replace"))
        if beyond_ascii.count("\ufffd") * 2 > len(beyond_ascii) or not beyond_ascii:
            return "latin-1" if re.search(rb"[\x81\x8d\x8f\x90\x9d]", data) else "cp1252"
    return "utf-8"


def write_whole(path: Path, content: str | bytes) -> None:
    """Replaces a file in one step, so that a failure never leaves half of one."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # A pipe or device cannot be replaced, and a folder says so.
        return
    target = path.resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if draft.exists():
            draft.unlink()
