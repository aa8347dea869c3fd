import io
import multiprocessing
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import reportlab
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from pypdf import PdfReader

from ladderlab import LadderlabError, LimitError
from ladderlab._render import drawing
from ladderlab._render.drawing import fonts, pdf
from ladderlab.snakes import Board
from marks import examples, sized
from pictures import by_id, elements, pages, texts
from random_setups import boards

CLASSIC = Board.named("classic")
SMALL = Board({2: 9, 11: 4}, 12)
MARKUP = '<b>&amp; "x"</b> ]]> (\\) <script>'


def luminance(color):
    return np.dot(list(bytes.fromhex(color[1:])), (0.299, 0.587, 0.114))


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(fonts, "system_fonts", lambda bold: ())


@given(boards(max_size=60, specials=False))
@examples(40)
def test_every_square_has_its_number_and_only_starts_have_more(board):
    assert [said for said in texts(board.to_svg()) if said not in ("Start", "Home")] == [
        f"{at}" + "".join(f" {'▼▲'[to > at]}{to}" for start, to in board.jumps if start == at)
        for at in range(1, board.size + 1)
    ]


def test_numbers_run_back_and_forth_from_the_bottom_left():
    where = {
        int(each.text.split()[0]): (float(each.get("y")) // 100, float(each.get("x")) // 100)
        for each in elements(CLASSIC.to_svg(), "text")
        if each.text[0].isdigit()
    }
    assert [where[at] for at in (1, 10, 11, 20, 100)] == [(9, 0), (9, 9), (8, 9), (8, 0), (0, 0)]


def test_snakes_are_dashed_and_ladders_are_not():
    assert CLASSIC.to_svg().count("stroke-dasharray") == len(CLASSIC.snakes)
    assert "stroke-dasharray" not in Board(CLASSIC.ladders).to_svg()


def test_numbers_are_painted_over_every_line_each_on_a_light_plate():
    labels = elements(CLASSIC.to_svg(), "g")[-101:-1]
    assert [label.get("id") for label in labels] == [f"label-{at}" for at in range(1, 101)]
    for plate, number, *_ in labels:
        assert number.tag.endswith("text")
        assert luminance(plate.get("fill")) > 200 > 60 > luminance(number.get("fill"))
        assert 0 < float(number.get("x")) - float(plate.get("x")) < float(plate.get("width"))


def test_a_notebook_shows_the_picture_or_else_the_repr():
    assert CLASSIC._repr_svg_() == CLASSIC.to_svg()
    assert Board(size=10_001)._repr_svg_() is None


def test_counters_stand_on_their_squares_and_are_named_below():
    svg = CLASSIC.to_svg({"red": (100,), "blue": (0, 101)})
    assert by_id(svg)["counter-0-0"].get("transform") == "translate(66 78)"
    assert texts(svg)[-4:] == ["R", "red: 100", "B", "blue: 0 (off board), 101 (off board)"]


def test_lessons_are_shown_and_answers_only_on_request(tmp_path):
    board = SMALL.with_lessons(
        words={1: "cat", 3: "a sentence that is much too long to be printed in one small square"},
        questions={5: ("Why?", "Because")},
        jumps={2: ("I tried", "I won")},
    )
    shown = set(texts(board.to_svg()))
    assert {"cat", board.lessons.words[3], "Why?", "I tried → I won"} <= shown
    board.draw(tmp_path / "b.svg", answers=True)
    assert "Because" in set(texts((tmp_path / "b-answers.svg").read_text("utf-8"))) - shown
    assert board.to_svg(lessons=False) == SMALL.to_svg()


def test_a_busier_square_is_darker_and_shows_its_share():
    svg = Board(size=4).to_svg(landings=np.array([99, 1, 2, 3, 4]))
    tiles = [each for each in elements(svg, "rect") if each.get("width") == "97"]
    assert np.all(np.diff([luminance(tile.get("fill")) for tile in tiles]) < -20)
    assert texts(svg)[:9] == ["1", "10%", "Start", "2", "20%", "3", "30%", "4", "40%"]


@pytest.mark.parametrize(("paper", "size"), [("A4", (595, 842)), ("letter", (612, 792))])
def test_a_pdf_is_one_page_of_its_paper(tmp_path, paper, size):
    Board(CLASSIC.jumps, columns=5).draw(tmp_path / "board.PDF", paper=paper, title="Long " * 50)
    (page,) = PdfReader(tmp_path / "board.PDF").pages
    assert (round(page.mediabox.width), round(page.mediabox.height)) == size
    assert "100" in page.extract_text()


def test_a_pdf_of_a_very_large_board_has_every_number(tmp_path):
    size = sized(1700, 2500)
    Board(size=size).draw(tmp_path / "board.pdf")
    (page,) = PdfReader(tmp_path / "board.pdf").pages
    assert len(page["/Resources"]["/XObject"]) > 1
    # The reader runs together the numbers of rows that go leftwards.
    numbers = "".join(filter(str.isdigit, page.extract_text()))
    assert numbers == "".join(map(str, range(1, size + 1)))


def test_lessons_flow_over_pages_and_answers_start_their_own(tmp_path):
    questions = {
        at: (f"Question {at}, which is rather long?", f"Answer {at}.") for at in range(1, 101)
    }
    CLASSIC.with_lessons(questions=questions).draw(tmp_path / "board.pdf", answers=True)
    printed = pages(tmp_path / "board.pdf")
    assert all(said in "".join(printed) for pair in questions.values() for said in pair)
    assert not any("Question" in page and "Answer" in page for page in printed)


def test_a_png_has_the_colours_of_the_svg(tmp_path):
    SMALL.draw(tmp_path / "board.png")
    image = Image.open(tmp_path / "board.png")
    painted = {"#" + bytes(color).hex() for count, color in image.getcolors(2**24) if count > 200}
    assert {each.get("fill") for each in elements(SMALL.to_svg(), "polygon")} <= painted
    assert image.width == 1400


def test_users_text_stays_text(tmp_path):
    board = SMALL.with_lessons(words={1: "a"}, questions={1: (MARKUP, "")})
    svg = board.to_svg({MARKUP: 1}, title=MARKUP)
    assert texts(svg).count(MARKUP) == 2
    assert not elements(svg, "script")
    board.draw(tmp_path / "board.pdf", title=MARKUP)
    assert pages(tmp_path / "board.pdf")[0].count(MARKUP) == 2


@given(st.text(max_size=40))
@examples(50)
def test_any_text_makes_well_formed_svg(said):
    board = SMALL.with_lessons(words={1: said}, jumps={2: (said, said)})
    assert "12" in texts(board.to_svg({said: 3}, title=said))


@pytest.mark.skipif(not fonts.system_fonts(False), reason="no fonts are installed")
def test_greek_and_cyrillic_print_in_a_pdf(tmp_path):
    SMALL.draw(tmp_path / "board.pdf", title="Φίδια и лестницы")
    assert "Φίδια и лестницы" in pages(tmp_path / "board.pdf")[0]


@pytest.mark.parametrize("suffix", ["pdf", "png"])
@pytest.mark.parametrize("title", ["蛇", "سلم", "साँप"])
def test_text_that_no_font_has_is_refused(tmp_path, no_system_fonts, suffix, title):
    with pytest.raises(LadderlabError, match=r"in no font.*\.svg"):
        SMALL.draw(tmp_path / f"board.{suffix}", title=title)
    assert not list(tmp_path.iterdir())
    assert title in texts(SMALL.to_svg(title=title))


def test_a_machine_without_fonts_still_prints_a_board(tmp_path, no_system_fonts):
    board = SMALL.with_lessons(words={1: "x" * 40}, jumps={2: ("I tried", "I won")})
    board.draw(tmp_path / "board.pdf")
    board.draw(tmp_path / "board.png")
    assert "I tried" in pages(tmp_path / "board.pdf")[0]
    assert Image.open(tmp_path / "board.png").format == "PNG"


def test_a_given_font_is_the_one_embedded(tmp_path):
    SMALL.draw(tmp_path / "board.pdf", font=Path(reportlab.__file__).parent / "fonts/VeraIt.ttf")
    assert b"VeraSans-Oblique" in (tmp_path / "board.pdf").read_bytes()


@pytest.mark.parametrize("suffix", ["pdf", "png"])
def test_a_file_that_is_no_font_is_refused(tmp_path, suffix):
    with pytest.raises(LadderlabError, match="not a TrueType font"):
        SMALL.draw(tmp_path / f"board.{suffix}", font=__file__)


def test_threads_draw_the_same_pdf(tmp_path):
    def drawn(number):
        SMALL.draw(tmp_path / f"{number}.pdf", title="Café")
        return (tmp_path / f"{number}.pdf").read_bytes()

    with ThreadPoolExecutor(4) as pool:
        (content,) = set(pool.map(drawn, range(8)))
    assert "Café" in pages(io.BytesIO(content))[0]


@pytest.mark.skipif(sys.platform != "linux", reason="needs fork")
def test_a_child_forked_while_a_pdf_is_drawn_can_draw_its_own(tmp_path):
    child = multiprocessing.get_context("fork").Process(
        target=SMALL.draw, args=(tmp_path / "board.pdf",), daemon=True
    )
    with pdf._font_lock:
        child.start()
    child.join(60)
    assert "12" in pages(tmp_path / "board.pdf")[0]


@pytest.mark.parametrize(
    ("extra", "library"), [("pdf", "reportlab"), ("png", "PIL"), ("pdf", "uharfbuzz")]
)
def test_a_missing_extra_is_named(tmp_path, monkeypatch, extra, library):
    monkeypatch.setitem(sys.modules, library, None)
    for module in "pdf", "pdf_text", "png":
        monkeypatch.delitem(sys.modules, f"ladderlab._render.drawing.{module}", raising=False)
        monkeypatch.delattr(drawing, module, raising=False)
    with pytest.raises(ImportError, match=rf"the {extra} extra.*pip install.*uharfbuzz"):
        SMALL.draw(tmp_path / f"board.{extra}")


@pytest.mark.parametrize(
    "options",
    [
        {"paper": "B9"},
        {"paper": 4},
        {"title": 3},
        {"title": "x" * 301},
        {"lessons": "yes"},
        {"rules": "backward"},
        {"instructions": 3},
        {"large_print": 1},
        {"ink_saver": "yes"},
        {"format": "gif"},
        {"landings": [1] * 12},
        {"landings": [-1] * 13},
        {"landings": [np.nan] * 13},
        {"landings": [10**400] * 13},
        {"landings": dict.fromkeys(range(13), 1)},
        {"counters": {"red": None}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_wrong_options_are_refused_by_name(tmp_path, options):
    with pytest.raises((LadderlabError, TypeError), match=next(iter(options))):
        SMALL.draw(tmp_path / "board.svg", **options)


def test_an_unknown_kind_of_picture_is_refused(tmp_path):
    with pytest.raises(LadderlabError, match=r"\.svg, \.pdf or \.png"):
        SMALL.draw(tmp_path / "board.jpg")


@pytest.mark.parametrize(
    "board",
    [
        Board(size=10_001),
        Board({at: at + 1 for at in range(1, 1002)}, 3000),
        SMALL.with_lessons(words={1: "x" * 200_001}),
        SMALL.with_lessons(words={1: "x" * 100_000}),
    ],
    ids=["squares", "jumps", "lessons", "pixels"],
)
def test_a_picture_past_a_limit_is_refused(tmp_path, board):
    with pytest.raises(LimitError):
        board.draw(tmp_path / "board.png")


@pytest.mark.parametrize("columns", [1, 40])
@pytest.mark.parametrize("suffix", ["pdf", "png"])
def test_a_single_row_or_column_can_be_drawn(tmp_path, columns, suffix):
    crowd = {f"player {number}": (1, 2) for number in range(30)}
    board = Board([(1, 2), (1, 40), (40, 39), (39, 1)], 40, columns=columns)
    board.draw(tmp_path / f"board.{suffix}", counters=crowd, landings=[0] * 41)
    assert (tmp_path / f"board.{suffix}").read_bytes()[1:4] == suffix.upper().encode()
