"""A game played move by move, as an app or a stateless server plays it."""

import json

from ladderlab import snakes
from tuned_peers import PlainGame

CLASSIC = snakes.Board.named("classic")
PLAYERS = ["Ada", "Ben"]
GAMES = 1000


def rolls_in_whole_games(new_game):
    rolls = 0
    for seed in range(GAMES):
        game = new_game(seed)
        while not game.over:
            game.roll()
            rolls += 1
    return rolls


def test_whole_games_by_roll(race):
    jumps = dict(CLASSIC.jumps)
    ours, theirs = race(
        "Whole two-player games by `Game.roll`",
        lambda: rolls_in_whole_games(lambda seed: snakes.Game(CLASSIC, players=PLAYERS, seed=seed)),
        "`PlainGame`",
        lambda: rolls_in_whole_games(lambda seed: PlainGame(jumps, PLAYERS, seed)),
        amounts=(GAMES, GAMES),
    )
    assert 0.9 < ours / theirs < 1.1


def test_resuming_a_game_of_a_thousand_rolls(race):
    game = snakes.Game(snakes.Board(CLASSIC.jumps, size=10_000), players=PLAYERS, seed=1)
    for _ in range(1000):
        game.roll()
    saved = game.to_json()
    resumed, parsed = race(
        "`Game.from_json`, 1,000 rolls",
        lambda: snakes.Game.from_json(saved),
        "`json.loads`",
        lambda: json.loads(saved),
        rounds=200,
    )
    assert (resumed.history, len(parsed["moves"])) == (game.history, 1000)


def test_replaying_a_game_of_a_thousand_players(measure):
    setup = """
from ladderlab import snakes
run = snakes.simulate(snakes.Board(size=1000), games=1, players=1000, seed=1)
"""
    work = "answer = run.replay(0).over"
    assert measure("`replay` of 1,000 players on 1,000 squares", setup, work)


def test_copying_a_long_game(race):
    game = snakes.Game(snakes.Board(CLASSIC.jumps, size=1_000_000), players=PLAYERS, seed=1)
    for _ in range(10_000):
        game.roll()

    def copies():
        for seed in range(GAMES):
            twin = game.copy(seed=seed)
        return twin

    def five_rolls_each():
        twin = game.copy()
        for _ in range(5 * GAMES):
            twin.roll()

    label = "`Game.copy(seed=)` after 10,000 rolls"
    twin, _ = race(label, copies, "Five rolls", five_rolls_each, amounts=(GAMES, GAMES), rounds=30)
    assert (twin.history, twin.seed) == (game.history, GAMES - 1)
