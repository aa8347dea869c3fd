import contextlib
import io
import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from ladderlab import LadderlabError, LadderlabWarning, LimitError, words
from pictures import colors, pages, printed

WORDS = words.Dictionary(["cat", "cot", "cog", "dog", "coat", "boat"])
PUZZLE = words.Puzzle.between("cat", "dog", dictionary=WORDS)
CLUES = {"cot": "A bed, small", "cog": 'It "turns"'}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


@pytest.fixture(scope="module")
def sheet(folder):
    def drawn(puzzles=PUZZLE, **options):
        words.worksheet(puzzles, folder / "sheet.svg", **options)
        return ElementTree.parse(folder / "sheet.svg")

    return drawn


def texts(svg):
    return [each.text for each in svg.iterfind(".//{*}text")]


def blanks(svg):
    boxes = svg.iterfind(".//{*}g/{*}rect")
    return [float(box.get("width")) for box in boxes if box.get("fill") == "#ffffff"]


def test_the_ends_are_given_and_each_missing_letter_has_a_box(sheet):
    svg = sheet(answers=False)
    assert texts(svg)[-8:-1] == ["3 steps", *"catdog"]
    assert len(blanks(svg)) == 6


def test_blank_rungs_hide_the_length_of_words_that_may_grow(sheet):
    rules = words.Rules(add_remove=True)
    svg = sheet(words.Puzzle.between("boat", "cog", dictionary=WORDS, rules=rules))
    letter = min(float(box.get("width")) for box in svg.iterfind(".//{*}g/{*}rect"))
    assert blanks(svg) == [4 * letter] * 2
    assert "add or remove" in " ".join(texts(svg))


def test_a_right_to_left_word_fills_its_boxes_from_the_right(sheet):
    puzzle = words.Puzzle.between("גל", "דל", dictionary=words.Dictionary(["גל", "דל"]))
    assert texts(sheet(puzzle, answers=False))[-5:-1] == ["ל", "ג", "ל", "ד"]


def test_the_answer_key_has_its_own_page_and_can_be_left_out(tmp_path):
    words.worksheet([PUZZLE] * 30, tmp_path / "with.pdf")
    words.worksheet([PUZZLE] * 30, tmp_path / "without.pdf", answers=False)
    *puzzles, key = pages(tmp_path / "with.pdf")
    assert puzzles == pages(tmp_path / "without.pdf")
    assert "".join(puzzles).count("3 steps") == key.count("cog") == 30
    assert "cog" not in "".join(puzzles)


def as_pdf(puzzles, **options):
    """The count of pages that `worksheet` returns, and the text of every page."""
    file = io.BytesIO()
    return words.worksheet(puzzles, file, format="pdf", **options), pages(file)


@pytest.mark.parametrize("paper", ["A4", "Letter", "A3"])
@pytest.mark.parametrize("large_print", [False, True])
def test_every_page_has_its_title_name_line_and_number(paper, large_print):
    count, printed = as_pdf([PUZZLE] * 50, title="Week 3", paper=paper, large_print=large_print)
    assert count > 1
    assert len(printed) > count + 1
    for part, heading in (printed[:count], "Week 3\nName"), (printed[count:], "Answers: Week 3"):
        for number, page in enumerate(part, 1):
            assert page.startswith(heading)
            assert f"Page {number} of {len(part)}" in page


def test_boxes_shrink_to_keep_to_one_page_but_stay_large_enough_to_write_in(sheet):
    few, many, too_many = (min(blanks(sheet([PUZZLE] * count))) for count in (3, 12, 60))
    assert few > too_many > many >= 7 / 25.4 * 72
    assert as_pdf([PUZZLE] * 12, answers=False)[0] == 1


def test_a_key_and_its_sheet_share_a_number_that_other_sheets_lack():
    def numbers(puzzles, **options):
        _, printed = as_pdf(puzzles, **options)
        return {re.search(r"[Ss]heet (\d{3}-\d{3})", page)[1] for page in printed}

    (ours,), (other,) = numbers([PUZZLE] * 20), numbers([PUZZLE.reversed()] * 20)
    assert ours != other
    assert numbers([PUZZLE] * 20, large_print=True, clues=CLUES) == {ours}


def test_a_rule_that_only_some_puzzles_have_is_marked_on_them(sheet):
    rules = words.Rules(add_remove=True)
    growing = words.Puzzle.between("boat", "cog", dictionary=WORDS, rules=rules)
    said = texts(sheet([PUZZLE, growing]))
    assert {"1", "2+"} <= set(said)
    assert "marked +, a step may instead add" in " ".join(said)


def test_the_longest_ladder_allowed_fits_one_page(tmp_path):
    chain = ["b" * turned + "a" * (101 - turned) for turned in range(102)]
    dictionary = words.Dictionary(chain)
    longest, too_long = (
        words.Puzzle.between(chain[0], end, dictionary=dictionary) for end in chain[-2:]
    )
    words.worksheet(longest, tmp_path / "sheet.svg", answers=False)
    assert (
        float(ElementTree.parse(tmp_path / "sheet.svg").getroot().get("viewBox").split()[3]) < 750
    )
    with pytest.raises(LimitError, match="101 steps"):
        words.worksheet(too_long, tmp_path / "sheet.svg")


def test_a_png_sheet_is_a_picture_with_ink_on_it(tmp_path):
    words.worksheet(PUZZLE, tmp_path / "sheet.png")
    darkest, lightest = Image.open(tmp_path / "sheet.png").convert("L").getextrema()
    assert darkest < 60 < lightest


