"""Pickles and saves that the first release wrote still open, whole, and still work."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

import released_snakes
from ladderlab import LadderlabError, snakes

with zipfile.ZipFile(Path(__file__).parent.parent / "fixtures" / "snakes-v1.zip") as archive:
    STORED = {name: archive.read(name) for name in archive.namelist()}


def named(prefix="", suffix=".pickle"):
    return [n.removesuffix(suffix) for n in STORED if n.startswith(prefix) and n.endswith(suffix)]


def unpickled(name):
    return pickle.loads(STORED[f"{name}.pickle"])


@pytest.fixture(scope="module")
def fresh():
    return released_snakes.values()


def figures(value):
    """What a value says of itself, but for the engine, which depends on the processor."""
    if isinstance(value, Exception):
        return vars(value)
    fields = value.to_dict() if hasattr(value, "to_dict") else {}
    return repr(value), repr({name: fields[name] for name in fields if name != "engine"})


@pytest.mark.parametrize("name", named())
def test_a_released_pickle_is_the_value_that_the_same_call_makes(name, fresh):
    old, new = unpickled(name), fresh[name]
    for value in (old, pickle.loads(pickle.dumps(old))):
        assert type(value) is type(new)
        assert figures(value) == figures(new)
        assert value == new or name.startswith(("error", "exact"))


@pytest.mark.parametrize("name", named(suffix=".json"))
def test_a_released_save_loads_and_saves_again(name, fresh, tmp_path):
    (tmp_path / "old.json").write_bytes(STORED[f"{name}.json"])
    loaded = type(fresh[name]).load(tmp_path / "old.json")
    assert loaded == fresh[name]
    loaded.save(tmp_path / "new.json")
    assert type(loaded).load(tmp_path / "new.json") == loaded


@pytest.mark.parametrize("name", named("game"))
def test_a_released_game_tells_plays_on_and_undoes_as_it_did(name):
    story = json.loads(STORED[f"{name}.story"])
    for event in story[1]:
        if event["kind"] == "asked":
            event["answer"] = None  # The releases gave it away.
    assert released_snakes.keys_of(story, released_snakes.story(unpickled(name))) == story


@pytest.mark.parametrize("name", named("run"))
def test_a_released_run_replays_its_games(name, fresh):
    old = unpickled(name)
    if name == "run-lambda":
        with pytest.raises(LadderlabError, match="was not stored"):
            old.replay(7)
    else:
        assert old.replay(7) == fresh[name].replay(7)


def test_a_released_run_adds_up_with_a_new_one():
    def run(**games):
        options = {"players": 3, "landings": True, "keep_games": True, "seed": 1}
        return snakes.simulate(released_snakes.SMALL, **games, **options)

    assert run(games=5) + unpickled("run-recorded") == run(games=45)


def test_every_released_kind_of_event_and_error_is_among_them():
    assert (len(named("event")), len(named("error"))) == (18, 7)


def test_an_analysis_pickled_with_no_strategy_is_of_best_play():
    """The fixture has the form that the first release wrote."""
    pickled = (
        Path(__file__).parent.parent / "fixtures" / "analysis-two-counters-v1.pickle"
    ).read_bytes()
    best = snakes.analyze(released_snakes.SMALL, snakes.Rules(counters=2), strategy="best")
    assert pickle.loads(pickled) == best
