"""One property for every variant: Rust and the reference agree, event for event."""

import dataclasses
import json
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from ladderlab import snakes
from ladderlab.reference.snakes.game import Game as ReferenceGame
from random_setups import playable_setups

NAMES = ("ash", "birch", "cedar", "damson")


def as_reference(event):
    """An event as the reference tells it: seats for names, and 0 for an only counter."""

    def plain(value):
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return NAMES.index(value) if isinstance(value, str) else value or 0

    fields = {k: v for k, v in dataclasses.asdict(event).items() if k not in ("cause", "effect")}
    return (event.kind, *map(plain, fields.values()))


@settings(max_examples=4 * settings().max_examples)
@given(playable_setups(25), st.integers(1, 4), st.integers(0, 2**32))
def test_a_random_game_agrees_with_the_reference_and_survives_saving(setup, players, seed):
    players = max(players, 1 + setup[1].split_dice)
    game = snakes.Game(*setup, players=NAMES[:players], seed=seed, first="ash")
    twin, chance = ReferenceGame(*setup, players), random.Random(seed)
    dice = ()
    for _ in range(80):
        if game.over:
            break
        playing = [seat for seat in twin.in_game if twin.unfinished(seat)]
        if chance.random() < 0.02:
            seat = chance.choice(playing)
            dice = () if seat == twin.queue[0] else dice
            game.resign(NAMES[seat])
            twin.resign(seat)
        elif game.choices:
            index = chance.randrange(len(game.choices))
            assert len(game.choices) == len(twin.choices(dice))
            game.choose(game.choices[index])
            twin.play(twin.choices(dice)[index])
            dice = ()
        else:
            dice = game.roll()[0].dice
        if dice and not twin.over and len(twin.choices(dice)) == 1:
            twin.play(twin.choices(dice)[0])
            dice = ()
        assert game.current == (None if twin.over else NAMES[twin.queue[0]])
        assert [NAMES.index(name) for name in game.places] == twin.places()
        squares = [square for own in game.positions.values() for square in own]
        assert squares == [counter.square for counter in twin.counters.values()]

    told = [e for e in game.history if e.kind not in ("goes_first", "rolled", "resigned")]
    assert [as_reference(event) for event in told] == twin.events
    assert [NAMES.index(name) for name in game.winners] == twin.winners()
    for event in game.history:
        assert json.loads(json.dumps(event.to_dict()))["text"] == str(event)

    resumed = snakes.Game.from_json(game.to_json())
    assert (resumed.view(), resumed.history) == (game.view(), game.history)
    if not game.over:
        assert resumed.play_turn("random") == game.play_turn("random")