def test_a_sheet_asks_for_a_name_and_a_date(sheet):
    assert texts(sheet())[1:3] == ["Name", "Date"]


@pytest.mark.parametrize(("large_print", "points"), [(False, 11), (True, 16)])
def test_all_text_is_large_enough_to_read(large_print, points):
    file = io.BytesIO()
    words.worksheet([PUZZLE] * 5, file, format="pdf", clues=CLUES, large_print=large_print)
    assert points <= min(size for page in printed(file) for _, size in page) < points + 1


def test_an_ink_saving_sheet_is_black_and_white():
    file = io.BytesIO()
    words.worksheet(PUZZLE, file, format="svg", ink_saver=True)
    assert colors(file.getvalue(), "rect") == {"#ffffff"}
    assert all(color[1:3] * 3 == color[1:] for color in colors(file.getvalue()))


def test_clues_and_titles_stay_text(sheet, tmp_path):
    options = {"clues": {" COT ": "<i>a</i> & (b"}, "title": "<b>Hi", "instructions": "Allez !"}
    words.worksheet(PUZZLE, tmp_path / "sheet.pdf", **options)
    for said in "<i>a</i> & (b", "<b>Hi", "Allez !":
        assert said in texts(sheet(**options))
        assert said in pages(tmp_path / "sheet.pdf")[0]


def test_a_clue_that_fits_no_rung_is_reported(sheet):
    with pytest.warns(LadderlabWarning, match="'cut'"):
        sheet(clues={"cut": "Slice"})


@pytest.mark.parametrize(
    "content",
    [
        'cot: A bed, small\r\n# a comment\r\n\r\nCOG = It "turns"',
        'Clues for Friday\n\ncot - A bed, small\ncog — It "turns"',
        'COT A bed, small\nCOG It "turns"',
        'cot,"A bed, small"\ncog,"It ""turns"""',
        'Our clues;;\n;Clue;Word\n0;A bed, small;cot\n1;"It ""turns""";cog\n;;',
        'word,clue\ncot,A bed, small\ncog,It "turns"\ndog,',
    ],
)
def test_clues_can_come_from_a_file(sheet, tmp_path, content):
    (tmp_path / "clues.csv").write_bytes(content.encode("utf-16"))
    assert texts(sheet(clues=tmp_path / "clues.csv")) == texts(sheet(clues=CLUES))
    assert set(CLUES.values()) <= set(texts(sheet(clues=CLUES)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no clues"),
        ("cot: A bed\ncog", "line 2: write a word"),
        ("cot: A bed\ncot: A crib", "line 2: 'cot' has more than one clue"),
        ('word,clue\ncot,"A bed\ncog,A wheel', "line 2: .*quot"),
    ],
)
def test_a_mistake_in_a_clue_file_is_named(sheet, tmp_path, content, message):
    (tmp_path / "clues.txt").write_text(content)
    with pytest.raises(LadderlabError, match=rf"clues\.txt.*{message}"):
        sheet(clues=tmp_path / "clues.txt")


def test_a_clue_file_takes_an_encoding(sheet, tmp_path):
    (tmp_path / "clues.txt").write_text("cot: Łóżko", encoding="cp1250")
    assert "Łóżko" in texts(sheet(clues=tmp_path / "clues.txt", encoding="cp1250"))
    with pytest.raises(LadderlabError, match="encoding is for a file"):
        sheet(clues=CLUES, encoding="cp1250")


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@given(st.sampled_from(["", "word,clue\n"]), st.text('cotg,;:"\n #\té\0', max_size=30))
def test_a_damaged_clue_file_gives_a_sheet_or_a_clear_error(sheet, folder, header, content):
    (folder / "clues.txt").write_bytes((header + content).encode())
    with contextlib.suppress(LadderlabError):
        assert "3 steps" in texts(sheet(clues=folder / "clues.txt"))


@pytest.mark.parametrize(
    "options",
    [
        {"puzzles": []},
        {"puzzles": ["cat", "dog"]},
        {"puzzles": [PUZZLE] * 1001},
        {"answers": "no"},
        {"clues": ["A bed"]},
        {"clues": {"cot": 7}},
        {"clues": {"cot": "x" * 301}},
        {"title": 7},
        {"paper": "B9"},
    ],
    ids=lambda options: next(iter(options)),
)
def test_wrong_arguments_are_refused_by_name(sheet, options):
    with pytest.raises((LadderlabError, TypeError), match=next(iter(options))):
        sheet(**options)


def test_bundled_clues_are_printed_on_request_and_yield_to_the_setters(sheet):
    plain, common = (
        words.Puzzle.between("cat", "dog", vocabulary=v) for v in ("children", "common")
    )
    cot, dot = plain.clues

    def shown(puzzle, **options):
        return {cot, dot, "Mine"} & set(texts(sheet(puzzle, **options)))

    assert shown(plain) == shown(plain, clues=False) == set()
    assert shown(plain, clues=True) == shown(common, clues=True) == {cot, dot}
    assert shown(plain, clues={"cot": "Mine"}) == {"Mine", dot}
    assert shown(common, clues={"cot": "Mine"}) == {"Mine"}


def test_a_setters_ladder_is_the_answer_and_the_key_shows_a_shorter(sheet, folder):
    with pytest.warns(LadderlabWarning):
        own = words.Puzzle.from_ladder("cat coat cot dot dog", rules=words.Rules(add_remove=True))
    key = {"cat → coat → cot → dot → dog", f"Shorter, with other words: {' → '.join(own.shorter)}"}
    assert not key & set(texts(sheet(own)))
    assert key <= set(texts(ElementTree.parse(folder / "sheet-answers.svg")))
