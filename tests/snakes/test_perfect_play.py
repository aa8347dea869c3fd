"""Perfect play and the best reply for two players, and `"best"` where two counters can hit."""

import io
import pickle
import zipfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from ladderlab import FileFormatError, LadderlabError, LimitError, snakes
from ladderlab.reference import snakes as reference
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.markov import played, state_of
from ladderlab.reference.snakes.policy import follow
from ladderlab.reference.snakes.threats import Estimates
from ladderlab.snakes import Board, Game, Policy, Rules, best_policy
from marks import examples, sized
from random_setups import goal_setups, playable_setups

CLASSIC, SMALL = Board.named("classic"), Board({3: 12, 8: 15, 17: 5, 19: 9}, size=20)
CAPTURE, SPLIT = Rules(counters=2, capture=True), Rules(split_dice=True)
TWO_COUNTERS = {"counters": 2, "split_dice": False, "faces": 3}
ERROR = 3e-5


@pytest.fixture(scope="module")
def perfect():
    return best_policy(SMALL, CAPTURE, players=2)


def short_games(data, max_size, **fixed):
    setups = playable_setups(max_size=max_size, **fixed)
    board, rules = data.draw(setups | goal_setups(max_size=max_size, **fixed))
    run = snakes.simulate(
        board, rules, players=2, games=50, seed=1, max_rolls=10**4, strategy="random"
    )
    assume(rules.three_sixes != "cancel" and run.rolls.mean < 40)
    return board, rules


def solved_or_rejected(board, rules, **options):
    try:
        return best_policy(board, rules, players=2, **options)
    except LadderlabError as error:
        refusal = str(error)
    assert "no axis" in refusal
    return assume(False)


def random_policy(board, rules, squares, seed):
    rolls = (rules.faces * rules.dice + 1,) * (1 + rules.split_dice)
    return Policy(np.random.default_rng(seed).random((board.size + 1,) * squares + rolls) < 0.5)


def share_won(board, rules, one, other, games):
    def run(*strategy):
        return snakes.simulate(board, rules, players=2, games=games, seed=1, strategy=strategy)

    return (run(one, other).win_rates[0] + run(other, one).win_rates[1]) / 2


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@pytest.mark.parametrize("variant", [TWO_COUNTERS, {"counters": 1, "split_dice": True, "faces": 3}])
@examples(20)
@given(st.data())
def test_values_and_choices_are_those_of_plain_value_iteration(variant, data):
    board, rules = short_games(
        data, sized(4, 6) if variant["counters"] == 2 else 6, **variant, dice=1
    )
    kinds = {
        "perfect": (None, None),
        "random": ("random", lambda game, choices: choices),
        "greedy": ("greedy", lambda game, choices: [game.greedy(choices)]),
    }
    for squares in {2, 2 * rules.counters}:
        table = random_policy(board, rules, squares, data.draw(st.integers(0, 9)))
        kinds[squares] = table, lambda game, choices, it=table: [follow(it, game, choices)]
    against, as_twin = kinds[data.draw(st.sampled_from(list(kinds)))]
    policy = solved_or_rejected(board, rules, against=against)
    game = reference.Game(board, rules, 2)
    twin = BestPlay(game, as_twin)
    assert policy.win_rate == pytest.approx(twin.values[state_of(game)], abs=ERROR)

    faces = st.sampled_from([n for n, weight in enumerate(game.track.weights(), 1) if weight])
    for _ in range(25):
        choices = game.choices([data.draw(faces) for _ in range(1 + rules.split_dice)])
        if game.queue[0] == 0:
            best = max(twin.value(game, choice) for choice in choices)
            assert twin.value(game, follow(policy, game, choices)) > best - 2 * ERROR
            if not (game.streak and rules.three_sixes):
                at = [it.square % (board.size + 1) for it in game.counters.values()]
                own, other = np.reshape(at, (2, -1)).squeeze()
                assert policy.value(own, other) == pytest.approx(
                    twin.values[state_of(game)], abs=ERROR
                )
        elif as_twin:
            choices = as_twin(game, choices)
        game.play(data.draw(st.sampled_from(choices)))
        if game.over:
            break


