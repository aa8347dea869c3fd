"""What every mode shares: saves, pickles, views, and a clear refusal of bad input."""

import copy
import gc
import json
import math
import pickle
import shutil
import weakref
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import FileFormatError, LadderlabError, LimitError, words
from ladderlab.words import _dictionary
from marks import examples
from word_games import LONG, PLAYERS, PUZZLE, SECOND, SHORT, SMALL, Clock, games_in_play

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAMES = games_in_play(Clock())

ODD_VALUES = [
    *(None, True, 0, -1, 1, 1.5, 10**400, 1e308, math.nan, "", " ", "Ann", "Ben", "cat", "\ud800"),
    *([], [[]], [None], ["cat"], SHORT, PLAYERS, {}, {"cat": 1}, "x" * 2000),
]


def all_views(game):
    viewers = [None, *game.players, *(["Zoë"] if isinstance(game, words.Referee) else [])]
    return [game.view(viewer) for viewer in viewers]


@pytest.mark.parametrize("mode", GAMES)
def test_a_game_survives_json_and_pickle_and_its_views_are_plain_data(mode):
    game = GAMES[mode]
    for twin in (
        type(game).from_json(game.to_json(), clock=Clock()),
        pickle.loads(pickle.dumps(game)),
        copy.copy(game),
    ):
        assert all_views(twin) == json.loads(json.dumps(all_views(game)))
        assert (twin.to_json(), twin.puzzle) == (game.to_json(), game.puzzle)
        twin.call_time()
        assert (twin.in_play, game.in_play) == (False, True)


@pytest.mark.parametrize("mode", GAMES)
def test_a_save_of_version_1_always_loads(mode):
    game = GAMES[mode]
    saved = (FIXTURES / f"words-{mode}-v1.json").read_bytes()
    loaded = type(game).from_json(saved, clock=Clock())
    assert loaded.to_json() == game.to_json()
    assert (loaded.view(), loaded.puzzle.dictionary) == (game.view(), SMALL)


def test_bests_of_version_1_always_load(tmp_path):
    bests = shutil.copy(FIXTURES / "words-bests-v1.json", tmp_path)
    english = words.Puzzle.between("cat", "dog")
    edited = words.Dictionary.english().without_words(["cot"]).with_words(["zog"])
    for puzzle, player, best in [
        (PUZZLE, "Ann", SHORT),
        (english, "Zoë", LONG),
        (words.Puzzle.between("cat", "dog", dictionary=edited), "Ann", LONG),
    ]:
        assert list(words.Solo(puzzle, player=player, bests=bests).best) == best


def test_a_save_of_version_1_with_an_edited_bundled_list_always_loads():
    solo = words.Solo.from_json((FIXTURES / "words-solo-english-v1.json").read_bytes())
    expected = words.Dictionary.english(allow={"slang"}, level=60).without_words(["cot"])
    assert solo.puzzle.dictionary == expected.with_words(["zog"], level=50)
    assert (solo.puzzle.rules, list(solo.best)) == (words.Rules(anagrams=True), LONG)


@pytest.mark.parametrize("mode", GAMES)
def test_time_runs_on_while_a_game_is_saved(mode):
    kind, saved = type(GAMES[mode]), GAMES[mode].to_json()
    assert kind.from_json(saved, clock=Clock(1059)).in_play
    assert not kind.from_json(saved, clock=Clock(1060)).in_play


@pytest.mark.parametrize(
    "make",
    [
        lambda english: english(allow={"slang"}, level=50),
        lambda english: english().without_words(["emu"]).with_words(["zog"], level=90),
        lambda english: english(level=35).without_words(["emu"]),
    ],
)
def test_the_bundled_list_is_saved_by_its_options_and_edits(make):
    puzzle = words.Puzzle.between("cat", "dog", dictionary=make(words.Dictionary.english))
    saved = words.Solo(puzzle).to_json()
    assert len(saved) < 1000
    assert words.Solo.from_json(saved).puzzle == puzzle


def test_saves_and_bests_outlast_a_fix_to_the_word_list(tmp_path, monkeypatch):
    puzzle = words.Puzzle.between("cat", "dog")
    games = games_in_play(Clock(), puzzle)
    saves = {mode: game.to_json() for mode, game in games.items()}
    words.Solo(puzzle, bests=tmp_path / "bests.json").submit(LONG)

    fixed = puzzle.dictionary.without_words(["cat", "hat", "cog"]).with_words(["dat"])
    fixed._recipe = puzzle.dictionary._recipe
    monkeypatch.setattr(_dictionary, "_english", lambda allow, level: fixed)

    loaded = {mode: type(games[mode]).from_json(saves[mode], clock=Clock()) for mode in games}
    assert loaded["match"].puzzle.dictionary is fixed
    assert [all_views(game) for game in loaded.values()] == list(map(all_views, games.values()))
    assert loaded["match"].submit("Ben", puzzle.solution).ok
    loaded["collaboration"].reject("Ann")
    assert loaded["collaboration"].propose("Ben", "hot").ok
    assert list(words.Solo(loaded["solo"].puzzle, bests=tmp_path / "bests.json").best) == LONG


