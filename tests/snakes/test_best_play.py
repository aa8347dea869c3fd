"""Best play is right wherever `positions` or `place` puts a counter."""

import json
import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import LadderlabError, snakes
from ladderlab.reference import snakes as reference
from ladderlab.reference.snakes.app_game import AppGame
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.markov import state_of
from ladderlab.snakes import Board, Game, Rules
from marks import examples, sized
from random_setups import playable_setups, without_misses

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

CLASSIC, TWO, SPLIT = Board.named("classic"), Rules(counters=2), Rules(split_dice=True)
SMALL_DIE = {"dice": 1, "faces": 3}
SOLVED_GAMES = pytest.mark.parametrize(
    ("players", "variant"),
    [(1, {"counters": 2, "split_dice": False}), (2, {"counters": 1, "split_dice": True})],
    ids=["two counters", "split dice"],
)


def squares(board, rules):
    """Any but the goal, and mostly those on which ordinary play never rests."""
    goal, off = (1, board.size + 1) if rules.backward else (board.size, 0)
    jumps = [jump[rules.inverted] for jump in board.jumps if jump[rules.inverted] != goal]
    rest = [square for square in range(1, board.size + 1) if square != goal]
    return st.sampled_from([*jumps, off]) | st.sampled_from(rest)


def quick_setup(data, players, variant):
    board, rules = data.draw(playable_setups(max_size=7, **variant, **SMALL_DIE))
    run = snakes.simulate(
        board, rules, players=players, strategy="best", games=50, seed=1, max_rolls=500
    )
    assume(not run.unfinished and run.rolls.mean < 40)
    return board, rules


@SOLVED_GAMES
@examples(15)
@given(st.data())
def test_simulation_analysis_and_the_twin_agree_from_any_squares(players, variant, data):
    board, rules = quick_setup(data, players, variant)
    board = without_misses(board) if rules.split_dice else board
    both = data.draw(st.tuples(squares(board, rules), squares(board, rules)))
    positions = [both] if players == 1 else [(square,) for square in both]

    options = {"positions": positions, "strategy": "best", "seed": 1, "max_rolls": 2000}
    slow = reference.simulate(board, rules, players=players, games=20, **options)
    run = snakes.simulate(board, rules, games=4000, keep_games=True, **options)
    assert run.per_game["rolls"][:20].tolist() == [game.rolls for game in slow]

    twin = reference.Game(board, rules, players, both)
    value = BestPlay(twin).values[state_of(twin)]
    try:
        exact = snakes.analyze(board, rules, positions=positions, strategy="best")
    except LadderlabError:
        assert run.unfinished
        assert players == 2 or value == math.inf
        return
    solved = exact.turns.mean if players == 1 else exact.win_rates[0]
    assert solved == pytest.approx(value, rel=1e-9, abs=1e-9)
    assert run.turns.mean == pytest.approx(exact.turns.mean, abs=exact.turns.std / 10 + 1e-9)
    assert run.win_rates == pytest.approx(exact.win_rates, abs=0.05)


@SOLVED_GAMES
@examples(15)
@given(st.data())
def test_hints_are_the_twins_after_place_at_any_point_of_a_turn(players, variant, data):
    board, rules = quick_setup(data, players, variant)
    game = Game(board, rules, players=players, first="Player 1")
    twin = AppGame(board, rules, players, seed=0)
    faces = st.sampled_from([n for n in (3, 2, 1) if not rules.weights or rules.weights[n - 1]])
    for _ in range(4):
        if game.over:
            break
        seat, counter = divmod(data.draw(st.integers(0, 1)), rules.counters)
        if counter in twin.unfinished(seat):
            square = data.draw(squares(board, rules))
            game.place(game.players[seat], square, counter), twin.place(seat, counter, square)
        dice = [data.draw(faces) for _ in range(players)]
        best, choices = BestPlay(twin), twin.choices(dice)
        game.roll(*dice)
        chosen = best.choose(twin, choices)
        if len(choices) > 1:
            # The twin values the first seat's chance, or the turns with this one.
            values = [best.value(twin, choice) for choice in choices]
            expected = [it - 1 if players == 1 else abs(twin.queue[0] - it) for it in values]
            hints = {hint.choice: hint.value for hint in game.hint() if hint.exact}
            assert [hints[it] for it in game.choices] == pytest.approx(expected, abs=1e-9)
            if math.isinf(min(values)):
                break  # Even this turn may never end.
            computer = game.copy()
            computer.play_turn("best")
            game.choose(game.choices[choices.index(chosen)])
            assert computer.history[: len(game.history)] == game.history
        twin.play(chosen)


