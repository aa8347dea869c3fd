"""Whatever is passed to rules, games and runs, the answer is a result or a clear refusal."""

import contextlib
import inspect
import os
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import LadderlabError, snakes

ODD = [
    *(None, True, -1, 0, 1, 2, 7, 2**31, 2**32, 2**63, 2**64, -(2**70), 10**5000),
    *(
        1.5,
        2.0,
        -0.0,
        1e308,
        5e-324,
        float("nan"),
        float("inf"),
        1j,
        Fraction(1, 3),
        Decimal("NaN"),
    ),
    *("", "2", "best", "Player 1", "\ud800", "a\0b", b"2", object(), int, ...),
    *(np.int64(3), np.float32(2), np.array([1, 2]), np.array(2), np.array([[1]]), np.array([])),
]
odd = st.recursive(
    st.sampled_from(range(len(ODD))).map(lambda index: ODD[index]),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.integers(0, 3), inner, max_size=2)
    ),
    max_leaves=6,
)


def choosing():
    game = snakes.Game(None, snakes.Rules(counters=2), first="Player 1")
    game.roll(3)
    return game


def small_run():
    return snakes.simulate(games=5)


# Each entry point, with the arguments that it is given besides the odd one.
CALLS = {
    "Board": (lambda: snakes.Board, {}),
    "Board.named": (lambda: snakes.Board.named, {}),
    "Board.cell": (lambda: snakes.Board().cell, {}),
    "Board.square_at": (lambda: snakes.Board().square_at, {"row": 0, "column": 0}),
    "Board.with_lessons": (lambda: snakes.Board({2: 9}).with_lessons, {}),
    "Rules": (lambda: snakes.Rules, {}),
    "Game": (lambda: snakes.Game, {}),
    "Game.roll": (lambda: snakes.Game().roll, {}),
    "Game.choose": (lambda: choosing().choose, {}),
    "Game.play_turn": (lambda: choosing().play_turn, {}),
    "Game.resign": (lambda: choosing().resign, {}),
    "Game.from_json": (lambda: snakes.Game.from_json, {}),
    "simulate": (lambda: snakes.simulate, {"games": 3, "progress": lambda *_: 1 / 0}),
    "Run.replay": (lambda: small_run().replay, {}),
    "Run.load": (lambda: snakes.Run.load, {}),
    "quantile": (lambda: small_run().rolls.quantile, {}),
}


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize("name", CALLS)
@given(data=st.data())
def test_an_odd_argument_is_taken_or_clearly_refused(name, data):
    make, usual = CALLS[name]
    call = make()
    parameter = data.draw(st.sampled_from(list(inspect.signature(call).parameters.values())))
    value = data.draw(odd)
    # The progress callback's error ends a run that is valid but huge.
    with contextlib.suppress(ZeroDivisionError, FileNotFoundError):
        try:
            if parameter.kind == parameter.VAR_POSITIONAL:
                call(value)
            else:
                call(**usual | {parameter.name: value})
        except (LadderlabError, TypeError) as refusal:
            assert 0 < len(str(refusal)) < 1000  # noqa: PT017 - taking it is as good


# On Windows, a name may hold half a surrogate pair.
@pytest.mark.parametrize("path", ["", "a\0b", *["\ud800"] * (os.name != "nt")])
def test_a_path_that_no_file_can_have_is_refused(path):
    with pytest.raises(LadderlabError, match="path must name a file"):
        snakes.Run.load(path)
