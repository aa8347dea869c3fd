"""The sheets of an .xlsx workbook, as they are shown.

Only the parts in use are parsed. openpyxl builds every style first, which took 28 s for a file of
99 kB, and its streaming reader sees no hidden row, merged cell or formula without a result.
"""

from __future__ import annotations

import contextlib
import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ladderlab._arguments import short_repr
from ladderlab._errors import LadderlabError, LimitError
from ladderlab._io.cell_formats import BUILT_IN, show_number, show_run
from ladderlab._io.files import MAX_FILE_BYTES
from ladderlab._io.formula_guard import unguard
from ladderlab._io.rows import Row, Sheet, refusal

_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-7][0-9A-Fa-f])_")


def read_sheets(data: bytes, path: Path) -> list[Sheet]:
    with _blaming(path):
        return _Workbook(data, path).sheets()


@contextlib.contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (LadderlabError, ImportError, MemoryError):
        raise
    except Exception as error:  # Neither zipfile nor XML names one error for damage.
        cause = f"not an .xlsx workbook, or damaged ({short_repr(str(error))})"
        raise refusal(path, cause) from None


class _Workbook:
    def __init__(self, data: bytes, path: Path) -> None:
        self.path, self.archive = path, zipfile.ZipFile(io.BytesIO(data))
        # Against zip bombs. Real workbooks pack 3 to 15 times.
        self.limit = self.budget = min(max(2**20, 25 * len(data)), MAX_FILE_BYTES)
        name = self._links("")["officeDocument"]
        self.book, self.links = self._root(name), self._links(name)
        self.is_1904 = any(
            each.get("date1904") in _TRUE for each in self.book.iterfind("{*}workbookPr")
        )
        self.strings = [*self._root(self.links.get("sharedStrings"))]
        styles = self._root(self.links.get("styles"))
        codes = BUILT_IN | {
            each.attrib["numFmtId"]: each.attrib["formatCode"]
            for each in styles.iterfind("{*}numFmts/*")
        }
        formats = styles.iterfind("{*}cellXfs/*")
        self.formats = [codes.get(each.get("numFmtId", "0")) for each in formats] or ["General"]

    def sheets(self) -> list[Sheet]:
        view = self.book.find("{*}bookViews/*")
        active = 0 if view is None else int(view.get("activeTab", 0))
        sheets: list[Sheet] = []
        for index, each in enumerate(self.book.iterfind("{*}sheets/*")):
            if each.get("state", "visible") == "visible":
                link = next(value for key, value in each.items() if key.endswith("}id"))
                sheet = Sheet(name := each.attrib["name"], partial(self._rows, name, link))
                sheets.insert(0 if index == active else len(sheets), sheet)
        if not sheets:
            raise refusal(self.path, "has no visible sheet; unhide one")
        return sheets

    def _spend(self, amount: int) -> None:
        """A few bytes can also name a far cell, a huge merged range or a long shared string."""
        self.budget -= amount
        if self.budget < 0:
            cause = f"unpacks to more than its limit of {self.limit:,} bytes"
            raise LimitError(f"{self.path}: {cause}; save the sheet as CSV")

    def _part(self, name: str) -> io.BytesIO:
        if self.archive.getinfo(name).compress_type > zipfile.ZIP_DEFLATED:
            raise ValueError("it is packed in a way that spreadsheets do not use")
        content = self.archive.open(name).read(max(self.budget, 0) + 1)  # Its stated size may lie.
        self._spend(len(content))
        if b"<!DOCTYPE" in content.replace(b"\0", b""):
            raise ValueError("it may define XML entities")
        return io.BytesIO(content)

    def _root(self, name: str | None) -> Element:
        return ElementTree.parse(self._part(name)).getroot() if name else Element("")

    def _links(self, name: str) -> dict[str, str]:
        """The parts that a part refers to, by id and by type."""
        folder, file = posixpath.split(name)
        return {
            key: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
            for link in self._root(posixpath.join(folder, "_rels", f"{file}.rels"))
            for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
        }

    def _rows(self, name: str, link: str) -> list[Row]:
        rows: dict[int, dict[int, str]] = {}
        line = 0
        with _blaming(self.path):
            for _, element in ElementTree.iterparse(self._part(self.links[link])):
                if element.tag.endswith("}row"):
                    line = int(element.get("r", line + 1))
                    if element.get("hidden") not in _TRUE:
                        rows[line] = self._cells(element, name, line)
                    element.clear()
                elif element.tag.endswith("}mergeCell"):
                    self._fill_down(rows, element.attrib["ref"])
        widths = {line: max(cells) + 1 for line, cells in rows.items() if cells}
        self._spend(sum(widths.values()))
        return [
            Row(line, tuple(rows[line].get(column, "") for column in range(width)))
            for line, width in widths.items()
        ]

    def _cells(self, row: Element, name: str, line: int) -> dict[int, str]:
        cells, column = {}, -1
        for cell in row:
            column = _place(cell.attrib["r"])[0] if "r" in cell.attrib else column + 1
            try:
                text = self._shown(cell).strip() if len(cell) else ""
            except LimitError:
                raise
            except ValueError as error:
                raise refusal(self.path, f"{name}!{cell.get('r', line)} {error}") from None
            if text:
                self._spend(len(text))
                cells[column] = unguard(text)
        return cells

    def _shown(self, cell: Element) -> str:
        kind, parts = cell.get("t", "n"), {part.tag.rpartition("}")[2]: part for part in cell}
        if "is" in parts:
            return self._text(parts["is"])
        if not (value := parts["v"].text if "v" in parts else ""):
            if "f" in parts and kind != "str":
                raise ValueError("has a formula with no saved result; open and save it in Excel")
            return ""
        if kind == "e":
            raise ValueError(f"holds the error {short_repr(value)}; mend it or clear it")
        if kind == "s":
            return self._text(self.strings[int(value)])
        if kind == "b":
            return "true" if value in _TRUE else "false"
        if kind != "n":
            return value
        code = self.formats[int(cell.get("s", 0))]
        self._spend(0 if code == "General" else 40 + 4 * len(code or ""))  # Formats are slow.
        return show_number(float(value), code, is_1904=self.is_1904)

    def _text(self, string: Element) -> str:
        """Plain text, or runs with a font each. A guide to pronunciation is left out."""
        text = ""
        for part in string:
            self._spend(1 + sum(4 for _ in part.iter()))
            if part.tag.endswith("}t"):
                text += part.text or ""
            elif part.tag.endswith("}r"):
                shift = part.find("*/{*}vertAlign")
                position = None if shift is None else shift.get("val")
                text += show_run(part.findtext("{*}t", ""), position)
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\r\n", "\n")

    def _fill_down(self, rows: dict[int, dict[int, str]], merged: str) -> None:
        """A cell that is merged down one column belongs to each of its rows."""
        (left, top), (right, bottom) = _place(merged.split(":")[0]), _place(merged.split(":")[-1])
        if left == right and (text := rows.get(top, {}).get(left)):
            for line in range(top + 1, min(bottom, top + len(rows)) + 1):
                self._spend(len(text))
                if rows.get(line):
                    rows[line][left] = text


def _place(reference: str) -> tuple[int, int]:
    """The column, from 0, and the row of a cell such as B7."""
    letters, column = reference.rstrip("0123456789"), 0
    for letter in letters[:3]:
        column = 26 * column + int(letter, 36) - 9
    return column - 1, int(reference[len(letters) :])
