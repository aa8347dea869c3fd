"""The word game never hangs or kills its host, and a small input has a small cost."""

import datetime
import json
import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import pytest

from ladderlab import LimitError, words
from marks import needs_memory_cap
from random_words import some_strings
from word_games import LONG, PLAYERS, PUZZLE, SHORT, SMALL, Clock, games_in_play


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("mode", games_in_play(Clock()))
def test_a_child_forked_while_another_thread_holds_a_game_can_play_it(mode):
    inside, leave = threading.Event(), threading.Event()

    def clock():
        if threading.current_thread().name == "holder":
            inside.set()
            leave.wait()
        return 1000

    game = games_in_play(clock)[mode]
    expected = game.view()
    holder = threading.Thread(target=game.view, name="holder")
    holder.start()
    inside.wait()
    if not (child := os.fork()):
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(20)
            os._exit(game.view() != expected)
        finally:
            os._exit(1)
    leave.set()
    holder.join()
    assert os.waitpid(child, 0)[1] == 0


UNDER_A_CAP = """
import itertools, resource
from ladderlab import LimitError, words

listed = list(map("".join, itertools.product("abcdefghij", repeat=5)))
frequencies = dict(zip(listed, itertools.count()))
built = words.Dictionary(listed)
calls = [
    lambda: words.Dictionary(listed),
    lambda: words.Dictionary(frequencies),
    lambda: built.with_words(listed, level=2),
    lambda: words.solve(listed[0], listed[-1], dictionary=built),
    lambda: words.survey(5, dictionary=built, threads=1, progress=lambda *_: 1 / 0),
    lambda: words.puzzle(length=5, dictionary=built, seed=1),
    lambda: words.verify([listed[0], listed[1]] * 100_000, dictionary=built),
]
_, unlimited = resource.getrlimit(resource.RLIMIT_AS)
for call in calls:
    for refusals, megabytes in enumerate(itertools.count(1, 2)):
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + megabytes * 2**20, unlimited))
        try:
            call()
            break
        except ZeroDivisionError:
            break
        except (LimitError, MemoryError):
            pass
        finally:
            resource.setrlimit(resource.RLIMIT_AS, (unlimited, unlimited))
    print(refusals)
"""


@needs_memory_cap
def test_wherever_memory_runs_out_the_call_raises():
    # Freed memory goes back to the system, so that each call starts with none in hand.
    settings = os.environ | {"MALLOC_MMAP_THRESHOLD_": "65536"}
    done = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP], capture_output=True, text=True, env=settings
    )
    assert done.returncode == 0, done.stderr
    assert [int(refusals) > 0 for refusals in done.stdout.split()] == [True] * 7


MADE_UP = some_strings("abcdef", 5, 2000)
ENDS = words.puzzle(length=5, dictionary=words.Dictionary(MADE_UP), seed=1).solution[:2]
LONG_CALLS = {
    "Dictionary": (1, lambda dictionary, **more: words.Dictionary(dictionary, **more)),
    "with_words": (1, lambda dictionary, **more: dictionary.with_words("a", **more)),
    "without_words": (1, lambda dictionary, **more: dictionary.without_words("a", **more)),
    "up_to": (1, lambda dictionary, **more: dictionary.up_to(1, **more)),
    "solve": (1, lambda **more: words.solve(*ENDS, **more)),
    "hint": (1, lambda **more: words.hint(*ENDS, **more)),
    "count_shortest": (1, lambda **more: words.count_shortest(*ENDS, **more)),
    "all_shortest": (1, lambda **more: list(words.all_shortest(*ENDS, **more))),
    "neighbors": (1, lambda **more: words.neighbors(ENDS[0], **more)),
    "distances": (30, lambda **more: words.distances([ENDS] * 30, **more).tolist()),
    "between": (1, lambda **more: words.Puzzle.between(*ENDS, **more)),
    "puzzle": (1, lambda **more: words.puzzle(length=5, seed=1, **more)),
    "puzzles": (50, lambda **more: words.puzzles(50, length=5, seed=1, **more)),
    "daily": (1, lambda **more: words.daily(datetime.date(2027, 1, 1), length=5, **more)),
}


@pytest.mark.parametrize(("total", "call"), LONG_CALLS.values(), ids=LONG_CALLS)
def test_progress_ends_on_the_total_and_changes_no_result(total, call):
    seen, dictionary = [], words.Dictionary(MADE_UP)
    result = call(dictionary=dictionary, progress=lambda *counts: seen.append(counts))
    assert result == call(dictionary=dictionary)
    assert seen == sorted(seen)
    assert seen[-1] == (total, total)


