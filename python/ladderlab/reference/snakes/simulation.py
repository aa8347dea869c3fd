"""Simulation, on the same dice as the Rust, so that each game comes out the same."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ladderlab.reference.generator import Xoshiro
from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.dice import BLOCK_GAMES, LANES, faces_from, lane_faces
from ladderlab.reference.snakes.game import Game
from ladderlab.reference.snakes.policy import Policy, follow
from ladderlab.reference.snakes.setup import Board, Rules, Track
from ladderlab.reference.snakes.trace import Tracer


class Outcome(NamedTuple):
    rolls: int
    turns: int
    rounds: int
    winners: list[int]
    """Empty if the game was cut off."""
    landings: list[int]


def simulate(
    board: Board,
    rules: Rules,
    *,
    games: int,
    seed: int,
    players: int = 1,
    strategy: str | Policy = "greedy",
    max_rolls: int = 1_000_000,
    first_game: int = 0,
    paired: bool = False,
    positions: Sequence[Sequence[int]] = (),
) -> list[Outcome]:
    """Each game's outcome. `strategy` is a name or a policy.

    `"best"` and `"quickest"` are for a small board, and for one player or a duel of split dice with
    a counter each. `positions` has each player's squares.

    >>> [game.rolls for game in simulate(Board([(2, 9)], size=10), Rules(), games=3, seed=1)]
    [14, 3, 2]
    """
    played = traced_games(
        board, rules, games, seed, players, strategy, max_rolls, first_game, paired, positions
    )
    return [
        Outcome(
            it.counts["rolls"],
            it.counts["turns"],
            it.counts["rounds"],
            it.game.winners(),
            it.game.landings,
        )
        for it in played
    ]


def traced_games(
    board: Board,
    rules: Rules,
    games: int,
    seed: int,
    players: int,
    strategy: str | Policy,
    max_rolls: int,
    first_game: int,
    paired: bool,
    positions: Sequence[Sequence[int]] = (),
    new_game: Callable[[], Game] | None = None,
) -> list[Tracer]:
    """`new_game` gives a game under way, in place of one that begins at `positions`."""
    if isinstance(strategy, str) and strategy not in ("greedy", "random", "best", "quickest"):
        raise ValueError(
            f"strategy must be 'greedy', 'random', 'best' or 'quickest', not {strategy!r}"
        )
    has_choices = Track(board, rules).has_choices()
    squares = [square for seat in positions for square in seat]
    opening = new_game or (lambda: Game(board, rules, players, squares))
    is_solved = strategy in ("best", "quickest") and has_choices
    best = _best_play(opening(), players) if is_solved else None
    weights = Track(board, rules).weights()

    def play(faces: Iterator[int], luck: Xoshiro) -> Tracer:
        game = opening()
        tracer = Tracer(game)
        while not game.over and tracer.counts["rolls"] < max_rolls:
            choices = game.choices([next(faces) for _ in range(rules.dice + rules.split_dice)])
            if len(choices) == 1:
                choice = choices[0]
            elif not isinstance(strategy, str):
                choice = follow(strategy, game, choices)
            elif best:
                choice = best.choose(game, choices)
            elif strategy == "random":
                choice = choices[luck.below(len(choices))]
            else:
                choice = game.greedy(choices)
            tracer.play(choice)
        return tracer

    outcomes = []
    lanes: dict[tuple[int, int], Iterator[int]] = {}
    for number in range(first_game, first_game + games):
        luck = Xoshiro(seed, b"strategy", number)
        if has_choices or paired:
            outcomes.append(play(faces_from(Xoshiro(seed, b"gamedice", number), weights), luck))
            continue
        # Games are dealt round the lanes of a block, and use a lane's dice one after another.
        lane = number // BLOCK_GAMES, number % LANES
        if lane not in lanes:
            lanes[lane] = lane_faces(seed, *lane, weights)
            for _ in range(number % BLOCK_GAMES // LANES):
                play(lanes[lane], luck)
        outcomes.append(play(lanes[lane], luck))
    return outcomes


def _best_play(opening: Game, players: int) -> BestPlay:
    if players > 1 and not (
        (players, opening.rules.counters) == (2, 1) and opening.rules.split_dice
    ):
        raise ValueError(
            "the reference plays 'best' only for one player, or two with split dice and one counter"
        )
    return BestPlay(opening)
