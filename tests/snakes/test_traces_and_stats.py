"""Traces, recorded counts, paired dice and games that begin in the middle."""

import dataclasses
import io
import json
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import LadderlabError, LimitError, snakes
from ladderlab.reference.snakes.simulation import traced_games
from ladderlab.snakes import Board, Rules, Run, simulate
from marks import examples
from random_setups import goal_setups, house_setups, playable_setups

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

RECORDS = ("snakes", "ladders", "captures", "wasted", "lead_changes")
ROUGH = Rules(capture=True, three_sixes="cancel", split_dice=True, faces=3)


@st.composite
def runs(draw):
    """A set-up, and the keywords that `simulate` and the reference share."""
    board, rules = draw(playable_setups() | house_setups() | goal_setups())
    players = draw(st.integers(1, 3)) + rules.split_dice
    options = {
        "games": 8,
        "seed": draw(st.integers(0, 2**64 - 1)),
        "players": players,
        "strategy": draw(st.sampled_from(["greedy", "random"])),
        "max_rolls": draw(st.sampled_from([9, 80])),
        "first_game": draw(st.sampled_from([0, 508])),
        "paired": draw(st.booleans()),
    }
    if draw(st.booleans()):
        unfinished = (
            st.integers(2, board.size + 1) if rules.backward else st.integers(0, board.size - 1)
        )
        unfinished = unfinished.filter(lambda square: square != rules.goal)
        seat = st.lists(unfinished, min_size=rules.counters, max_size=rules.counters)
        options["positions"] = draw(st.lists(seat, min_size=players, max_size=players))
    return board, rules, options


@given(runs())
def test_every_engine_traces_and_counts_as_the_reference_does(run):
    board, rules, options = run
    expected = traced_games(board, rules, **options)
    rows = [
        (game, *dataclasses.astuple(move))
        for game, traced in enumerate(expected, options["first_game"])
        for move in traced.moves
    ]
    for backend in snakes.backends():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LADDERLAB_BACKEND", backend)
            run = simulate(board, rules, record=RECORDS, keep_games=True, **options)
            assert (
                list(zip(*(column.tolist() for column in run.trace().values()), strict=True))
                == rows
            )
        for name in ("rolls", "turns", "rounds", *RECORDS):
            assert run.per_game[name].tolist() == [traced.counts[name] for traced in expected]
        for name in RECORDS:
            finished = Counter(traced.counts[name] for traced in expected if traced.game.over)
            assert Counter(dict(enumerate(run.stats[name].counts.tolist()))) == finished


@given(runs())
def test_a_trace_agrees_with_the_replays_and_the_runs_own_figures(run):
    board, rules, options = run
    run = simulate(board, rules, record=RECORDS, keep_games=True, landings=True, **options)
    moves = pd.DataFrame(run.trace())
    landed = moves.landed[moves.landed >= 0]
    assert np.array_equal(np.bincount(landed, minlength=board.size + 1), run.landings)
    by_game = moves.groupby("game")
    assert (by_game.roll.max() + 1).tolist() == run.per_game["rolls"].tolist()
    assert by_game.captures.sum().tolist() == run.per_game["captures"].tolist()
    wasted = ((moves.landed < 0) & (moves.die > 0)).groupby(moves.game).sum()
    assert wasted.tolist() == run.per_game["wasted"].tolist()

    number = run.first_game + 5
    start = board.size + 1 - run.start if rules.backward else run.start
    squares = np.array(run.positions or np.full((run.players, rules.counters), start))
    for move in moves[moves.game == number].itertuples():
        assert squares[move.seat, move.counter] == move.start
        if move.captures:
            is_hit = (squares == move.end) & (np.arange(run.players) != move.seat)[:, None]
            assert is_hit.sum() == move.captures
            squares[is_hit] = start
        squares[move.seat, move.counter] = move.end
    assert list(map(tuple, squares.tolist())) == list(run.replay(number).positions.values())


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(counters=2), ROUGH], ids=["lanes", "own", "rough"]
)
def test_games_are_traced_alike_in_any_order_and_on_any_threads(rules):
    run = simulate(None, rules, games=1200, first_game=131_000, players=2, seed=5, max_rolls=300)
    whole = pd.DataFrame(run.trace(threads=1))
    assert whole.equals(pd.DataFrame(run.trace(range(131_000, 132_200), threads=3)))
    for wanted in ([132_100, 131_003, 131_259, 131_003], range(132_000, 131_000, -300)):
        expected = pd.concat([whole[whole.game == game] for game in wanted], ignore_index=True)
        for given_as in (wanted, np.array(wanted), iter(wanted), pd.Series(wanted)):
            assert pd.DataFrame(run.trace(given_as)).equals(expected)
    assert set(run.trace(131_500)["game"]) == {131_500}
    assert [len(column) for column in run.trace([]).values()] == [0] * 10


