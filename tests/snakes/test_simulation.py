"""`simulate` and its `Run`."""

import copy
import math
import pickle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from ladderlab import FileFormatError, InvalidBoardError, LadderlabError, LadderlabWarning, snakes
from ladderlab.snakes import Board, Rules, Run, simulate

FIXTURES = Path(__file__).parent.parent / "fixtures"
BLOCK = 131_072
LAST_CHANCE = Rules(finish="overshoot", last_chance=True)


def test_the_hit_rates_of_the_classic_board_are_the_published_ones():
    run = simulate(None, Rules(start=0, finish="bounce"), games=10**6, seed=1, landings=True)
    assert (run.snake_rate, run.ladder_rate) == pytest.approx((0.149, 0.094), abs=0.0005)


def test_the_mean_of_chutes_and_ladders_is_the_published_one():
    run = simulate(Board.named("chutes-47"), Rules(extra_turn=False), games=2 * 10**7, seed=1)
    assert abs(run.rolls.mean - 39.225122) < 4 * run.rolls.stderr < 0.025
    # Not the median: 50.005 % of games end by roll 32, too close to a half for a sample to tell.
    assert [run.rolls.quantile(q) for q in (0, 0.025, 0.25, 0.75)] == [7, 11, 22, 50]
    assert (run.start, run.rolls.mode) == (0, 22)


def test_the_figures_of_a_run_are_those_of_its_games():
    run = simulate(None, LAST_CHANCE, games=1000, players=3, seed=2, keep_games=True)
    games = pd.DataFrame(run.per_game)
    for unit in ("rolls", "turns", "rounds"):
        lengths = getattr(run, unit)
        expected = games[unit].mean(), games[unit].std(), games[unit].sem()
        assert (lengths.mean, lengths.std, lengths.stderr) == pytest.approx(expected)
        ordered = sorted(games[unit])
        quantiles = [lengths.quantile(q) for q in (0, 0.1, 0.5, 0.999, 1)]
        assert quantiles == [ordered[index] for index in (0, 99, 499, 998, 999)]
        assert lengths.pmf.tolist() == (np.bincount(games[unit]) / 1000).tolist()
    first_seat = (games.winner == 0) / games.winners
    assert games.winners.max() > 1
    assert run.win_rates[0] == pytest.approx(first_seat.mean())
    assert run.win_rate_stderrs[0] == pytest.approx(first_seat.sem())
    assert sum(run.win_rates) == pytest.approx(1)
    assert pd.DataFrame([run.to_dict()]).mean_rolls[0] == run.rolls.mean


@pytest.mark.parametrize(("rules", "games"), [(Rules(), 3 * BLOCK + 5), (Rules(counters=2), 900)])
def test_a_game_depends_on_neither_the_threads_nor_the_range_played(rules, games):
    options = {"players": 2, "seed": 9, "keep_games": True, "landings": True}
    whole = simulate(None, rules, games=games, threads=1, **options)
    assert simulate(None, rules, games=games, threads=5, **options) == whole
    cut = games // 2 + 3
    earlier = simulate(None, rules, games=cut, **options)
    later = simulate(None, rules, games=games - cut, first_game=cut, **options)
    assert later + earlier == whole


@pytest.mark.parametrize("backend", snakes.backends())
@pytest.mark.parametrize(
    ("rules", "options", "rolls", "first_wins"),
    [
        (
            {"start": 0, "extra_turn": False},
            {"players": 1, "seed": 1, "first_game": 130772},
            24292,
            600,
        ),
        ({}, {"players": 4, "seed": 18446744073709551615}, 45629, 155),
        ({"dice": 2, "finish": "bounce", "capture": True}, {"players": 3, "seed": 0}, 41779, 203),
        (
            {"faces": 3, "weights": (0.123456789, 1, 1.4142135623730951)},
            {"players": 2, "seed": 5},
            27931,
            303,
        ),
        (
            {"split_dice": True},
            {"players": 2, "seed": 7, "strategy": ("random", "greedy")},
            13815,
            57,
        ),
        ({"counters": 2}, {"players": 2, "seed": 7, "strategy": "best"}, 37397, 298),
    ],
)
def test_a_seed_keeps_its_answer(monkeypatch, backend, rules, options, rolls, first_wins):
    monkeypatch.setenv("LADDERLAB_BACKEND", backend)
    run = simulate(None, Rules(**rules), games=600, **options)
    assert (round(run.rolls.mean * 600), round(run.win_rates[0] * 600)) == (rolls, first_wins)


