"""Lists of lessons as teachers save them."""

import json
from pathlib import Path

import openpyxl
import pytest

from ladderlab import FileFormatError, LadderlabWarning, snakes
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
        "# ours\n- cat\n- word\n- answer\n- question",
        "Week 3:\ncat\nword\nanswer\nquestion",
        "Word\ncat\nword\nanswer\nquestion",
        "sep=,\nWord\ncat\nword\nanswer\nquestion",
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
        "7 × 8;56\n6 × 9;54\n3 + 4;7",
        "7 × 8 = 56\n6 × 9=54\n3 + 4 = 7",
    ],
)
def test_sums_in_any_form(read, content):
    assert read(content) == SUMS


def test_a_comma_in_a_question_is_no_column(read):
    asked = ["Why, in winter, is it cold?", "If ice melts, what is left?", "What is rain?"]
    assert read("\n".join(asked)) == [(question, "") for question in asked]
    assert read("Question\n" + "\n".join(asked)) == [(question, "") for question in asked]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("Question,Answer\n", "empty"),
        ("Question,Answer\n1 + 1,2\n,4", "line 3: the answer '4' has no question"),
        ("Question,Answer\nIf so, why?,Heat", "line 2: more cells than headings"),
        ("Question,Answer\n1 + 1,#REF!", "line 2: a formula failed"),
        ("Word,Word\ncat,dog", "line 1: two columns"),
        ("Cause,Effect,Kind\na,b,rope", "line 2: is .a. a ladder or a snake"),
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
        ("Cause,Effect,Kind\na,b,Good\nc,d,Snake", [("a", "b", "ladder"), ("c", "d", "snake")]),
        ("Question\n2 × 1,5\n3 × 2,5", [("2 × 1,5", ""), ("3 × 2,5", "")]),
        ("a\nand\nthe", ["a", "and", "the"]),
        ("Word\nWork\nWorm", ["Work", "Worm"]),
        ("Words\ncat, hat\nsat, rat", ["cat", "hat", "sat", "rat"]),
        ("hot,cold\nfront,back\nup,down", [("hot", "cold"), ("front", "back"), ("up", "down")]),
        ("Hola\tHello\nAdiós\tBye, then", [("Hola", "Hello"), ("Adiós", "Bye, then")]),
        ("Term,Definition\nIce,Frozen water", [("Ice", "Frozen water")]),
        ("chat - cat\nchien - dog", [("chat", "cat"), ("chien", "dog")]),
        (
            "Question,Answer\nEasy ones,\nWhat is &amp;?,&",
            [("Easy ones", ""), ("What is &amp;?", "&")],
        ),
        (
            "cat\n7 × 8 = 56\nWhat is ice? Frozen water\nI shared -> We had fun (ladder)",
            ["cat", SUMS[0], ICE[0], ("I shared", "We had fun", "ladder")],
        ),
        (
            "I ran, fast → I fell (snake)\nI shared => We ate, and sang (Ladder)",
            [("I ran, fast", "I fell", "snake"), ("I shared", "We ate, and sang", "ladder")],
        ),
    ],
)
def test_lists_as_they_are_typed(read, content, expected):
    assert read(content) == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Q: Why?\nA: Heat\nand wind", "line 3: give each Q"),
        ("a -> b -> c", "line 1: write one"),
        ("a -> b (ladder)\nc -> d", "line 2: is 'c' a ladder or a snake"),
        ("Cause,Effect\na,b", "line 2: is 'a' a ladder or a snake"),
        ("word\nwork\nworm", "line 1: 'word' may be a heading"),
        ("Week 3 words\ncat\nhat", "line 1: .* may be a title"),
        ("Answer\n56\n54", "line 1: .* may be a title"),
        ("cat hat mat\nsat rat bat", "line 1: .* several words"),
        ("Why?\nheat\nHow?", "line 2: 'heat' may be a title, an answer"),
        ("Name a metal.\niron\nName a gas.\nneon", "line 1: .* may be"),
        ("Frage;Antwort\n1 + 1;2\n2 + 2;4", "line 1: .* may be headings"),
        ("Word,,Week\ncat,dog,1", "line 2: more cells"),
        ("correct_answer,level\ncow,easy", "line 1: .* may be headings"),
        ("1,cat\n2,dog", "line 1: .* may be headings"),
        ("Tables\n7 × 8;56\n6 × 9;54", "line 1: "),
        ("7 × 8 56", "line 1: .* holds its answer"),
        ("1+1=2 2+2=4", "line 1: .* holds its answer"),
        ("2x = 8\n3x = 9", "line 1: .* holds its answer"),
        ("Question,Réponse\nWhy?,Heat", "line 1: head a column Answer"),
        ("Question,A,B,Answer\nWhy?,x,y,A\nHow?,x,y,C", "line 3: .* which option 'C'"),
        ("Question,Option 1,Option 2,Key\nWhy?,x,y,0", "line 2: .* which option '0'"),
        ("Question,A,B,C,Key\nWhy?,x,y,z,1", "line 2: .* which option '1'"),
        ("Question,Option 1,Option 2,Key\n1 + 1?,2,1,2", "line 2: .* text or their places"),
        ("Question,Un,Deux,Trois,Answer\nWhy?,x,y,z,B", "line 1: head the options"),
        ("#separator:tab\n{{c1::Ice}} melts\t\n", "line 2: .* cloze"),
        ('{"words": ["cat"]}', "only Open Trivia's"),
    ],
)
def test_what_could_be_misread_is_refused(read, content, message):
    with pytest.raises(FileFormatError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("content", "answer"),
    [
        ('Question,A,B,C,Answer\n"1, 2?",3,2,1,c', "1"),
        ('Key,Option C,Option B,Option A,Question\nA,1,2,3,"1, 2?"', "3"),
        ('Question,Choices,Answer\n"1, 2?","[3, 2, 1]",2', "2"),
        ('Question,Choice 1,Choice 2,Choice 3,Key\n"1, 2?",3,2,1,Option A', "3"),
        (
            '"Blooket\nImport Template",,,,,,\nQuestion #,Question Text,Answer 1,Answer 2,'
            '"Answer 3\n(Optional)","Answer 4\n(Optional)",'
            '"Correct Answer(s)\n(Only include Answer #)"\n1,"1, 2?",3,2,,1,"1,4"\n2,,,,,,',
            "3 | 1",
        ),
    ],
)
def test_a_key_names_its_options_by_letter_text_or_number(read, content, answer):
    assert read(content, "quiz.csv") == [("1, 2?", answer, ("3", "2", "1"))]