@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
@examples(20)
@given(st.data())
def test_hints_on_a_small_board_are_exact_from_any_squares(data):
    board, rules = short_games(data, sized(4, 5), **TWO_COUNTERS)
    assume((rules.capture or rules.swap) and rules.dice < 3)
    goal = snakes.Track(board, rules).goal
    square = st.sampled_from([at for at in range(1, board.size + 1) if at != goal])
    squares = data.draw(st.tuples(*[square] * 4))
    positions = {"a": squares[:2], "b": squares[2:]}
    game = Game(board, rules, players=["a", "b"], first="a", positions=positions, seed=1)
    twin = reference.Game(board, rules, 2, squares)
    solved = BestPlay(twin)
    while not game.over and len(game.history) < 100:
        seat, rolled = twin.queue[0], game.roll()[0]
        choices = twin.choices(rolled.dice)
        choice = choices[0]
        if hints := game.hint():
            values = [solved.value(twin, choices[hint.choice.counter]) for hint in hints]
            expected = [value if seat == 0 else 1 - value for value in values]
            assert [hint.value for hint in hints] == pytest.approx(expected, abs=ERROR)
            assert {(hint.measure, hint.exact) for hint in hints} == {("win_chance", True)}
            game.choose(hints[-1].choice)
            choice = choices[hints[-1].choice.counter]
        twin.play(choice)


@pytest.mark.parametrize(
    "rules",
    [CAPTURE, Rules(counters=2, swap=True, finish="bounce", backward=True, faces=4, play_on=True)],
)
def test_estimated_hints_are_the_twins(rules):
    board = Board({3: 7, 8: 4}, size=10).with_specials({5: "miss_turn", 6: "roll_again"})
    estimates, compared = Estimates(board, rules), 0
    for seed in range(5):
        game = Game(board, rules, players=3, first="Player 1", seed=seed)
        twin = reference.Game(board, rules, 3)
        while not game.over:
            choices, choice = twin.choices(game.roll()[0].dice), 0
            for hint in game.hint():
                after, _ = played(twin, choices[choice := hint.choice.counter])
                assert hint.value == pytest.approx(estimates.chance(after, twin.queue[0]), abs=1e-3)
                assert (hint.measure, hint.exact) == ("win_chance", False)
                compared += 1
            if game.choices:
                game.choose(counter=choice)
            twin.play(choices[choice])
    assert compared > 50


def test_the_endgame_of_classic_is_solved_for_hints():
    positions = {"a": (96, 80), "b": (100, 97)}
    game = Game(CLASSIC, CAPTURE, players=["a", "b"], first="a", positions=positions)
    game.roll(1)
    hints = [(hint.choice.counter, round(hint.value, 2), hint.exact) for hint in game.hint()]
    assert hints == [(0, 0.75, True), (1, 0.42, True)]


def test_best_beats_quickest_on_classic():
    assert share_won(CLASSIC, CAPTURE, "best", "quickest", 10_000) > 0.59


@pytest.mark.parametrize("rules", [CAPTURE, Rules(counters=2, swap=True, three_sixes="restart")])
def test_on_a_small_board_best_plays_the_games_of_the_perfect_policy(rules):
    def lengths(strategy):
        run = snakes.simulate(SMALL, rules, players=2, games=3000, seed=1, strategy=strategy)
        return run.rolls.counts.tolist(), run.win_rates

    assert lengths("best") == lengths(best_policy(SMALL, rules, players=2)) != lengths("quickest")


@pytest.mark.parametrize(
    ("rules", "players"), [(Rules(counters=2), 2), (CAPTURE, 1), (SPLIT, 2)], ids=str
)
def test_best_and_quickest_are_alike_where_two_counters_hit_nobody(rules, players):
    one, other = (
        snakes.simulate(SMALL, rules, players=players, games=500, seed=1, strategy=name).rolls.mean
        for name in ("best", "quickest")
    )
    assert one == other


def test_a_sweep_tells_best_from_quickest():
    options = {"players": 2, "games": 2000, "seed": 1, "strategy": ["best", "quickest"]}
    table = snakes.sweep([SMALL], CAPTURE, paired=True, **options)
    assert table["mean_rolls"][0] == snakes.simulate(SMALL, CAPTURE, **options).rolls.mean


@pytest.mark.parametrize("rules", [CAPTURE, Rules(counters=2, swap=True), Rules(counters=2), SPLIT])
@pytest.mark.parametrize("against", [None, "greedy", "random", "best", "quickest"])
def test_a_win_rate_is_what_simulation_finds(rules, against):
    policy = best_policy(SMALL, rules, players=2, against=against)
    strategy = [policy, against or policy]
    run = snakes.simulate(SMALL, rules, players=2, games=100_000, seed=1, strategy=strategy)
    assert run.win_rates[0] == pytest.approx(policy.win_rate, abs=4 * run.win_rate_stderrs[0])


