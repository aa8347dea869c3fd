import io
import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

from ladderlab import LadderlabError, LadderlabWarning, snakes

BOARD = snakes.Board({2: 9, 15: 4}, 20)
EXACT = snakes.analyze(BOARD, players=2)
RUN = snakes.simulate(BOARD, games=10_000, players=2, seed=1)
PLOTS = [snakes.plot_lengths, snakes.plot_win_rates]


@pytest.fixture
def ax():
    return Figure().subplots()


def legend(ax):
    return [entry.get_text() for entry in ax.get_legend().get_texts()]


@pytest.mark.parametrize("unit", ["rolls", "turns", "rounds"])
def test_a_run_is_dots_over_the_exact_curve(ax, unit):
    assert snakes.plot_lengths(RUN, EXACT, unit=unit, ax=ax) is ax
    dots, curve = ax.lines
    for line, result in (dots, RUN), (curve, EXACT):
        assert np.array_equal(
            line.get_ydata(), getattr(result, unit).pmf[np.int_(line.get_xdata())]
        )
        assert line.get_ydata().sum() >= 0.995
    assert dots.get_linestyle() == "None" != curve.get_linestyle()
    assert dots.get_zorder() > curve.get_zorder()
    assert dots.get_color() == curve.get_color()
    assert legend(ax) == ["10,000 simulated games", "Exact"]


def test_the_dots_of_long_games_are_pooled_without_bias(ax):
    board = snakes.Board({199: 2}, 200)
    run = snakes.simulate(board, games=20_000, seed=1)
    (dots,) = snakes.plot_lengths(run, ax=ax).lines
    x, y = dots.get_data()
    assert len(x) <= 161 < run.rolls.quantile(0.995)
    assert y.sum() * np.diff(x).min() == pytest.approx(1, abs=0.006)


def test_each_seat_has_a_bar_and_a_run_has_error_bars(ax):
    snakes.plot_win_rates(RUN, EXACT, ax=ax)
    assert [bar.get_height() for bar in ax.patches] == [*RUN.win_rates, *EXACT.win_rates]
    (errors,) = ax.collections
    (_, low), (_, high) = errors.get_segments()[0]
    assert high - low == pytest.approx(2 * 1.96 * 0.005, rel=0.03)


def test_a_second_plot_on_the_same_axes_keeps_the_first_in_view(ax):
    snakes.plot_lengths(EXACT, ax=ax)
    snakes.plot_lengths(snakes.analyze(snakes.Board(size=3)), labels=["Short"], ax=ax)
    assert legend(ax) == ["Exact", "Short"]
    assert ax.get_xlim()[1] >= EXACT.rolls.quantile(0.995)


def test_different_games_differ_in_more_than_colour(ax):
    first, second = snakes.plot_lengths(EXACT, snakes.analyze(BOARD), ax=ax).lines
    assert first.get_color() != second.get_color()
    assert first.get_linestyle() != second.get_linestyle()


@pytest.mark.parametrize("plot", PLOTS)
def test_labels_stay_text(ax, plot):
    plot(RUN, EXACT, labels=["_first", r"$\oops$"], ax=ax)
    ax.figure.savefig(io.BytesIO(), format="svg")
    assert legend(ax) == ["_first", r"$\oops$"]


@pytest.mark.parametrize("plot", PLOTS)
def test_what_cannot_be_plotted_is_refused(ax, plot):
    with pytest.warns(LadderlabWarning):
        unfinished = snakes.simulate(BOARD, games=10, max_rolls=1, seed=1)
    for results, options, message in [
        ((), {}, "nothing to plot"),
        ((unfinished,), {}, "no game of this run finished"),
        ((BOARD,), {}, "each result"),
        ((RUN,), {"labels": ["a", "b"]}, "2 names for 1"),
        ((RUN,), {"ax": ax.figure}, "ax must be"),
    ]:
        with pytest.raises((LadderlabError, TypeError), match=message):
            plot(*results, **options)


def test_no_drawing_library_loads_until_it_is_needed():
    code = (
        "import sys; from ladderlab import snakes, words;"
        "snakes.plot_lengths, words.worksheet, snakes.Board().to_svg();"
        "sys.exit(bool({'matplotlib', 'PIL', 'reportlab'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_occupancy_is_a_picture_with_rolls_across_and_squares_up(ax):
    assert snakes.plot_occupancy(EXACT, 12, ax=ax) is ax
    assert np.array_equal(ax.images[0].get_array(), EXACT.occupancy(12).T)
    assert (ax.get_xlim(), ax.get_ylim()) == ((-0.5, 12.5), (-0.5, 20.5))
    whole_game = snakes.plot_occupancy(EXACT, ax=Figure().subplots()).images[0].get_array()
    assert 0.8 < whole_game[20, -1] < 0.99
    with pytest.raises(TypeError, match="analysis must be"):
        snakes.plot_occupancy(RUN, ax=ax)


TWO = snakes.Rules(counters=2)


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ({"players": 1}, {"players": 3}, ["1 player", "3 players"]),
        ({}, {"rules": snakes.Rules(finish="bounce")}, ["finish='exact'", "finish='bounce'"]),
        ({}, {"board": snakes.Board.named("classic")}, ["20 squares", "classic"]),
        ({}, {"board": snakes.Board({2: 9}, 20)}, ["with 15→4", "without 15→4"]),
        ({}, {"positions": [7]}, ["from the start", "from 7"]),
        (
            {"rules": TWO, "strategy": "greedy"},
            {"rules": TWO, "strategy": "best"},
            ["greedy play", "best play"],
        ),
    ],
)
@pytest.mark.parametrize("calls", [1, 2])
def test_games_are_named_by_what_differs(ax, first, second, names, calls):
    results = [snakes.analyze(**{"board": BOARD, **options}) for options in (first, second)]
    for group in [results] if calls == 1 else zip(results):
        snakes.plot_lengths(*group, ax=ax)
    assert legend(ax) == [f"{name}: exact" for name in names]
    assert len({line.get_color() for line in ax.lines}) == 2


def test_a_run_shares_the_colour_of_its_own_strategy_only(ax):
    strategies = ["greedy", lambda turn: turn.choices[0], lambda turn: turn.choices[-1]]
    runs = [snakes.simulate(BOARD, TWO, games=50, strategy=each, seed=1) for each in strategies]
    snakes.plot_lengths(snakes.analyze(BOARD, TWO, strategy="greedy"), *runs, ax=ax)
    exact, *simulated = (line.get_color() for line in ax.lines)
    assert exact == simulated[0]
    assert (len(set(simulated)), len(set(legend(ax)))) == (3, 4)


def test_colours_do_not_run_out(ax):
    snakes.plot_win_rates(*(snakes.analyze(snakes.Board(size=n)) for n in range(5, 25)), ax=ax)
    assert len({bar.get_facecolor() for bar in ax.patches}) == 20
