"""Workbooks as people keep them, and as they can be abused."""

import datetime
import sys
import zipfile

import openpyxl
import pytest

from ladderlab import FileFormatError, LadderlabWarning, LimitError
from ladderlab._io.documents import read_document
from ladderlab._io.sheets import read_rows
from ladderlab.snakes import Board
from ladderlab.words import Dictionary

pytestmark = pytest.mark.filterwarnings("error")
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def workbook(tmp_path):
    def saved(*sheets, edit=lambda book: None, replace=None):
        book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
        for index, rows in enumerate(sheets):
            sheet = book.create_sheet(f"Week {index + 1}") if index else book.active
            for row in rows:
                sheet.append(row)
        edit(book)
        book.save(path)
        if replace:
            with zipfile.ZipFile(path) as archive:
                members = {name: archive.read(name) for name in archive.namelist()}
            assert replace[0] in members[SHEET]
            members[SHEET] = members[SHEET].replace(*replace)
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in members.items():
                    archive.writestr(name, content)
        return path

    return saved


def cells(path):
    return [row for _, row in read_rows(read_document(path))]


def test_numbers_read_as_their_cells_show_them(workbook):
    def formats(book):
        book.active["D1"].number_format, book.active["E1"].number_format = "0%", "# ?/?"

    path = workbook([[56, 6.0, 0.1 + 0.2, 0.07, 1 / 3, True, 'a, "b"\tc']], edit=formats)
    assert cells(path) == [("56", "6", "0.3", "7%", "1/3", "true", 'a, "b"\tc')]


@pytest.mark.parametrize(
    ("value", "read", "doubt"),
    [
        (datetime.date(2026, 1, 2), "2026-01-02", "B1 holds the date .* as text"),
        ("#DIV/0!", "#DIV/0!", "B1 holds the error"),
    ],
)
def test_a_date_or_an_error_is_read_with_a_warning(workbook, value, read, doubt):
    with pytest.warns(LadderlabWarning, match=doubt):
        assert cells(workbook([["half", value]])) == [("half", read)]


def test_a_formula_gives_its_saved_result_and_is_refused_without_one(workbook):
    sums = [["7 × 8", "=7*8"]]
    with pytest.raises(FileFormatError, match="formula in Sheet!B1 has no saved result"):
        read_rows(read_document(workbook(sums)))
    assert cells(workbook(sums, replace=(b"</f><v />", b"</f><v>56</v>"))) == [("7 × 8", "56")]


def test_a_cell_merged_downwards_belongs_to_each_row_and_a_title_stays_one(workbook):
    def merge(book):
        book.active.merge_cells("A1:B1")
        book.active.merge_cells("B2:B3")

    path = workbook([["Sums"], ["2 × 6", 12], ["3 × 4"]], edit=merge)
    assert cells(path) == [("Sums", ""), ("2 × 6", "12"), ("3 × 4", "12")]


def test_the_open_sheet_is_read_and_the_others_are_named(workbook):
    path = workbook([["cat"]], [["dog"]], [], edit=lambda book: setattr(book, "active", 1))
    with pytest.warns(LadderlabWarning, match=r"only the sheet 'Week 2' .* not \['Sheet'\]"):
        assert cells(path) == [("dog",)]


def test_empty_sheets_are_passed_over_unless_all_are(workbook):
    assert read_rows(read_document(workbook([], [[], ["dog"]]))) == [(2, ("dog",))]
    with pytest.raises(FileFormatError, match="every sheet is empty"):
        read_rows(read_document(workbook([], [])))


def test_another_kind_of_zip_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    with pytest.raises(FileFormatError, match=r"not an \.xlsx workbook"):
        read_rows(read_document(tmp_path / "a.ods"))


@pytest.mark.parametrize(
    "replace",
    [
        (b"</row>", b"<c/>" * 10**6 + b"</row>"),
        (b"</row>", b'</row><row r="999999999"><c><v>1</v></c></row>'),
        (b"</row>", b"</row>" + b'<row><c r="XFD2"><v>1</v></c></row>' * 5000),
    ],
    ids=["many cells", "a far row", "a far column"],
)
def test_a_small_workbook_cannot_ask_for_much(workbook, replace):
    with pytest.raises(LimitError, match="unpacks to more"):
        read_rows(read_document(workbook([["cat"]], replace=replace)))


def test_without_the_extra_the_error_names_it(workbook, monkeypatch):
    path = workbook([["cat"]])
    monkeypatch.delitem(sys.modules, "ladderlab._io.workbooks", raising=False)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(ImportError, match=r"the xlsx extra.*pip install.*openpyxl"):
        read_rows(read_document(path))


def test_a_board_is_read_from_under_a_title(workbook):
    rows = [
        ["Class 3, term 2"],
        [],
        ["Square", "To", "Word", "Size"],
        [3, 22.0, "cat", 30],
        [17, 4],
    ]
    path = workbook(rows, edit=lambda book: book.active.merge_cells("A1:D1"))
    assert Board.load(path) == Board({3: 22, 17: 4}, 30).with_lessons(words={3: "cat"})
    assert Board.load(workbook([[3, 22], [17, 4]])) == Board({3: 22, 17: 4})


def test_a_square_that_became_a_date_is_named(workbook):
    with pytest.raises(FileFormatError, match="line 2: '2026-03-22' is not a plain whole number"):
        Board.load(workbook([["from", "to"], [3, datetime.date(2026, 3, 22)]]))


@pytest.mark.parametrize(
    "rows",
    [
        [["cat"], ["true"], ["dot"]],
        [["Spellings for week 3"], [], ["Word"], ["cat"], [True], ["dot"]],
        [["Our list"], ["No", "Word"], [1, "cat"], [2, "true"], [3, "dot"]],
        [[], [None, "word"], [None, "cat"], [None, "true"], [None, "dot"]],
        [["word", "clue"], ["cat", "a pet"], ["true", "so"], ["dot", "a spot"]],
    ],
)
def test_a_word_list_is_read_from_a_workbook(workbook, rows):
    assert list(Dictionary.load(workbook(rows))) == ["cat", "dot", "true"]


def test_entities_in_a_workbook_are_never_expanded(workbook):
    entity = b'<!DOCTYPE a [<!ENTITY a "aaaa">]><worksheet'
    with pytest.raises(FileFormatError, match="damaged"):
        read_rows(read_document(workbook([["cat"]], replace=(b"<worksheet", entity))))


@pytest.mark.parametrize("load", [Board.load, Dictionary.load])
def test_a_refusal_names_the_sheets_that_were_not_read(workbook, load):
    with pytest.raises(FileFormatError, match=r"only the sheet 'Sheet' was read, not \['Week 2'\]"):
        load(workbook([["Read me first!"]], [["From", "To"], [3, 22]]))
