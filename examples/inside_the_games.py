"""Three questions that the lengths of games and their winners cannot answer."""

import numpy as np

from ladderlab import snakes

BOARD = snakes.Board.named("chutes-47")
GAMES = 20_000


def half_time_leader_loses() -> float:
    """Of two players' games that have a leader once half the rolls are made."""
    run = snakes.simulate(BOARD, players=2, games=GAMES, seed=1, keep_games=True)
    moves, games = run.trace(), run.per_game
    first_half = moves["roll"] < games["rolls"][moves["game"]] // 2
    game, seat, end = (moves[column][first_half] for column in ("game", "seat", "end"))
    latest = np.full((GAMES, 2), -1)
    np.maximum.at(latest, (game, seat), np.arange(len(end)))
    squares = np.where(latest >= 0, end[latest], 0)
    has_leader = squares[:, 0] != squares[:, 1]
    return float(np.mean((squares.argmax(axis=1) != games["winner"])[has_leader]))


def snakes_met() -> snakes.SampleDistribution:
    """By one player, from the start to the goal."""
    return snakes.simulate(BOARD, games=GAMES, seed=1, record="snakes").stats["snakes"]


def rolls_saved(board: snakes.Board, other: snakes.Board) -> tuple[float, float]:
    """The mean and its standard error. The same dice on both boards cancel most of the luck."""
    ours, theirs = (
        snakes.simulate(each, games=GAMES, seed=1, paired=True, keep_games=True).per_game["rolls"]
        for each in (board, other)
    )
    saved = theirs - ours
    return saved.mean(), saved.std(ddof=1) / np.sqrt(GAMES)


if __name__ == "__main__":
    print(f"The leader at half time loses {half_time_leader_loses():.1%} of games.")
    met = snakes_met()
    print(f"A player meets {met.mean:.2f} snakes, and none in {met.pmf[0]:.1%} of games.")
    without = snakes.Board([jump for jump in BOARD.jumps if jump != (71, 91)])
    saved, error = rolls_saved(BOARD, without)
    print(f"The ladder from 71 saves {saved:.2f} rolls, give or take {error:.2f}.")
