"""What all saves share: four methods, one version, the checksum, and errors that say where."""

import json
import pickle
import subprocess
import sys
import zlib

import pytest

from ladderlab import FileFormatError, LimitError, snakes, words
from ladderlab._io import stored
from word_games import PUZZLE, SHORT, Clock, games_in_play

BOARD = snakes.Board.named("reading")
VALUES = {
    "board": BOARD,
    "game": snakes.Game(BOARD, players=["Zoë", "李"], seed=1),
    "run": snakes.simulate(games=9, seed=1, keep_games=True),
    **games_in_play(Clock()),
}


@pytest.mark.parametrize("value", VALUES.values(), ids=VALUES)
def test_a_file_holds_the_json_and_both_come_back(value, tmp_path):
    value.save(path := tmp_path / "saved.json")
    kind, text = type(value), value.to_json()
    assert path.read_text("utf-8").strip() == text
    for twin in kind.load(path), kind.from_json(text), kind.from_json(path.read_bytes()):
        assert twin.to_json() == text
    path.write_text(text[:-9], "utf-8")
    with pytest.raises(FileFormatError, match=r"saved\.json"):
        kind.load(path)


def test_a_loaded_solo_takes_its_clock_bests_and_limit(tmp_path):
    words.Solo(PUZZLE, time_limit=60, clock=Clock()).save(path := tmp_path / "solo.json")
    words.Solo(PUZZLE, bests=tmp_path / "bests.json").submit(SHORT)
    solo = words.Solo.load(path, bests=tmp_path / "bests.json", clock=Clock(1059))
    assert (list(solo.best), solo.in_play) == (SHORT, True)
    with pytest.raises(LimitError, match="max_words=3"):
        words.Solo.load(path, max_words=3)


def test_the_plainest_value_is_written_in_the_current_version():
    versions = {name: json.loads(value.to_json())["version"] for name, value in VALUES.items()}
    assert versions == dict.fromkeys(VALUES, 2) | {"board": 3, "game": 3, "run": 3}


@pytest.mark.parametrize(
    ("name", "change", "where"),
    [
        ("board", {"jumps": [[3, 9], [4, "x"]]}, r"\$\.jumps\[1\]\[1\]"),
        ("game", {"players": ["Ann", 7]}, r"\$\.players\[1\]"),
        ("run", {"histograms": {"rolls": [[5, -9]]}}, r"\$\.histograms"),
        ("run", {"wins": [[1, 1, 9]]}, "wins do not fit"),
        ("run", {"unfinished": 1}, "do not add up"),
        ("race", {"timer": {"began": 0}}, r"`seconds` - at `\$\.timer"),
    ],
)
def test_an_error_says_where_the_fault_is(name, change, where):
    fields = json.loads(VALUES[name].to_json()) | change
    if fields.pop("checksum", None):
        fields["checksum"] = stored._checksum(fields)
    with pytest.raises(FileFormatError, match=where):
        type(VALUES[name]).from_json(json.dumps(fields))


def test_the_checksum_of_a_long_save_is_that_of_its_sorted_json():
    fields = {"z": [[n, "é"] for n in range(40_000)], "a": {"李": 1e-7, "b": {}, "c": []}}
    whole = json.dumps(fields, sort_keys=True).encode()
    assert stored._checksum(fields) == f"{zlib.crc32(whole):08x}"


@pytest.mark.parametrize("spaces", [0, 2**20], ids=["short", "long"])
def test_short_and_long_saves_are_held_to_the_same_json(spaces):
    saved = VALUES["race"].to_json() + " " * spaces
    assert words.Race.from_json(saved).players == ("Ann", "Ben")
    for odd in "NaN", r'"\udc00"':
        with pytest.raises(FileFormatError, match="not valid JSON"):
            words.Race.from_json(saved.replace("{", f'{{"note":{odd},', 1))


def test_english_is_saved_by_its_edits_however_many():
    english = words.Dictionary.english(level=10)
    for length in range(3, 43):
        english = english.with_words(["z" * length])
    puzzle = words.Puzzle.between("cat", "hot", dictionary=english)
    saved, pickled = words.Solo(puzzle).to_json(), pickle.dumps(english)
    assert max(len(saved), len(pickled)) < 4000
    for twin in words.Solo.from_json(saved).puzzle.dictionary, pickle.loads(pickled):
        assert twin == english
        assert repr(twin).startswith("<English")


def test_very_many_edits_count_toward_max_words():
    fields = json.loads(words.Solo(words.Puzzle.between("cat", "dog")).to_json())
    fields["dictionaries"][0]["edits"] = [[["zog"], None, [], 70]] * 10_000
    with pytest.raises(LimitError, match="max_words"):
        words.Solo.from_json(json.dumps(fields), max_words=10**6)


def test_solving_and_playing_do_not_import_msgspec():
    program = """
import sys
from ladderlab import snakes, words
words.solve("cold", "warm"), snakes.Game().roll()
assert "msgspec" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
