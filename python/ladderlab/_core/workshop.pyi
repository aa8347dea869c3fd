from collections.abc import Callable, Sequence
from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from .snakes import Board, Rules, _Strategy

__all__ = ["MAX_BOARDS", "Request", "design", "facts", "generate_many", "shortest_game", "sweep"]

MAX_BOARDS: int

@final
class Request:
    def __new__(
        cls,
        base: Board,
        rules: Rules,
        ladders: int,
        snakes: int,
        lengths: tuple[int, int],
        same_row: bool,
    ) -> Self: ...

def facts(
    board: Board, rules: Rules, progress: Callable[[int], object] | None
) -> dict[str, Any]: ...
def shortest_game(
    board: Board, rules: Rules, progress: Callable[[int], object] | None
) -> list[int] | None: ...
def generate_many(
    request: Request, seed: int, count: int, threads: int, progress: Callable[[int], object] | None
) -> tuple[NDArray[np.uint32], list[tuple[str, int]]]: ...
def design(
    request: Request,
    target: object,
    seed: int,
    budget: int,
    threads: int,
    progress: Callable[[int], object] | None,
) -> tuple[Board, bool, int]: ...
def sweep(
    boards: Sequence[Board],
    rule_sets: Sequence[Rules],
    strategies: Sequence[_Strategy],
    figures: Sequence[str],
    sampling: tuple[Any, ...] | None,
    threads: int,
    progress: Callable[[int], object] | None,
) -> tuple[list[NDArray[np.float64]], list[tuple[int, str]]]: ...
