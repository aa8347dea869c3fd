"""Plots of simulated and exact results. matplotlib is imported only when one is drawn."""

from __future__ import annotations

import colorsys
import math
import weakref
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import instance, items, one_of, text, wrong_type
from ladderlab._errors import LadderlabError
from ladderlab._extras import needs_extra
from ladderlab._render.plot_labels import Result, default_labels, game_of
from ladderlab.snakes._analysis import Analysis
from ladderlab.snakes._run import Run
from ladderlab.snakes._settings import UNITS

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.legend import Legend

MAX_PLOTTED_RESULTS = 100

# Okabe and Ito's colours, which readers with any kind of colour vision can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
_DASHES = ("-", "--", "-.", ":")
_MARKERS = "os^Dv"
_SHOWN_SHARE = 0.995
_MOST_DOTS = 160
_MOST_ROLLS_BY_DEFAULT = 500


class _Series(NamedTuple):
    result: Result
    label: str | None
    """`None` for one that is named by how it differs from the others."""
    game: int
    """Results of one game share this number, and so their colour."""

    @property
    def color(self) -> str:
        if self.game < len(_COLORS):
            return _COLORS[self.game]
        # Steps of the golden ratio keep any number of hues apart.
        rgb = colorsys.hsv_to_rgb(self.game * 0.618034 % 1, 0.7, 0.75)
        return "#" + bytes(round(255 * part) for part in rgb).hex()


# The series in each legend that we made, so that a later plot on the same axes can extend it.
_legend_series: weakref.WeakKeyDictionary[Legend, list[_Series]] = weakref.WeakKeyDictionary()


