"""What version 0.1.0 stored still opens, and what it answered is still the answer."""

import json
import pickle
from pathlib import Path

import pytest

import released_words
from released_snakes import keys_of
from word_games import SHORT

FIXTURES = Path(__file__).parents[1] / "fixtures"


def unpickled(name):
    return pickle.loads((FIXTURES / f"words-{name}-v1.pickle").read_bytes())


def recorded(name):
    return json.loads((FIXTURES / f"words-{name}-v1.json").read_bytes())


def test_pickled_values_open_whole():
    old, new = unpickled("values"), released_words.values()
    assert old == new
    for name, value in old.items():
        assert (type(value), value.to_dict()) == (type(new[name]), new[name].to_dict())
    assert old["chosen puzzle"].verify(SHORT) == old["sound verdict"]
    assert old["seeded puzzle"].hint() == old["seeded puzzle"].solution[1]


def test_pickled_errors_open_and_say_what_they_say_today():
    old, new = (
        [(type(error), str(error), vars(error)) for error in errors]
        for errors in (unpickled("errors"), released_words.errors())
    )
    assert old == new


@pytest.mark.parametrize("name", recorded("games"))
def test_a_game_is_the_same_whether_unpickled_loaded_or_played_again(name):
    played, expected = released_words.games()[name], recorded("games")[name]
    loaded = type(played).from_json(expected["save"], clock=released_words.CLOCK)
    for game in unpickled("games")[name], loaded, played:
        assert game.to_json() == played.to_json()
        view = json.loads(json.dumps(game.view(game.players[0])))
        assert keys_of(expected["view"], view) == expected["view"]
        assert game.puzzle == played.puzzle
        game.call_time()
        assert not game.in_play


def test_ladders_hints_seeded_puzzles_and_messages_change_only_as_the_word_lists_do():
    # The release's answers to these few had a word now never shown, or of one spelling only.
    changed = json.loads((FIXTURES / "words-answers-changed.json").read_bytes())
    assert released_words.answers(recorded("answers")) == recorded("answers") | changed