def test_a_right_answer_that_is_listed_apart_is_not_always_first(read):
    entries = [
        {"question": f"{n} &lt; ?", "correct_answer": "9", "incorrect_answers": ["-1", "-2"]}
        for n in range(9)
    ]
    items = read(json.dumps({"response_code": 0, "results": entries}), "quiz.json")
    assert [item[:2] for item in items] == [(f"{n} < ?", "9") for n in range(9)]
    assert {item[2].index("9") for item in items} == {0, 1, 2}
    rows = "".join(f"\n{n} < ?,9,-1,-2" for n in range(9))
    assert read("Question,Answer,Wrong 1,Wrong 2" + rows, "quiz.csv") == items


def test_anki_notes_lose_their_markup_and_extra_columns(read):
    header = "#separator:tab\n#html:true\n#deck column:1\n#tags column:4\n"
    notes = "Pets\t<b>el</b>&nbsp;perro[sound:p.mp3]\tdog<br>hound\teasy\nPets\tgato\tcat\t"
    assert read(header + notes) == [("el perro", "dog hound"), ("gato", "cat")]


def test_a_board_that_we_saved_gives_its_lessons_back(tmp_path):
    snakes.Board({3: 9, 8: 2}, size=12).with_lessons(
        questions={4: ("=2-7", "-5")}, jumps={3: ("a", "b"), 8: ("c", "d")}
    ).save(tmp_path / "board.csv")
    jumps = [("a", "b", "ladder"), ("c", "d", "snake")]
    assert read_items(tmp_path / "board.csv") == [*jumps, ("=2-7", "-5")]


FILES = Path(__file__).parents[1] / "fixtures" / "lessons"
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_teachers_file_is_read_right_or_refused(name):
    expected = EXPECTED[name]
    encoding = expected.get("give_encoding")
    if encoding or name in (
        "causes-without-kind.txt",
        "equations.txt",
        "phrase-first.txt",
        "no-question-mark.txt",
    ):
        with pytest.raises(FileFormatError, match="encoding" if encoding else r"line \d"):
            read_items(FILES / name)
        if not encoding:
            return
    lessons = snakes.lesson_board(FILES / name, encoding=encoding, seed=1).lessons
    assert [*lessons.words.values()] == expected.get("words", [])
    assert [*map(list, lessons.questions.values())] == expected.get("questions", [])
    if "options" in expected:
        assert [*map(list, lessons.options.values())] == expected["options"]