def test_a_run_records_the_seed_that_it_drew():
    for seed in (None, np.random.default_rng(1), np.uint64(2**64 - 1)):
        run = simulate(games=np.int32(100), seed=seed)
        assert simulate(games=100, seed=run.seed) == run
    assert simulate(games=100) != simulate(games=100)


def test_endless_captures_are_cut_off_and_reported():
    rules = Rules(faces=2, capture=True, extra_turn=False)
    with pytest.warns(LadderlabWarning, match="20 of 20 games reached max_rolls=1,000,000"):
        run = simulate(Board({2: 3}, size=4), rules, players=2, games=20, seed=1)
    assert run.unfinished == 20
    assert math.isnan(run.rolls.mean + run.rolls.stderr + run.win_rates[0])
    assert (run.rolls.median, run.rolls.mode, run.rolls.counts.sum()) == (None, None, 0)
    assert "20 unfinished" in repr(run)


def test_games_longer_than_the_dense_histogram_are_counted():
    run = simulate(Board(size=300_000), games=3, seed=1, keep_games=True)
    assert np.flatnonzero(run.rolls.counts).tolist() == sorted(run.per_game["rolls"])
    assert run.rolls.quantile(0) > 2**16


def test_an_unwinnable_board_is_refused_with_its_dead_squares():
    with pytest.raises(InvalidBoardError, match="squares 1-93"):
        simulate(Board(dict.fromkeys(range(94, 100), 1)))


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"players": 0}, "players.*0"),
        ({"players": 1001}, "players.*1,000"),
        ({"games": 0}, "games.*0"),
        ({"games": 10**16}, "games.*limit"),
        ({"games": 10**9, "keep_games": True}, "keep_games.*limit"),
        ({"first_game": 10**15}, "first_game"),
        ({"seed": -1}, "seed.*-1"),
        ({"threads": 0}, "threads.*0"),
        ({"max_rolls": 0}, "max_rolls.*0"),
        ({"strategy": "clever"}, "strategy.*clever"),
        ({"strategy": ["greedy"] * 2}, "strategy lists 2"),
    ],
)
def test_a_bad_request_names_its_value(options, named):
    with pytest.raises(LadderlabError, match=named):
        simulate(**options)


def test_a_back_end_that_the_machine_lacks_is_refused(monkeypatch):
    monkeypatch.setenv("LADDERLAB_BACKEND", "abacus")
    with pytest.raises(LadderlabError, match=r"LADDERLAB_BACKEND.*abacus"):
        simulate(games=1)


@pytest.mark.parametrize(
    ("name", "option"), [("snake_rate", "landings"), ("per_game", "keep_games")]
)
def test_what_was_not_recorded_names_the_option_that_records_it(name, option):
    with pytest.raises(LadderlabError, match=f"{option}=True"):
        getattr(simulate(games=1), name)


