"""Simulation against the strongest Numba, through the public API, on one thread unless said."""

import itertools
import math

import numpy as np
import pytest

import peers
import table_peers
import tuned_peers
from ladderlab import snakes
from ladderlab.reference.snakes import simulate as reference
from ladderlab.snakes import Rules

CLASSIC = snakes.Board.named("classic")
TABLE = peers.move_table(CLASSIC.jumps)
HEADS, TAILS = map(set, zip(*CLASSIC.snakes, strict=True))
SOLO = Rules(start=0, extra_turn=False)
LARGE = snakes.Board(
    [(at + shift, to + shift) for at, to in CLASSIC.jumps for shift in range(0, 400, 100)], 400
)
SPECIALS = dict.fromkeys([17, 33, 58, 83], "miss_turn") | dict.fromkeys([12, 40, 69], "roll_again")
RECORDS = ("snakes", "ladders", "captures", "wasted", "lead_changes")


def simulating(board, rules, games, **options):
    return lambda: snakes.simulate(board, rules, games=games, seed=1, threads=1, **options)


def assert_same_mean(lengths, peer_counts):
    games = peer_counts.sum()
    peer_mean = np.average(np.arange(len(peer_counts)), weights=peer_counts)
    error = math.hypot(lengths.stderr, lengths.std / math.sqrt(games))
    assert abs(lengths.mean - peer_mean) < 5 * error


@pytest.mark.parametrize(
    ("label", "games", "peer_games", "options"),
    [
        ("Solo", 4_000_000, 400_000, {}),
        ("Solo, `keep_games`", 2_000_000, 400_000, {"keep_games": True}),
        ("Solo, `paired`", 1_000_000, 400_000, {"paired": True}),
        ("Solo, a call of 1,000 games", 1000, 1000, {}),
    ],
    ids=["plain", "kept", "paired", "1000-games"],
)
def test_solo(race, label, games, peer_games, options):
    run, lengths = race(
        label,
        simulating(CLASSIC, SOLO, games, **options),
        "`solo`",
        lambda: tuned_peers.solo(TABLE, peer_games),
        amounts=(games, peer_games),
        rounds=15 if games > 1000 else 500,
    )
    assert_same_mean(run.rolls, np.bincount(lengths))


def test_solo_landings(race):
    run, seen = race(
        "Solo, `landings`",
        simulating(CLASSIC, SOLO, 2_000_000, landings=True),
        "`landings`",
        lambda: tuned_peers.landings(TABLE, 400_000),
        amounts=(2_000_000, 400_000),
        rounds=15,
    )
    landed = np.add.outer(np.arange(101), np.arange(1, 9)).ravel()
    expected = np.bincount(landed, seen.ravel())[:101] / 400_000
    assert run.landings / run.games == pytest.approx(expected, abs=0.01)


def test_solo_on_a_larger_board(race):
    """`tuned_peers.solo` holds a square in a byte, so the plain loop is the peer."""
    table = peers.move_table(LARGE.jumps, LARGE.size)
    run, counts = race(
        "Solo, 400 squares",
        simulating(LARGE, SOLO, 1_000_000),
        "`numba_solo`",
        lambda: peers.numba_solo(table, 100_000),
        amounts=(1_000_000, 100_000),
    )
    assert_same_mean(run.rolls, counts)


@pytest.mark.parametrize(
    ("label", "rules", "options"),
    [
        (", capture", Rules(capture=True), {}),
        (", swap", Rules(swap=True), {}),
        (', capture and `"cancel"`', Rules(capture=True, three_sixes="cancel"), {}),
        (", last chance", Rules(finish="overshoot", last_chance=True), {}),
        (", `play_on`", Rules(play_on=True), {}),
        (", special squares", Rules(), {"specials": SPECIALS}),
        (", recording snakes and ladders", Rules(), {"record": RECORDS[:2]}),
        (", recording all five counts", Rules(), {"record": RECORDS}),
    ],
    ids=[
        "capture",
        "swap",
        "cancel",
        "last-chance",
        "play-on",
        "specials",
        "record-2",
        "record-5",
    ],
)
def test_four_players(race, label, rules, options):
    options = dict(options)
    board = CLASSIC.with_specials(options.pop("specials", {}))
    run, (counts, wins) = race(
        f"Four players{label}",
        simulating(board, rules, 2**20, players=4, **options),
        "`numba_table`",
        lambda: peers.numba_table(TABLE, 100_000, 4, rules.capture or rules.swap),
        amounts=(2**20, 100_000),
        rounds=11,
    )
    if (board, rules) == (CLASSIC, Rules(capture=rules.capture)):
        assert_same_mean(run.turns, counts)
        assert run.win_rates == pytest.approx(wins / wins.sum(), abs=0.007)
    else:
        few = snakes.simulate(board, rules, games=200, players=4, seed=1, keep_games=True)
        assert [
            game.turns for game in reference(board, rules, games=200, players=4, seed=1)
        ] == few.per_game["turns"].tolist()
        assert_same_mean(run.turns, few.turns.counts)


