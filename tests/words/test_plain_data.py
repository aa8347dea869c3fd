"""Plain data has exactly the fields that its type declares."""

from typing import get_type_hints

import pytest

import released_words

VALUES, GAMES = released_words.values(), released_words.games()
METHODS = {name: value.to_dict for name, value in VALUES.items()} | {
    f"{name} game": game.view for name, game in GAMES.items()
}


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_the_keys_are_those_of_the_typed_dict(method):
    assert method().keys() == get_type_hints(method)["return"].__required_keys__
