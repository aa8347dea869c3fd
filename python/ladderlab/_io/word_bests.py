"""The file of personal bests."""

from __future__ import annotations

import errno
import os
import stat
import sys
import time
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from ladderlab._arguments import instance
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io.files import MAX_FILE_BYTES, FilePath, _lock, file_path, read_text, write_whole
from ladderlab._io.stored import dump, opened
from ladderlab._io.word_puzzles import read_ladder
from ladderlab.words._dictionary import lasting_name
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import STANDARD

_KIND, _VERSION = "words.bests", 1
_PATIENCE_SECONDS = 30


class BestsFile:
    """One player's record for one puzzle, in a file that holds many and that others may write."""

    def __init__(self, path: FilePath, player: str, puzzle: Puzzle) -> None:
        # Resolved, so that every way of naming the file takes the same lock.
        self.path = file_path(path).resolve()
        if self.path.exists() and not self.path.is_file():
            raise LadderlabError(f"bests must name an ordinary file, which {self.path} is not")
        self._puzzle = puzzle
        self._key = {
            "player": _composed(player),
            "start": puzzle.start,
            "target": puzzle.target,
            # Only the unusual ones, so that a rule added in a later release orphans no record.
            "rules": dict(sorted(puzzle.rules.to_dict().items() - STANDARD.to_dict().items())),
            "dictionary": lasting_name(puzzle.dictionary),
        }

    def best(self) -> tuple[str, ...] | None:
        # The file is replaced in one step, so a reader needs no lock and no right to write. But
        # Windows cannot replace a file that someone has open.
        if os.name == "nt" and self.path.exists():
            with suppress(PermissionError), self._locked():
                return self._read()[0]
        return self._read()[0]

    def offer(self, ladder: tuple[str, ...]) -> tuple[str, ...] | None:
        """Keeps the ladder if it is shorter than the record, and returns the record it met."""
        if (record := self.best()) is not None and len(record) <= len(ladder):
            return record
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with self._locked():
            record, others = self._read()
            if record is None or len(ladder) < len(record):
                content = _encoded([*others, self._key | {"ladder": ladder}])
                if len(content) > MAX_FILE_BYTES:
                    raise LimitError(f"{self.path}: full; keep further bests in another file")
                self._write(content)
            return record

    def _write(self, content: bytes) -> None:
        if sys.platform != "win32" and self.path.exists():
            owners, folder = (0, self.path.stat().st_uid), self.path.parent.stat()
            if folder.st_mode & stat.S_ISVTX and os.geteuid() not in (*owners, folder.st_uid):
                cause = "its folder is sticky, so only its owner may replace it; share another"
                raise PermissionError(errno.EPERM, cause, str(self.path))
        write_whole(self.path, content)

    def _read(self) -> tuple[tuple[str, ...] | None, list[dict[str, Any]]]:
        """This record, and all the others just as they were found."""
        content = read_text(self.path) if self.path.exists() else ""
        if not content.strip():
            return None, []
        mine, others = [], []
        with opened(_KIND, _VERSION, content, str(self.path)) as fields:
            for record in instance("bests", fields["bests"], list):
                key = {name: record[name] for name in self._key}
                if key | {"player": _composed(key["player"])} == self._key:
                    mine.append(read_ladder(record["ladder"], self._puzzle))
                else:
                    others.append(record)
            _encoded(others)  # What could not be written back is damage, and is reported as such.
        return min(mine, key=len, default=None), others

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock, Timeout

        lock = Path(f"{self.path}.lock")
        with ExitStack() as held:
            try:
                # The lock file is empty, and every user of the folder must be able to open it.
                held.enter_context(FileLock(lock, timeout=_PATIENCE_SECONDS, mode=0o666))
            except Timeout:
                raise self._timed_out() from None
            except PermissionError:
                if sys.platform == "win32" or not lock.is_file():
                    raise
                # Another user's lock file may be read-only to us, and that is enough for flock.
                file, deadline = (
                    held.enter_context(lock.open("rb")),
                    time.time() + _PATIENCE_SECONDS,
                )
                while not _lock(file):
                    if time.time() > deadline:
                        raise self._timed_out() from None
                    time.sleep(0.05)
            yield

    def _timed_out(self) -> TimeoutError:
        message = f"another program has kept it locked for {_PATIENCE_SECONDS} seconds"
        return TimeoutError(errno.ETIMEDOUT, message, str(self.path))


def _encoded(records: list[dict[str, Any]]) -> bytes:
    return (dump(_KIND, _VERSION, {"bests": records}) + "\n").encode()


def _composed(name: str) -> str:
    """Zoë is one player, whichever way the ë was typed."""
    return unicodedata.normalize("NFC", name)