def test_progress_only_rises_and_ends_at_the_total():
    calls = []
    simulate(games=3 * 10**7, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert calls[-1] == (3 * 10**7, 3 * 10**7)


def test_a_strategy_function_sees_the_table_and_its_choices_are_played():
    def keep_the_larger(decision):
        assert decision.current == "Player 1"
        return max(decision.choices, key=lambda choice: choice.die)

    options = {"players": 2, "games": 30, "seed": 4, "keep_games": True}
    rules = Rules(split_dice=True, finish="overshoot")
    run = simulate(Board(), rules, strategy=[keep_the_larger, "random"], **options)
    assert run.win_rates[0] > 0.8
    rolled = [event for event in run.replay(7).history if event.kind == "rolled"]
    assert len(rolled) == run.per_game["rolls"][7]

    stored = pickle.loads(pickle.dumps(run))
    assert stored == run
    with pytest.raises(LadderlabError, match="keep_the_larger"):
        stored.replay(7)


def test_a_game_outside_the_run_cannot_be_replayed():
    with pytest.raises(LadderlabError, match="from 5 to 14"):
        simulate(games=10, first_game=5).replay(15)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"first_game": 9}, "overlap"),
        ({"first_game": 11}, "gap"),
        ({"seed": 2}, "seed"),
        ({"players": 3}, "players"),
        ({"max_rolls": 5000}, "max_rolls"),
        ({"strategy": "random"}, "strategies"),
        ({"landings": True}, "landings"),
        ({"keep_games": True}, "keep_games"),
        ({"board": Board()}, "board"),
        ({"rules": Rules(counters=2, start=0)}, "rules"),
    ],
)
def test_runs_that_are_not_parts_of_one_cannot_be_added(change, reason):
    options = {"rules": Rules(counters=2), "games": 10, "players": 2, "seed": 1}
    with pytest.raises(LadderlabError, match=reason):
        simulate(**options) + simulate(**options | {"first_game": 10} | change)


def test_a_run_saved_in_format_1_loads_whole_and_can_be_continued(tmp_path):
    options = {
        "players": 3,
        "seed": 2**64 - 1,
        "max_rolls": 90,
        "landings": True,
        "keep_games": True,
    }
    run = Run.load(FIXTURES / "run-v1.json")
    with pytest.warns(LadderlabWarning):
        parts = [
            simulate(None, LAST_CHANCE, games=n, first_game=at, **options)
            for n, at in ((200, 50), (100, 250), (300, 50))
        ]
    assert run == parts[0]
    (run + parts[1]).save(tmp_path / "longer.json")
    assert Run.load(tmp_path / "longer.json") == parts[2]


def test_a_damaged_run_is_refused(tmp_path):
    saved = (FIXTURES / "run-v1.json").read_text()
    for damaged in (saved[:-40], saved.replace('"games":200', '"games":201'), "[]"):
        (tmp_path / "run.json").write_text(damaged)
        with pytest.raises(FileFormatError, match=r"run\.json"):
            Run.load(tmp_path / "run.json")


def test_runs_with_different_lambdas_cannot_be_added():
    def part(first_game, strategy):
        rules = Rules(counters=2)
        return simulate(None, rules, games=2, seed=1, first_game=first_game, strategy=strategy)

    first = part(0, lambda decision: decision.choices[0])
    assert (first + part(2, lambda decision: decision.choices[0])).games == 4
    with pytest.raises(LadderlabError, match="different functions"):
        first + part(2, lambda decision: decision.choices[-1])


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_of_a_run_keeps_its_strategy_function(copied):
    run = simulate(None, Rules(counters=2), games=1, seed=1, strategy=lambda at: at.choices[0])
    assert copied(run).replay(0) == run.replay(0)


def test_a_set_cannot_say_which_seat_has_which_strategy():
    with pytest.raises(TypeError, match="order matters"):
        simulate(None, Rules(counters=2), games=1, players=2, strategy={"best", "random"})


def test_results_cannot_be_changed_even_after_pickling():
    lengths, exact = simulate(games=10, seed=1).rolls, snakes.analyze()
    assert not lengths.counts.flags.writeable
    again = pickle.loads(pickle.dumps(lengths))
    assert again == lengths
    assert not again.counts.flags.writeable
    for value, name in (lengths, "pmf"), (exact, "board"), (exact.board, "jumps"):
        with pytest.raises(AttributeError, match="cannot be changed"):
            setattr(value, name, None)
        with pytest.raises(AttributeError, match="cannot be changed"):
            delattr(value, name)


def test_kept_games_survive_being_saved_in_several_pieces(tmp_path):
    run = simulate(games=300_000, players=2, seed=1, keep_games=True)
    run.save(tmp_path / "run.json")
    assert Run.load(tmp_path / "run.json") == run
