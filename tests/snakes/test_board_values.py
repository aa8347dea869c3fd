import io
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from ladderlab import LadderlabError
from ladderlab._render.board.scale import Scale
from ladderlab.snakes import Board
from pictures import elements, texts

FOUR = Board(size=4)


def shades(values):
    tiles = [it for it in elements(FOUR.to_svg(values=values), "rect") if it.get("width") == "97"]
    return np.array([list(bytes.fromhex(tile.get("fill")[1:])) for tile in tiles])


def written(values):
    """The squares' figures, and the text of the key."""
    said = [it for it in texts(FOUR.to_svg(values=values)) if it not in ("Start", "Home")]
    return " ".join(said[1:8:2]), " ".join(said[8:])


@pytest.mark.parametrize(
    ("values", "figures", "key"),
    [
        ([31.44, 20, 9.996, 0], "31.4 20.0 10.0 0", "0 10 20 30 40"),
        ([-3, 0, 2, 7], "−3 0 2 7", "−4 −2 0 2 4 6 8"),
        ([-9, -8, -7, -6], "−9 −8 −7 −6", "−9 −8 −7 −6"),
        ([-0.0, 0.1, 0.2, 0.1 + 0.2], "0 0.100 0.200 0.300", "0 0.1 0.2 0.3"),
        ([5, 5, 5, 5], "5 5 5 5", "0 1 2 3 4 5"),
        ([0, 0, 0, 0], "0 0 0 0", "0 1"),
        (np.arange(4) > 1, "0 0 1 1", "0 1"),
        ([0, 12345, 9, 20000], "0 12,345 9 20,000", "0 5,000 10,000 15,000 20,000"),
        (
            [0.5001, 0.5002] * 2,
            "0.50010 0.50020 0.50010 0.50020",
            "0.5001 0.50012 0.50014 0.50016 0.50018 0.5002",
        ),
        ([0, 1e-9, 0, 2e-9], "0 1.00e−9 0 2.00e−9", "0 5e−10 1e−9 1.5e−9 2e−9"),
        ([-1.7e308, 0, 0, 1.7e308], "−1.7e308 0 0 1.7e308", "−2e308 −1e308 0 1e308 2e308"),
        ([math.inf, -math.inf, math.nan, 2], "∞ −∞ – 2", "0 1 2 −∞ ∞ none"),
        ({}, "– – – –", "none"),
    ],
)
def test_figures_are_told_apart_and_ticks_are_round(values, figures, key):
    assert written(values) == (figures, key)


@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_any_floats_get_a_few_distinct_ticks_that_cover_them(numbers):
    scale = Scale.covering(numbers)
    ticks = [scale.written(tick, is_tick=True) for tick in scale.ticks]
    assert 2 <= len(set(ticks)) == len(ticks) <= 8
    assert tuple(Fraction(it.replace("−", "-").replace(",", "")) for it in ticks) == scale.ticks
    slack = (scale.ticks[1] - scale.ticks[0]) / 10_000
    for number in numbers:
        assert scale.ticks[0] - slack <= number <= scale.ticks[-1] + slack
        shown = Fraction(scale.written(number).replace("−", "-").replace(",", ""))
        assert abs(shown - Fraction(number)) <= abs(Fraction(number)) / 199


def test_both_signs_diverge_from_zero():
    colors = shades([-4, 0, 1, 4])
    blue, pale, warm, red = colors.sum(axis=1)
    assert pale > warm > red
    assert abs(blue - red) < 30
    assert (colors[0].argmax(), colors[3].argmax()) == (2, 0)
    assert (shades([-1, 0, 1, 4])[1:] == colors[1:]).all()


def test_entries_off_the_scale_leave_it_alone():
    assert (shades([1, 2, math.inf, math.nan])[:2] == shades([1, 2, 1, 1])[:2]).all()


def test_every_form_of_the_same_values_draws_alike():
    pd = pytest.importorskip("pandas")
    expected = FOUR.to_svg(values=[1, None, -2, 3])
    for values in (
        np.array([99, 1, np.nan, -2, 3], np.float32),
        np.ma.masked_equal([1, 7, -2, 3], 7),
        iter([1, None, -2, 3]),
        {4: 3, 0: 99, 1: 1, np.int64(3): -2},
        pd.Series([3, -2, 1], index=[4, 3, 1]),
        pd.Series([99, 1, None, -2, 3], dtype="Int64"),
    ):
        assert FOUR.to_svg(values=values) == expected
    with pytest.raises(LadderlabError, match="may be rows or squares"):
        FOUR.to_svg(values=pd.Series([1, 2, 3, 4]))
    with pytest.raises(LadderlabError, match="square 2 twice"):
        FOUR.to_svg(values=pd.Series([1, 2], index=[2, 2]))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"values": [1] * 3}, "values has 3 numbers.* needs 4, or 5"),
        ({"values": np.ones((5, 5))}, r"shape \(5, 5\)"),
        ({"values": {5: 1}}, "each square in values must be from 0 to 4"),
        ({"values": [1, "2", 3, 4]}, "square 2 of values must be a number"),
        ({"values": np.ones(4, complex)}, "a real number"),
        ({"values": {1, 2, 3, 4}}, "order matters"),
        ({"values": [1] * 5, "landings": [1] * 5}, "give one of them"),
        ({"values": [1] * 5, "label": 3}, "label must be a string"),
        ({"label": "Rolls"}, "give values too"),
    ],
)
def test_wrong_values_are_refused(options, message):
    with pytest.raises((LadderlabError, TypeError), match=message):
        FOUR.to_svg(**options)


def test_a_label_stays_text():
    label = "<script>&amp; {0} 50%"
    assert texts(FOUR.to_svg(values=[1, 2, 3, 4], label=label))[-1] == label
    assert texts(FOUR.to_svg(landings=[0, 1, 2, 3, 4], label=label))[-2:] == ["40%", label]
    FOUR.draw(file := io.BytesIO(), format="pdf", values=[1, 2, 3, 4], label=label)
    assert label in PdfReader(file).pages[0].extract_text()


def test_a_lesson_on_the_darkest_shade_has_a_white_plate():
    svg = FOUR.with_lessons(words={2: "cat"}).to_svg(values=[0, 1, 0, 0])
    (label,) = (group for group in elements(svg, "g") if group.get("id") == "label-2")
    assert [it.get("fill") for it in label if it.tag.endswith("rect")] == ["#ffffff"] * 2
