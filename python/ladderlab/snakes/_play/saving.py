"""The saved form of a game: how it was set up, and what was done."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ladderlab._arguments import check_int, short_repr
from ladderlab._errors import IllegalMoveError
from ladderlab._io import stored
from ladderlab._io.setup_fields import read_setup, setup_fields
from ladderlab.snakes._play.moment import Action, Move

if TYPE_CHECKING:
    from ladderlab.snakes._play.game import Game

VERSION = 1


def saved(game: Game) -> str:
    body = setup_fields(game.board, game.rules, game.seed) | {
        "players": game.players,
        "first": game._first,
        "moves": [move.actions for move in game._moves[1:]],
    }
    return stored.dump("game", VERSION, body, sealed=True)


def resumed(new_game: type[Game], saved: object, source: str) -> Game:
    with stored.opened("game", VERSION, saved, source, sealed=True) as fields:
        board, rules, seed = read_setup(fields)
        game = new_game(board, rules, players=fields["players"], seed=seed, first=fields["first"])
        for actions in fields["moves"]:
            move = game._begin(None)
            for action in actions or [None]:
                _redo(game, move, action)
            game._take_on(move)
        return game


def _redo(game: Game, move: Move, action: Action | Any) -> None:
    table, dice, _ = move.moment
    match None if table.over else action:
        case ["real", *faces] if faces:
            game._roll(move, faces)
        case ["roll", *_]:
            game._roll(move, ())
        case ["choose", index] if dice:
            move.choose(check_int("a choice", index, 0, len(table.choices(dice)) - 1))
        case ["resign", seat]:
            game._resign(move, check_int("a seat", seat, 0, len(game.players) - 1))
        case _:
            raise IllegalMoveError(f"the move {short_repr(action)} is impossible")
    if move.actions[-1] != action:
        raise IllegalMoveError(f"the game's dice did not show {short_repr(action[1:])}")
