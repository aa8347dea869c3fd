"""Holding one engine to another, and exact figures to the reference's."""

import os
from unittest import mock

import numpy as np
import pytest
from hypothesis import assume

from ladderlab import LadderlabError, snakes

TINY_DICE = {"dice": 1, "faces": 3}
MOST_STATES = 70


def close(expected):
    return pytest.approx(np.array(expected, dtype=float), rel=1e-9, abs=1e-12)


def assert_same(board, rules, expected, **options):
    """Every figure is the same, or both find that the game may never end."""
    assume(len(expected.steps) <= MOST_STATES)
    try:
        assume(expected.mean("rolls") < 300)
    except ValueError:
        with pytest.raises(LadderlabError, match="for ever"):
            snakes.analyze(board, rules, **options)
        return
    assert_same_figures(snakes.analyze(board, rules, **options), expected)


def assert_same_figures(exact, expected):
    rules = exact.rules
    for unit in ("rolls", "turns", "rounds"):
        lengths = getattr(exact, unit)
        assert lengths.mean == close(expected.mean(unit))
        assert np.pad(lengths.pmf, (0, 10))[:10] == close(expected.pmf(unit, 9))
    assert exact.rolls.std**2 == close(expected.variance("rolls"))
    assert exact.win_rates == close(expected.win_rates())
    if not rules.last_chance and (rules.play_on or exact.players < 3):
        assert exact.place_rates == close(expected.place_rates())
    assert exact.landings == close(expected.landings())
    assert [exact.snake_rate, exact.ladder_rate] == close(expected.jump_rates())


def simulate_on(backend, *setup, **options):
    with mock.patch.dict(os.environ, LADDERLAB_BACKEND=backend):
        return snakes.simulate(*setup, **options)
