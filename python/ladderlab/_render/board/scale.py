"""A colour scale with round ticks, and numbers written to the precision that it needs."""

from __future__ import annotations

import math
from collections.abc import Iterable
from decimal import Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from ladderlab._render.drawing.scene import mixed

# Each is darker than the last, so the order holds in grey and for every kind of colour vision.
_WARM = ("#fffbe6", "#ffdf85", "#fca04a", "#e1532f", "#8f1d3a")
_COOL = ("#fffbe6", "#c2e4ee", "#79b4dc", "#3c78bb", "#213f85")
_MOST_STEPS = 6
_NOISE = Fraction(1, 10**13)
"""A difference that is this small a part of the largest number is taken for rounding error."""


class Scale(NamedTuple):
    """Warm above 0 and cool below. In fractions, since a range of floats may overflow a float."""

    ticks: tuple[Fraction, ...]
    digits: int
    """How many significant digits tell the numbers apart."""
    is_whole: bool

    @classmethod
    def covering(cls, numbers: Iterable[float]) -> Scale:
        finite = [number for number in numbers if math.isfinite(number)] or [0]
        low, high = Fraction(min(finite)), Fraction(max(finite))
        largest = max(-low, high)
        if high - low <= largest * _NOISE:
            low, high = (min(low, Fraction()), max(high, Fraction())) if largest else (low, low + 1)
        is_whole = all(number % 1 == 0 for number in finite)
        power = _exponent(high - low, 5)
        steps = (times * Fraction(10) ** (power - 1) for times in (1, 2, 5, 10, 20))
        step = next(step for step in steps if high - low <= step * _MOST_STEPS)
        step = max(step, Fraction(is_whole))
        # Rounded, or the float 0.1, which is a little over a tenth, would add a tick.
        first, last = math.floor(round(low / step, 5)), math.ceil(round(high / step, 5))
        ticks = tuple(step * count for count in range(first, last + 1))
        return cls(ticks, max(3, _exponent(largest) - power + 2), is_whole)

    def color(self, number: float | Fraction) -> str:
        low, high = self.ticks[0], self.ticks[-1]
        within = min(max(Fraction(number), low), high)
        palest = min(max(Fraction(), low), high)
        level = (within - palest) / max(high - palest, palest - low)
        ramp = _COOL if level < 0 else _WARM
        place = float(abs(level)) * (len(ramp) - 1)
        below = min(int(place), len(ramp) - 2)
        return mixed(ramp[below], ramp[below + 1], place - below)

    def written(self, number: float | Fraction, *, is_tick: bool = False) -> str:
        """Such as 31.4, 12,345 or 1.20e−9. Ticks and whole numbers have no trailing zeros."""
        exact = Fraction(number)
        power = _exponent(exact)
        is_plain = -4 <= power < max(6, self.digits)
        digits = max(self.digits, power + 1) if is_plain else self.digits
        context = Context(digits)
        rounded = context.divide(exact.numerator, exact.denominator)
        if is_tick or self.is_whole or not exact:
            rounded = context.normalize(rounded)
        else:
            rounded = context.quantize(rounded, Decimal(f"1e{rounded.adjusted() - digits + 1}"))
        return format(rounded, ",f" if is_plain else "e").replace("+", "").replace("-", "−")


def _exponent(number: Fraction, digits: int = 15) -> int:
    """The power of ten of its first digit, once it is rounded to this many."""
    return Context(digits).divide(number.numerator, number.denominator).adjusted()