def test_a_save_of_another_mode_or_a_later_version_is_refused():
    saved = GAMES["race"].to_json()
    with pytest.raises(FileFormatError, match=r"words\.race"):
        words.Match.from_json(saved)
    with pytest.raises(FileFormatError, match="upgrade"):
        words.Race.from_json(saved.replace('"version":2', '"version":3'))


def places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def moves(game):
    names = ["submit", "give_up", "begin", "rule", "look_up", "view", "propose", "agree", "reject"]
    return [name for name in [*names, "back_up", "call_time"] if hasattr(game, name)]


@examples(400)
@given(st.sampled_from(sorted(GAMES)), st.sampled_from(ODD_VALUES), st.booleans(), st.data())
def test_a_damaged_save_is_refused_or_gives_a_game_that_works(mode, odd, delete, data):
    kind, fields = type(GAMES[mode]), json.loads(GAMES[mode].to_json())
    spots = list(places(fields))
    container, key = spots[data.draw(st.integers(0, len(spots) - 1))]
    container[key] = odd
    if delete:
        del container[key]
    try:
        game = kind.from_json(json.dumps(fields), clock=Clock())
    except (FileFormatError, LimitError):
        return
    game.call_time()
    assert kind.from_json(game.to_json().encode()).view() == game.view()


ARGUMENTS = st.sampled_from([*ODD_VALUES, b"cat", object(), SECOND, LONG, "dog", "hot", "hog"])
PLAYER_FIRST = st.tuples(st.sampled_from(PLAYERS), ARGUMENTS) | st.tuples(st.sampled_from(PLAYERS))


@given(st.sampled_from(sorted(GAMES)), st.data())
def test_any_call_either_works_or_is_refused_and_changes_nothing(mode, data):
    game = copy.copy(GAMES[mode])
    for _ in range(10):
        name = data.draw(st.sampled_from(moves(game)))
        arguments = data.draw(PLAYER_FIRST | st.lists(ARGUMENTS, max_size=2))
        keywords = {"stands": data.draw(st.booleans() | ARGUMENTS)} if name == "rule" else {}
        before = game.to_json()
        try:
            getattr(game, name)(*arguments, **keywords)
        except (LadderlabError, TypeError):
            assert game.to_json() == before
        assert copy.copy(game).view() == game.view()


@pytest.mark.parametrize(
    ("kind", "good"),
    [
        (words.Match, {"players": PLAYERS, "length": 3, "invalid_step": "correct"}),
        (words.Referee, {"puzzles": [PUZZLE], "players": PLAYERS, "referee": "Zoe"}),
        (words.Race, {"puzzle": PUZZLE, "players": PLAYERS}),
        (words.Collaboration, {"puzzle": PUZZLE, "players": PLAYERS}),
        (words.Solo, {"puzzle": PUZZLE, "player": "Ann"}),
    ],
)
def test_an_odd_argument_is_refused_or_gives_a_game_that_can_be_saved(kind, good):
    for name in [*good, "time_limit", "clock"]:
        for odd in ODD_VALUES:
            game = None
            with suppress(LadderlabError, TypeError):
                game = kind(**good | {name: odd})
            if game is not None:
                assert kind.from_json(game.to_json().encode()).players == game.players


def test_numpy_numbers_and_strings_are_accepted():
    match = words.Match(np.array(PLAYERS), length=np.int8(3), time_limit=np.int64(60))
    match.begin(PUZZLE)
    match.submit(np.str_("Ann"), np.array(SHORT))
    assert json.loads(match.to_json())["length"] == 3


def test_an_exception_from_the_clock_comes_out_intact():
    def broken():
        raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        words.Race.from_json(GAMES["race"].to_json(), clock=broken).view()
    with pytest.raises(LadderlabError, match="clock"):
        words.Race(PUZZLE, PLAYERS, clock=Clock(math.nan))


def test_past_a_limit_the_refusal_names_it():
    with pytest.raises(LimitError, match="1,000"):
        words.Match(map(str, range(10**12)))
    with pytest.raises(LimitError, match="10,000"):
        words.Referee([PUZZLE] * 10_001, PLAYERS)
    many = [SMALL.with_words(["z" * length]) for length in range(1, 18)]
    with pytest.raises(LimitError, match="16 different"):
        words.Referee([words.Puzzle.between("cat", "dog", dictionary=d) for d in many], PLAYERS)


def test_an_edited_english_list_is_built_once_for_all_its_saves_and_pickles():
    def opened(text, **limit):
        return words.Solo.from_json(text, **limit).puzzle.dictionary

    edited = words.Dictionary.english(level=20).with_words(["yeet"])
    saved = words.Solo(words.Puzzle.between("cat", "dog", dictionary=edited)).to_json()
    first = opened(saved)
    assert first == edited
    assert first is opened(saved) is pickle.loads(pickle.dumps(edited))
    assert "yeet" not in opened(saved.replace("yeet", "yoot"))
    with pytest.raises(LimitError, match="max_words"):
        opened(saved, max_words=1000)
    kept = weakref.ref(first)
    del first
    for letter in "abcdefgh":
        opened(saved.replace("yeet", f"yee{letter}"))
    gc.collect()
    assert kept() is None