def six_to_leave_a_tail(roll):
    is_held = roll.square in TAILS and roll.total != 6
    return None if is_held else roll.landing(roll.total)


def shield(roll):
    to = roll.landing(roll.total)
    return snakes.Move(to, jump=False, memory=1) if to in HEADS and not roll.memory else to


def peers_table(rules):
    """A state is a square, plus 128 once the memory is 1."""
    moves, jumps = np.zeros((256, 8), np.uint16), dict(CLASSIC.jumps)
    asked = itertools.product(rules.moves.memories, range(101), range(6))
    for (memory, square, face), (move,) in zip(asked, rules.moves.answers, strict=True):
        to = jumps.get(move.square, move.square) if move.jump else move.square
        remembered = 128 * (move.memory or memory)
        moves[128 * memory + square, face] = to if to == 100 else (to or square) + remembered
    return moves.ravel()


@pytest.mark.parametrize(
    ("label", "rule"),
    [("a six to leave a snake's tail", six_to_leave_a_tail), ("a shield", shield)],
)
def test_a_house_rule(race, label, rule):
    moves = peers_table(rules := Rules().with_moves(rule, CLASSIC))
    run, counts = race(
        f"Two players, {label}",
        simulating(CLASSIC, rules, 2**20, players=2),
        "`race`",
        lambda: table_peers.race(moves, 1, 100, 400_000),
        amounts=(2**20, 400_000),
        rounds=11,
    )
    assert_same_mean(run.rolls, counts)


@pytest.mark.parametrize("name", ["greedy", "best", "policy", "random"])
def test_two_counters(race, name):
    """The peer makes the same choices, but for `"random"`, which no table holds."""
    rules, strategy, table = Rules(counters=2), name, tuned_peers.greedy_policy(TABLE)
    if name == "best":
        table = snakes.best_policy(CLASSIC, rules).table.astype(np.uint8)
    elif name == "policy":
        table = np.random.default_rng(1).integers(2, size=table.shape, dtype=np.uint8)
        strategy = snakes.Policy(table)
    # The peer does not check that a counter is home.
    table[100], table[:, 100] = 1, 0
    players = "players of a random `Policy`" if name == "policy" else f'`"{name}"` players'
    run, counts = race(
        f"Two counters, two {players}",
        simulating(CLASSIC, rules, 1_000_000, players=2, strategy=strategy),
        "`two_counters`",
        lambda: table_peers.two_counters(TABLE, table, 400_000),
        amounts=(1_000_000, 400_000),
    )
    if name == "random":
        exact = snakes.analyze(CLASSIC, rules, players=2, strategy=name).rolls.mean
        assert abs(run.rolls.mean - exact) < 5 * run.rolls.stderr
    else:
        assert_same_mean(run.rolls, counts)


def test_split_dice(race):
    moves = table_peers.split_moves(TABLE)
    run, counts = race(
        'Split dice, two `"greedy"` players',
        simulating(CLASSIC, Rules(split_dice=True), 500_000, players=2),
        "`split_dice`",
        lambda: table_peers.split_dice(moves, 100_000),
        amounts=(500_000, 100_000),
        rounds=11,
    )
    assert_same_mean(run.rolls, counts)


