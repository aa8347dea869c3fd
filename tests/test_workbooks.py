"""Workbooks as people keep them, and as they can be abused."""

import datetime
import sys
import zipfile

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from ladderlab import FileFormatError, LimitError
from ladderlab._io.documents import read_document
from ladderlab.snakes import Board
from ladderlab.words import Dictionary

pytestmark = pytest.mark.filterwarnings("error")
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def workbook(tmp_path):
    def saved(*sheets, edit=lambda book: None, replace=None, part=SHEET):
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
            assert replace[0] in members[part]
            members[part] = members[part].replace(*replace)
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
                for name, content in members.items():
                    archive.writestr(name, content)
        return path

    return saved


def read_rows(document):
    return document.sheets()[0].rows


def cells(path):
    return [row.cells for row in read_rows(read_document(path))]


def formatted(code):
    return lambda book: setattr(book.active["A1"], "number_format", code)


def shifted(text, position):
    return TextBlock(InlineFont(vertAlign=position), text)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (6.0, "General", "6"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "true"),
        ("'-5", "General", "-5"),
        (1 / 3, "0%", "33%"),
        (2.675, "0.00", "2.68"),
        (1.5, "# ?/?", "1 1/2"),
        (0.4, "# ?/10", "4/10"),
        (-1.5, '"£"#,##0.00;[Red]-"£"#,##0.00', "-£1.50"),
        (1.5, "0.00 [$€-40C]", "1.50 €"),
        (5, '0 "kg"', "5 kg"),
        (12345, "0.00E+00", "1.23E+04"),
        (datetime.time(3, 30), "h:mm", "3:30"),
        (datetime.date(2026, 1, 2), "d-mmm", "2-Jan"),
        (datetime.date(2026, 1, 2), "mm-dd-yy", "2026-01-02"),
        (CellRichText("3", shifted("2", "superscript")), "General", "3²"),
        (CellRichText("H", shifted("2", "subscript"), "O"), "General", "H₂O"),
        (CellRichText("1", shifted("st", "superscript")), "General", "1st"),
    ],
)
def test_a_cell_is_read_as_it_is_shown(workbook, value, code, shown):
    assert cells(workbook([[value]], edit=formatted(code))) == [(shown,)]


@pytest.mark.parametrize(
    ("value", "code"),
    [
        ("#DIV/0!", "General"),
        (-1, "h:mm"),
        (5, "[DBNum1]0"),
        (46024, "[$-40C]d mmmm"),
        (46024, "bbbb"),
        (CellRichText("2", shifted("q", "superscript")), "General"),
    ],
)
def test_a_cell_that_cannot_be_shown_is_refused_by_name(workbook, value, code):
    with pytest.raises(FileFormatError, match="Sheet!A1 h"):
        cells(workbook([[value]], edit=formatted(code)))


def test_hidden_rows_and_a_formatted_last_row_are_passed_over(workbook):
    def edit(book):
        book.active.row_dimensions[2].hidden = True
        book.active["A1048576"].number_format = "0.00"

    assert cells(workbook([["cat"], ["dog"], ["hat"]], edit=edit)) == [("cat",), ("hat",)]


def test_many_styles_are_refused(workbook):
    many = (b"</cellXfs>", b"<xf/>" * 400_000 + b"</cellXfs>")
    with pytest.raises(LimitError, match="unpacks to more"):
        cells(workbook([["cat"]], replace=many, part="xl/styles.xml"))


def test_a_formula_gives_its_saved_result_and_is_refused_without_one(workbook):
    sums = [["7 × 8", "=7*8"]]
    with pytest.raises(FileFormatError, match="Sheet!B1 has a formula with no saved result"):
        read_rows(read_document(workbook(sums)))
    assert cells(workbook(sums, replace=(b"</f><v />", b"</f><v>56</v>"))) == [("7 × 8", "56")]


def test_a_cell_merged_downwards_belongs_to_each_row_and_a_title_stays_one(workbook):
    def merge(book):
        book.active.merge_cells("A1:B1")
        book.active.merge_cells("B2:B3")

    path = workbook([["Sums"], ["2 × 6", 12], ["3 × 4"]], edit=merge)
    assert cells(path) == [("Sums",), ("2 × 6", "12"), ("3 × 4", "12")]


def test_the_open_sheet_is_first_and_a_fault_on_another_does_not_matter(workbook):
    def edit(book):
        book.active, book["Week 3"].sheet_state = 1, "hidden"

    sheets = read_document(workbook([["=1+1"]], [[], ["dog"]], [["cat"]], edit=edit)).sheets()
    assert [sheet.name for sheet in sheets] == ["Week 2", "Sheet"]
    assert sheets[0].rows == [(2, ("dog",))]


def test_another_kind_of_zip_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", "<a/>")
    with pytest.raises(FileFormatError, match=r"not an \.xlsx workbook"):
        read_rows(read_document(tmp_path / "a.ods"))


@pytest.mark.parametrize(
    "replace",
    [
        (b"</row>", b"<c/>" * 10**6 + b"</row>"),
        (b"</row>", b"</row>" + b'<row><c r="XFD2"><v>1</v></c></row>' * 5000),
    ],
    ids=["many cells", "a far column"],
)
def test_a_small_workbook_cannot_ask_for_much(workbook, replace):
    with pytest.raises(LimitError, match="unpacks to more"):
        read_rows(read_document(workbook([["cat"]], replace=replace)))


def test_without_the_extra_the_error_names_it(workbook, monkeypatch):
    path = workbook([[0.5]], edit=formatted("0%"))
    monkeypatch.setitem(sys.modules, "xlfmt", None)
    with pytest.raises(ImportError, match=r"the xlsx extra.*pip install"):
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
    assert Board.load(workbook([[3, 22], [97, 4]])) == Board({3: 22, 97: 4})


def test_a_square_that_became_a_date_is_named(workbook):
    with pytest.raises(FileFormatError, match=r"line 2: .*2026-03-22"):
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


def test_a_workbook_with_no_visible_sheet_is_refused(workbook):
    path = workbook(
        [["cat"]], replace=(b'state="visible"', b'state="hidden"'), part="xl/workbook.xml"
    )
    with pytest.raises(FileFormatError, match="no visible sheet"):
        read_document(path)
