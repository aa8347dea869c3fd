"""Counters and dice to cut out, and several boards in one PDF."""

import io
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from pypdf import PdfReader

from ladderlab import LadderlabError, snakes
from ladderlab.snakes import Board, Rules
from pictures import elements, pages, printed


def quiz(size=36, columns=6, answer="cot"):
    return Board({2: 9}, size, columns=columns).with_lessons(questions={5: ("Bed?", answer)})


def drawn(board, format="pdf", **options):
    board.draw(file := io.BytesIO(), format=format, **options)
    return file


def pieces(kind, **options):
    svg = drawn(quiz(), "svg", cutouts=True, **options).getvalue()
    return [each for each in elements(svg, "g") if each.get("class") == kind]


def children(group, tag):
    return [each for each in group if each.tag.endswith(tag)]


def points(element):
    return [complex(*map(float, point.split(","))) for point in element.get("points").split()]


def test_the_net_folds_into_a_die_with_a_tab_on_each_seam():
    (die,) = pieces("die")
    lines = children(die, "polyline")
    folds = [points(line) for line in lines if line.get("stroke-dasharray")]
    cuts = [points(line) for line in lines if not line.get("stroke-dasharray")]
    edge, origin = abs(folds[0][0] - folds[0][1]), folds[0][0]

    def on_grid(point):
        """In half edges from a corner, so that centres of faces and of edges are whole too."""
        at = (point - origin) / edge
        return complex(round(2 * at.real), round(2 * at.imag))

    def face_of(pip):
        at = (complex(float(pip.get("x")), float(pip.get("y"))) - origin) / edge
        return complex(2 * (at.real // 1) + 1, 2 * (at.imag // 1) + 1)

    pips = Counter(map(face_of, children(die, "rect")))
    creases = {on_grid(sum(fold) / 2) for fold in folds}
    # Folding gives each face its outward direction in space, and those of its right and its bottom.
    folded = {next(iter(pips)): np.eye(3, dtype=int)}
    for _ in pips:
        for face, (out, right, down) in list(folded.items()):
            for sign in (1, -1):
                turns = {
                    1: (sign * right, -sign * out, down),
                    1j: (sign * down, right, -sign * out),
                }
                for way, axes in turns.items():
                    if face + 2 * sign * way in pips and face + sign * way in creases:
                        folded[face + 2 * sign * way] = axes
    sides = {tuple(axes[0]): pips[face] for face, axes in folded.items()}
    assert sorted(sides.values()) == [1, 2, 3, 4, 5, 6]
    assert all(shown + sides[tuple(-np.array(out))] == 7 for out, shown in sides.items())

    def seam(outline):
        middle = on_grid((outline[0] + outline[-1]) / 2)
        (face,) = (face for face in pips if abs(middle - face) == 1)
        return tuple(
            np.dot([1, int((middle - face).real), int((middle - face).imag)], folded[face])
        )

    tabs = [seam(points(tab)) for tab in children(die, "polygon")]
    assert len(tabs) == 7
    assert Counter(map(seam, cuts)) == dict.fromkeys(tabs, 2)


@pytest.mark.parametrize(
    ("rules", "dice"),
    [
        (Rules(), 1),
        (Rules(dice=3), 3),
        (Rules(split_dice=True), 2),
        (Rules(counters=2), 1),
        (Rules(faces=8), 0),
        (Rules(weights=[1, 1, 1, 1, 1, 2]), 0),
    ],
)
def test_the_pieces_suit_the_rules_and_do_not_overlap(rules, dice):
    nets, counters = (pieces(kind, rules=rules, players=11) for kind in ("die", "cutout"))
    assert len(nets) == dice
    marks = Counter(children(counter, "text")[0].text for counter in counters)
    assert marks == {str(seat): rules.counters for seat in range(1, 12)}
    boxes = []
    for piece in nets + counters:
        at = complex(*map(float, piece.get("transform")[len("translate(") : -1].split()))
        radius = float(children(piece, "rect")[0].get("rx"))
        outline = [point for line in children(piece, "polyline") for point in points(line)]
        corners = at + np.array(outline or [radius * (1 + 1j), -radius * (1 + 1j)])
        boxes.append([(min(axis), max(axis)) for axis in (corners.real, corners.imag)])
    assert all(left >= 0 and right <= 540 for (left, right), _ in boxes)
    for one, other in combinations(boxes, 2):
        assert any(a[1] < b[0] or b[1] < a[0] for a, b in zip(one, other, strict=True))


@pytest.mark.parametrize("paper", ["A4", "A3", "Letter"])
@pytest.mark.parametrize("large_print", [False, True])
@pytest.mark.parametrize(
    "board", [quiz(), quiz(15, 5), quiz(24, 6), quiz(56, 7), Board.named("good-habits")]
)
def test_cutouts_neither_shrink_the_board_nor_add_a_page(board, paper, large_print):
    options = {"paper": paper, "large_print": large_print, "rules": Rules(), "title": "Quiz"}
    full, plain = (printed(drawn(board, cutouts=on, **options)) for on in (None, False))
    assert len(full) == len(plain)
    assert dict(full[0])["Home"] == dict(plain[0])["Home"]


def test_a_classroom_pdf_has_cutouts_unless_they_are_turned_off():
    def has_cutouts(board, **options):
        return (
            drawn(board, **options).getvalue() != drawn(board, cutouts=False, **options).getvalue()
        )

    assert has_cutouts(quiz())
    assert not has_cutouts(quiz(), format="svg")
    assert not has_cutouts(quiz(), counters={"red": 3})
    assert not has_cutouts(quiz(), landings=snakes.analyze(quiz()).landings)
    assert not has_cutouts(Board({2: 9}))


def test_a_square_board_with_its_rules_has_room_for_a_die():
    cube, spinner = (
        PdfReader(drawn(quiz(), rules=rules, title="Quiz")).pages[0].get_contents().get_data()
        for rules in (Rules(), Rules(faces=5))
    )
    assert cube.count(b" c\n") - spinner.count(b" c\n") == 21 * 4  # A pip is four curves.


def test_boards_in_one_pdf_keep_their_own_pages_and_are_followed_by_their_keys():
    boards = [quiz(), quiz(answer=""), quiz(24, 8, "crib")]
    snakes.draw_boards(boards, file := io.BytesIO(), title="Beds", answers=True)
    first, second, third = (
        pages(drawn(board, title=f"Beds ({number})", answers=True))
        for number, board in enumerate(boards, 1)
    )
    assert pages(file) == [first[0], *second, third[0], first[1], third[1]]
    is_wide = [page.mediabox.width > page.mediabox.height for page in PdfReader(file).pages]
    assert is_wide == [False, False, True, False, True]


@pytest.mark.parametrize(
    ("boards", "name", "options", "named"),
    [
        ([], "x.pdf", {}, "empty"),
        ([quiz()], "x.png", {}, "only a .pdf"),
        ([quiz(), "classic"], "x.pdf", {}, "each of boards"),
        ([quiz()], "x.pdf", {"players": 0}, "players"),
        ([quiz()], "x.pdf", {"cutouts": "no"}, "cutouts"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(tmp_path, boards, name, options, named):
    with pytest.raises((LadderlabError, TypeError), match=named):
        snakes.draw_boards(boards, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("faces", "said"), [(8, "an 8"), (11, "an 11"), (12, "a 12")])
def test_the_rules_name_the_die_with_the_right_article(faces, said):
    svg = quiz().to_svg(rules=Rules(faces=faces))
    assert f"roll {said}-sided die" in svg
    assert f"After {said}," in svg
