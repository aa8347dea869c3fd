"""The saved form of a game: how it was set up, and what was done."""

from __future__ import annotations

from typing import Any

from msgspec import field

from ladderlab._arguments import check_int
from ladderlab._core import snakes as core
from ladderlab._errors import LimitError
from ladderlab._io.files import FilePath, file_path, read_text, write_whole
from ladderlab._io.saved_setup import SavedSetup
from ladderlab._io.stored import Format, Seed, read_seed
from ladderlab.snakes._play.game import Game

# Validation tries about this many moves in a quarter of a second.
_MOST_MOVES_ON_LOADING = 2_000_000
_MOST_MOVES_A_SQUARE = 1000


class _SavedGame(SavedSetup):
    players: tuple[str, ...]
    first: str | None
    moves: list[Any]
    """The core checks each as it plays it."""
    positions: dict[str, Any] = field(default_factory=dict)
    quiz: bool = False
    new_seed: Seed | None = None
    """The seed of the dice to come, which differs from `seed` after `copy(seed=...)`."""


FORMAT = Format("game", 3, _SavedGame, has_checksum=True)


def to_json(game: Game) -> str:
    game = game.copy()  # Another thread may be making a move.
    saved = _SavedGame(
        *SavedSetup.fields(game.board, game.rules, game._first_seed),
        players=game.players,
        first=game._first,
        moves=game._core.moves(),
        positions=game._opening,
        quiz=game.quiz,
        new_seed=str(game.seed),
    )
    return FORMAT.dump(saved)


def from_json(
    kind: type[Game], text: object, max_squares: int | None, source: str = "the saved game"
) -> Game:
    max_squares = None if max_squares is None else check_int("max_squares", max_squares, 2)
    with FORMAT.opened(text, source) as saved:
        if max_squares and (size := saved.board["size"]) > max_squares:
            raise LimitError(f"{source}: its board has {size:,} squares, past {max_squares=:,}")
        board, rules, seed = saved.read()
        setup: dict[str, Any] = {"players": saved.players, "seed": seed, "first": saved.first}
        setup |= {"positions": saved.positions, "quiz": saved.quiz}
        moves_to_try = core.most_moves_to_validate(board._core, rules._core)
        if max_squares:
            _check_cost(source, moves_to_try, max_squares)
        if max_squares or moves_to_try <= _MOST_MOVES_ON_LOADING:
            game = kind(board, rules, **setup)
        else:
            # The board was valid when the game began. Proving that again waits until it is needed.
            game = kind.__new__(kind)
            game._set_up(board, rules, **setup)
        if saved.new_seed and saved.new_seed != saved.seed:
            game = game.copy(seed=read_seed(saved.new_seed))
        game._core = game._core.after(saved.moves)
        return game


def save(game: Game, path: FilePath) -> None:
    write_whole(file_path(path), game.to_json())


def load(kind: type[Game], path: FilePath, max_squares: int | None) -> Game:
    path = file_path(path)
    return from_json(kind, read_text(path), max_squares, str(path))


def _check_cost(source: str, moves_to_try: int, max_squares: int) -> None:
    if moves_to_try > (most := _MOST_MOVES_A_SQUARE * max_squares):
        raise LimitError(
            f"{source}: its dice give a counter up to {moves_to_try:,} possible moves, past the "
            f"{most:,} that {max_squares=:,} allows"
        )
