"""What changes stays whole when threads share it, with the GIL or without one."""

import concurrent.futures
import contextlib
import itertools
import subprocess
import sys
import sysconfig
import threading

import numpy as np
import pytest

from ladderlab import IllegalMoveError, LadderlabError, snakes, words

THREADS = 4


def together(work):
    """Each thread's result of `work(its number)`, with the threads switched as often as can be."""
    start, usual = threading.Barrier(THREADS), sys.getswitchinterval()

    def begin(number):
        start.wait()
        return work(number)

    sys.setswitchinterval(1e-6)
    try:
        with concurrent.futures.ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(begin, range(THREADS)))
    finally:
        sys.setswitchinterval(usual)


def test_a_game_keeps_every_move_that_was_not_taken_back_and_every_save_opens():
    game = snakes.Game(snakes.Board(size=10**5), players=3, seed=1)

    def play(_):
        for _ in range(40):
            game.roll(), game.roll(), game.undo()
            saved = game.to_json()
            assert snakes.Game.from_json(saved).to_json() == saved

    together(play)
    alone = snakes.Game(game.board, players=3, seed=1)
    for _ in range(40 * THREADS):
        alone.roll()
    assert game.history == alone.history


def test_a_view_of_a_game_shows_one_moment():
    def new():
        return snakes.Game(snakes.Board(size=10**5), players=3, seed=1)

    game, alone = new(), new()
    moments = {repr(alone.view())}
    for _ in range(200 * THREADS):
        alone.roll()
        moments.add(repr(alone.view()))
    seen = together(lambda _: {game.roll() and repr(game.view()) for _ in range(200)})
    assert set().union(*seen) <= moments


@pytest.mark.parametrize("kind", [np.int64, np.int8])
def test_threads_take_turns_to_step_a_batch(kind):
    batch, alone = (snakes.Batch(size=2000, seed=1) for _ in range(2))

    def step(number):
        for _ in range(100):
            if number:
                batch.step(np.zeros(2000, kind))
            else:
                with pytest.raises(IllegalMoveError):
                    batch.step(np.ones(2000, kind))

    together(step)
    for _ in range(100 * (THREADS - 1)):
        alone.step([0] * 2000)
    assert np.array_equal(batch.positions, alone.positions)
    assert np.array_equal(batch.dice, alone.dice)


def test_a_strategy_cannot_step_its_own_batch():
    def meddle(decision):
        batch.step([0] * 99)
        return decision.choices[0]

    batch = snakes.Batch(rules=snakes.Rules(counters=2), size=99, seed=1, strategies=[None, meddle])
    with pytest.raises(LadderlabError, match="another step is under way"):
        batch.step(batch.legal.argmax(axis=1))


def test_a_match_takes_one_ladder_from_each_player_in_each_round():
    match, puzzle = words.Match(["Ann", "Ben"]), words.Puzzle.between("cat", "dog")

    def play(number):
        taken = 0
        for _ in range(100):
            with contextlib.suppress(IllegalMoveError):
                match.begin(puzzle)
            with contextlib.suppress(IllegalMoveError):
                taken += match.submit(match.players[number % 2], puzzle.solution).ok
            if number == 0:
                words.Match.from_json(match.to_json())
        return taken

    taken = together(play)
    ann, ben = sum(taken[::2]), sum(taken[1::2])
    assert abs(ann - ben) <= 1
    assert match.tally == {"Ann": min(ann, ben) / 2, "Ben": min(ann, ben) / 2}
    assert words.Match.from_json(match.to_json()).tally == match.tally


def test_threads_that_share_an_iterator_get_each_ladder_once():
    cube = words.Dictionary(map("".join, itertools.product("ab", repeat=7)))
    ladders = words.all_shortest("a" * 7, "b" * 7, dictionary=cube)
    found = [ladder for part in together(lambda _: list(ladders)) for ladder in part]
    assert len(found) == len(set(found)) == 5040


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="needs free threading")
def test_the_gil_stays_off(monkeypatch):
    monkeypatch.delenv("PYTHON_GIL", raising=False)
    program = """
import sys
from ladderlab import cli, snakes, words
snakes.Game.from_json(snakes.Game(snakes.Board.named("reading")).to_json()), words.puzzle()
sys.exit(sys._is_gil_enabled())
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs InterpreterPoolExecutor")
def test_subinterpreters_are_refused_with_what_to_use_instead():
    with concurrent.futures.InterpreterPoolExecutor() as pool:
        with pytest.raises(LadderlabError, match=r"InterpreterPoolExecutor.*ThreadPoolExecutor"):
            snakes.simulate(games=10, executor=pool)
        with pytest.raises(LadderlabError, match="InterpreterPoolExecutor"):
            snakes.sweep([snakes.Board()], games=10, executor=pool)