def test_a_reply_with_split_dice_is_what_analysis_finds():
    reply = best_policy(SMALL, SPLIT, against="greedy")
    exact, perfect = (
        snakes.analyze(SMALL, SPLIT, players=2, strategy=[it, "greedy"]).win_rates[0]
        for it in (reply, "best")
    )
    assert reply.win_rate == pytest.approx(exact, abs=1e-10)
    assert (exact, perfect) == pytest.approx((0.54581, 0.54512), abs=1e-5)


def test_perfect_play_cannot_be_exploited(perfect):
    for opponent in perfect, Policy(perfect.table):
        reply = best_policy(SMALL, CAPTURE, against=opponent)
        assert reply.win_rate == pytest.approx(perfect.win_rate, abs=ERROR)


def test_threads_change_nothing_and_progress_runs_to_the_end():
    board, seen = Board({5: 30, 44: 12}, size=54), []
    one = best_policy(board, CAPTURE, players=2, threads=1, progress=lambda *it: seen.append(it))
    three = best_policy(board, CAPTURE, players=2, threads=3)
    assert one == three
    np.testing.assert_array_equal(one.values, three.values)
    done = [done / total for done, total in seen]
    assert (done, done[-1]) == (sorted(done), 1)


def test_a_value_takes_squares_or_arrays(perfect):
    own, other = np.array([[10, 4], [20, 20], [1, 1], [3, 1]]), np.array([[14, 2]] * 4)
    each = [perfect.value(tuple(one), (14, 2)) for one in own.tolist()]
    assert (type(each[0]), each[1], np.isnan(each[3])) == (float, 1, True)
    np.testing.assert_array_equal(perfect.value(own, other), each)
    np.testing.assert_array_equal(perfect.value(tuple(own.T), (2, 14)), each)
    np.testing.assert_array_equal(perfect.values[*own.T, 14, 2], each)
    assert perfect.value((1, 1), (20, 20)) == 0
    alone, split = best_policy(SMALL, CAPTURE), best_policy(SMALL, SPLIT)
    assert (alone.value((4, 9)), alone.win_rate) == (alone.values[4, 9], None)
    assert (split.value(4, 9), split.win_rate) == (split.values[4, 9], split.values[1, 1])


def test_bad_squares_are_named(perfect):
    for own, other, named in [
        ((1, 21), (1, 1), "own has the square 21"),
        ((1, 1), (-1, 1), "other has the square -1"),
        ((1, 1), 5, "other must be two squares"),
        ((1, 1), None, "other's squares too"),
        (([1, 2], [1, 2, 4]), (1, 1), "shapes"),
        ([[1, 2], [1]], (1, 1), "shapes"),
    ]:
        with pytest.raises(LadderlabError, match=named):
            perfect.value(own, other)
    with pytest.raises(TypeError, match="whole numbers"):
        perfect.value((1.5, 1), (1, 1))
    with pytest.raises(LadderlabError, match="players=2"):
        best_policy(SMALL, CAPTURE).value((1, 1), (1, 1))
    with pytest.raises(LadderlabError, match="best_policy"):
        Policy(perfect.table).value((1, 1), (1, 1))


@pytest.mark.parametrize("players", [1, 3])
def test_a_table_of_four_squares_is_for_two_players(perfect, players):
    with pytest.raises(LadderlabError, match=f"two players, not players={players}"):
        snakes.simulate(SMALL, CAPTURE, players=players, strategy=perfect, games=1)


def test_a_table_of_four_squares_is_simulated_and_never_analysed():
    rules = Rules(counters=2)
    table = {"rules": rules, "players": 2, "strategy": best_policy(SMALL, rules, players=2)}
    target = {"mean_rolls": 30, "tolerance": 20, "size": 20, "ladders": 1, "snakes": 1, "seed": 1}
    for exact in (
        lambda: snakes.analyze(SMALL, **table).win_rates,
        lambda: (
            snakes.analyze(SMALL, **table | {"strategy": ["greedy", table["strategy"]]}).rolls.mean
        ),
        lambda: snakes.sweep([SMALL], **table),
        lambda: snakes.design(**target, **table),
    ):
        with pytest.raises(LadderlabError, match="sees the opponent's counters"):
            exact()
    assert snakes.sweep([SMALL], games=100, seed=1, **table)["unfinished"][0] == 0
    assert snakes.design(games=1000, **target, **table).size == 20


def test_a_table_of_four_squares_plays_as_the_reference_follows_it(perfect):
    for policy in perfect, random_policy(SMALL, CAPTURE, 4, seed=1):
        options = {"players": 2, "games": 30, "seed": 1, "strategy": policy}
        run = snakes.simulate(SMALL, CAPTURE, keep_games=True, **options)
        slow = reference.simulate(SMALL, CAPTURE, **options)
        assert run.per_game["rolls"].tolist() == [game.rolls for game in slow]


