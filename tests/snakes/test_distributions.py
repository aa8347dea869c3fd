"""`cdf` and several quantiles at once, for exact and simulated lengths alike."""

import numpy as np
import pytest

from ladderlab import LadderlabError, snakes


@pytest.fixture(params=["exact", "simulated"])
def rolls(request):
    if request.param == "exact":
        return snakes.analyze().rolls
    return snakes.simulate(games=1000, seed=1).rolls


def test_the_cdf_sums_the_pmf_and_agrees_with_the_quantiles(rolls):
    assert rolls.cdf == pytest.approx(np.cumsum(rolls.pmf))
    assert 1 - 1e-12 < rolls.cdf[-1] <= 1
    assert not rolls.cdf.flags.writeable
    shares = [0.9, 0.1, 0.5]
    assert rolls.quantile(shares) == np.searchsorted(rolls.cdf, shares).tolist()


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array])
def test_several_quantiles_are_a_list(rolls, kind):
    assert rolls.quantile(kind([0.5, 0.9])) == [rolls.median, rolls.quantile(np.array(0.9))]
    assert rolls.quantile(kind([])) == []


def test_a_bad_quantile_is_named(rolls):
    with pytest.raises(LadderlabError, match="q must be from 0 to 1, not 90"):
        rolls.quantile([0.5, 90])
    for bad in ("0.5", ["0.5"], [[0.5]], {0.5, 0.9}):
        with pytest.raises(TypeError, match="q must be"):
            rolls.quantile(bad)


@pytest.mark.filterwarnings("ignore:.*max_rolls")
def test_games_that_were_cut_off_count_as_the_longest():
    run = snakes.simulate(games=1000, seed=1, max_rolls=30)
    assert run.rolls.cdf[-1] == run.rolls.counts.sum() / 1000 < 0.99
    assert run.rolls.quantile([0.1, 0.99]) == [np.searchsorted(run.rolls.cdf, 0.1), None]
