"""ladderlab inside someone else's program: threads, forks, signals, pickles and limits."""

import contextlib
import multiprocessing
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import ladderlab
from ladderlab import snakes, words
from marks import START_METHODS, needs_memory_cap


def run_python(program):
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def threaded_work():
    """Jobs big enough to start threads, one of each kind."""
    boards = snakes.generate_many(300, seed=1, threads=3)
    return (
        snakes.simulate(games=500_000, players=2, seed=1, threads=3),
        snakes.sweep(boards, threads=3)["mean_rolls"].tolist(),
        words.survey(4, threads=3),
        words.solve("black", "white"),
    )


def test_calls_from_many_threads_at_once_agree():
    with ThreadPoolExecutor(6) as pool:
        results = [pool.submit(threaded_work) for _ in range(6)]
    expected = threaded_work()
    assert all(result.result() == expected for result in results)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", START_METHODS)
def test_a_child_process_can_use_threads_after_its_parent_has(method):
    expected = snakes.simulate(games=500_000, seed=1, threads=3), words.survey(4, threads=3)
    with multiprocessing.get_context(method).Pool(1) as pool:
        run = pool.apply_async(snakes.simulate, (), {"games": 500_000, "seed": 1, "threads": 3})
        survey = pool.apply_async(words.survey, (4,), {"threads": 3})
        assert (run.get(60), survey.get(60)) == expected


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork")
def test_a_child_forked_while_another_thread_builds_rules_can_build_them_too():
    program = """
import os, signal, threading
from ladderlab import snakes
from ladderlab.snakes import _rules

inside, build = threading.Event(), _rules._whole_weights

def build_for_ever(weights):
    _rules._whole_weights = build
    inside.set()
    threading.Event().wait()

_rules._whole_weights = build_for_ever
threading.Thread(target=lambda: snakes.Rules(weights=[1] * 6), daemon=True).start()
inside.wait()
if not (child := os.fork()):
    signal.alarm(5)
    os._exit(snakes.Rules(dice=2).dice)
print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""
    assert run_python(program) == ["2"]


ENDLESS = {
    "vector": {"games": 10**13},
    "one endless game": {
        "board": snakes.Board({2: 3}, size=4),
        "rules": snakes.Rules(faces=2, capture=True, extra_turn=False),
        "players": 2,
        "games": 1,
        "max_rolls": 10**15,
    },
    "scalar": {"games": 10**13, "players": 100},
    "choices": {"games": 10**13, "players": 1000, "rules": snakes.Rules(split_dice=True)},
}


@contextlib.contextmanager
def ctrl_c_after(cpu_seconds, note=time.process_time):
    """Yields a list that gets `note()` as the signal is sent.

    A thread sends it, which it could not do if the work held the GIL. The wait is in processor
    time, so that a busy machine changes nothing.
    """
    noted, due, ended = [], time.process_time() + cpu_seconds, threading.Event()

    def send():
        while not ended.wait(0.002):
            if time.process_time() >= due:
                noted.append(note())
                return signal.raise_signal(signal.SIGINT)
        return None

    (sender := threading.Thread(target=send)).start()
    try:
        yield noted
    finally:
        ended.set()
        sender.join()


@pytest.mark.parametrize("players", [1, 100], ids=["vector", "scalar"])
def test_fewer_games_are_played_after_ctrl_c_than_in_the_moment_before(players):
    reports, handled = [0], []

    def progress(done, _):
        reports.append(done)
        if handled:
            raise InterruptedError

    # This handler lets the work run on to one more report, which counts the games.
    usual = signal.signal(signal.SIGINT, lambda *_: handled.append(True))
    try:
        with ctrl_c_after(0.5, lambda: reports[-1]) as noted, pytest.raises(InterruptedError):
            snakes.simulate(games=10**13, players=players, threads=1, progress=progress)
    finally:
        signal.signal(signal.SIGINT, usual)
    (before,) = noted
    assert reports[-1] - before < before


SLOW_BOARD = snakes.Board({2_999_999: 1, 2_999_998: 2}, size=3_000_000)
MANY_JUMPS = snakes.Board({square: square + 1 for square in range(2, 900, 2)}, size=1000)
SLOW_RULES = snakes.Rules(faces=2, three_sixes="restart")


def choosing_on_a_long_board():
    game = snakes.Game(snakes.Board({500: 2}, size=550), snakes.Rules(split_dice=True))
    game.roll(1, 2)
    return game


SLOW_CALLS = {
    **{name: partial(snakes.simulate, **job, threads=2) for name, job in ENDLESS.items()},
    "validate": partial(snakes.validate, SLOW_BOARD, SLOW_RULES),
    "Game": partial(snakes.Game, SLOW_BOARD, SLOW_RULES),
    "analyze": partial(snakes.analyze, SLOW_BOARD, SLOW_RULES),
    "a figure": lambda **stop: snakes.analyze(snakes.Board(size=30_000), **stop).rolls.median,
    "jump_effects": lambda **stop: snakes.analyze(MANY_JUMPS, players=2, **stop).jump_effects,
    "facts": partial(snakes.facts, SLOW_BOARD, snakes.Rules(faces=1000)),
    "shortest_game": partial(snakes.shortest_game, SLOW_BOARD, SLOW_RULES),
    "generate": partial(snakes.generate, SLOW_BOARD.size, ladders=500_000, snakes=500_000),
    "hint": choosing_on_a_long_board().hint,
    "odds": choosing_on_a_long_board().odds,
    "play_turn": partial(choosing_on_a_long_board().play_turn, "best"),
}


@pytest.mark.parametrize("call", SLOW_CALLS.values(), ids=SLOW_CALLS)
def test_a_slow_call_does_little_work_after_ctrl_c(call):
    with ctrl_c_after(0.1) as noted, pytest.raises(KeyboardInterrupt):
        call()
    # This work has no unit but processor time: the promised 0.2 s, on each of two threads.
    assert time.process_time() - noted[0] < 0.4


@pytest.mark.parametrize("call", SLOW_CALLS.values(), ids=SLOW_CALLS)
def test_a_slow_call_on_a_worker_thread_is_stopped_by_its_progress_function(call):
    def stop(done, total):
        raise InterruptedError(0 <= done < total)

    with ThreadPoolExecutor(1) as pool, pytest.raises(InterruptedError, match="True"):
        pool.submit(call, progress=stop).result()


def test_a_long_replay_is_stopped_by_its_progress_function():
    def stop(*_):
        raise InterruptedError

    with pytest.warns(ladderlab.LadderlabWarning):
        run = snakes.simulate(**ENDLESS["one endless game"] | {"max_rolls": 10**6})
    with pytest.raises(InterruptedError):
        run.replay(0, progress=stop)


@pytest.mark.parametrize("callback", ["progress", "strategy"])
def test_a_callbacks_exception_comes_out_intact(callback):
    mine = LookupError("mine")

    def fail(*_):
        raise mine

    with pytest.raises(LookupError) as caught:
        snakes.simulate(None, snakes.Rules(counters=2), games=10**12, **{callback: fail})
    assert caught.value is mine


def test_values_and_results_pickle():
    game = snakes.Game(None, snakes.Rules(split_dice=True), seed=1)
    game.roll(2, 5)
    values = [
        snakes.Board.named("reading"),
        snakes.Board.named("good-habits").lessons,
        snakes.Rules(weights=[1, 2, 3, 4, 5, 6.5]),
        snakes.validate(snakes.Board({100: 1})),
        snakes.facts(),
        snakes.analyze(players=2),
        snakes.simulate(games=10, landings=True, keep_games=True),
        snakes.simulate(games=10).rolls,
        snakes.generate_many(3),
        game,
        game.history,
        game.hint(),
        words.Rules(anagrams=True),
        words.Dictionary(["cat", "cot"]),
        words.solve("cold", "warm"),
        words.verify(["cold", "xxxx"]),
        words.puzzle(seed=1),
    ]
    for value in values:
        assert pickle.loads(pickle.dumps(value)) == value


@pytest.mark.parametrize(
    "fail",
    [
        lambda: snakes.simulate(snakes.Board({100: 1})),
        lambda: snakes.design(mean_rolls=1.5, seed=1, max_boards=50),
        lambda: snakes.Game.from_json("{"),
        lambda: snakes.Game().roll(7),
        lambda: snakes.Board(size=10**9),
        lambda: words.solve("colf", "warm"),
    ],
)
def test_exceptions_pickle_with_their_fields(fail):
    with pytest.raises(ladderlab.LadderlabError) as caught:
        fail()
    error, copy = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, ValueError)
    assert (type(copy), str(copy), vars(copy)) == (type(error), str(error), vars(error))


def test_importing_loads_no_command_line_or_plotting_library():
    loaded = run_python("import sys; from ladderlab import snakes, words; print(*sys.modules)")
    assert {"ladderlab.snakes", "ladderlab.words"} <= set(loaded)
    assert not {"click", "rich", "matplotlib", "reportlab", "PIL", "pandas"} & set(loaded)


@pytest.mark.parametrize(("half", "other"), [("snakes", "words"), ("words", "snakes")])
def test_the_halves_do_not_import_each_other(half, other):
    loaded = run_python(f"import sys, ladderlab.{half}; print(*sys.modules)")
    assert f"ladderlab.{other}" not in loaded


def test_the_command_line_never_imports_the_compiled_module():
    """import-linter holds the other layers, but cannot see this one."""
    sources = list(Path(ladderlab.__file__).with_name("cli").rglob("*.py"))
    assert sources
    assert not [path for path in sources if re.search(r"\b_core\b", path.read_text("utf-8"))]


def test_the_reference_never_imports_the_compiled_module():
    program = """
