"""`simulate --trace`: every move of a run, written piece by piece."""

from __future__ import annotations

import csv
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ladderlab import LadderlabError, snakes
from ladderlab._extras import needs_extra
from ladderlab.cli._output import progress_bar

Pieces = Iterator[dict[str, Any]]

ROWS_IN_A_PIECE = 500_000


def writer_for(path: Path) -> Callable[[Pieces, Path], None]:
    """Refuses a name that says no format, or a format that is not installed."""
    if path.suffix.lower() == ".csv" or _is_stream(path):
        return _write_csv
    if path.suffix.lower() != ".parquet":
        raise LadderlabError(f"a trace is written as .csv or .parquet, not {path.name}")
    with needs_extra("parquet"):
        import pyarrow.parquet  # noqa: F401
    return _write_parquet


def write_trace(run: snakes.Run, path: Path, threads: int | None) -> None:
    """A file is replaced only once the trace is whole."""
    write, pieces = writer_for(path), _pieces(run, threads)
    if _is_stream(path):
        return write(pieces, path)
    target = path.resolve()
    with tempfile.TemporaryDirectory(prefix=".trace-", dir=target.parent) as folder:
        write(pieces, draft := Path(folder, target.name))
        try:
            draft.replace(target)
        except PermissionError:
            # Windows refuses while a spreadsheet has the old trace open.
            kept = draft.rename(target.with_stem(f"{target.stem}{Path(folder).name}"))
            raise LadderlabError(
                f"{path} cannot be replaced; is it open in another program? The trace is in {kept}"
            ) from None
    return None


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _pieces(run: snakes.Run, threads: int | None) -> Pieces:
    finished = run.games - run.unfinished
    rolls = run.unfinished * run.max_rolls + (finished and finished * run.rolls.mean)
    size = max(int(ROWS_IN_A_PIECE * run.games / rolls), 1)
    games = range(run.first_game, run.first_game + run.games)
    with progress_bar("Tracing") as progress:
        for done in range(0, run.games, size):
            if progress:
                progress(done, run.games)
            yield run.trace(games[done : done + size], threads=threads)


def _write_csv(pieces: Pieces, path: Path) -> None:
    with path.open("w", encoding="ascii", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        for number, piece in enumerate(pieces):
            if number == 0:
                writer.writerow(piece)
            writer.writerows(zip(*(column.tolist() for column in piece.values()), strict=True))


def _write_parquet(pieces: Pieces, path: Path) -> None:
    import pyarrow.parquet

    first = pyarrow.table(next(pieces))
    with pyarrow.parquet.ParquetWriter(path, first.schema) as writer:
        writer.write_table(first)
        for piece in pieces:
            writer.write_table(pyarrow.table(piece))
