"""Text on an opaque box, its plate, which is drawn over the jumps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from ladderlab._render.drawing.scene import INK, Box, Point, Shape, Text

_SHIFTS = sorted(
    (complex(x, y) for x, y in product(range(-24, 25, 4), range(-18, 19, 6))),
    key=lambda shift: abs(shift.real + 1.5j * shift.imag),
)


class Label(NamedTuple):
    plate: Box
    texts: Sequence[Text]
    bounds: tuple[Point, Point] | None = None
    """Opposite corners of the area within which it may be moved to avoid a jump."""
    least_scale: float = 1

    def shapes(self) -> list[Shape]:
        return [self.plate, *self.texts]

    def positions(self) -> Iterator[Label]:
        """The label unchanged, and then copies that are shifted and shrunk ever more."""
        yield self
        if self.bounds is None:
            return
        (first, last), plate = self.bounds, self.plate
        middle = complex(plate.x + plate.width / 2, plate.y + plate.height / 2)
        scales = sorted(
            {max(scale, self.least_scale) for scale in (1, 0.9, 0.8, 0.7)}, reverse=True
        )
        for scale, shift in product(scales, _SHIFTS):
            reach = complex(plate.width, plate.height) * scale / 2
            before, after = middle + shift - reach - first, last - (middle + shift + reach)
            if min(before.real, before.imag, after.real, after.imag) >= 0:
                yield self._moved(middle, shift, scale)

    def _moved(self, middle: Point, shift: Point, scale: float) -> Label:
        def moved(shape: Box | Text) -> Point:
            return middle + shift + (complex(shape.x, shape.y) - middle) * scale

        box, at = self.plate, moved(self.plate)
        plate = box._replace(
            x=at.real,
            y=at.imag,
            width=box.width * scale,
            height=box.height * scale,
            radius=box.radius * scale,
        )
        texts = [
            text._replace(x=moved(text).real, y=moved(text).imag, size=text.size * scale)
            for text in self.texts
        ]
        return Label(plate, texts)


def centered(plate: Box, text: str, size: float, color: str = INK, *, bold: bool = True) -> Label:
    x, y = plate.x + plate.width / 2, plate.y + plate.height / 2 + size * 0.36
    return Label(plate, [Text(text, x, y, size, color, bold, "middle")])
