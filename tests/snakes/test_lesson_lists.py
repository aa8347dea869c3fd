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
        "sep=,\nWord\ncat\nword\nanswer\nquestion",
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


ICE = [("What is ice?", "Frozen water"), ("What is steam?", "Gas")]


@pytest.mark.parametrize(
    "content",
    [
        "What is ice?\nFrozen water\nWhat is steam?\nGas",
        "1. What is ice?\nFrozen water\n\n2. What is steam?\nGas",
        "Q: What is ice?\nA: Frozen water\nQ: What is steam?\nA: Gas",
        "Q1.\tWhat is ice?\nA1.\tFrozen water\nQ2.\tWhat is steam?\nA2.\tGas",
        "Question: What is ice? Answer: Frozen water\nQuestion: What is steam? Answer: Gas",
        "What is ice?\xa0Frozen water\nWhat is steam?Gas",
        "What is ice? - Frozen water\nWhat is steam? -> Gas",
        "Questions\nWhat is ice? Frozen water\nWhat is steam? Gas",
        "What is ice? Frozen water, What is steam? Gas",
        "#,Answer,Question\n1,Frozen water,What is ice?\n2,Gas,What is steam?",
    ],
)
def test_questions_in_any_form(read, content):
    assert read(content) == ICE


@pytest.mark.parametrize(
    "items",
    [
        [("ما هو الثلج؟", "ماء"), ("氷とは？", "水")],
        [("What is red, white and blue?", "The flag"), ("In 1066, who won?", "William, a duke")],
        [('"Cat" rhymes with what?', "Hat"), ("Look; what is it?", "Rain")],
        [("# of legs on a dog?", "4"), ("What is 7 × 8?", "7 × 8 = 56")],
        [("7 × ? = 56", ""), ("3 + _ = 7", ""), ("2 + □ = 5?", "3")],
    ],
)
def test_a_line_is_parted_only_before_its_answer(read, items):
    assert read("\n".join(map(" ".join, items))) == items


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("cat word answer question", WORDS),
        ("Words:\ncat, word, answer, question", WORDS),
        ("Words\nthe big dog\na red hat", ["the big dog", "a red hat"]),
        ("7 × 8 = 56, 6 × 9 = 54, 3 + 4 = 7", SUMS),
        ("Sums\n7 × 8\t56\n6 × 9\t54\n3 + 4\t7", SUMS),
        ("7 × 8 = 56; 6 × 9 = 54", SUMS[:2]),
        ("Sums\n7 × 8 = 56\n6 × 9 = 54\n3 + 4 = 7", SUMS),
        ("I shared -> We had fun", [("I shared", "We had fun", "ladder")]),
        (
            "I ran, fast → I fell (snake)\nI shared => We ate, and sang (Ladder)",
            [("I ran, fast", "I fell", "snake"), ("I shared", "We ate, and sang", "ladder")],
        ),
    ],
)
def test_lists_as_they_are_typed(read, content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "message", "expected"),
    [
        ("word\nwork\nworm", "line 1: 'word' is read as a word", ["word", "work", "worm"]),
        ("Word\nWork\nWorm", "line 1: 'Word' is read as a heading", ["Work", "Worm"]),
        ("cat hat mat\nsat rat bat", "line 1: .* one item", ["cat hat mat", "sat rat bat"]),
        (
            "Why?\nHeat\nHow?",
            "line 2: 'Heat' is read as a word",
            [("Why?", ""), "Heat", ("How?", "")],
        ),
        ("Words\ncat, hat\nsat, rat", "each whole row", ["cat, hat", "sat, rat"]),
        ("7 × 8 56", "line 1: .* may show an answer", [("7 × 8 56", "")]),
        ("1+1=2 2+2=4", "line 1: .* may show an answer", [("1+1=2 2+2", "4")]),
        ("# Legs on a dog? 4\ncat", "line 1: .* comment", ["cat"]),
        ("a -> b\nc -> d", r"\(snake\)", [("a", "b", "ladder"), ("c", "d", "snake")]),
    ],
)
def test_a_doubtful_line_is_named(read, content, message, expected):
    with pytest.warns(LadderlabWarning, match=message):
        assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [("Q: Why?\nA: Heat\nand wind", "line 3: cannot tell"), ("a -> b -> c", "line 1: write one")],
)
def test_a_line_that_fits_no_form_is_refused(read, content, message):
    with pytest.raises(FileFormatError, match=message):
        read(content)
