"""Every move of a run, written piece by piece."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from ladderlab._arguments import Progress, reporter
from ladderlab._errors import LadderlabError
from ladderlab._extras import needs_extra
from ladderlab._io.files import file_path, is_stream, writing
from ladderlab.snakes._run import Run

Pieces = Iterator[dict[str, Any]]

ROWS_IN_A_PIECE = 500_000


def save(run: Run, path: object, threads: int | None, progress: Progress | None) -> None:
    path = file_path(path)
    write = {".csv": _write_csv, ".parquet": _write_parquet}.get(path.suffix.lower())
    if not (write or is_stream(path)):
        raise LadderlabError(f"a trace is written as .csv or .parquet, not {path.name}")
    with writing(path) as file:
        (write or _write_csv)(_pieces(run, threads, progress), file)


def _pieces(run: Run, threads: int | None, progress: Progress | None) -> Pieces:
    size, report = max(int(ROWS_IN_A_PIECE / run._rolls_a_game), 1), reporter(progress, run.games)
    games = range(run.first_game, run.first_game + run.games)
    for done in range(0, run.games, size):
        yield run.trace(games[done : done + size], threads=threads)
        if report:
            report(min(done + size, run.games))


def _write_csv(pieces: Pieces, file: BinaryIO) -> None:
    for number, piece in enumerate(pieces):
        writer = csv.writer(text := io.StringIO(), lineterminator="\n")
        if number == 0:
            writer.writerow(piece)
        writer.writerows(zip(*(column.tolist() for column in piece.values()), strict=True))
        file.write(text.getvalue().encode())


def _write_parquet(pieces: Pieces, file: BinaryIO) -> None:
    with needs_extra("parquet"):
        import pyarrow.parquet

    first = pyarrow.table(next(pieces))
    with pyarrow.parquet.ParquetWriter(file, first.schema) as writer:
        writer.write_table(first)
        for piece in pieces:
            writer.write_table(pyarrow.table(piece))
