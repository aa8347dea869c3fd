"""The answers never share a sheet with what the pupil gets."""

import io
from functools import partial

import pytest

from ladderlab import snakes, words
from pictures import pages

BOARD = snakes.Board({2: 9}, 12).with_lessons(questions={5: ("A baby's bed?", "cot")})
DRAWERS = pytest.mark.parametrize(
    "draw", [BOARD.draw, partial(words.worksheet, words.Puzzle.from_ladder("cat cot dot dog"))]
)


@DRAWERS
@pytest.mark.parametrize("format", ["svg", "png"])
def test_the_key_of_a_picture_is_a_file_beside_it(tmp_path, draw, format):
    draw(tmp_path / f"plain.{format}", answers=False)
    draw(tmp_path / f"x.{format}", answers=True)
    draw(opened := io.BytesIO(), answers=True, format=format)
    files = {path.stem: path.read_bytes() for path in tmp_path.iterdir()}
    assert files.keys() == {"plain", "x", "x-answers"}
    assert files["x"] == files["plain"] == opened.getvalue() != files["x-answers"]
    if format == "svg":
        assert (b"cot" in files["x"], b"cot" in files["x-answers"]) == (False, True)


@DRAWERS
def test_the_key_of_a_pdf_is_a_page(tmp_path, draw):
    draw(tmp_path / "x.pdf", answers=True)
    (path,) = tmp_path.iterdir()
    assert ["cot" in page for page in pages(path)] == [False, True]


def test_a_picture_that_is_returned_has_no_key():
    assert BOARD.to_svg(answers=True) == BOARD.to_svg()
    assert BOARD.to_png(answers=True) == BOARD.to_png()


def test_with_no_answers_there_is_no_key(tmp_path):
    BOARD.with_lessons(questions={5: ("Why?", "")}).draw(tmp_path / "x.svg", answers=True)
    assert [path.name for path in tmp_path.iterdir()] == ["x.svg"]
