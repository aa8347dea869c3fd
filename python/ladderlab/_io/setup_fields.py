"""The fields that saved games and saved runs share: board, rules and dice."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ladderlab._arguments import check_int, short_repr, text
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._rules import Rules, newer_rules, plain_rules


def setup_fields(board: Board, rules: Rules, seed: int) -> dict[str, Any]:
    return {
        "board": board.to_dict(),
        "rules": plain_rules(rules),
        # As text, since many JSON stores round a 64-bit number.
        "seed": str(seed),
        "stream": core.STREAM_VERSION,
    }


def fits_version_1(board: Board, rules: Rules) -> bool:
    return not (board.specials or newer_rules(rules))


def read_setup(fields: Mapping[str, Any]) -> tuple[Board, Rules, int]:
    if fields["stream"] != core.STREAM_VERSION:
        raise LadderlabError(
            f"or from a newer ladderlab: dice stream {short_repr(fields['stream'])}"
        )
    return Board._from_dict(fields["board"]), Rules(**fields["rules"]), read_seed(fields["seed"])


def read_seed(saved: object) -> int:
    return check_int("seed", int(text("seed", saved)), 0, 2**64 - 1)