def test_progress_can_stop_puzzles_part_way_in_a_worker_thread():
    stopped_at = []

    def stop(done, total):
        if done:
            raise InterruptedError(done)

    def work():
        with pytest.raises(InterruptedError) as raised:
            words.puzzles(100_000, length=5, seed=1, progress=stop)
        stopped_at.append(raised.value.args[0])

    worker = threading.Thread(target=work)
    worker.start()
    worker.join()
    assert 0 < stopped_at[0] < 100_000


def test_a_save_builds_one_dictionary_however_many_edits_and_spares_it_lists(monkeypatch):
    fields = json.loads(words.Solo(words.Puzzle.between("cat", "dog")).to_json())
    edits = [[["z" * length], None, [], 2**31] for length in range(3, 35)]
    fields["dictionaries"] = [fields["dictionaries"][0] | {"edits": edits}] * 16
    built, wrap = [], words._dictionary.wrap
    monkeypatch.setattr(words._dictionary, "wrap", lambda *given: built.append(1) or wrap(*given))
    dictionary = words.Solo.from_json(json.dumps(fields)).puzzle.dictionary
    assert ("z" * 4 in dictionary, "z" * 34 in dictionary, len(built)) == (True, True, 1)


@pytest.mark.parametrize("mode", games_in_play(Clock()))
def test_a_server_can_limit_the_words_in_a_save(mode):
    game = games_in_play(Clock())[mode]
    assert type(game).from_json(game.to_json(), max_words=len(SMALL)).puzzle == game.puzzle
    with pytest.raises(LimitError, match="max_words=9"):
        type(game).from_json(game.to_json(), max_words=len(SMALL) - 1)


def test_each_use_of_the_bundled_list_counts_toward_the_limit():
    english = words.Dictionary.english()
    both = english, english.without_words("emu")
    puzzles = [words.Puzzle.between("cat", "dog", dictionary=each) for each in both]
    assert words.Referee.from_json(words.Referee(puzzles[1:], PLAYERS).to_json(), max_words=200_000)
    with pytest.raises(LimitError, match="max_words"):
        words.Referee.from_json(words.Referee(puzzles, PLAYERS).to_json(), max_words=200_000)


def collaborate(moves):
    team = words.Collaboration(PUZZLE, PLAYERS)
    for move in range(moves):
        assert team.propose(PLAYERS[move % 2], ["hat", "cat"][move % 2]).ok
        team.agree(PLAYERS[1 - move % 2])


def play_match(rounds):
    match = words.Match(PLAYERS)
    for played in range(1, rounds + 1):
        match.begin(PUZZLE)
        match.submit("Ann", SHORT)
        match.submit("Ben", LONG)
        assert match.tally["Ann"] == played


def referee(rounds):
    game = words.Referee([PUZZLE] * rounds, PLAYERS)
    for played in range(1, rounds + 1):
        game.begin()
        game.submit("Ann", SHORT)
        game.give_up("Ben")
        game.rule(f"word {played}", stands=True)
        assert game.tally["Ann"] == played


def lines_and_bytes(play, moves):
    """The lines of Python that it runs, and the most memory that it holds."""
    lines, before = 0, sys.gettrace()

    def count(*_):
        nonlocal lines
        lines += 1
        return count

    tracemalloc.start()
    sys.settrace(count)
    try:
        play(moves)
        return lines, tracemalloc.get_traced_memory()[1]
    finally:
        sys.settrace(before)
        tracemalloc.stop()


@pytest.mark.parametrize("play", [collaborate, play_match, referee])
def test_ten_times_the_moves_is_ten_times_the_work(play):
    short, long = lines_and_bytes(play, 30), lines_and_bytes(play, 300)
    assert long[0] < 11 * short[0]
    assert long[1] < 15 * short[1]


def test_bests_are_read_without_writing_to_their_folder(tmp_path):
    bests = tmp_path / "bests.json"
    words.Solo(PUZZLE, bests=bests).submit(SHORT)
    bests.with_suffix(".json.lock").unlink(missing_ok=True)
    # Root may write anywhere, so also put something in the way of the lock file.
    bests.with_suffix(".json.lock").mkdir()
    tmp_path.chmod(0o555)
    try:
        solo = words.Solo(PUZZLE, bests=bests)
        assert solo.submit(LONG).ok
        assert list(solo.best) == SHORT
    finally:
        tmp_path.chmod(0o755)


def test_playing_and_saving_import_nothing_that_a_fork_could_interrupt():
    program = """
import sys
from ladderlab import words
match = words.Match(["Ann", "Ben"])
match.begin(words.Puzzle.between("cat", "dog"))
loaded = set(sys.modules)
match.submit("Ann", ["cat", "xyz"])
words.Match.from_json(match.to_json()).view()
assert set(sys.modules) == loaded, set(sys.modules) - loaded
"""
    subprocess.run([sys.executable, "-c", program], check=True)