def test_many_boards(race):
    boards = snakes.generate_many(300, seed=1)
    jumps = [board.jumps for board in boards]
    table, means = race(
        "`sweep`: 300 boards × 2,000 games, four players, capture",
        lambda: snakes.sweep(boards, Rules(capture=True), players=4, games=2000, seed=1, threads=1),
        "`many_boards`",
        lambda: tuned_peers.many_boards(jumps, 2000),
        amounts=(600_000, 600_000),
    )
    assert (abs(table["mean_turns"] - means) < 7 * table["stderr_turns"]).all()


def test_tracing(race):
    run = snakes.simulate(CLASSIC, games=100_000, players=4, seed=1, keep_games=True)
    moves, _ = race(
        "`trace` of 100,000 four-player games",
        lambda: run.trace(threads=1),
        "`numba_table`",
        lambda: peers.numba_table(TABLE, 100_000, 4, False),
        amounts=(100_000, 100_000),
    )
    assert np.array_equal(np.bincount(moves["game"]), run.per_game["rolls"])


def test_four_players_against_a_table(race):
    run, counts = race(
        "Four players",
        simulating(CLASSIC, Rules(), 2**20, players=4),
        "`four_players`",
        lambda: table_peers.four_players(TABLE, 400_000),
        amounts=(2**20, 400_000),
        rounds=11,
    )
    assert_same_mean(run.rolls, counts)


def test_a_small_run_on_two_threads(race):
    def play(threads):
        rules = Rules(capture=True)
        return snakes.simulate(CLASSIC, rules, games=100_000, players=4, seed=1, threads=threads)

    two, one = race(
        "Two threads, 100,000 four-player games with capture",
        lambda: play(2),
        "one thread",
        lambda: play(1),
        amounts=(1e5, 1e5),
        rounds=300,
    )
    assert two == one


def test_two_threads(race):
    def play(threads):
        return snakes.simulate(CLASSIC, SOLO, games=20_000_000, seed=1, threads=threads)

    two, one = race(
        "Two threads", lambda: play(2), "one thread", lambda: play(1), amounts=(2e7, 2e7), rounds=50
    )
    assert two == one


@pytest.mark.parametrize(
    ("rules", "players", "strategy"),
    [
        ({"dice": 2, "finish": "bounce"}, 2, "greedy"),
        ({"weights": (1, 1, 1, 1, 1, 3)}, 2, "greedy"),
        ({"three_sixes": "cancel", "enter_on": (6,)}, 2, "greedy"),
        ({"split_dice": True}, 2, "best"),
        ({"split_dice": True}, 2, "random"),
        ({"counters": 2, "capture": True}, 4, "greedy"),
        ({"split_dice": True, "capture": True}, 4, "greedy"),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else value,
)
def test_other_rules_against_the_scalar_engine(race, monkeypatch, rules, players, strategy):
    def on(backend, games):
        def play():
            with monkeypatch.context() as patch:
                if backend:
                    patch.setenv("LADDERLAB_BACKEND", backend)
                return simulating(
                    CLASSIC, Rules(**rules), games, players=players, strategy=strategy
                )()

        return play

    named = ", ".join(f"{name}={value!r}" for name, value in rules.items())
    label = f"{players} {strategy} players, `{named}`"
    run, slow = race(label, on(None, 2**17), "scalar engine", on("scalar", 4000), (2**17, 4000), 3)
    assert_same_mean(run.rolls, slow.rolls.counts)


def test_a_billion_games_fit_the_exact_distribution_to_its_tail(benchmark):
    from scipy.stats import chisquare

    run = benchmark.pedantic(lambda: snakes.simulate(CLASSIC, SOLO, games=10**9, seed=1), rounds=1)
    expected, counts = snakes.analyze(CLASSIC, SOLO).rolls.pmf * run.games, run.rolls.counts
    first, last = np.flatnonzero(expected >= 10)[[0, -1]]
    assert not counts[:first].any()
    fit = chisquare(
        [*counts[first:last], counts[last:].sum()], [*expected[first:last], expected[last:].sum()]
    )
    print(f"\nlengths {first} to {last} and beyond: p = {fit.pvalue:.3f}")
    assert fit.pvalue > 0.001


def test_replaying_the_last_game_of_a_lane(benchmark):
    number = 7629 * 131_072 - 1
    run = snakes.simulate(CLASSIC, players=4, games=1, first_game=number, seed=1)
    game = benchmark(run.replay, number)
    assert sum(event.kind == "rolled" for event in game.history) == run.rolls.mean
