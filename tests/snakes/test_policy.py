"""Policies: tables that play, are solved for, and are analysed."""

import pickle
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import IllegalMoveError, LadderlabError, snakes
from ladderlab.reference import snakes as reference
from ladderlab.reference.snakes.analysis import Analysis
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.policy import follow
from ladderlab.snakes import Board, Policy, Rules
from marks import examples
from random_setups import playable_setups

CLASSIC = Board.named("classic")
SMALL = Board({3: 11, 6: 14, 13: 4, 17: 8}, size=20)
TWO, SPLIT = Rules(counters=2), Rules(split_dice=True)
POLICY_SETUPS = playable_setups(20, counters=2, split_dice=False) | playable_setups(
    20, counters=1, split_dice=True
)


def random_policy(board, rules, seed=0, sixes=True):
    dice = (rules.dice * rules.faces + 1,) * (1 + rules.split_dice)
    shape = (board.size + 1, board.size + 1, *dice, *(3,) * bool(rules.three_sixes and sixes))
    return Policy(np.random.default_rng(seed).integers(2, size=shape))


def games_of(board, rules, strategy, games=300, **options):
    options = {"players": 2, "seed": 1, "keep_games": True, "max_rolls": 2000} | options
    run = snakes.simulate(board, rules, games=games, strategy=strategy, **options)
    return {name: column.tolist() for name, column in run.per_game.items()}


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@examples(20)
@given(POLICY_SETUPS, st.booleans(), st.sampled_from(snakes.backends()))
def test_a_table_plays_as_the_reference_follows_it(setup, sixes, backend):
    policy = random_policy(*setup, sixes=sixes)
    slow = reference.simulate(*setup, games=5, players=2, seed=1, strategy=policy, max_rolls=200)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LADDERLAB_BACKEND", backend)
        fast = games_of(*setup, policy, games=5, max_rolls=200)
    assert fast["rolls"] == [game.rolls for game in slow]
    assert fast["winner"] == [min(game.winners, default=-1) for game in slow]


def test_the_table_of_greatest_gains_plays_the_games_of_greedy():
    at, roll = np.indices((101, 7))
    rest = np.arange(107)
    rest[[start for start, _ in CLASSIC.jumps]] = [end for _, end in CLASSIC.jumps]
    gain = np.where(at + roll > 100, 0, rest[at + roll] - at)
    policy = Policy(gain[None] > gain[:, None])
    greedy = games_of(CLASSIC, TWO, "greedy")
    assert games_of(CLASSIC, TWO, policy) == games_of(CLASSIC, TWO, ["greedy", policy]) == greedy


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@examples(30)
@given(POLICY_SETUPS)
def test_the_best_policy_plays_the_games_of_quickest_wherever_it_is_given(setup):
    try:
        best = snakes.best_policy(*setup)
    except LadderlabError:
        assume(False)
    assert games_of(*setup, best) == games_of(*setup, "quickest")


def test_the_values_of_the_best_policy_are_what_analysis_finds():
    two, split = snakes.best_policy(SMALL, TWO), snakes.best_policy(SMALL, SPLIT)
    turns = snakes.analyze(SMALL, TWO, strategy="best", positions=[(5, 12)]).turns.mean
    assert two.values[5, 12] == pytest.approx(turns)
    wins = snakes.analyze(SMALL, SPLIT, strategy="best", positions=(5, 12)).win_rates[0]
    assert split.values[5, 12] == pytest.approx(wins)
    assert (two.values[20, 20], split.values[20, 5], split.values[5, 20]) == (0, 1, 0)
    on_a_jump = snakes.analyze(SMALL, TWO, strategy="best", positions=[(3, 5)]).turns.mean
    assert two.values[3, 5] == pytest.approx(on_a_jump)
    assert Policy(two.table).values is None


def test_best_play_has_an_axis_for_the_run_of_sixes():
    best = snakes.best_policy(SMALL, Rules(split_dice=True, three_sixes="restart"))
    assert (best.table.shape, best.values.shape) == ((21, 21, 7, 7, 3), (21, 21, 3))
    assert (best.table[..., 0] != best.table[..., 2]).any()


