"""The estimated chance of winning with two counters that can hit others, where it is not solved."""

from __future__ import annotations

import math

from ladderlab.reference.snakes.best import BestPlay
from ladderlab.reference.snakes.game import Game
from ladderlab.reference.snakes.markov import State, played, rolls, state_of
from ladderlab.reference.snakes.setup import Board, Rules

LUCK, WEIGHT, DISCOUNT = 0.6, 0.7, 0.95


class Estimates:
    """For a small board, under rules without `three_sixes` or `enter_on`."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self._solved: dict[State, float] = {}
        goal = self.goal = Game(board, rules, 1).track.goal
        off = board.size + 1 if rules.backward else 0
        squares = [square for square in (off, *range(1, board.size + 1)) if square != goal]
        races = {(a, b): self._race(a, b) for a in squares for b in squares}
        self.threats = dict.fromkeys(races, 0.0)
        for _ in range(300):
            for pair, moves in races.items():
                self.threats[pair] = sum(
                    chance * (WEIGHT * cost + DISCOUNT * sign * self.threats.get(to, 0.0))
                    for chance, cost, sign, to in moves
                )

    def chance(self, game: Game, seat: int) -> float:
        """The odds against beating each rival are added up."""
        if not game.unfinished(seat):
            return 1.0
        against = 0.0
        for rival in (other for other in game.queue if other != seat and game.unfinished(other)):
            first, second = sorted((seat, rival), key=game.queue.index)
            own, other = ([game.counters[at, n].square for n in (0, 1)] for at in (first, second))
            ours = self.turns(*own) + (first in game.misses)
            theirs = self.turns(*other) + (second in game.misses)
            lead = (
                theirs - ours + 0.5 + sum(self.threats.get((a, b), 0) for a in own for b in other)
            )
            lead *= 1 if first == seat else -1
            against += 1 / (0.5 + 0.5 * lead / math.hypot(lead, LUCK * (ours + theirs))) - 1
        return 1 / (1 + against)

    def turns(self, a: int, b: int) -> float:
        alone = Game(self.board, self.rules, 1, [a, b])
        if state_of(alone) not in self._solved:
            self._solved |= BestPlay(alone).values
        return self._solved[state_of(alone)]

    def _race(self, a: int, b: int) -> list[tuple[float, float, int, tuple[int, int]]]:
        """Each roll's chance, the turns that it costs the rival, and whose threat follows it."""
        game, moves = Game(self.board, self.rules, 2, [a, self.goal, b, self.goal]), []
        for (choice,), chance in rolls(game).items():
            after, ends_turn = played(game, choice)
            to, left = (after.counters[seat, 0].square for seat in (0, 1))
            cost = self.turns(left, self.goal) - self.turns(b, self.goal) if left != b else 0.0
            moves.append(
                (float(chance), cost, *((-1, (left, to)) if ends_turn else (1, (to, left))))
            )
        return moves
