"""`game.odds()` and `game.hint()` equal the reference, wherever a game has got to."""

import copy
import math
import random

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import LadderlabError, snakes
from ladderlab.reference.snakes import analysis as twin
from ladderlab.reference.snakes import game as twin_game
from ladderlab.reference.snakes.best import BestPlay
from marks import examples
from random_setups import playable_setups, without_misses

NAMES = ["red", "blue", "green"]
SMALL_DIE = {"dice": 1, "faces": 3}


class BothGames:
    """A game and its reference twin, played with the same dice and choices."""

    def __init__(self, board, rules, players):
        self.game = snakes.Game(board, rules, players=NAMES[:players], first="red")
        self.twin = twin_game.Game(board, rules, players)

    def roll(self, *faces):
        """Returns the twin's choices, if there is more than one to make."""
        self.game.roll(*faces)
        choices = self.twin.choices(faces)
        if len(choices) == 1:
            self.twin.play(choices[0])
        return choices if len(choices) > 1 else []

    def roll_at_random(self, luck):
        rules = self.game.rules
        faces = range(1, rules.faces + 1)
        return self.roll(*luck.choices(faces, rules.weights, k=2 if rules.split_dice else 1))

    def resign(self, seat):
        self.game.resign(NAMES[seat])
        self.twin.resign(seat)

    def assert_same_odds(self):
        expected = twin.Analysis(copy.deepcopy(self.twin)).win_rates()
        assert list(self.game.odds().values()) == pytest.approx(expected, abs=1e-12)


@examples(30)
@given(
    playable_setups(max_size=5, counters=1, split_dice=False, capture=False, **SMALL_DIE),
    st.integers(0, 2**32),
)
def test_odds_after_any_rolls_and_a_resignation(setup, seed):
    both, luck = BothGames(*setup, 3), random.Random(seed)
    for _ in range(luck.randrange(4)):
        if not both.game.over:
            both.roll_at_random(luck)
    if not both.game.over and both.twin.unfinished(seat := luck.randrange(3)):
        both.resign(seat)
    if not both.game.over:
        both.assert_same_odds()


@pytest.mark.parametrize("capture", [False, True])
@pytest.mark.parametrize("penalty", ["end_turn", "cancel", "restart"])
def test_odds_in_the_middle_of_a_run_of_top_faces(penalty, capture):
    rules = snakes.Rules(faces=2, three_sixes=penalty, capture=capture, enter_on=2)
    both = BothGames(snakes.Board({6: 2}, 7), rules, 2)
    for face in (2, 1, 2, 2):
        both.roll(face)
    both.assert_same_odds()


@pytest.mark.parametrize(
    ("players", "capture", "faces"), [(3, False, [2, 1, 2, 2]), (2, True, [2, 1, 2])]
)
def test_odds_while_the_others_have_their_last_chance(players, capture, faces):
    rules = snakes.Rules(faces=3, finish="overshoot", last_chance=True, capture=capture)
    both = BothGames(snakes.Board(size=5), rules, players)
    for face in faces:
        both.roll(face)
    assert both.twin.closing
    while not both.game.over:
        both.assert_same_odds()
        both.roll(3)
    assert sum(both.game.odds().values()) == 1


def test_capture_has_odds_once_only_two_are_left():
    both = BothGames(snakes.Board(size=5), snakes.Rules(faces=3, capture=True), 3)
    both.roll(2)
    with pytest.raises(LadderlabError, match="simulate"):
        both.game.odds()
    both.resign(1)
    both.assert_same_odds()


@pytest.mark.parametrize(
    ("players", "variant"),
    [(1, {"counters": 2, "split_dice": False}), (2, {"counters": 1, "split_dice": True})],
    ids=["two counters", "split dice"],
)
@examples(12)
@given(st.data())
def test_hints_give_each_choice_its_solved_value(players, variant, data):
    board, rules = data.draw(playable_setups(max_size=7, **variant, **SMALL_DIE))
    board = without_misses(board) if rules.split_dice else board
    try:
        assume(snakes.analyze(board, rules, players=players, strategy="best").rolls.mean < 40)
    except LadderlabError:  # With capture, loaded dice can make a game endless.
        assume(False)
    both, luck = BothGames(board, rules, players), random.Random(1)
    best = BestPlay(both.twin)
    while not both.game.over:
        if not (choices := both.roll_at_random(luck)):
            continue
        values = [best.value(both.twin, choice) for choice in choices]
        chosen = choices.index(best.choose(both.twin, choices))
        if players == 2:
            assert both.game.odds()["red"] == pytest.approx(values[chosen], abs=1e-10)
        red = both.game.current == "red"
        expected = [value - 1 if players == 1 else value if red else 1 - value for value in values]
        hints = {hint.choice: hint.value for hint in both.game.hint() if hint.exact}
        assert [hints[choice] for choice in both.game.choices] == pytest.approx(expected, abs=1e-10)
        assert both.game.hint()[0].choice == both.game.choices[chosen]
        both.game.choose(both.game.choices[chosen])
        both.twin.play(choices[chosen])


@examples(40)
@given(playable_setups(max_size=12, split_dice=True) | playable_setups(max_size=12, counters=2))
def test_every_game_with_choices_has_hints_in_order(setup):
    game = snakes.Game(*setup, players=NAMES, seed=1)
    for _ in range(60):
        if game.over:
            break
        game.roll()
        if hints := game.hint():
            chances = hints[0].measure == "win_chance"
            assert chances == (game.rules.split_dice or game.rules.capture or game.rules.swap)
            assert all(0 <= hint.value <= (1 if chances else math.inf) for hint in hints)
            values = [-hint.value if chances else hint.value for hint in hints]
            assert values == pytest.approx(sorted(values), abs=1e-9)
            game.choose(hints[0].choice)


def test_hints_are_right_where_every_roll_but_the_winning_one_leads_back():
    game = snakes.Game(snakes.Board({2: 1, 3: 1}, size=4), snakes.Rules(faces=3, counters=2))
    game.roll(1)
    # Each counter misses twice on average, and the last turn is one more.
    assert [hint.value for hint in game.hint()] == pytest.approx([5, 5])


def test_best_play_gives_no_rival_the_next_place_when_it_can_help_it():
    rules, squares = snakes.Rules(split_dice=True, play_on=True), [1, 18, 18]
    positions = dict(zip(NAMES, squares, strict=True))
    game = snakes.Game(
        snakes.Board(size=20), rules, players=NAMES, first="red", positions=positions
    )
    game.roll(2, 5)
    assert {hint.value > 0 for hint in game.hint() if hint.choice.opponent_die == 2} == {False}
    assert game.hint()[0].choice.opponent_die == 5
