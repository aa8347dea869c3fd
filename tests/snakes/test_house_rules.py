"""`Rules.with_moves`: what is asked, what is refused, and that its rules go wherever others do."""

import dataclasses
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

from ladderlab import InvalidBoardError, LadderlabError, LimitError, envs, snakes
from ladderlab.snakes import Board, Game, Move, Rules

CLASSIC = Board.named("classic")
HEADS = {head for head, _ in CLASSIC.snakes}


def standard(roll):
    return roll.landing(roll.total)


def shield(roll):
    to = standard(roll)
    return Move(to, jump=False, memory=1) if to in HEADS and not roll.memory else to


def either_die(roll):
    return [roll.landing(die) for die in roll.dice]


def reroll(roll):
    played = Move(standard(roll), memory=0)
    return played if roll.memory else [played, Move(None, memory=1, again=True)]


SHIELD = Rules().with_moves(shield, CLASSIC, text="Your first snake does not bite.")
EITHER = Rules(dice=2, extra_turn=False).with_moves(either_die, size=100)
REROLL = Rules(extra_turn=False).with_moves(reroll, size=100)


def kinds(events):
    return [event.kind for event in events]


@pytest.mark.parametrize(("rules", "turns"), [(EITHER, 15.10718), (REROLL, 18.42747)])
def test_best_play_takes_the_known_number_of_turns(rules, turns):
    assert snakes.analyze(CLASSIC, rules, strategy="best").turns.mean == pytest.approx(
        turns, abs=5e-6
    )
    run = snakes.simulate(CLASSIC, rules, games=200_000, seed=1, strategy="best")
    assert run.engine == snakes.backends()[0]
    assert abs(run.turns.mean - turns) < 4 * run.turns.stderr


@pytest.mark.parametrize("options", [{}, {"capture": True, "finish": "bounce"}, {"backward": True}])
def test_the_standard_rule_as_a_function_plays_the_very_same_games(options):
    both = Rules(**options), Rules(**options).with_moves(standard, CLASSIC)
    ours, theirs = (
        snakes.simulate(CLASSIC, it, games=5000, players=3, seed=1, keep_games=True) for it in both
    )
    np.testing.assert_equal(dict(ours.per_game), dict(theirs.per_game))
    assert ours.replay(7).history == theirs.replay(7).history


def test_the_function_is_asked_once_about_each_square_throw_and_memory_that_can_occur():
    asked = []

    def rule(roll):
        asked.append((roll.square, roll.dice, roll.memory))
        return Move(standard(roll), memory=9)

    rules = Rules(dice=2, faces=3, weights=[1, 0, 1], finish="bounce").with_moves(
        rule, size=5, memory=4
    )
    snakes.simulate(Board(size=5), rules, games=10)
    throws = [(1, 1), (1, 3), (3, 3)]
    assert asked == [(at, dice, held) for held in (4, 9) for at in range(5) for dice in throws]


@pytest.mark.parametrize(
    "answer",
    [101, -1, 0, 2.0, "7", True, [], [1] * 17, [[1]], Move(5, memory=256), Move(5, again=1)],
    ids=repr,
)
def test_a_bad_answer_is_refused_with_the_roll_that_gave_it(answer):
    def rule(roll):
        return answer if (roll.square, roll.total) == (12, 3) else standard(roll)

    with pytest.raises(LadderlabError, match=r"square 12, dice \(3,\) and memory 0"):
        Rules().with_moves(rule, CLASSIC)


