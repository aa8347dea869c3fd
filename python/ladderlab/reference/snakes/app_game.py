"""What a game adds for an app: its own dice, a quiz, effects, copies and simulated odds."""

from __future__ import annotations

import copy
from collections.abc import Collection, Mapping
from itertools import islice

from ladderlab.reference.generator import Xoshiro
from ladderlab.reference.snakes.dice import faces_from
from ladderlab.reference.snakes.game import Choice, Game
from ladderlab.reference.snakes.setup import Board, Counter, Rules
from ladderlab.reference.snakes.simulation import traced_games


class AppGame(Game):
    def __init__(
        self, board: Board, rules: Rules, players: int, seed: int, quiz: Collection[int] = ()
    ) -> None:
        """`quiz` has the squares whose questions must be answered."""
        super().__init__(board, rules, players)
        self.board, self.players, self.seed, self.quiz = board, players, seed, quiz
        self.rolls = 0
        self.asked: tuple[Choice, Counter, int] | None = None
        """The choice that waits, where its counter stood, and how many events its walk gave."""

    def throw(self) -> list[int]:
        faces = faces_from(Xoshiro(self.seed, b"one roll", self.rolls), self.track.weights())
        self.rolls += 1
        return list(islice(faces, self.rules.dice + self.rules.split_dice))

    def move(self, choice: Choice) -> None:
        """Plays a roll as far as a question, or else to its end."""
        piece = self.queue[0], choice.counter
        before = self.counters[piece]
        move = self.track.rulings(before, choice.kept)[choice.option].move
        if self._is_third_six(choice.kept) or not move or move.walk[-1] not in self.quiz:
            self.play(choice)
            return
        walk = self._walk_events(*piece, before, move)
        self.events += [*walk, ("asked", piece[0], move.walk[-1])]
        self.counters[piece] = Counter(move.walk[-1], memory=before.memory)
        self.asked = choice, before, len(walk)

    def answer(self, is_right: bool) -> None:
        assert self.asked
        (choice, before, walk), seat = self.asked, self.queue[0]
        self.events.append(("answered", seat, self.counters[seat, choice.counter].square, is_right))
        if not is_right:
            self._take_back_walk()
            self._end_turn()
            return
        self.counters[seat, choice.counter], self.asked, told = before, None, len(self.events)
        has_gift = choice.gift and choice.gift.seat in self.in_game
        self.play(choice if has_gift else choice._replace(gift=None))
        del self.events[told : told + walk]

    def resign(self, seat: int) -> None:
        if seat == self.queue[0] or len(self.in_game) - len(self.finished) == 2:
            self._take_back_walk()
        super().resign(seat)

    def place(self, seat: int, counter: int, square: int) -> None:
        self.events.append(("placed", seat, counter, self.counters[seat, counter].square, square))
        for counters in self.counters, self.before_turn:
            counters[seat, counter] = self.track.put(counters[seat, counter], square)

    def skip(self) -> None:
        self.events.append(("skipped", self.queue[0]))
        self._end_turn()

    def copy(self, seed: int | None = None) -> AppGame:
        shared: Mapping[int, object] = {id(each): each for each in (self.board, self.track)}
        twin = copy.deepcopy(self, dict(shared))
        twin.seed = self.seed if seed is None else seed
        return twin

    def odds(self, games: int, seed: int) -> list[float]:
        """Each seat's share of the wins in greedy games from here, with every answer right."""
        opening = self.copy()
        if opening.asked:
            opening.answer(True)
        setup = self.board, self.rules, games, seed, self.players, "greedy", 1_000_000, 0, False
        winners = [it.game.winners() for it in traced_games(*setup, new_game=opening.copy)]
        shares = [
            [(seat in won) / max(len(won), 1) for won in winners] for seat in range(self.players)
        ]
        return [sum(own) / games for own in shares]

    def _take_back_walk(self) -> None:
        if self.asked:
            (choice, before, _), self.asked = self.asked, None
            piece = self.queue[0], choice.counter
            self.events.append(("sent_back", *piece, self.counters[piece].square, before.square))
            self.counters[piece] = before
