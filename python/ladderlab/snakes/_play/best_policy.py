"""`best_policy`"""

from __future__ import annotations

import numpy as np

from ladderlab._arguments import Progress, reporter, thread_count, wrong_type
from ladderlab._core import snakes as core
from ladderlab._errors import LadderlabError
from ladderlab.snakes._board import Board
from ladderlab.snakes._play.choices import default_names
from ladderlab.snakes._play.entries import Entries
from ladderlab.snakes._play.policy import Policy
from ladderlab.snakes._play.strategies import Strategy, exact_strategies, for_core
from ladderlab.snakes._play.values import Values
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Track
from ladderlab.snakes._validation import board_and_rules, heartbeat, player_count, valid_track


def best_policy(
    board: Board | None = None,
    rules: Rules | None = None,
    *,
    players: int | None = None,
    against: Strategy | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Policy:
    """Solve a game of two counters or split dice, for a `Policy` that has its `values`.

    - For one player, the default with two counters, it takes the fewest expected turns.
    - For two, it has the highest chance of beating a perfect opponent.
    - With `against`, a name or a `Policy`, it has the highest chance of beating that one.

    Two players with two counters are solved on all cores unless `threads` says otherwise, and
    `progress` is told how far that has got. Their chances are good to about 0.00003.

    Where only one choice is open, the table has that one, so every entry is legal in a `Batch`.

    Rules under which a choice depends on more than the table's axes are refused:
    `three_sixes="cancel"`, `last_chance`, two players with "miss_turn" squares, several dice where
    a double matters, and `enter_on` if a move can end on the start.

    >>> best = best_policy(rules=Rules(split_dice=True))
    >>> best.table.shape, int(best.table[1, 1, 5, 1])
    ((101, 101, 7, 7), 1)
    >>> round(best_policy(rules=Rules(split_dice=True), against="random").win_rate, 2)
    0.94
    """
    board, rules = board_and_rules(board, rules)
    if players is None:
        players = 2 if rules.split_dice or against is not None else 1
    if (players := player_count(players, rules)) > 2:
        raise LadderlabError(
            f'best_policy solves for one player or two, not {players}: give strategy="best"'
        )
    threads, track, opponent = thread_count(threads), valid_track(board, rules, progress), None
    if against is not None:
        if players == 1:
            raise LadderlabError("against is an opponent, so it needs players=2")
        if isinstance(against, list | tuple):
            raise wrong_type("against", "one strategy: a name or a Policy", against)
        (strategy,) = exact_strategies(against, 1)
        opponent = for_core(strategy, board, rules, default_names(2), progress)

    squares = board.size + 1
    start = Track(board, rules).start % squares
    if players == 1 or rules.split_dice:
        table, flat = core.solve_pairs(track, opponent, heartbeat(progress))
        values = Values(flat.reshape(squares, squares, -1))
        win_rate = float(values.at(start, start)) if players == 2 else None
    else:
        report = reporter(progress, core.DUEL_PROGRESS)
        table, chances, fold = core.solve_four_counters(track, opponent, threads, report)
        values = Values(chances, fold=np.array(fold, np.int32).reshape(2, squares, squares))
        win_rate = float(values.at((start, start), (start, start)))
        if report:
            report(core.DUEL_PROGRESS)
    return Policy._of(Entries(*table), values._replace(win_rate=win_rate))
