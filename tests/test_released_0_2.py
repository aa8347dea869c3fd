"""Pickles and saves that version 0.2.0 wrote still open, whole, and still work."""

import json
import pickle
import zipfile
from pathlib import Path

import pytest

from ladderlab import snakes, words
from released_snakes import keys_of
from released_values import BESTS_PUZZLES, CLOCK, attributes, describe

with zipfile.ZipFile(Path(__file__).parent / "fixtures" / "values-v2.zip") as archive:
    STORED = {name: archive.read(name) for name in archive.namelist()}
PICKLES = [name for name in STORED if name.endswith(".pickle")]
SAVES = [name for name in STORED if name.endswith((".json", ".csv", ".tsv"))]
# Bundled clues are looked up, and were never stored.
REWORDED_CLUES = {
    "Where scientists work": "Rooms full of test tubes",
    "A country's rules": "Police make sure they are obeyed",
}


def recorded(name):
    described = STORED[f"{name.rpartition('.')[0]}.described"].decode()
    for old, new in REWORDED_CLUES.items():
        described = described.replace(old, new)
    return json.loads(described)


def assert_as_recorded(value, name):
    kind, expected = recorded(name)
    assert type(value).__name__ == kind
    assert keys_of(expected, describe(value)) == expected


@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_opens_whole_and_pickles_again(name):
    again = pickle.dumps(pickle.loads(STORED[name]))
    for pickled in STORED[name], again:
        assert_as_recorded(pickle.loads(pickled), name)


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_whole_and_saves_again(name, tmp_path):
    (old := tmp_path / Path(name).name).write_bytes(STORED[name])
    if name.startswith("words"):
        kind = getattr(words, recorded(name)[0])
        loaded = kind.from_json(STORED[name], clock=CLOCK)
        again = kind.from_json(loaded.to_json(), clock=CLOCK)
    else:
        loaded = getattr(snakes, recorded(name)[0]).load(old)
        loaded.save(tmp_path / "new.json")
        again = type(loaded).load(tmp_path / "new.json")
    assert_as_recorded(loaded, name)
    assert_as_recorded(again, name)


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize("name", [n for n in SAVES if "/run-" in n and "lambda" not in n])
def test_a_run_adds_up_with_a_new_one(name, tmp_path):
    (tmp_path / "run.json").write_bytes(STORED[name])
    pickled = pickle.loads(STORED[name.replace(".json", ".pickle")])
    names = ("players", "seed", "max_rolls", "record", "paired", "positions")
    options = {name: getattr(pickled, name) for name in names}
    counted = attributes(pickled, "landings per_game")
    options |= {"landings": "landings" in counted, "keep_games": "per_game" in counted}
    options["strategy"] = list(pickled._settings.strategies)

    def run(first, games):
        first += pickled.first_game
        return snakes.simulate(
            pickled.board, pickled.rules, first_game=first, games=games, **options
        )

    if "function" in name:  # A save holds only the name of a function, but a pickle finds it.
        assert pickled.replay(7) == run(0, 8).replay(7)
    for old in pickled, snakes.Run.load(tmp_path / "run.json"):
        assert old + run(40, 5) == run(0, 45)


def test_personal_bests_are_kept_when_another_is_added(tmp_path):
    (path := tmp_path / "bests.json").write_bytes(STORED["words/bests"])
    for puzzle in BESTS_PUZZLES:
        words.Solo(puzzle, player="Ann", bests=path).submit(puzzle.solution)
        best = words.Solo(puzzle, player="Zoë", bests=path).best
        assert (best[0], best[-1], best.steps) == (puzzle.start, puzzle.target, puzzle.par)


def test_every_kind_of_event_of_the_release_is_among_them():
    assert len([name for name in PICKLES if "/event-" in name]) == 23