def test_the_functions_own_error_names_the_roll():
    with pytest.raises(ZeroDivisionError) as raised:
        Rules().with_moves(lambda roll: 1 + 1 // (roll.square - 9) ** 2, CLASSIC)
    assert "square 9" in raised.value.__notes__[0]


@pytest.mark.parametrize(
    "options", [{"counters": 2}, {"split_dice": True}, {"finish": "overshoot", "last_chance": True}]
)
def test_some_options_are_refused_by_name_before_anything_is_asked(options):
    with pytest.raises(LadderlabError, match=list(options)[-1]):
        Rules(**options).with_moves(pytest.fail, CLASSIC)


@pytest.mark.parametrize(("rules", "size"), [(Rules(), 200_000), (Rules(dice=16, faces=1000), 9)])
def test_too_many_questions_are_refused_before_any_is_asked(rules, size):
    with pytest.raises(LimitError, match="1,000,000 times"):
        rules.with_moves(pytest.fail, size=size)


def test_the_rules_fit_only_what_the_function_may_have_looked_at():
    for board, rules in (Board.named("chutes-47"), SHIELD), (Board(size=50), EITHER):
        with pytest.raises(LadderlabError, match="these rules' moves are for"):
            snakes.simulate(board, rules, games=1)
    with pytest.raises(LadderlabError, match="finish='exact'"):
        dataclasses.replace(SHIELD, finish="bounce")
    with pytest.raises(LadderlabError, match="size="):
        snakes.analyze(CLASSIC, SHIELD).jump_effects  # noqa: B018
    assert dataclasses.replace(SHIELD, capture=True).moves == SHIELD.moves
    assert snakes.validate(CLASSIC.with_specials({3: "miss_turn"}), SHIELD)


@pytest.mark.parametrize("rules", [SHIELD, EITHER, REROLL], ids=["shield", "either", "reroll"])
def test_the_rules_compare_hash_pickle_and_are_saved(rules):
    copies = pickle.loads(pickle.dumps(rules)), Rules(**json.loads(json.dumps(rules.to_dict())))
    assert {*copies, rules} == {rules} != {dataclasses.replace(rules, moves=None)}
    run = snakes.simulate(CLASSIC, rules, games=500, seed=1, landings=True)
    for copy in snakes.Run.from_json(run.to_json()), pickle.loads(pickle.dumps(run)):
        assert (copy, copy.snake_rate) == (run, run.snake_rate)


@pytest.mark.parametrize(
    "damage", [{"answers": [1]}, {"memories": [0]}, {"memory": 3}, {"size": -1}, {"text": 1}]
)
def test_a_damaged_table_is_refused(damage):
    with pytest.raises(LadderlabError, match="table of moves"):
        Rules(moves=SHIELD.to_dict()["moves"] | damage)


def test_other_processes_play_the_same_games_without_the_function():
    rules = Rules().with_moves(lambda roll: shield(roll), CLASSIC)
    options = {"games": 300_000, "players": 2, "seed": 1}
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        run = snakes.simulate(CLASSIC, rules, executor=pool, **options)
    assert run == snakes.simulate(CLASSIC, rules, **options)


def test_a_shield_is_spent_once_and_comes_back_with_undo():
    game = Game(CLASSIC, SHIELD, players=["a"], positions=[13])
    assert kinds(game.roll(3)) == ["rolled", "walked"]
    assert (game.positions, game.memory) == ({"a": (16,)}, {"a": 1})
    game.undo()
    assert game.memory == {"a": 0}
    game.roll(3)
    game.place("a", 13)
    assert kinds(game.roll(3)) == ["rolled", "walked", "slid"]


def test_an_unusual_move_and_a_held_counter_are_told_as_such():
    rules = Rules().with_moves(lambda r: {1: 50, 2: None}.get(r.total, standard(r)), size=100)
    game = Game(CLASSIC, rules, players=["a"])
    assert game.roll(1)[1] == snakes.events.Moved("a", None, 1, 50)
    assert str(game.roll(2)[1]) == "a stays on 50."


def test_options_are_chosen_hinted_and_shown_to_a_function():
    game, seen = Game(CLASSIC, EITHER, players=["a"]), []
    game.roll(6, 1)
    assert [str(hint.choice) for hint in game.hint()] == [
        "option 0 (go to 2)",
        "option 1 (go to 7)",
    ]
    game.copy().play_turn(lambda decision: seen.append(decision) or decision.choices[0])
    assert (seen[0].memory, seen[0].choices[1].move) == ({"a": 0}, Move(7))
    twin = game.copy()
    assert game.choose(option=1) == twin.choose(twin.view()["choices"][1])
    assert game.positions == {"a": (14,)}


def test_a_list_of_memories_follows_the_players_and_fixes_their_number():
    def head_start(roll):
        return Move(roll.landing(roll.total + 20 * roll.memory), memory=0)

    rules = Rules().with_moves(head_start, size=100, memory=[0, 0, 1])
    assert Game(CLASSIC, rules, seed=1).memory == {"Player 1": 0, "Player 2": 0, "Player 3": 1}
    exact = snakes.analyze(CLASSIC, rules)
    assert np.argmax(exact.win_rates) == 2
    assert exact.rolls_left == pytest.approx(snakes.analyze(CLASSIC).rolls_left)
    with pytest.raises(LadderlabError, match="each of 3 players"):
        snakes.simulate(CLASSIC, rules, games=1, players=2)


def test_a_turn_that_can_never_end_is_a_fatal_fault():
    rules = Rules().with_moves(
        lambda r: Move(None, again=True) if r.square == 5 else standard(r), size=9
    )
    with pytest.raises(InvalidBoardError, match="square 5"):
        Game(Board(size=9), rules)


def test_best_play_does_not_roll_again_for_ever_though_that_costs_no_turn():
    rules = Rules().with_moves(lambda r: [Move(None, again=True), standard(r)], size=7)
    exact = snakes.analyze(Board(size=7), rules, strategy="best")
    assert (exact.turns.mean, exact.rolls.mean) == pytest.approx((1, 6))


def test_a_policy_is_refused():
    with pytest.raises(LadderlabError, match="with_moves"):
        snakes.best_policy(CLASSIC, EITHER)
    with pytest.raises(LadderlabError, match="with_moves"):
        snakes.simulate(
            CLASSIC, EITHER, games=1, strategy=snakes.Policy(np.zeros((101, 101, 13), int))
        )


def test_boards_are_generated_swept_and_designed_under_a_house_rule():
    boards = snakes.generate_many(3, rules=EITHER, seed=1)
    means = [snakes.analyze(board, EITHER, strategy="best").turns.mean for board in boards]
    assert snakes.sweep(boards, EITHER, strategy="best")["mean_turns"].tolist() == means
    board = snakes.design(rules=REROLL, mean_turns=15, tolerance=0.5, seed=1)
    assert snakes.analyze(board, REROLL).turns.mean == pytest.approx(15, abs=0.5)


def test_an_environment_observes_the_memory_and_acts_by_option():
    env = envs.SnakesEnv(CLASSIC, REROLL)
    before, _ = env.reset(seed=1)
    after, *_ = env.step(1)
    assert (env.action_space.n, before[-2], after[-2]) == (2, 0, 1)
    assert after in env.observation_space


def test_a_printed_board_has_the_rules_sentence():
    assert "Your first snake does not bite." in CLASSIC.to_svg(rules=SHIELD)


@pytest.mark.parametrize(("rules", "least"), [(EITHER, 100), (Rules(goal=20), 20)])
def test_a_lesson_board_is_as_large_as_its_rules_need(rules, least):
    board = snakes.lesson_board(["cat", "dog", "hat"], rules=rules, seed=1)
    assert board.size >= least
    assert snakes.validate(board, rules)
