"""The Rust engines and the plain Python reference play the very same games."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from comparisons import simulate_on
from ladderlab import snakes
from ladderlab.reference.snakes.simulation import simulate as reference_simulate
from marks import examples, sized
from random_setups import goal_setups, house_setups, playable_setups

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

seeds = st.integers(0, 2**64 - 1)
NO_CHOICES = {"counters": 1, "split_dice": False}
MORE_EXAMPLES = examples(100)


def assert_all_engines_agree(setup, options):
    expected = simulate_on("scalar", *setup, **options)
    for backend in snakes.backends()[:-1]:
        run = simulate_on(backend, *setup, **options)
        assert run.engine == backend
        assert run == expected


def assert_same_games(run, outcomes):
    for unit in ("rolls", "turns", "rounds"):
        assert run.per_game[unit].tolist() == [getattr(game, unit) for game in outcomes]
        lengths = Counter(getattr(game, unit) for game in outcomes if game.winners)
        assert Counter(dict(enumerate(getattr(run, unit).counts.tolist()))) == lengths
    assert run.per_game["winner"].tolist() == [min(game.winners, default=-1) for game in outcomes]
    assert run.per_game["winners"].tolist() == [len(game.winners) for game in outcomes]
    landings = Counter(square for game in outcomes for square in game.landings)
    assert Counter(dict(enumerate(run.landings.tolist()))) == landings
    finished = [game.winners for game in outcomes if game.winners]
    assert run.unfinished == len(outcomes) - len(finished)
    for seat in range(run.players):
        share = sum((seat in winners) / len(winners) for winners in finished) / len(outcomes)
        assert run.win_rates[seat] == pytest.approx(share, abs=1e-12)


@MORE_EXAMPLES
@given(
    playable_setups() | house_setups() | goal_setups(),
    seeds,
    st.integers(1, 4),
    st.sampled_from(["greedy", "random"]),
    st.sampled_from([1, 7, 60]),
    st.sampled_from([0, 250, 1020, 131_072 * 5 + 510, 10**14 // 131_072 * 131_072]),
)
def test_every_engine_plays_the_games_of_the_reference(
    setup, seed, players, strategy, max_rolls, first_game
):
    options = {
        "games": 10,
        "seed": seed,
        "players": players + setup[1].split_dice,
        "strategy": strategy,
        "max_rolls": max_rolls,
        "first_game": first_game,
    }
    outcomes = reference_simulate(*setup, **options)
    for backend in snakes.backends():
        run = simulate_on(backend, *setup, **options, landings=True, keep_games=True)
        assert_same_games(run, outcomes)


@MORE_EXAMPLES
@given(
    st.sampled_from([40, 130, 260, 600]).flatmap(lambda size: playable_setups(size, **NO_CHOICES)),
    seeds,
    st.integers(1, 5),
    st.sampled_from([5, 90, 400]),
    st.booleans(),
)
def test_every_vector_back_end_equals_the_scalar_engine(setup, seed, players, max_rolls, detailed):
    options = {"games": 1500, "first_game": 300, "seed": seed, "players": players}
    options |= {"max_rolls": max_rolls, "landings": detailed, "keep_games": detailed}
    assert_all_engines_agree(setup, options)


@MORE_EXAMPLES
@given(
    st.sampled_from([40, 130, 260]).flatmap(
        lambda size: playable_setups(size, counters=2) | playable_setups(size, split_dice=True)
    ),
    seeds,
    st.lists(st.sampled_from(["greedy", "random"]), min_size=2, max_size=5),
    st.sampled_from([5, 90, 400]),
    st.booleans(),
)
def test_every_back_end_chooses_as_the_scalar_engine_does(setup, seed, seats, max_rolls, detailed):
    options = {"games": 400, "seed": seed, "players": len(seats), "strategy": seats}
    options |= {"max_rolls": max_rolls, "landings": detailed, "keep_games": detailed}
    options["record"] = ("snakes", "captures", "wasted", "lead_changes") if detailed else ()
    assert_all_engines_agree(setup, options)


@given(
    playable_setups(20, counters=2, split_dice=False)
    | playable_setups(20, counters=1, split_dice=True, specials=False),
    seeds,
    st.sampled_from([["quickest", "quickest"], ["greedy", "quickest"], ["quickest", "random"]]),
)
def test_the_table_of_best_play_chooses_as_the_scalar_engine_does(setup, seed, seats):
    assume(setup[1].three_sixes != "cancel")
    options = {"games": 400, "seed": seed, "players": 2, "strategy": seats, "max_rolls": 200}
    assert_all_engines_agree(setup, options | {"keep_games": True})


@pytest.mark.parametrize("backend", snakes.backends())
@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(
    "options",
    [
        {"faces": 2, "dice": 16},
        {"faces": 129},
        {"faces": 1000},
        {"faces": 256, "enter_on": range(1, 200)},
        {"faces": 20, "dice": 7},
        {"faces": 2, "weights": (1, 0)},
        {"faces": 3, "weights": (0.1, 0.2, 0.7)},
        {"faces": 3, "weights": (1000, 1, 3095)},
        {"faces": 3, "weights": (100_003, 7, 250_000), "dice": 2},
        {"faces": 120, "weights": range(120)},
        {"faces": 110, "weights": [1, 2] * 55},
    ],
    ids=lambda options: f"{options.get('dice', 1)}d{options['faces']}",
)
def test_unusual_dice_are_thrown_alike_and_stay_on_the_vector_path(backend, paired, options):
    setup = snakes.Board({9: 2, 5: 30}, 60), snakes.Rules(finish="overshoot", **options)
    request = {"games": 12, "first_game": 506, "seed": 3, "players": 2, "paired": paired}
    run = simulate_on(backend, *setup, **request, landings=True, keep_games=True)
    assert run.engine == backend
    assert_same_games(run, reference_simulate(*setup, **request))


@pytest.mark.parametrize(
    "size", [*range(105, 109), *range(120, 126), *range(248, 253), *range(65_528, 65_532)]
)
def test_boards_at_the_edges_of_a_lane_play_alike(size):
    board = snakes.Board({3: size - 9, size - 2: size - 30}, size)
    rules = snakes.Rules(finish="overshoot", last_chance=True, capture=True)
    options = {"games": 300, "seed": 1, "players": 3, "max_rolls": 40, "landings": True}
    first, *others = (simulate_on(name, board, rules, **options) for name in snakes.backends())
    assert (first.unfinished < 300, first.engine) == (True, snakes.backends()[0])
    assert all(run == first for run in others)


@pytest.mark.parametrize("size", [30, 300])
@pytest.mark.parametrize("players", [8, 9, 17, 33, 64])
@pytest.mark.parametrize("rule", ["last_chance", "split_dice"])
def test_winners_are_found_among_more_players_than_a_cell_has_bits(rule, players, size):
    setup = snakes.Board({3: size - 9}, size), snakes.Rules(finish="overshoot", **{rule: True})
    options = {"games": 300, "seed": 1, "players": players, "keep_games": True}
    assert_all_engines_agree(setup, options)
    run = snakes.simulate(*setup, **options)
    assert run.per_game["winner"].max() >= players // 2
    assert (run.per_game["winners"].max() > 1) == (rule == "last_chance")
    few = {"games": sized(1, 3), "seed": 1, "players": players}
    run = snakes.simulate(*setup, **few, landings=True, keep_games=True)
    assert_same_games(run, reference_simulate(*setup, **few))


@pytest.mark.parametrize("players", range(2, 10))
@pytest.mark.parametrize("extra_turn", [False, True])
def test_any_number_of_players_take_the_places_that_the_scalar_engine_gives(players, extra_turn):
    setup = snakes.Board.named("classic"), snakes.Rules(play_on=True, extra_turn=extra_turn)
    assert_all_engines_agree(setup, {"games": 2000, "seed": 1, "players": players})
    few = {"games": 10, "seed": 1, "players": players}
    run = snakes.simulate(*setup, **few, keep_games=True)
    expected = reference_simulate(*setup, **few)
    for unit in ("rolls", "turns", "rounds"):
        assert run.per_game[unit].tolist() == [getattr(game, unit) for game in expected]
    assert run.per_game["winner"].tolist() == [game.winners[0] for game in expected]


@given(playable_setups(), seeds, st.integers(1, 3), st.sampled_from(["greedy", "random"]))
def test_replaying_every_game_reproduces_the_run(setup, seed, players, strategy):
    players += setup[1].split_dice
    options = {"seed": seed, "players": players, "strategy": strategy, "max_rolls": 60}
    run = snakes.simulate(*setup, games=6, first_game=509, keep_games=True, **options)
    for index, number in enumerate(range(509, 515)):
        game = run.replay(number)
        kinds = [event.kind for event in game.history]
        assert kinds.count("rolled") == run.per_game["rolls"][index]
        turns = kinds.count("rolled") - kinds.count("rolls_again") + kinds.count("missed_turn")
        assert turns == run.per_game["turns"][index]
        seats = [game.players.index(name) for name in game.winners]
        assert min(seats, default=-1) == run.per_game["winner"][index]
        assert len(seats) == run.per_game["winners"][index]


@pytest.mark.parametrize(
    ("rules", "players"), [(snakes.Rules(counters=2), 1), (snakes.Rules(split_dice=True), 2)]
)
def test_the_reference_plays_best_as_the_engine_does(rules, players):
    board, options = snakes.Board({3: 8, 9: 2}, size=11), {"games": 60, "seed": 1}
    best, greedy = (
        reference_simulate(board, rules, players=players, strategy=strategy, **options)
        for strategy in ("best", "greedy")
    )
    assert best != greedy
    options |= {"landings": True, "keep_games": True}
    assert_same_games(
        snakes.simulate(board, rules, players=players, strategy="best", **options), best
    )


@pytest.mark.parametrize(("strategy", "reason"), [("gredy", "not 'gredy'"), ("best", "only for")])
def test_the_reference_refuses_a_strategy_that_it_cannot_play(strategy, reason):
    setup = snakes.Board(size=9), snakes.Rules(counters=2)
    with pytest.raises(ValueError, match=reason):
        reference_simulate(*setup, games=1, seed=1, players=3, strategy=strategy)


@pytest.mark.parametrize("backend", snakes.backends()[:-1])
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"swap": True, "play_on": True},
        {"dice": 2, "finish": "bounce"},
        {"weights": range(1, 7)},
    ],
)
def test_threads_that_share_a_small_run_by_lane_play_the_same_games(backend, options):
    setup = snakes.Board.named("classic"), snakes.Rules(**options)
    request = {"games": 20_000, "first_game": 120_001, "seed": 1, "players": 3, "max_rolls": 150}
    request |= {"landings": True, "record": ["snakes"]}
    one, *several = (simulate_on(backend, *setup, **request, threads=n) for n in (1, 2, 3, 9))
    assert several == [one] * 3


@pytest.mark.parametrize("strategy", ["greedy", "policy"])
@pytest.mark.parametrize("size", [100, 200])
@pytest.mark.parametrize("choice", [{"counters": 2}, {"split_dice": True}], ids=str)
@pytest.mark.parametrize(
    "rules",
    [{}, {"finish": "bounce"}, {"finish": "overshoot", "faces": 9}, {"three_sixes": "restart"}],
    ids=str,
)
def test_a_pair_of_counters_chooses_alike_on_every_engine(rules, choice, size, strategy):
    """Covers both widths of cell, tables past 64 kB, and more throws than a byte has bits."""
    rules = snakes.Rules(**rules, **choice)
    if strategy == "policy":
        shape = (size + 1, size + 1, *(rules.faces + 1,) * (1 + rules.split_dice))
        strategy = snakes.Policy(np.random.default_rng(1).integers(2, size=shape))
    board = snakes.Board(snakes.Board.named("classic").jumps, size)
    options = {"games": 600, "seed": 1, "players": 2, "strategy": strategy, "max_rolls": 500}
    assert_all_engines_agree((board, rules), options | {"keep_games": True})