@pytest.mark.parametrize("games", [[3, 10], range(-1, 3), np.array([-1]), range(5, 10**30, 10**29)])
def test_a_game_outside_the_run_is_not_traced(games):
    with pytest.raises(LadderlabError, match="each of games must be from 0 to 9"):
        simulate(games=10, seed=1).trace(games)


def test_a_trace_too_large_for_memory_is_refused_with_the_way_to_take_it_in_pieces():
    with pytest.raises(LimitError, match=r"in pieces.*100_000"):
        simulate(games=10**7, seed=1).trace()


def test_a_strategy_function_is_traced_unless_it_changes_its_mind():
    def run_of(strategy):
        return simulate(
            None, Rules(counters=2), games=3, seed=1, strategy=strategy, keep_games=True
        )

    steady = run_of(lambda decision: decision.choices[-1])
    assert len(steady.trace()["game"]) == steady.per_game["rolls"].sum()
    luck = np.random.default_rng(1)
    with pytest.raises(LadderlabError, match="went differently"):
        run_of(lambda decision: decision.choices[luck.integers(2)]).trace()


NEW = {"record": RECORDS, "paired": True, "positions": (69, 79), "seed": 2, "keep_games": True}


def test_counts_merge_across_shards_and_parts():
    whole = simulate(None, ROUGH, games=3000, **NEW)
    parts = [simulate(None, ROUGH, games=1500, first_game=at, **NEW) for at in (1500, 0)]
    with ThreadPoolExecutor(2) as pool:
        assert (
            simulate(None, ROUGH, games=3000, executor=pool, **NEW) == whole == parts[0] + parts[1]
        )
    assert (parts[0] + parts[1]).stats == whole.stats
    assert whole.to_dict()["mean_captures"] == whole.per_game["captures"].mean() > 0


@pytest.mark.parametrize("change", [{"record": "snakes"}, {"paired": False}, {"positions": (1, 2)}])
def test_runs_that_differ_in_a_new_setting_do_not_add_up(change):
    with pytest.raises(LadderlabError, match=f"differ in {next(iter(change))}"):
        simulate(games=5, **NEW) + simulate(games=5, first_game=5, **NEW | change)


@pytest.mark.parametrize("name", ["keep_games", "record", "paired", "positions"])
def test_a_run_is_saved_with_its_options(tmp_path, name):
    run, path = (
        simulate(games=50, **{"seed": 1, "keep_games": True, name: NEW[name]}),
        tmp_path / "run",
    )
    run.save(path)
    assert Run.load(path) == run == pickle.loads(pickle.dumps(run))
    assert np.array_equal(Run.load(path).trace()["end"], run.trace()["end"])


def test_an_unknown_count_is_refused_by_name():
    with pytest.raises(
        LadderlabError, match=r"each of record must be one of 'snakes'.*not 'snaeks'"
    ):
        simulate(record=["snaeks"])


def test_paired_games_stay_alike_late_in_a_run():
    board = Board.named("chutes-47")
    without = Board([jump for jump in board.jumps if jump[0] != 71])

    def correlation(paired):
        options = {"games": 20_000, "first_game": 10**6, "seed": 1, "keep_games": True}
        lengths = [
            simulate(on, paired=paired, **options).per_game["rolls"] for on in (board, without)
        ]
        return np.corrcoef(lengths)[0, 1]

    assert correlation(paired=True) > 0.9
    assert correlation(paired=False) < 0.5


def test_games_from_a_position_agree_with_the_exact_answer():
    run = simulate(games=400_000, positions=(69, 79), seed=1)
    exact = snakes.analyze(positions=(69, 79))
    assert run.positions == exact.positions
    assert abs(run.win_rates[0] - exact.win_rates[0]) < 4 * run.win_rate_stderrs[0]
    assert abs(run.rolls.mean - exact.rolls.mean) < 4 * run.rolls.stderr
    with pytest.raises(LadderlabError, match="players is 3, but positions has squares for 2"):
        simulate(players=3, positions=(69, 79))
    with pytest.raises(LadderlabError, match="on the goal"):
        simulate(positions=(69, 100))


