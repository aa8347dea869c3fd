"""An .xlsx workbook as the tab-separated text of one of its sheets."""

from __future__ import annotations

import csv
import datetime
import io
import re
import warnings
import zipfile
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import Any

from ladderlab._arguments import short_repr
from ladderlab._errors import FileFormatError, LadderlabError, LimitError
from ladderlab._extras import needs_extra
from ladderlab._io.documents import Row, Sheet
from ladderlab._io.files import MAX_FILE_BYTES

with needs_extra("xlsx"):
    import openpyxl
    from openpyxl.utils import range_boundaries

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})"')
_UNCALCULATED = re.compile(
    rb'<c r="(\w++)"(?![^<>]*t="str")[^<>]*+><f[^<>]*+>(?:[^<]*+</f>)?(?:<v ?/>|<v></v>)?</c>'
)


def sheet_text(data: bytes, path: Path, file_size: int) -> tuple[str, tuple[str, ...]]:
    """The sheet that was open when the workbook was saved, and what to warn of."""
    try:
        # openpyxl warns of every part that it does not keep, and names no one error for damage.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")
            workbook = _Workbook(data, path, file_size)
            return workbook.text(), tuple(workbook.doubts.values())
    except LadderlabError:
        raise
    except Exception as error:
        cause = short_repr(str(error))
        raise FileFormatError(f"{path}: not an .xlsx workbook, or damaged ({cause})") from None


def read_sheets(data: bytes, path: Path, file_size: int) -> list[Sheet]:
    workbook = _Workbook(data, path, file_size)
    book = openpyxl.load_workbook(workbook.unpacked, read_only=True, data_only=True)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    shown.sort(key=lambda sheet: sheet is not book.active)

    def read(sheet: Any) -> list[Row]:
        return [Row(at, tuple(row)) for at, row in enumerate(workbook._rows(sheet), 1) if row]

    return [Sheet(sheet.title, partial(read, sheet)) for sheet in shown]


class _Workbook:
    def __init__(self, data: bytes, path: Path, file_size: int) -> None:
        self.path = path
        # Keeps a small file's cost small. Real workbooks pack 3 to 15 times.
        self.limit = self.budget = min(max(2**17, 25 * file_size), MAX_FILE_BYTES)
        self.doubts: dict[str, str] = {}
        """The first of each kind."""
        self.unpacked = io.BytesIO()
        with (
            zipfile.ZipFile(io.BytesIO(data)) as packed,
            zipfile.ZipFile(self.unpacked, "w") as copy,
        ):
            # Copied through reads of a bounded length, since a zip's own sizes may be false.
            for member in packed.infolist():
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise ValueError("it is packed in a way that spreadsheets do not use")
                content = packed.open(member).read(self.budget + 1)
                self._spend(len(content))
                copy.writestr(member.filename, content)
        self.budget = self.limit

    def _spend(self, amount: int) -> None:
        """A few bytes can also name a far cell, a huge merged range or a long shared string."""
        self.budget -= amount
        if self.budget < 0:
            raise LimitError(
                f"{self.path}: unpacks to more than its limit of {self.limit:,} bytes;"
                " save the sheet as CSV"
            )

    def text(self) -> str:
        book = openpyxl.load_workbook(self.unpacked, read_only=True, data_only=True)
        shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        shown.sort(key=lambda sheet: sheet is not book.active)
        filled = [(sheet.title, rows) for sheet in shown if any(rows := self._rows(sheet))]
        if not filled:
            raise FileFormatError(f"{self.path}: every sheet is empty")
        (title, rows), *others = filled
        if others:
            self.doubts["sheets"] = (
                f"only the sheet {title!r} was read, not {short_repr([t for t, _ in others])};"
                " to read another, save the workbook with that one open"
            )
        width, output = max(map(len, rows)), io.StringIO()
        self._spend(width * len(rows))
        writer = csv.writer(output, delimiter="\t", lineterminator="\n")
        writer.writerows(row and row + [""] * (width - len(row)) for row in rows)
        return output.getvalue()

    def _rows(self, sheet: Any) -> list[list[str]]:
        # The streaming reader shows neither merged cells nor, beside values, their formulas.
        with zipfile.ZipFile(self.unpacked) as archive:
            source = archive.read(sheet._worksheet_path)
        self._spend(len(source) // 2)
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows = []
        for cells in sheet.iter_rows():
            row = ["" if cell.value is None else self._shown(cell) for cell in cells]
            self._spend(1 + len(row) // 8 + sum(map(len, row)))
            while row and not row[-1]:
                row.pop()
            rows.append(row)
        if uncalculated := _UNCALCULATED.search(source):
            raise FileFormatError(
                f"{self.path}: the formula in {sheet.title}!{uncalculated[1].decode()} has no saved"
                " result; open the workbook in a spreadsheet program and save it again"
            )
        for merged in _MERGED.findall(source):
            self._fill_down(rows, *range_boundaries(merged.decode()))
        return rows

    def _fill_down(self, rows: list[list[str]], *corners: Any) -> None:
        """A cell that is merged down one column belongs to each of its rows."""
        left, top, right, bottom = corners
        if left == right and top <= len(rows) and (value := rows[top - 1][left - 1 : left]):
            for row in rows[top:bottom]:
                self._spend(left + len(value[0]))
                if row:
                    row += [""] * (left - len(row))
                    row[left - 1] = value[0]

    def _shown(self, cell: Any) -> str:
        """A value as its cell shows it, near enough to be read as a person would."""
        value, where = cell.value, f"{cell.parent.title}!{cell.coordinate}"
        if cell.data_type == "e":
            self.doubts.setdefault("error", f"{where} holds the error {short_repr(value)}")
        if isinstance(value, datetime.date):
            value = str(value).removesuffix(" 00:00:00")
            advice = (
                "if you typed something like 3-22 or 1/2, format the cell as text and retype it"
            )
            self.doubts.setdefault("date", f"{where} holds the date {value}; {advice}")
        if isinstance(value, bool):
            return str(value).lower()
        if not isinstance(value, int | float):
            return str(value).strip()
        if cell.number_format.endswith("%"):
            return f"{value * 100:.13g}%"
        if "?/" in cell.number_format:
            return str(Fraction(value).limit_denominator(1000))
        return f"{value:.15g}"
