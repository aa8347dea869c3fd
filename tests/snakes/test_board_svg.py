"""What a web page needs of a board's picture."""

import io

import pytest
from PIL import Image

from ladderlab import LadderlabError
from ladderlab.snakes import Board, Rules
from pictures import by_id, elements, pages

CLASSIC = Board.named("classic")
SMALL = Board({2: 9, 11: 4}, 12)


def test_squares_jumps_and_counters_have_ids_and_classes():
    found = by_id(CLASSIC.to_svg({"Ada": (7, 0), "Ben": (7, 101)}))
    classes = {name: each.get("class") for name, each in found.items() if "label" not in name}
    assert classes == {
        **{f"square-{at}": "square" for at in range(2, 100)},
        "square-1": "square start",
        "square-100": "square home",
        **{f"jump-{start}": "jump ladder" for start, _ in CLASSIC.ladders},
        **{f"jump-{start}": "jump snake" for start, _ in CLASSIC.snakes},
        **{f"counter-{s}-{c}": f"counter seat-{s}" for s in (0, 1) for c in (0, 1)},
    }


def test_jumps_that_share_a_start_do_not_share_an_id():
    assert {"jump-5", "jump-5-2"} <= by_id(Board([(5, 9), (5, 2)], 12).to_svg()).keys()


def test_the_view_box_stays_while_counters_move():
    names = ["Ada", "Benjamin", "Cleo", "Dmitri", "Eve"]
    pictures = (CLASSIC.to_svg(dict.fromkeys(names, (at, at))) for at in (0, 1, 50, 100, 104))
    assert len({elements(svg)[0].get("viewBox") for svg in pictures}) == 1


@pytest.mark.parametrize("board", [CLASSIC, Board.named("reading"), Board(size=40, columns=2)])
@pytest.mark.parametrize(
    "options",
    [{}, {"title": "Long " * 30, "rules": Rules(), "large_print": True, "lessons": False}],
)
def test_a_point_is_the_centre_of_its_square_in_the_units_of_the_svg(board, options):
    svg = board.to_svg({"Ada": 3}, **options)
    found = by_id(svg)
    for square in range(1, board.size + 1):
        tile = {name: float(found[f"square-{square}"][0].get(name)) for name in ("x", "y", "width")}
        center = tile["x"] + tile["width"] / 2, tile["y"] + tile["width"] / 2
        assert board.point(square) == pytest.approx(center, abs=0.11)
    for name in "square-1", "counter-0-0":
        (parent,) = (group for group in elements(svg)[0] if found[name].get("id") in ids_in(group))
        assert parent.get("transform") is None


def ids_in(group):
    return [each.get("id") for each in group]


@pytest.mark.parametrize("square", [0, 13, 1.0])
def test_only_a_square_has_a_point(square):
    with pytest.raises((LadderlabError, TypeError), match="square"):
        SMALL.point(square)


def test_a_picture_drawn_again_shows_only_its_own_counters_and_options():
    first = SMALL.to_svg({"Ada": 3})
    others = SMALL.to_svg({"Ada": 5}), SMALL.to_svg({"Ada": 3}, title="Hi"), SMALL.to_svg()
    assert len({first, *others}) == 4
    assert SMALL.to_svg({"Ada": 3}) == first


def test_a_png_comes_as_bytes_with_its_counters_in_place():
    image = Image.open(io.BytesIO(SMALL.to_png({"red": 6})))
    left, top, width, _ = map(float, elements(SMALL.to_svg())[0].get("viewBox").split())
    x, y = SMALL.point(6)
    at = (x - 16 - left) * image.width / width, (y + 12 - top) * image.width / width
    assert image.getpixel(at) == (0xD7, 0x26, 0x3D)


def test_an_open_file_takes_a_format(tmp_path):
    svg, pdf = io.BytesIO(), io.BytesIO()
    SMALL.draw(svg, format="svg")
    SMALL.draw(pdf, format="PDF")
    SMALL.draw(tmp_path / "no-suffix", format="pdf")
    assert svg.getvalue().decode() == SMALL.to_svg()
    assert "Home" in pages(pdf)[0]
    assert (tmp_path / "no-suffix").read_bytes() == pdf.getvalue()
    with pytest.raises(LadderlabError, match="needs format="):
        SMALL.draw(io.BytesIO())
    with pytest.raises(TypeError, match="'wb'"):
        SMALL.draw(io.StringIO(), format="svg")
