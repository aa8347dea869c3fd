"""Random tables of moves, under every rule that they allow, against the reference."""

import dataclasses

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from comparisons import TINY_DICE, assert_same, close, simulate_on
from ladderlab import LadderlabError, snakes
from ladderlab.reference import snakes as twin
from ladderlab.reference.snakes import facts, squares
from ladderlab.reference.snakes.analysis import Analysis
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.generation import Generator
from ladderlab.reference.snakes.markov import state_of
from ladderlab.reference.snakes.simulation import traced_games
from marks import examples
from random_setups import boards, house_rule, house_setups, rule_sets

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

RECORDS = ("snakes", "ladders", "captures", "wasted", "lead_changes")
SEATS = st.lists(st.sampled_from(["greedy", "greedy", "best"]), min_size=1, max_size=4)


@given(boards(15), rule_sets(counters=1, split_dice=False, last_chance=False), st.integers(0, 99))
def test_both_gather_the_same_answers(board, rules, seed):
    rule = house_rule(seed, board.size, memories=3, options=2)
    ours = rules.with_moves(rule, board, memory=[7, 1]).moves
    theirs = twin.Rules(**rules.to_dict()).with_moves(rule, board, memory=[7, 1]).moves
    assert (ours.memories, ours.answers) == (theirs.memories, theirs.answers)


@examples(60)
@given(house_setups(10, players=2, valid=False))
def test_faults_facts_and_the_shortest_game(setup):
    found = [(it.kind, it.squares, it.fatal) for it in snakes.validate(*setup).faults]
    assert found == twin.validate(*setup)
    assert snakes.facts(*setup).to_dict() == facts.facts(*setup, setup[0].columns)
    ours, theirs = snakes.shortest_game(*setup), facts.shortest_game(*setup)
    assert ours == theirs


@examples(80)
@given(st.data(), SEATS, st.sampled_from([12, 40, 130]), st.booleans())
def test_every_vector_back_end_equals_the_scalar_engine(data, seats, size, detailed):
    setup = data.draw(house_setups(size, len(seats), **({"dice": 1} if size > 40 else {})))
    assume("best" not in seats or not setup[1].three_sixes)
    options = {"games": 600, "seed": 1, "players": len(seats), "strategy": seats, "max_rolls": 150}
    options |= {"landings": detailed, "keep_games": True, "record": RECORDS if detailed else ()}
    expected = simulate_on("scalar", *setup, **options)
    for backend in snakes.backends()[:-1]:
        run = simulate_on(backend, *setup, **options)
        assert (run.engine, run) == (backend, expected)


@examples(30)
@given(st.data(), st.integers(1, 2))
def test_exact_figures_under_greedy_play(data, players):
    setup = data.draw(house_setups(8 // players, players, misses=players == 1, **TINY_DICE))
    assert_same(*setup, twin.analyze(*setup, players), players=players)


@examples(25)
@given(house_setups(6, options=3, **TINY_DICE))
def test_best_play_is_that_of_plain_value_iteration(setup):
    exact, game = snakes.analyze(*setup, strategy="best"), twin.Game(*setup, 1)
    assume(exact.rolls.mean < 60)
    best = BestPlay(game)
    assert exact.turns.mean == pytest.approx(best.values[state_of(game)], abs=1e-5)
    assert exact.rolls.mean == close(Analysis(game, best.choose).mean("rolls"))


@given(house_setups(8, **TINY_DICE))
def test_where_a_lone_counter_is_after_each_roll(setup):
    try:
        exact = snakes.analyze(*setup)
    except LadderlabError:
        assume(False)  # Greedy play goes on for ever.
    assert exact.occupancy(5) == close(squares.occupancy(*setup, 5))


@examples(25)
@given(st.data(), st.lists(st.sampled_from(["greedy", "random", "best"]), min_size=1, max_size=3))
def test_simulation_agrees_with_exact_analysis(data, seats):
    board, rules = data.draw(house_setups(16, len(seats), dice=1, misses=len(seats) != 2))
    rules = dataclasses.replace(rules, capture=False, swap=False) if seats[2:] else rules
    options = {"players": len(seats), "strategy": seats}
    try:
        exact = snakes.analyze(board, rules, **options)
    except LadderlabError as error:
        assume("for ever" not in str(error))
        raise
    assume(exact.rolls_left.max() < 100)
    run = snakes.simulate(board, rules, games=20_000, seed=1, landings=True, **options)
    for unit in ("rolls", "turns", "rounds"):
        sampled, solved = getattr(run, unit), getattr(exact, unit)
        assert abs(sampled.mean - solved.mean) <= 5 * solved.std / np.sqrt(run.games) + 1e-9
    assert run.win_rates == pytest.approx(exact.win_rates, abs=0.02)
    assert run.snake_rate == pytest.approx(exact.snake_rate, abs=0.02)


@given(house_setups(), st.integers(1, 3))
def test_simulated_rates_leave_out_the_jumps_that_the_reference_ignores(setup, players):
    options = {"games": 8, "seed": 1, "players": players, "max_rolls": 60}
    traced = traced_games(*setup, strategy="greedy", first_game=0, paired=False, **options)
    rolls, down, up = (sum(it.counts[n] for it in traced) for n in ("rolls", "snakes", "ladders"))
    for backend in snakes.backends():
        run = simulate_on(backend, *setup, landings=True, **options)
        assert (run.snake_rate, run.ladder_rate) == (down / rolls, up / rolls)


@pytest.mark.parametrize("seed", range(3))
def test_boards_generated_under_a_table_are_the_references(seed):
    rules = snakes.Rules(dice=2).with_moves(lambda it: list(map(it.landing, it.dice)), size=40)
    board = snakes.generate(40, columns=8, rules=rules, seed=seed)
    assert list(board.jumps) == Generator(rules, size=40, columns=8).board(seed).jumps