def test_every_entry_is_a_legal_action_for_a_batch(perfect):
    batch = snakes.Batch(SMALL, CAPTURE, size=2000, seed=1, strategies=[None, perfect])
    won = over = 0
    for _ in range(300):
        batch.step(perfect.table[*batch.positions.reshape(-1, 4).T, batch.dice[:, 0]])
        won, over = won + (batch.rewards[:, 0] > 0).sum(), over + batch.over.sum()
    assert won / over == pytest.approx(perfect.win_rate, abs=0.015)


@pytest.mark.parametrize(
    ("board", "options", "error", "named"),
    [
        (SMALL, {"players": 3}, LadderlabError, "one player or two"),
        (SMALL, {"players": 1, "against": "greedy"}, LadderlabError, "players=2"),
        (SMALL, {"against": lambda it: it.choices[0]}, LadderlabError, "from_function"),
        (SMALL, {"against": ["greedy", "best"]}, TypeError, "one strategy"),
        (SMALL, {"against": "clever"}, LadderlabError, "clever"),
        (SMALL.with_specials({4: "miss_turn"}), {"players": 2}, LadderlabError, "miss_turn"),
        (Board(size=1000), {"players": 2}, LimitError, "limit"),
        (Board(size=130), {"against": "greedy"}, LimitError, "limit"),
        (Board({n: 1 for n in range(2, 37) if n % 6 != 1}, 37), {"players": 2}, LimitError, "long"),
    ],
)
def test_what_cannot_be_solved_is_refused(board, options, error, named):
    with pytest.raises(error, match=named):
        best_policy(board, CAPTURE, **options)


def test_a_policy_saves_and_pickles_whole(perfect, tmp_path):
    path = tmp_path / "solved.policy"
    for policy in perfect, best_policy(SMALL, SPLIT), Policy(perfect.table):
        policy.save(path)
        assert path.stat().st_size < perfect.table.size / 10
        for copy in Policy.load(path), pickle.loads(pickle.dumps(policy)):
            assert (copy, repr(copy), copy.win_rate) == (policy, repr(policy), policy.win_rate)
            np.testing.assert_array_equal(copy.values, policy.values)
    assert (policy, hash(policy), repr(policy)) == (perfect, hash(perfect), repr(perfect))
    with pytest.raises(FileExistsError):
        perfect.save(path, overwrite=False)


def test_a_damaged_file_is_refused(perfect, tmp_path):
    perfect.save(path := tmp_path / "solved.policy")
    saved, arrays = path.read_bytes(), dict(np.load(path))
    middle = len(saved) // 2
    files = [b"", b"{}", saved[:middle], saved[:middle] + bytes(20) + saved[middle + 20 :]]
    changes = {"version": 2, "format": "ladderlab.run", "shape": [21, 21, 7], "bits": [1]}
    changes |= {name: arrays[name] + 1000 for name in ("fold", "values_fold")}
    for name, array in changes.items():
        np.savez(file := io.BytesIO(), **arrays | {name: array})
        files.append(file.getvalue())
    for content in files:
        path.write_bytes(content)
        with pytest.raises(FileFormatError, match=r"solved\.policy"):
            Policy.load(path)


def test_a_run_of_the_perfect_policy_is_saved_and_goes_to_an_executor(perfect, tmp_path):
    options = {"players": 2, "games": 1000, "seed": 1, "strategy": [perfect, "best"]}
    (run := snakes.simulate(SMALL, CAPTURE, **options)).save(path := tmp_path / "run.json")
    assert snakes.Run.load(path).replay(7) == run.replay(7)
    with ProcessPoolExecutor(1) as pool:
        assert snakes.simulate(SMALL, CAPTURE, executor=pool, **options) == run


def test_what_0_2_0_stored_of_best_with_capture_goes_on_as_quickest(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[1] / "fixtures/best-with-capture-v2.zip") as stored:
        stored.extractall(tmp_path)
    pickled = pickle.loads((tmp_path / "run.pickle").read_bytes())
    options = {"games": 200, "players": 2, "seed": 1, "keep_games": True}
    for run in pickled, snakes.Run.load(tmp_path / "run.json"):
        new = snakes.simulate(run.board, run.rules, strategy=["quickest", "greedy"], **options)
        assert (run, run.replay(9)) == (new, new.replay(9))

    (run := snakes.simulate(SMALL, CAPTURE, strategy="best", **options)).save(tmp_path / "new.json")
    for stored in pickle.loads(pickle.dumps(run)), snakes.Run.load(tmp_path / "new.json"):
        assert stored.strategies == ("best", "best")