import importlib, pkgutil, sys, ladderlab.reference as reference
for module in pkgutil.walk_packages(reference.__path__, "ladderlab.reference."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
    loaded = run_python(program)
    assert "ladderlab.reference.snakes.simulation" in loaded
    assert "ladderlab._core" not in loaded


@needs_memory_cap
def test_under_a_cap_on_memory_and_time_what_is_past_a_limit_is_refused(tmp_path):
    program = f"""
import functools, gzip, itertools, os, resource
os.environ["OPENBLAS_NUM_THREADS"] = "1"
os.chdir({str(tmp_path)!r})
resource.setrlimit(resource.RLIMIT_AS, (1500 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from ladderlab import FileFormatError, LimitError, snakes, words

with open("huge", "wb") as file:
    file.truncate(2**33)
with open("bomb", "wb") as file:
    file.write(gzip.compress(b"a" * 2**24) * 500)
with open("deep", "w") as file:
    file.write("[" * 200_000)
readers = snakes.Board.load, snakes.Game.load, snakes.Run.load, words.Dictionary.load
million = snakes.Board(size=10**6)
for call in [
    *(functools.partial(read, name) for read in readers for name in ("huge", "bomb", "deep")),
    lambda: snakes.Board(size=10**12),
    lambda: snakes.Board(itertools.repeat((1, 2))),
    lambda: snakes.Rules(faces=10**9),
    lambda: snakes.Game(players=map(str, itertools.count())),
    lambda: snakes.simulate(games=10**18),
    lambda: snakes.simulate(players=10**9),
    lambda: snakes.simulate(games=10**8, keep_games=True),
    lambda: snakes.generate(size=10**12),
    lambda: snakes.generate_many(10**12),
    lambda: snakes.analyze(million, snakes.Rules(capture=True), players=2).rolls.mean,
    lambda: snakes.validate(snakes.Board(size=10**7), snakes.Rules(dice=16, faces=1000)),
]:
    try:
        call()
        print("accepted")
    except (LimitError, FileFormatError):
        print("refused")
print(snakes.simulate(million, games=2, threads=1).games)
"""
    assert run_python(program) == ["refused"] * 23 + ["2"]
