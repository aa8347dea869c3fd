"""One game of a batch, and the games that take its place."""

from __future__ import annotations

from collections.abc import Sequence

from ladderlab.reference.generator import Xoshiro
from ladderlab.reference.snakes.dice import faces_from
from ladderlab.reference.snakes.game import Choice, Game
from ladderlab.reference.snakes.setup import Board, Rules, Track


class BatchGame:
    def __init__(
        self,
        board: Board,
        rules: Rules,
        players: int,
        seed: int,
        number: int,
        max_rolls: int,
        positions: Sequence[int] = (),
    ) -> None:
        """`positions` puts the counters of every game on these squares, seat by seat."""
        self.board, self.rules, self.players, self.max_rolls = board, rules, players, max_rolls
        self.positions = positions
        self._seed(seed, number)
        self.restart()

    def restart(self, seed: int | None = None, positions: Sequence[int] = ()) -> None:
        if seed is not None:
            self._seed(seed, 0)
        self.game = Game(self.board, self.rules, self.players, positions or self.positions)
        self.rolls = 0
        self._roll()

    def actions(self) -> dict[int, Choice]:
        return {self._number(choice): choice for choice in self.game.choices(self.dice)}

    def misses(self) -> set[int]:
        """Those who have a next turn, and will miss it."""
        game = self.game
        return {seat for seat in game.misses if seat in game.queue and game.unfinished(seat)}

    def step(self, action: int) -> Game | None:
        """Returns the game if it has ended or is cut off."""
        game = self.game
        game.play(self.actions()[action])
        self.rolls += 1
        if game.over or self.rolls == self.max_rolls:
            self.restart()
            return game
        self._roll()
        return None

    def rewards(self, ended: Game | None) -> list[float]:
        seats = range(self.players)
        if ended is None or not ended.over:
            return [0.0 for _ in seats]
        if ended.plays_on:
            return [1 - 2 * ended.places().index(seat) / (self.players - 1) for seat in seats]
        return [2 * (seat in ended.winners()) / len(ended.winners()) - 1 for seat in seats]

    def _seed(self, seed: int, number: int) -> None:
        weights = Track(self.board, self.rules).weights()
        self.faces = faces_from(Xoshiro(seed, b"gamedice", number), weights)

    def _roll(self) -> None:
        self.dice = [next(self.faces) for _ in range(self.rules.dice + self.rules.split_dice)]

    def _number(self, choice: Choice) -> int:
        if not self.rules.split_dice:
            return choice.counter + choice.option
        die, counters, gift = self.dice.index(choice.kept.total), self.rules.counters, choice.gift
        opponent = (gift.seat - self.game.queue[0] - 1) % self.players if gift else 0
        own = die * counters + choice.counter
        return (own * (self.players - 1) + opponent) * counters + (gift.counter if gift else 0)
