"""Ladders and snakes. Each tries a few routes and takes the one that crosses least."""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import cycle, pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ladderlab._render.board.crowding import Crowding, Curve
from ladderlab._render.board.layout import Layout, Route
from ladderlab._render.drawing.scene import (
    INK,
    WHITE,
    Group,
    Line,
    Point,
    Polygon,
    Shape,
    disc,
    mixed,
)

# Where in an empty square a jump may end, best first.
_SPOTS = (50 + 62j, 72 + 62j, 28 + 62j, 72 + 74j, 50 + 74j, 28 + 74j)
_BARK, _TONGUE = "#5e3611", "#e66b80"


class Look(NamedTuple):
    wood: str
    skins: tuple[str, ...]
    girth: float = 1
    is_outlined: bool = False


COLORED = Look("#e9a94f", ("#1f9d55", "#e0483e", "#7b4fd0", "#1580c9", "#d6338a", "#0e9594"))
GREY = Look("#d8dae0", ("#7d8296",), girth=0.62)
OUTLINED = Look(WHITE, (WHITE,), is_outlined=True)


def shapes(
    layout: Layout, route: Route, crowding: Crowding, look: Look, with_lessons: Container[int]
) -> Iterator[Group]:
    """`with_lessons` are the squares with text, which the end of a jump must not cover."""
    if with_lessons:
        look = look._replace(girth=min(look.girth, 0.8))

    def ends(square: int, beside_lesson: Sequence[Point]) -> list[Point]:
        spots = beside_lesson if square in with_lessons else _SPOTS
        return [layout.corner(square) + spot for spot in spots]

    ladders = [jump for jump in route.jumps if jump.is_ladder]
    snakes = [jump for jump in route.jumps if not jump.is_ladder]
    heads = [ends(snake.high, [50 + 80j])[0] for snake in snakes]
    for head in heads:
        crowding.add_end(head, 22 * look.girth)
    seen: Counter[int] = Counter()

    def name(start: int) -> str:
        """Only a faulty board has several jumps from one square."""
        seen[start] += 1
        return f"jump-{start}" + (f"-{seen[start]}" if seen[start] > 1 else "")

    for ladder in ladders:
        feet = ends(ladder.low, (74 + 26j, 56 + 26j, 82 + 20j))
        tops = ends(ladder.high, (50 + 80j, 72 + 80j, 28 + 80j, 82 + 76j, 18 + 76j))
        line = crowding.take_clearest(
            (_curve(foot, top, 0, 0) for foot, top in product(feet, tops)), 16 * look.girth
        )
        for end in line[0], line[-1]:
            crowding.add_end(end, 14 * look.girth)
        yield Group(tuple(_ladder(line[0], line[-1], look)), name(ladder.start), "jump ladder")
    drawn = []
    for snake, head, skin in zip(snakes, heads, cycle(look.skins)):
        tails = ends(snake.low, (70 + 28j, 52 + 28j, 86 + 28j))[:3]
        length = abs(tails[0] - head)
        sway, bow = min(24, length / 7), min(90, length / 8)
        choices = product((0, 1), tails, (0, bow, -bow, bow / 2, -bow / 2), (sway, -sway))
        spine = crowding.take_clearest(
            (_curve(head, tail, sway, bow, more) for more, tail, bow, sway in choices),
            11 * look.girth,
        )
        parts = (*_body(spine, skin, look), *_face(spine[0], skin, look))
        drawn.append(Group(parts, name(snake.start), "jump snake"))
    # Highest first, so that no body lies over the head of a lower snake.
    yield from reversed(drawn)


def _curve(start: Point, end: Point, sway: float, bow: float, more_turns: int = 0) -> Curve:
    """Points from `start` to `end`, winding by `sway` about a line that is bent by `bow`."""
    length = abs(end - start)
    steps = min(max(24, round(length / 9)), 180)
    turns = min(max(2, round(length / 110) + more_turns), 18)
    aside = (end - start) / length * 1j
    shares, winding, bend = _waves(steps, turns)
    curve: Curve = start + (end - start) * shares + aside * (sway * winding + bow * bend)
    return curve


@functools.lru_cache(maxsize=256)
def _waves(steps: int, turns: int) -> NDArray[np.float64]:
    """Cached, since all the routes that a snake tries use the same few sine waves."""
    shares = (step / steps for step in range(steps + 1))
    return np.array([(t, math.sin(math.pi * turns * t), math.sin(math.pi * t)) for t in shares]).T


def _ladder(foot: Point, top: Point, look: Look) -> Iterator[Shape]:
    length, girth = abs(top - foot), look.girth
    aside = (top - foot) / length * 13j * girth
    count = min(max(3, round(length / 23)), 80)
    steps = [foot + (top - foot) * (rung + 0.5) / count for rung in range(count)]
    rungs = [[step - aside, step + aside] for step in steps]
    rails = [[foot + side, top + side] for side in (aside, -aside)]
    if look.is_outlined:
        yield from (Line(piece, INK, 2.4 * girth) for piece in (*rungs, *rails))
        return
    for color, extra in (_BARK, 3.2), (look.wood, 0):
        yield from (Line(rung, color, 3.4 * girth + extra) for rung in rungs)
        yield from (Line(rail, color, 4.4 * girth + extra) for rail in rails)


def _body(spine: Sequence[Point], skin: str, look: Look) -> Iterator[Shape]:
    """A tapering body. The dashes down its back tell it from a ladder without any colour."""
    length = sum(abs(b - a) for a, b in pairwise(spine))
    left, right = [], []
    for at, (here, ahead) in enumerate(pairwise(spine)):
        to_tail = length * (1 - at / (len(spine) - 1))
        half_width = 10 * look.girth * min(1, to_tail / min(130, length * 0.7)) ** 0.6
        aside = (ahead - here) / abs(ahead - here) * 1j * half_width
        left.append(here + aside)
        right.append(here - aside)
    yield Polygon([*left, spine[-1], *reversed(right)], skin, *_outline(skin, look))
    bare_tail = max(2, round(len(spine) * 26 / length))
    color, thickness = (INK, 2) if look.is_outlined else (WHITE, 5)
    yield Line(spine[:-bare_tail], color, thickness * look.girth, (9, 13))


def _outline(skin: str, look: Look) -> tuple[str, float]:
    return (INK, 1.3) if look.is_outlined else (mixed(skin, INK, 0.75), 2.2)


def _face(middle: Point, skin: str, look: Look) -> Iterator[Shape]:
    """The head looks at the player whichever way the body lies."""
    (edge, thickness), girth = _outline(skin, look), look.girth

    def at(*offsets: complex) -> list[Point]:
        return [middle + offset * girth for offset in offsets]

    def arc(width: float, height: float, degrees: range, center: complex = 0) -> list[Point]:
        angles = map(math.radians, degrees)
        return at(*(center + complex(width * math.cos(a), height * math.sin(a)) for a in angles))

    yield Polygon(arc(22, 16.5, range(0, 360, 15)), skin, edge, thickness)
    tongue = at(9j, 23j, -4.5 + 28j, 23j, 4.5 + 28j)
    yield Line(tongue, edge, 4.6 * girth)
    yield Line(tongue, WHITE if look.is_outlined else _TONGUE, 2.2 * girth)
    yield Line(arc(13, 8, range(20, 161, 20), 1j), edge, 2.6 * girth)
    for eye in at(-9 - 10j, 9 - 10j):
        yield disc(eye, 8 * girth, WHITE, edge, thickness * 0.8)
        yield disc(eye + (1 + 1.2j) * girth, 3.8 * girth, INK)