def plot_lengths(
    *results: Run | Analysis,
    unit: Literal["rolls", "turns", "rounds"] = "rolls",
    labels: Iterable[str] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot how long games last: an analysis as a curve, a run as dots over it.

    `labels` has one name for each result. Without `ax`, a new figure is made.
    """
    unit = one_of("unit", unit, UNITS)
    series = _series(results, labels, ax)
    lengths = [getattr(each.result, unit) for each in series]
    last = max(each.quantile(_SHOWN_SHARE) or len(each.pmf) for each in lengths) + 1
    bin_width = math.ceil(last / _MOST_DOTS)
    chances = [each.pmf[: (last // bin_width + 1) * bin_width] for each in lengths]
    ax = _axes(ax)
    drawn: list[Artist] = []
    for each, pmf in zip(series, chances, strict=True):
        if isinstance(each.result, Analysis):
            ax.fill_between(np.arange(len(pmf)), pmf, color=each.color, alpha=0.12, linewidth=0)
            dashes = _DASHES[each.game % len(_DASHES)]
            drawn += ax.plot(pmf, dashes, color=each.color, linewidth=1.6)
        else:
            marker = _MARKERS[each.game % len(_MARKERS)]
            dots = _dots(pmf, bin_width)
            drawn += ax.plot(*dots, marker, color=each.color, mfc="white", ms=3.5, zorder=3)
    ax.set(xlabel=f"Length of the game in {unit}", ylabel="Share of games")
    ax.set(xlim=(0, ax.dataLim.x1), ylim=(0, ax.dataLim.y1 * 1.08))
    ax.locator_params(axis="x", integer=True)
    return _add_legend(ax, drawn, series)


def plot_win_rates(
    *results: Run | Analysis, labels: Iterable[str] | None = None, ax: Axes | None = None
) -> Axes:
    """Plot each seat's share of wins as bars: a run's are hollow, with 95 % error bars.

    `labels` has one name for each result. Without `ax`, a new figure is made.
    """
    series = _series(results, labels, ax)
    every_rate = [np.array(each.result.win_rates) for each in series]
    seats, width = max(map(len, every_rate)), 0.8 / len(series)
    ax = _axes(ax)
    drawn: list[Artist] = []
    for place, (each, rates) in enumerate(zip(series, every_rate, strict=True)):
        x = np.arange(len(rates)) + 1 + (place + 0.5) * width - 0.4
        fill, errors = each.color, None
        if isinstance(each.result, Run):
            fill, errors = "white", 1.96 * np.array(each.result.win_rate_stderrs)
        bars = ax.bar(x, rates, width * 0.9, color=fill, edgecolor=each.color, yerr=errors)
        if seats * len(series) <= 12:
            ax.bar_label(bars, [f"{rate:.1%}" for rate in rates], padding=2, fontsize="small")
        drawn.append(bars[0])
    ax.set(xlabel="Place in the order of play", ylabel="Share of wins")
    ax.set_xticks(range(1, seats + 1, math.ceil(seats / 20)))
    ax.margins(y=0.15 + 0.1 * min(len(series), 4))
    return _add_legend(ax, drawn, series)


def plot_occupancy(analysis: Analysis, rolls: int | None = None, *, ax: Axes | None = None) -> Axes:
    """Plot where a lone counter is likely to be after each roll, as `analysis.occupancy` gives it.

    By default it runs for twice the mean, or 500 rolls. Without `ax`, a new figure is made.
    """
    analysis = instance("analysis", analysis, Analysis)
    if rolls is None:
        mean = analysis.rolls_left[analysis.occupancy(0).argmax()]
        rolls = math.ceil(min(2 * mean, _MOST_ROLLS_BY_DEFAULT))
    chances = analysis.occupancy(rolls)
    ax = _axes(ax)
    from matplotlib.colors import LogNorm

    # On a linear scale, the start and the goal would leave all else too pale to see.
    scale = LogNorm(0.02 / analysis.board.size, 1)
    image = ax.imshow(chances.T, "YlGnBu", scale, origin="lower", aspect="auto")
    bar = ax.figure.colorbar(image, ax=ax, label="Chance of being on the square")
    bar.ax.yaxis.set_major_formatter(_percent)
    ax.set(xlabel="Rolls so far", ylabel="Square")
    ax.locator_params(integer=True)
    return ax


def _series(results: Sequence[Result], labels: object, ax: Axes | None) -> list[_Series]:
    if not items("results", results, MAX_PLOTTED_RESULTS):
        raise LadderlabError("there is nothing to plot: give results of simulate or analyze")
    for result in results:
        if not isinstance(result, Run | Analysis):
            raise wrong_type("each result", "what simulate or analyze returns", result)
        if isinstance(result, Run) and result.unfinished == result.games:
            raise LadderlabError("no game of this run finished, so there is nothing to plot")
    names: list[str | None] = [None] * len(results)
    if labels is not None:
        names = [text("a label", name) for name in items("labels", labels, MAX_PLOTTED_RESULTS)]
    if len(names) != len(results):
        raise LadderlabError(f"labels has {len(names)} names for {len(results)} results")
    series = [] if ax is None else _earlier(_axes(ax))
    for result, name in zip(results, names, strict=True):
        same = (each.game for each in series if game_of(each.result) == game_of(result))
        series.append(_Series(result, name, next(same, len({each.game for each in series}))))
    return series[-len(results) :]


def _earlier(ax: Axes) -> list[_Series]:
    legend = ax.get_legend()
    return [*_legend_series.get(legend, ())] if legend else []


def _dots(pmf: NDArray[np.float64], bin_width: int) -> tuple[ArrayLike, ArrayLike]:
    """Averages the lengths in bins of `bin_width`, which smooths the noise of long games."""
    means = np.pad(pmf, (0, -len(pmf) % bin_width)).reshape(-1, bin_width).mean(axis=1)
    seen = np.flatnonzero(means)
    return seen * bin_width + (bin_width - 1) / 2, means[seen]


def _axes(ax: object) -> Axes:
    with needs_extra("plot"):
        from matplotlib.axes import Axes
    if ax is not None:
        return instance("ax", ax, Axes)
    from matplotlib import pyplot

    return pyplot.subplots(figsize=(7, 4), layout="constrained")[1]


def _add_legend(ax: Axes, drawn: Sequence[Artist], series: Sequence[_Series]) -> Axes:
    series, handles = [*_earlier(ax), *series], list(drawn)
    unnamed = [each.result for each in series if each.label is None]
    defaults = iter(default_labels(unnamed) if unnamed else ())
    names = [next(defaults) if each.label is None else each.label for each in series]
    if earlier := ax.get_legend():
        handles[:0] = filter(None, earlier.legend_handles)
        names[:0] = (entry.get_text() for entry in earlier.get_texts()[: len(handles) - len(names)])
    ax.yaxis.set_major_formatter(_percent)
    ax.spines[["top", "right"]].set_visible(False)
    legend = ax.legend(handles, ["label"] * len(handles), frameon=False, loc="upper right")
    _legend_series[legend] = list(series)
    # Set afterwards, since matplotlib would hide "_x" and read "$x$" as mathematics.
    for entry, name in zip(legend.get_texts(), names, strict=True):
        entry.set(text=name, parse_math=False)
    return ax


def _percent(share: float, position: object) -> str:
    return f"{100 * share:g}%"
