"""Lists of lessons as teachers save them."""

import datetime

import openpyxl
import pytest

from ladderlab import FileFormatError, LadderlabWarning
from ladderlab._io.lesson_lists import read_items

pytestmark = pytest.mark.filterwarnings("error::ladderlab.LadderlabWarning")

WORDS = ["cat", "word", "answer", "question"]
SUMS = [("7 × 8", "56"), ("6 × 9", "54"), ("3 + 4", "7")]


@pytest.fixture
def read(tmp_path):
    def from_text(content, name="list.txt"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_items(tmp_path / name)

    return from_text


@pytest.fixture
def read_sheet(tmp_path):
    def from_rows(rows, prepare=lambda sheet: None):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        prepare(book.active)
        book.save(tmp_path / "list.xlsx")
        return read_items(tmp_path / "list.xlsx")

    return from_rows


@pytest.mark.parametrize(
    "content",
    [
        "cat\nword\n\nanswer \r\nquestion",
        "cat, word, answer, question",
        "1. cat\n2. word\n3. answer\n4. question",
        "1,cat\n2,word\n3,answer\n4,question",
        "# ours\n- cat\n- word\n- answer\n- question",
        "Week 3:\ncat\nword\nanswer\nquestion",
        "Word\ncat\nword\nanswer\nquestion",
        "word\ncat\nword\nanswer\nquestion",
        "Our spellings\n\nWords\ncat\nword\nanswer\nquestion",
        "No.;Word;Notes\n1;cat;pet\n2;word;\n3;answer;\n4;question;hard\n;;",
    ],
)
def test_words_in_any_form(read, content):
    assert read(content) == WORDS


@pytest.mark.parametrize(
    "content",
    [
        "Question,Answer\n7 × 8,56\n6 × 9,54\n3 + 4,7",
        "Year 4,\n,\nANSWER,Sum\n56,7 × 8\n54,6 × 9\nANSWER,Sum\n7,3 + 4",
        "7 × 8\t56\n6 × 9\t54\n3 + 4\t7",
        "Tables\n7 × 8;56\n6 × 9;54\n3 + 4;7",
        "7 × 8 = 56\n6 × 9=54\n3 + 4 = 7",
    ],
)
def test_sums_in_any_form(read, content):
    assert read(content) == SUMS


def test_sums_with_commas_and_no_header_are_not_guessed_at(read):
    with pytest.raises(FileFormatError, match="cannot tell if the commas"):
        read("7 × 8,56\n6 × 9,54")
    assert read("Question\n2 × 1,5\n3 × 2,5") == [("2 × 1,5", ""), ("3 × 2,5", "")]


def test_a_comma_in_a_question_is_no_column(read):
    asked = ["Why, in winter, is it cold?", "If ice melts, what is left?", "What is rain?"]
    assert read("\n".join(asked)) == [(question, "") for question in asked]
    assert read("Question\n" + "\n".join(asked)) == [(question, "") for question in asked]


def test_causes_say_their_kind_or_bring_a_warning(read):
    expected = [("a", "b", "ladder"), ("c", "d", "snake")]
    assert read("Cause,Effect,Kind\na,b,Good\nc,d,Snake") == expected
    with pytest.warns(LadderlabWarning, match="column Kind"):
        assert read("Cause,Effect\na,b\nc,d") == expected


@pytest.mark.parametrize(
    ("content", "message", "expected"),
    [
        ("Week 3 words\ncat\nhat\nmat", "line 1: 'Week 3 words' is read as a title", 3),
        ("Frage;Antwort\n1 + 1;2\n2 + 2;4", "line 1.*read as the header", 2),
        ("Answer\n56\n54", "line 1: 'Answer' is read as a word", 3),
        ("chat,cat\nchien,dog", "a question and its answer", 2),
    ],
)
def test_a_guess_brings_a_warning(read, content, message, expected):
    with pytest.warns(LadderlabWarning, match=message):
        assert len(read(content)) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Question,Answer\n", "empty"),
        ("Question,Answer\n1 + 1,2\n,4", "line 3: the answer '4' has no question"),
        ("Question,Answer\nIf so, why?,Heat", "line 2: more cells than headings"),
        ("Question,Answer\n1 + 1,#REF!", "line 2: a formula failed"),
        ("Word,Word\ncat,dog", "line 1: two columns"),
        ("Cause,Effect,Kind\na,b,rope", "line 2: the kind must be"),
        ("Cause,Effect,Kind\na,,ladder", "line 2: write both"),
        ("a,b,c\nd,e,f", "line 1: cannot tell"),
    ],
)
def test_a_mistake_is_named(read, content, message):
    with pytest.raises(FileFormatError, match=rf"list\.csv.*{message}"):
        read(content, "list.csv")


def test_a_sheet_with_a_merged_title_numbers_and_a_merged_answer(read_sheet):
    def merge(sheet):
        sheet.merge_cells("B1:C1")
        sheet.merge_cells("C4:C5")

    rows = [
        [None, "Tables"],
        [],
        [None, "Question", "Answer"],
        [None, "7 × 8", 56.0],
        [None, "8 × 7"],
    ]
    assert read_sheet(rows, merge) == [("7 × 8", "56"), ("8 × 7", "56")]


def test_a_heading_among_the_rows_is_left_out_with_a_warning(read_sheet):
    with pytest.warns(LadderlabWarning, match="line 2: 'Easy ones' has no answer"):
        assert read_sheet([["Question", "Answer"], ["Easy ones"], *SUMS]) == SUMS


def test_a_date_is_kept_and_pointed_out(read_sheet):
    with pytest.warns(LadderlabWarning, match="B2 holds the date"):
        items = read_sheet([["Question", "Answer"], ["When?", datetime.date(1969, 7, 20)]])
    assert items == [("When?", "1969-07-20")]


def test_of_several_sheets_the_open_one_is_read(read_sheet):
    with pytest.warns(LadderlabWarning, match="Week 2"):
        assert read_sheet([["cat"]], lambda s: s.parent.create_sheet("Week 2").append(["x"])) == [
            "cat"
        ]


@pytest.mark.parametrize(
    ("rows", "message"), [([], "empty"), ([["Question", "Answer"], ["7 × 8", "=7*8"]], "formula")]
)
def test_an_empty_sheet_and_an_uncalculated_formula_are_named(read_sheet, rows, message):
    with pytest.raises(FileFormatError, match=message):
        read_sheet(rows)
