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

from msgspec import Struct
from msgspec.structs import astuple

from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io.files import FilePath, _lock, file_path, read_text, write_whole
from ladderlab._io.stored import Format
from ladderlab._io.word_puzzles import read_ladder
from ladderlab.words._dictionary import lasting_name
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._rules import STANDARD

_PATIENCE_SECONDS = 30


class _Record(Struct):
    player: str
    start: str
    target: str
    rules: dict[str, Any]
    dictionary: str
    ladder: tuple[str, ...]


class _Bests(Struct):
    bests: list[_Record]


_FORMAT = Format("words.bests", 1, _Bests)


class BestsFile:
    """One player's record for one puzzle, in a file that holds many and that others may write."""

    def __init__(self, path: FilePath, player: str, puzzle: Puzzle) -> None:
        # Resolved, so that every way of naming the file takes the same lock.
        self.path = file_path(path).resolve()
        if self.path.exists() and not self.path.is_file():
            raise LadderlabError(f"bests must name an ordinary file, which {self.path} is not")
        self._puzzle = puzzle
        # Only the unusual ones, so that a rule added in a later release orphans no record.
        rules = dict(sorted(puzzle.rules.to_dict().items() - STANDARD.to_dict().items()))
        dictionary = lasting_name(puzzle.dictionary)
        self._key = _composed(player), puzzle.start, puzzle.target, rules, dictionary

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
                try:
                    content = _FORMAT.dump(_Bests([*others, _Record(*self._key, ladder)]))
                except LimitError:
                    cause = f"{self.path}: full; keep further bests in another file"
                    raise LimitError(cause) from None
                self._write(content)
            return record

    def _write(self, content: str) -> None:
        if sys.platform != "win32" and self.path.exists():
            owners, folder = (0, self.path.stat().st_uid), self.path.parent.stat()
            if folder.st_mode & stat.S_ISVTX and os.geteuid() not in (*owners, folder.st_uid):
                cause = "its folder is sticky, so only its owner may replace it; share another"
                raise PermissionError(errno.EPERM, cause, str(self.path))
        write_whole(self.path, content)

    def _read(self) -> tuple[tuple[str, ...] | None, list[_Record]]:
        """This record, and all the others just as they were found."""
        content = read_text(self.path) if self.path.exists() else ""
        if not content.strip():
            return None, []
        mine, others = [], []
        with _FORMAT.opened(content, str(self.path)) as saved:
            for record in saved.bests:
                player, *puzzle, ladder = astuple(record)
                if (_composed(player), *puzzle) == self._key:
                    mine.append(read_ladder(ladder, self._puzzle))
                else:
                    others.append(record)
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


def _composed(name: str) -> str:
    """Zoë is one player, whichever way the ë was typed."""
    return unicodedata.normalize("NFC", name)
