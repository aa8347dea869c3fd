"""One property for every variant: Rust and the reference agree, event for event."""

import dataclasses
import json
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import snakes
from ladderlab.reference.snakes.app_game import AppGame
from marks import examples
from random_setups import goal_setups, house_setups, playable_setups

NAMES = ("ash", "birch", "cedar", "damson")
TEXTS = ("cause", "effect", "question", "answer", "held")


def as_reference(event):
    """An event as the reference tells it: seats for names, and 0 for an only counter."""

    def plain(value):
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return NAMES.index(value) if isinstance(value, str) else value or 0

    fields = {k: v for k, v in dataclasses.asdict(event).items() if k not in TEXTS}
    return (event.kind, *map(plain, fields.values()))


class BothGames:
    """A game and its twin, which make the same random moves. An app's moves are optional."""

    def __init__(self, board, rules, players, seed, is_app):
        self.chance, self.is_app, self.dice = random.Random(seed), is_app, ()
        players = max(players, 1 + rules.split_dice)
        asked = self.chance.sample(range(1, board.size + 1), board.size // 3) if is_app else ()
        board = board.with_lessons(questions=dict.fromkeys(asked, ("Who?", "Me")))
        self.game = snakes.Game(
            board, rules, players=NAMES[:players], seed=seed, first="ash", quiz=is_app
        )
        self.twin = AppGame(board, rules, players, seed, asked)

    def move(self):
        game, twin, chance = self.game, self.twin, self.chance
        seat = chance.choice([twin.queue[0], *filter(twin.unfinished, twin.in_game)])
        if chance.random() < 0.02:
            self.dice = () if seat == twin.queue[0] else self.dice
            game.resign(NAMES[seat])
            twin.resign(seat)
        elif game.question:
            is_right = chance.random() < 0.7
            game.answer(chance.choice([True, " ME"] if is_right else [False, "You"]))
            twin.answer(is_right)
        elif game.choices:
            index = chance.randrange(len(game.choices))
            assert len(game.choices) == len(twin.choices(self.dice))
            game.choose(game.choices[index])
            self.play(twin.choices(self.dice)[index])
        elif self.is_app and chance.random() < 0.15:
            self.make_an_apps_move(seat)
        else:
            self.dice = twin.throw()
            assert list(game.roll()[0].dice) == self.dice
        if self.dice and not twin.over and len(twin.choices(self.dice)) == 1:
            self.play(twin.choices(self.dice)[0])

    def play(self, choice):
        self.twin.move(choice)
        self.dice = ()

    def make_an_apps_move(self, seat):
        game, twin, chance = self.game, self.twin, self.chance
        match chance.choice(["place", "skip", "copy"]):
            case "place":
                square = chance.choice([at for at in twin.track.squares if at != twin.track.goal])
                counter = chance.randrange(game.rules.counters)
                game.place(NAMES[seat], square, counter)
                twin.place(seat, counter, square)
            case "skip":
                game.skip()
                twin.skip()
            case "copy":
                seed = chance.randrange(2**64)
                self.game, self.twin = game.copy(seed=seed), twin.copy(seed)


@examples(300)
@given(
    playable_setups(25) | house_setups() | goal_setups(),
    st.integers(1, 4),
    st.integers(0, 2**32),
    st.booleans(),
)
def test_a_random_game_agrees_with_the_reference_and_survives_saving(setup, players, seed, is_app):
    both = BothGames(*setup, players, seed, is_app)
    for _ in range(80):
        if both.game.over:
            break
        both.move()
        game, twin = both.game, both.twin
        assert game.current == (None if twin.over else NAMES[twin.queue[0]])
        assert [NAMES.index(name) for name in game.places] == twin.places()
        squares = [square for own in game.positions.values() for square in own]
        assert squares == [counter.square for counter in twin.counters.values()]
        assert (
            list(game.memory.values())
            == [it.memory for it in twin.counters.values()][:: game.rules.counters]
        )

    told = [e for e in game.history if e.kind not in ("goes_first", "rolled", "resigned")]
    assert [as_reference(event) for event in told] == twin.events
    assert [NAMES.index(name) for name in game.winners] == twin.winners()
    for event in game.history:
        assert json.loads(json.dumps(event.to_dict()))["text"] == str(event)

    resumed = snakes.Game.from_json(game.to_json())
    assert (resumed.view(), resumed.history) == (game.view(), game.history)
    assert resumed == game
    if not game.over:
        assert resumed.play_turn("random") == game.play_turn("random")
    resumed.undo()
    game.undo()
    assert (resumed.view(), resumed.history) == (game.view(), game.history)


@examples(30)
@given(playable_setups(12), st.integers(2, 4), st.integers(0, 2**32), st.integers(0, 12))
def test_simulated_odds_are_those_of_the_reference_from_any_moment(setup, players, seed, moves):
    assume(not snakes.validate(*setup).faults and setup[1].weights is None)
    both = BothGames(*setup, players, seed, is_app=True)
    both.is_app = False  # A counter that is placed may never be able to finish.
    for _ in range(moves):
        if not both.game.over:
            both.move()
    assume(snakes.simulate(*setup, games=50, players=players, seed=1).rolls.mean < 100)
    if both.game.choices:
        both.play(both.twin.greedy(both.twin.choices(both.dice)))
    odds = both.game.odds(games=7, seed=seed, strategy="greedy")
    assert list(odds.values()) == pytest.approx(both.twin.odds(7, seed))
