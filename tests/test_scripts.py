"""Text in every script is shaped, ordered and broken into lines properly."""

import io
import unicodedata

import pytest
from PIL import Image

from ladderlab._render.drawing import lettering
from ladderlab._render.drawing.fonts import Fonts
from ladderlab._render.drawing.pdf_text import fallback_font
from ladderlab._render.drawing.scene import Text
from ladderlab._render.drawing.shaping import typeset
from ladderlab.snakes import Board
from pictures import elements, pages

FONTS = Fonts(fallback_font)
BOARD = Board(size=4)


def needs_font(text):
    is_missing = not all(FONTS.face_for(char, "", False) for char in text)
    return pytest.mark.skipif(is_missing, reason="no installed font has these letters")


def runs(text):
    return [placed.run for placed in typeset(Text(text, 0, 0, 10), FONTS)]


def glyphs(text):
    return [glyph for run in runs(text) for glyph, _ in run.glyphs]


@pytest.mark.parametrize(
    "word",
    [
        pytest.param(word, marks=needs_font(word), id=lettering.script_of(word[0]))
        for word in ("विद्यालय", "مدرسة", "שלום", "น้ำผึ้ง", "蛇と梯子", "사다리")
    ],
)
def test_a_word_is_printed_and_can_be_found_in_the_pdf(word):
    board, file = BOARD.with_lessons(words={2: word}), io.BytesIO()
    board.draw(file, format="pdf")
    assert word in pages(file)[0]
    # Square 2 is the bottom right quarter, and its word lies below its number.
    image = Image.open(io.BytesIO(board.to_png(ink_saver=True))).convert("L")
    assert image.crop((760, 900, 1200, 1150)).getextrema()[0] < 60


@needs_font("कि")
def test_a_hindi_vowel_sign_goes_before_its_consonant_even_beside_latin():
    assert glyphs("कि")[1:] == glyphs("क")
    assert glyphs("a कि")[-2:] == glyphs("कि")


@needs_font("אि")
def test_a_mark_from_another_script_is_still_printed():
    assert sorted("".join(run.text for run in runs("אि"))) == ["א", "ि"]
    assert all(glyphs("אि"))


@needs_font("ب")
def test_arabic_letters_join():
    assert len({*glyphs("ببب"), *glyphs("ب")}) == 4


@needs_font("אבגד")
def test_right_to_left_text_is_ordered_around_numbers_and_latin():
    shown = [run.text.strip() for run in runs("אב 12 גד abc (d)")]
    assert list(filter(None, shown)) == ["abc (d)", "גד", "12", "אב"]


@needs_font("אב")
@pytest.mark.parametrize(
    ("text", "shown"),
    [("aאב", ["a", "אב"]), ("אב12", ["12", "אב"]), ("אב\U000e0031a", ["a", "אב\U000e0031"])],
)
def test_a_change_of_direction_at_the_end_of_a_line_is_kept(text, shown):
    assert [run.text for run in runs(text)] == shown


@needs_font("אב")
def test_brackets_are_mirrored_in_right_to_left_text():
    leftmost = runs("א(ב)")[0]
    assert leftmost.glyphs[0][0] == leftmost.face.font.get_nominal_glyph(ord("("))


def test_an_svg_says_which_lines_run_right_to_left():
    svg = BOARD.to_svg(instructions="אב " * 30 + "abc " * 30)
    lines = elements(svg, "text")[6:]
    assert len(lines) > 2
    assert {(line.get("direction"), line.get("x")) for line in lines} == {("rtl", "540")}


@pytest.mark.parametrize(
    ("text", "never_first", "never_last"),
    [("क्षत्रिय" * 9, "्ि", "्"), ("เด็กไปโรงเรียน" * 5, "็ี", "เไโ"), ("蛇と梯子。" * 9, "。", "")],
)
def test_a_line_never_breaks_inside_a_syllable(text, never_first, never_last):
    for room in range(40, 80, 3):
        lines = lettering.wrapped(text, 10, room)
        assert "".join(lines) == text
        assert not any(line[0] in never_first or line[-1] in never_last for line in lines)


def test_a_long_run_of_marks_is_kept_from_the_normaliser_which_is_quadratic_in_it(monkeypatch):
    seen, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: seen.append(text) or normalize(form, text)
    )
    piled = "a" + "\u0301\u0323" * 5000
    svg = BOARD.with_lessons(words={2: piled, 3: "e\u0301"}).to_svg()
    assert seen == ["e\u0301"]
    assert piled in svg
    assert ">é<" in svg