@SOLVED_GAMES
@pytest.mark.parametrize("penalty", [None, "restart"])
def test_every_entry_of_the_best_policy_is_the_twins(players, variant, penalty):
    size = sized(6, 7)
    board = Board({2: size - 2, size - 1: 1}, size=size).with_specials({3: "roll_again"})
    rules = Rules(faces=2, start=1, three_sixes=penalty, **variant)
    policy = snakes.best_policy(board, rules)
    table, values = (it if penalty else it[..., None] for it in (policy.table, policy.values))
    best = BestPlay(reference.Game(board, rules, players, (0, 0)))
    for a, b, sixes in np.ndindex(size, size, values.shape[2]):
        twin = reference.Game(board, rules, players, (a, b))
        twin.streak = sixes
        best = best if state_of(twin) in best.values else BestPlay(twin)
        assert values[a, b, sixes] == pytest.approx(best.values[state_of(twin)])
        for dice in [(1,)] if players == 1 else [(1, 2), (2, 1)]:
            choices = twin.choices(dice)
            assert choices[table[a, b, *dice, sixes]] == best.choose(twin, choices)


@pytest.mark.parametrize("backend", snakes.backends())
@pytest.mark.parametrize(("both", "turns"), [((99, 2), 23.48), ((0, 0), 35.45)])
def test_two_counters_on_classic(both, turns, backend, monkeypatch):
    monkeypatch.setenv("LADDERLAB_BACKEND", backend)
    policy, options = snakes.best_policy(CLASSIC, TWO), {"positions": [both]}
    exact = snakes.analyze(CLASSIC, TWO, strategy=policy, **options)
    assert [policy.values[both], exact.turns.mean] == pytest.approx([turns, turns], abs=0.005)
    run = snakes.simulate(CLASSIC, TWO, strategy="best", games=100_000, seed=1, **options)
    assert run.turns.mean == pytest.approx(turns, abs=0.15)


@pytest.mark.parametrize(
    ("rules", "positions"), [(TWO, {"a": (99, 2), "b": (60, 60)}), (SPLIT, {"a": 28, "b": 99})]
)
def test_simulated_odds_are_the_exact_ones(rules, positions):
    game = Game(CLASSIC, rules, players=["a", "b"], first="a", positions=positions)
    assert game.odds(games=50_000, seed=1) == pytest.approx(game.odds(), abs=0.007)
    game.roll(*(1, 2)[: 1 + rules.split_dice])
    assert game.odds(games=50_000, seed=1) == pytest.approx(game.odds(), abs=0.007)
    if rules.split_dice:
        assert game.hint()[0].value == pytest.approx(game.odds()["a"])


@pytest.mark.parametrize(
    "rules",
    [
        Rules(split_dice=True),
        Rules(split_dice=True, counters=2),
        Rules(split_dice=True, finish="overshoot", last_chance=True),
        Rules(counters=2),
    ],
)
def test_estimates_do_not_depend_on_a_jump_that_is_behind_everyone(rules):
    def hints(board):
        on = {"a": (3, 9), "b": (3, 3), "c": (12, 3)}
        positions = {name: both[: rules.counters] for name, both in on.items()}
        game = Game(board, rules, players=list(on), first="a", positions=positions)
        game.roll(*(1, 5)[: 1 + rules.split_dice])
        return {hint.choice: hint.value for hint in game.hint()}

    assert hints(Board({3: 15}, size=20)) == pytest.approx(hints(Board(size=20)))


def test_a_square_with_no_way_home_spoils_nothing_else():
    # A die of twos goes by the even squares, and is stuck on an odd one.
    board, rules = Board({3: 6}, size=8), Rules(counters=2, faces=3, weights=[0, 1, 0], start=0)
    policy = snakes.best_policy(board, rules)
    assert (policy.values[0, 0], policy.values[3, 0]) == (8, math.inf)
    game = Game(board, rules, players=1, positions={"Player 1": (3, 0)})
    game.roll(2)
    assert [hint.value for hint in game.hint()] == [math.inf, math.inf]
    assert str(game.hint()[0]) == "move counter 0 by 2: may never finish"
    assert '"value": null' in json.dumps(game.hint()[0].to_dict(), allow_nan=False)


def test_a_duel_in_which_both_are_stuck_counts_as_shared():
    board, rules = Board({1: 2}, size=2), Rules(split_dice=True, faces=3, weights=[0, 1, 1])
    twin = reference.Game(board, rules, 2, (1, 1))
    assert BestPlay(twin).values[state_of(twin)] == 0.5
    assert snakes.best_policy(board, rules).values[1, 1] == 0.5
