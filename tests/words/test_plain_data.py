"""Plain data has exactly the fields that its type declares."""

from typing import get_type_hints

import pytest

import released_words
from ladderlab import words

VALUES, GAMES = released_words.values(), released_words.games()
METHODS = {name: value.to_dict for name, value in VALUES.items()} | {
    f"{name} game": game.view for name, game in GAMES.items()
}


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_the_keys_are_those_of_the_typed_dict(method):
    assert method().keys() == get_type_hints(method)["return"].__required_keys__


def test_keys_do_not_depend_on_the_features_in_use():
    mine = words.Dictionary(["cat", "cot", "dot"])
    puzzle = words.Puzzle.between("cat", "dot", dictionary=mine)
    assert puzzle.to_dict().items() >= {"vocabulary": "common", "shorter": None}.items()
    assert puzzle.to_dict()["clues"] == [None]
    assert words.Solo(puzzle).view()["hints"] == words.Collaboration(puzzle).view()["hints"] == 0