@pytest.mark.parametrize(
    "make",
    [
        lambda: simulate(games=5, seed=1).trace(),
        lambda: simulate(games=5, **NEW).per_game,
        lambda: snakes.sweep([Board.named("classic")]),
        lambda: snakes.sweep([Board.named("classic"), Board({5: 20, 20: 5})], games=10, seed=1),
    ],
    ids=["trace", "per_game", "sweep", "sweep-with-a-fault"],
)
@pytest.mark.parametrize("library", ["pandas", "polars", "pyarrow"])
def test_every_table_goes_into_each_data_frame_and_out_to_parquet(make, library):
    table, file = make(), io.BytesIO()
    expected = pa.table({name: column.tolist() for name, column in table.items()}).to_pandas()
    if library == "pandas":
        pd.DataFrame(table).to_parquet(file)
    elif library == "polars":
        polars = pytest.importorskip("polars", reason="polars has no free-threaded build")
        polars.DataFrame(table).write_parquet(file)
    else:
        pyarrow.parquet.write_table(pa.table(table), file)
    found = pd.read_parquet(file)
    assert found.isna().equals(expected.isna())
    assert found.dropna(axis=1).to_dict() == expected.dropna(axis=1).to_dict()


def test_a_game_begins_where_it_is_told_and_is_saved_so():
    game = snakes.Game(players=["a", "b", "c"], first="a", positions={"b": 79, "a": 69})
    assert game.positions == {"a": (69,), "b": (79,), "c": (1,)}
    game.roll(2)
    resumed = snakes.Game.from_json(game.to_json())
    assert (resumed.positions["a"], json.loads(game.to_json())["version"]) == ((91,), 3)
    resumed.undo()
    assert resumed.positions["a"] == (69,)
    for positions, cause in [({"d": 5}, "not one of the players"), ({"a": 100}, "on the goal")]:
        with pytest.raises(LadderlabError, match=cause):
            snakes.Game(players=["a", "b"], positions=positions)


@examples(25)
@given(playable_setups(play_on=True), st.integers(3, 5), st.sampled_from([20, 300]))
def test_every_engine_gives_the_places_of_the_reference(setup, players, max_rolls):
    options = {"games": 8, "seed": 1, "players": players, "max_rolls": max_rolls}
    traced = traced_games(*setup, strategy="greedy", first_game=0, paired=False, **options)
    rankings = np.array([it.game.places() for it in traced if it.game.over]).reshape(-1, players)
    expected = [(rankings == seat).sum(axis=0) / 8 for seat in range(players)]
    for backend in snakes.backends():
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("LADDERLAB_BACKEND", backend)
            np.testing.assert_equal(simulate(*setup, **options).place_rates, expected)


def test_places_add_up_across_parts_and_are_saved(tmp_path):
    options = {"rules": Rules(play_on=True), "players": 4, "seed": 1}
    run = simulate(games=300, **options) + simulate(games=700, first_game=300, **options)
    run.save(tmp_path / "run.json")
    assert Run.load(tmp_path / "run.json") == run == simulate(games=1000, **options)
    assert run.place_rates[:, 0].tolist() == list(run.win_rates)
    assert run.place_rates.sum(axis=1) == pytest.approx([1] * 4)


def test_two_players_have_places_under_any_rules_and_more_need_to_play_on():
    run = simulate(games=100, players=2, seed=1)
    assert run.place_rates[0].tolist() == list(run.win_rates)
    with pytest.raises(LadderlabError, match="play_on=True"):
        simulate(games=100, players=3).place_rates  # noqa: B018


def test_one_player_is_refused_with_positions_for_two():
    assert snakes.simulate(games=1, positions=(69, 79)).players == 2
    with pytest.raises(LadderlabError, match="players is 1, but positions has squares for 2"):
        snakes.simulate(games=1, players=1, positions=(69, 79))


def test_stats_and_specials_are_read_only_and_can_be_pickled():
    board = snakes.Board.named("classic").with_specials({5: "miss_turn"})
    stats = snakes.simulate(board, games=10, seed=1, record="snakes").stats
    assert pickle.loads(pickle.dumps(board.specials)) == {5: "miss_turn"}
    assert pickle.loads(pickle.dumps(stats)) == {"snakes": stats["snakes"]}
    for mapping in board.specials, stats:
        with pytest.raises(TypeError):
            mapping[6] = None