@pytest.mark.parametrize(
    "rules",
    [
        Rules(counters=2, three_sixes="restart", backward=True, start=0),
        Rules(split_dice=True, three_sixes="end_turn", capture=True, enter_on=(1, 6)),
    ],
)
def test_a_tabulated_function_is_asked_once_a_state_and_plays_the_same_games(rules):
    asked = []

    def fickle(decision):
        others = [at for name, (at, *_) in decision.positions.items() if name != decision.current]
        squares = *decision.positions[decision.current], *(others if rules.split_dice else ())
        asked.append((*squares, *decision.dice, decision.sixes))
        return decision.choices[hash(asked[-1]) // 7 % 2]

    policy = Policy.from_function(fickle, SMALL, rules)
    assert len(asked) == len(set(asked))
    assert {state[-1] for state in asked} == {0, 1, 2}
    assert games_of(SMALL, rules, policy, 50) == games_of(SMALL, rules, fickle, 50)


def test_what_goes_wrong_in_a_function_comes_out_of_tabulating_it():
    with pytest.raises(ZeroDivisionError):
        Policy.from_function(lambda _: 1 / 0, SMALL, TWO)
    with pytest.raises(IllegalMoveError, match="must return one of"):
        Policy.from_function(lambda _: 0, SMALL, TWO)


def test_a_game_shows_its_run_of_sixes_and_plays_a_policy():
    game = snakes.Game(rules=Rules(counters=2, three_sixes="cancel"), players=["a", "b"], first="a")
    game.roll(6), game.choose(counter=0), game.roll(2)
    assert game.view()["sixes"] == 1
    game.play_turn(Policy(np.ones((101, 101, 7))))
    assert (game.positions["a"][1], game.view()["sixes"]) == (3, 0)


@pytest.mark.parametrize(
    ("rules", "players", "named"),
    [
        (Rules(), 1, "counters=2 or split_dice"),
        (Rules(counters=2, split_dice=True), 2, "not both"),
        (SPLIT, 3, "players=3"),
        (SPLIT, 2, r"\(21, 21, 7\), but .* need \(21, 21, 7, 7\)"),
        (Rules(counters=2, dice=2, finish="bounce"), 1, r"need \(21, 21, 13\)"),
    ],
)
def test_a_policy_that_does_not_fit_the_game_is_refused(rules, players, named):
    policy = random_policy(SMALL, TWO)
    for call in (snakes.simulate, snakes.analyze):
        with pytest.raises(LadderlabError, match=named):
            call(SMALL, rules, players=players, strategy=policy)
    with pytest.raises(LadderlabError, match=named):
        snakes.Game(SMALL, rules, players=players).play_turn(policy)


@pytest.mark.parametrize("entry", [2, -1, 256, 0.5, np.nan])
def test_an_impossible_entry_is_named(entry):
    table = np.zeros((21, 21, 7), type(entry))
    table[4, 5, 6] = entry
    with pytest.raises(LadderlabError, match=rf"table\[4, 5, 6\] is {entry}"):
        Policy(table)


def test_what_is_no_table_is_refused():
    with pytest.raises(LadderlabError, match=r"shape \(21, 7\)"):
        Policy(np.zeros((21, 7)))
    with pytest.raises(TypeError, match="0s and 1s"):
        Policy("greedy")
    with pytest.raises(TypeError, match=r"Policy\(table\)"):
        snakes.simulate(SMALL, TWO, strategy=np.zeros((21, 21, 7)))


@pytest.mark.parametrize(
    ("options", "named", "best_too"),
    [
        ({"counters": 2, "three_sixes": "cancel"}, "cancel", True),
        ({"split_dice": True, "finish": "overshoot", "last_chance": True}, "last_chance", True),
        ({"counters": 2, "dice": 2, "finish": "bounce", "three_sixes": "restart"}, "dice", True),
        ({"counters": 2, "dice": 2, "finish": "bounce"}, "dice", False),
        ({"counters": 2, "capture": True}, "capture", False),
    ],
)
def test_rules_that_the_axes_do_not_cover_are_not_tabulated(options, named, best_too):
    with pytest.raises(LadderlabError, match=named):
        Policy.from_function(lambda decision: decision.choices[0], SMALL, Rules(**options))
    if best_too:
        with pytest.raises(LadderlabError, match=named):
            snakes.best_policy(SMALL, Rules(**options))


@pytest.mark.parametrize("penalty", [None, "cancel"])
@pytest.mark.parametrize(("options", "players"), [({"counters": 2}, 1), ({"split_dice": True}, 2)])
def test_hints_allow_for_special_squares_as_plain_value_iteration_does(options, players, penalty):
    board = Board({5: 1}, size=6).with_specials({2: "roll_again", 4: "miss_turn"})
    rules = Rules(faces=2, three_sixes=penalty, **options)
    solved, random = BestPlay(reference.Game(board, rules, players)), np.random.default_rng(1)
    for _ in range(30):
        game = snakes.Game(board, rules, players=players, first="Player 1")
        twin = reference.Game(board, rules, players)
        while not game.over:
            faces = random.integers(1, 3, size=players).tolist()
            game.roll(*faces)
            choices = twin.choices(faces)
            index = random.integers(len(choices))
            if hints := {hint.choice: hint for hint in game.hint()}:
                hint, value = hints[game.choices[index]], solved.value(twin, choices[index])
                # The reference values the first seat's chance, or the turns with this one.
                expected = value - 1 if players == 1 else abs(twin.queue[0] - value)
                assert (hint.value, hint.exact) == (pytest.approx(expected), True)
                game.choose(hint.choice)
            twin.play(choices[index])


def test_best_play_takes_a_free_place_and_gives_none_away():
    rules, squares = Rules(split_dice=True, play_on=True), {"a": 18, "b": 19, "c": 18, "d": 1}
    game = snakes.Game(SMALL, rules, players=list(squares), first="a", positions=squares)
    game.roll(2, 3), game.choose(game.hint()[0].choice), game.roll(1, 2)
    values = {(hint.choice.die, hint.choice.opponent): hint.value for hint in game.hint()}
    assert values[1, "c"] == values[1, "d"] == 1
    assert values[2, "d"] > 0
    game.undo(), game.roll(3, 2)
    assert (game.hint()[-1].choice.opponent, game.hint()[-1].value) == ("c", 0)


def test_a_pending_miss_is_more_than_a_table_for_split_dice_holds():
    with pytest.raises(LadderlabError, match="miss_turn"):
        snakes.best_policy(SMALL.with_specials({5: "miss_turn"}), SPLIT)


def test_a_policy_is_a_value():
    table = np.zeros((21, 21, 7), np.uint8)
    policy, best = Policy(table), snakes.best_policy(SMALL, TWO)
    table[1] = 1
    assert not policy.table.any()
    assert not policy.table.flags.writeable
    assert len({policy, Policy(policy.table.tolist()), Policy(table)}) == 2
    copied = pickle.loads(pickle.dumps(best))
    assert copied == best
    np.testing.assert_array_equal(copied.values, best.values)


def test_a_run_keeps_its_policies_and_is_told_apart_by_their_content(tmp_path):
    def play(seed, **options):
        strategy = [random_policy(SMALL, TWO, seed), "random"]
        options = {"games": 100, "players": 2, "seed": 1} | options
        return snakes.simulate(SMALL, TWO, strategy=strategy, **options)

    run, path = play(0), tmp_path / "run.json"
    run.save(path)
    for stored in (snakes.Run.load(path), pickle.loads(pickle.dumps(run))):
        assert stored.replay(7) == run.replay(7)
        assert stored + play(0, first_game=100) == play(0, games=200)
    with pytest.raises(LadderlabError, match="differ in strategies"):
        run + play(1, first_game=100)
    with ProcessPoolExecutor(1) as pool:
        assert play(0, executor=pool) == run


def test_simulated_odds_and_designs_take_a_policy():
    policy = random_policy(SMALL, TWO)
    odds = snakes.Game(SMALL, TWO, first="Player 1").odds(games=20_000, seed=1, strategy=policy)
    exact = snakes.analyze(SMALL, TWO, players=2, strategy=policy)
    assert odds["Player 1"] == pytest.approx(exact.win_rates[0], abs=0.015)
    options = {"games": 1000, "seed": 1, "strategy": policy}
    wanted = {"mean_rolls": 25, "tolerance": 1, "size": 20, "ladders": 2, "snakes": 2}
    board = snakes.design(rules=TWO, **wanted, **options)
    assert snakes.simulate(board, TWO, **options).rolls.mean == pytest.approx(25, abs=1)


def test_a_sweep_takes_a_policy():
    options = {"games": 200, "seed": 1, "strategy": random_policy(SMALL, TWO)}
    (mean,) = snakes.sweep([SMALL], TWO, **options)["mean_rolls"]
    assert mean == snakes.simulate(SMALL, TWO, **options).rolls.mean


@pytest.mark.parametrize(
    ("size", "options", "names"),
    [
        (4, {"counters": 2}, ("policy", "random")),
        (5, {"counters": 2, "three_sixes": "restart"}, ("policy",)),
        (6, {"counters": 2}, ("greedy",)),
        (6, {"split_dice": True, "capture": True}, ("random", "policy")),
        (5, {"split_dice": True, "three_sixes": "end_turn"}, ("policy", "greedy")),
        (5, {"split_dice": True, "finish": "overshoot", "last_chance": True}, ("greedy", "policy")),
    ],
)
def test_exact_figures_for_each_seats_strategy_are_the_references(size, options, names):
    board, rules = Board({size - 1: 2}, size=size), Rules(faces=3, **options)
    policy = random_policy(board, rules)

    def choose(game, choices):
        name = names[game.queue[0]]
        if name == "policy":
            return follow(policy, game, choices)
        return game.greedy(choices) if name == "greedy" else list(choices)

    slow = Analysis(reference.Game(board, rules, len(names)), choose)
    strategy = [policy if name == "policy" else name for name in names]
    exact = snakes.analyze(board, rules, players=len(names), strategy=strategy)
    for unit in ("rolls", "turns", "rounds"):
        assert getattr(exact, unit).mean == pytest.approx(slow.mean(unit))
    assert exact.rolls.pmf[:8] == pytest.approx(slow.pmf("rolls", 7))
    assert exact.win_rates == pytest.approx(slow.win_rates())
    assert exact.landings == pytest.approx(slow.landings())


@pytest.mark.parametrize("rules", [TWO, SPLIT])
def test_an_analysis_keeps_its_strategies(rules):
    def analyze(strategy, board=SMALL):
        return snakes.analyze(board, rules, players=2, strategy=strategy)

    best, mixed = snakes.best_policy(SMALL, rules), analyze(["random", "best"])
    assert analyze(["random", best]).win_rates == pytest.approx(mixed.win_rates)
    assert mixed.win_rates[0] < analyze("best").win_rates[0]
    assert pickle.loads(pickle.dumps(mixed)) == mixed != analyze("best")
    assert mixed.to_dict()["strategy"] == "random, best"
    without = analyze(["random", "best"], Board(SMALL.jumps[1:], 20)).rolls.mean
    assert mixed.jump_effects[3, 11] == pytest.approx(without - mixed.rolls.mean)


def test_a_policy_that_may_never_finish_has_no_figures_unless_a_rival_ends_the_game():
    # A 1 goes to the counter that it sends down the snake, and a 2 to the one that cannot use it.
    board, rules = Board({3: 2}, size=6), Rules(counters=2, faces=2, extra_turn=False)
    table = np.zeros((7, 7, 3))
    table[5, :, 1] = table[2, 2, 1] = table[2, 1, 1] = 1
    with pytest.raises(LadderlabError, match="for ever"):
        snakes.analyze(board, rules, strategy=Policy(table))
    race = snakes.analyze(board, rules, players=2, strategy=[Policy(table), "greedy"])
    run = snakes.simulate(board, rules, players=2, strategy=[Policy(table), "greedy"], seed=1)
    assert race.win_rates == pytest.approx(run.win_rates, abs=0.002)
