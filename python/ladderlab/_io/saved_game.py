"""The saved form of a game: how it was set up, and what was done."""

from __future__ import annotations

from ladderlab._arguments import check_int
from ladderlab._core import snakes as core
from ladderlab._errors import LimitError
from ladderlab._io import stored
from ladderlab._io.files import FilePath, file_path, read_text, write_whole
from ladderlab._io.setup_fields import fits_version_1, read_seed, read_setup, setup_fields
from ladderlab.snakes._play.game import Game

# Version 2 adds `positions`, `quiz`, `new_seed`, the moves `place` and `skip`, special squares and
# newer rules. A game that uses none of them is saved as version 1.
VERSION = 2

# Validation tries about this many moves in a quarter of a second.
_MOST_MOVES_ON_LOADING = 2_000_000
_MOST_MOVES_A_SQUARE = 1000


def to_json(game: Game) -> str:
    game = game.copy()  # Another thread may be making a move.
    body = setup_fields(game.board, game.rules, game._first_seed) | {
        "players": game.players,
        "first": game._first,
        "moves": game._core.moves(),
    }
    new_seed = game.seed != game._first_seed and str(game.seed)
    newer = {"positions": game._opening, "quiz": game.quiz, "new_seed": new_seed}
    newer = {name: value for name, value in newer.items() if value}
    is_newer = newer or game._core.has_effects() or not fits_version_1(game.board, game.rules)
    return stored.dump("game", VERSION if is_newer else 1, body | newer, sealed=True)


def from_json(
    kind: type[Game], saved: object, max_squares: int | None, source: str = "the saved game"
) -> Game:
    max_squares = None if max_squares is None else check_int("max_squares", max_squares, 2)
    with stored.opened("game", VERSION, saved, source, sealed=True) as fields:
        board, rules, seed = read_setup(fields)
        setup = {"players": fields["players"], "seed": seed, "first": fields["first"]}
        setup |= {"positions": fields.get("positions"), "quiz": fields.get("quiz", False)}
        moves_to_try = core.most_moves_to_validate(board._core, rules._core)
        if max_squares:
            _check_cost(source, board.size, moves_to_try, max_squares)
        if max_squares or moves_to_try <= _MOST_MOVES_ON_LOADING:
            game = kind(board, rules, **setup)
        else:
            # The board was valid when the game began. Proving that again waits until it is needed.
            game = kind.__new__(kind)
            game._set_up(board, rules, **setup)
        if not isinstance(fields["moves"], list):
            raise TypeError("its moves are not a list")
        if "new_seed" in fields:
            game = game.copy(seed=read_seed(fields["new_seed"]))
        game._core = game._core.after(fields["moves"])
        return game


def save(game: Game, path: FilePath) -> None:
    write_whole(file_path(path), game.to_json())


def load(kind: type[Game], path: FilePath, max_squares: int | None) -> Game:
    path = file_path(path)
    return from_json(kind, read_text(path), max_squares, str(path))


def _check_cost(source: str, size: int, moves_to_try: int, max_squares: int) -> None:
    if size > max_squares:
        raise LimitError(f"{source}: its board has {size:,} squares, past {max_squares=:,}")
    if moves_to_try > (most := _MOST_MOVES_A_SQUARE * max_squares):
        raise LimitError(
            f"{source}: its dice give a counter up to {moves_to_try:,} possible moves, past the "
            f"{most:,} that {max_squares=:,} allows"
        )
