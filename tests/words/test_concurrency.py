"""The word searches as guests in someone else's program."""

import copy
import datetime
import itertools
import math
import multiprocessing
import pickle
import signal
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

from ladderlab import LadderlabError, UnknownWordError, words
from marks import START_METHODS
from random_words import all_strings, some_strings

PETS = words.Dictionary(["cat", "cot", "dot", "dog", "emu", "Oz"])
PUZZLE = words.Puzzle.between("cat", "dog", dictionary=PETS)
MADE_UP = some_strings("abcdef", 5, 2000)


@pytest.mark.parametrize(
    "value",
    [
        PETS,
        PETS.skipped[0],
        PUZZLE,
        PUZZLE.solution,
        PUZZLE.verify(["cat", "oz"]),
        words.Rules(add_remove=True, max_length=np.int8(4)),
        words.survey(np.int64(3), dictionary=PETS, threads=np.uint8(1)),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_value_is_hashable_and_survives_pickling_and_copying(value):
    for twin in pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value):
        assert (twin, hash(twin), twin.to_dict()) == (value, hash(value), value.to_dict())
        assert type(twin) is type(value)


def test_an_unknown_word_error_keeps_its_fields_when_pickled():
    with pytest.raises(UnknownWordError) as raised:
        words.neighbors("cit", dictionary=PETS)
    assert pickle.loads(pickle.dumps(raised.value)).suggestions == ("cat", "cot")


def test_many_threads_can_share_a_dictionary_from_its_first_use():
    alone, shared = words.Dictionary(MADE_UP), words.Dictionary(MADE_UP)
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(partial(words.solve, MADE_UP[0], dictionary=shared), MADE_UP))
    assert found == [words.solve(MADE_UP[0], word, dictionary=alone) for word in MADE_UP]


@pytest.mark.parametrize("method", START_METHODS)
def test_a_child_process_gives_the_same_survey_on_threads(method):
    survey = partial(words.survey, 5, dictionary=words.Dictionary(MADE_UP), threads=2)
    expected = survey()
    with ProcessPoolExecutor(1, multiprocessing.get_context(method)) as pool:
        assert pool.submit(survey).result(timeout=120) == expected


class Stop(Exception):
    pass


def stop(*_):
    raise Stop


@pytest.fixture(scope="module")
def cube():
    """Big enough that the calls below would run for minutes or for ever."""
    return words.Dictionary(all_strings("ab", 17))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
@pytest.mark.parametrize(
    "call",
    [
        lambda cube: words.survey(17, dictionary=cube, threads=2),
        lambda cube: words.puzzle(length=17, par=3, difficulty="hard", dictionary=cube),
        lambda cube: words.daily(datetime.date.max, length=17, dictionary=cube),
        lambda cube: words.distances([(word, word[::-1]) for word in cube], dictionary=cube),
        lambda cube: all(words.all_shortest("a" * 17, "b" * 17, dictionary=cube)),
    ],
    ids=["survey", "puzzle", "daily", "distances", "all_shortest"],
)
def test_a_signal_stops_a_long_call_and_leaves_the_dictionary_sound(cube, call):
    previous = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.15)
    try:
        with pytest.raises(Stop):
            call(cube)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert words.solve("a" * 17, "a" * 14 + "bbb", dictionary=cube).steps == 3


def test_an_exception_from_a_callback_or_an_iterator_comes_out_intact(cube):
    with pytest.raises(Stop):
        words.survey(17, dictionary=cube, progress=stop)
    with pytest.raises(Stop):
        words.distances(map(stop, [1]), dictionary=PETS)


def test_progress_ends_on_the_total():
    seen = []
    words.survey(3, dictionary=PETS, progress=lambda *counts: seen.append(counts))
    assert seen[-1] == (5, 5)


SHARED = {"dictionary": PETS, "rules": None}
PAIR = {"start": "cat", "target": "dog"} | SHARED
SETTING = {"length": 3, "difficulty": "easy", "seed": 1} | SHARED
CALLS = [
    (words.Dictionary, {"words": ["cat"], "allow": (), "common": None}),
    (words.Dictionary.english, {"allow": (), "level": 0}),
    (words.Rules, {"add_remove": True, "max_length": 3, "anagrams": False}),
    (PETS.with_words, {"words": ["cog"], "level": 1}),
    (PETS.without_words, {"words": ["cat"]}),
    (PETS.up_to, {"level": 1}),
    (PETS.level, {"word": "cat"}),
    *(
        (search, PAIR | {"avoid": ()})
        for search in (words.solve, words.count_shortest, words.all_shortest)
    ),
    (words.hint, {"word": "cat", "target": "dog"} | SHARED),
    (words.neighbors, {"word": "cat"} | SHARED),
    (words.distances, {"pairs": [("cat", "dog")], "threads": 1} | SHARED),
    (words.survey, {"length": 3, "threads": 1, "progress": None} | SHARED),
    (words.verify, PAIR | {"ladder": ["cat"], "partial": False}),
    (words.puzzle, SETTING | {"par": None}),
    (words.puzzles, SETTING | {"count": 1, "par": None}),
    (words.daily, SETTING | {"date": datetime.date(2027, 1, 1)}),
    (words.Puzzle.between, PAIR),
    (PUZZLE.hint, {"so_far": ["cat"]}),
]
ODD = [None, True, 0, -1, 2**31, 2**64, 10**5000, math.nan, 2.5, b"cat", object(), np.arange(3)]
ODD += ["", "cat", "\ud800", "\0", "\u0301", "é" * 5000, np.str_("dog"), np.array("cat"), int]
ODD += [wrapped for odd in ODD for wrapped in ([odd], [("cat", odd)], {"cat": odd})]


@pytest.mark.parametrize(("function", "arguments"), CALLS)
def test_odd_arguments_get_an_answer_or_a_short_refusal(function, arguments):
    refusals = []
    for name, odd in itertools.product(arguments, ODD):
        try:
            function(**arguments | {name: odd})
        except (LadderlabError, TypeError) as error:
            refusals.append(str(error))
    assert 0 < max(map(len, refusals)) < 400
