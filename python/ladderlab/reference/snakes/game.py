"""A whole game: turns, choices, captures and wins.

Players are seats, from 0. An event is a tuple that begins with its kind.
"""

from __future__ import annotations

import copy
import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

from ladderlab.reference.snakes.setup import Board, Counter, Move, Rules, Throw, Track

Event = tuple[Any, ...]


class Gift(NamedTuple):
    roll: int
    seat: int
    counter: int


class Choice(NamedTuple):
    kept: Throw
    counter: int
    gift: Gift | None = None
    option: int = 0


class Game:
    """A game that is given its dice. Players are seats, from 0.

    >>> game = Game(Board([(2, 9)], size=10), Rules(), players=2)
    >>> game.play(game.choices([1])[0]), game.progress(0)
    (False, 9)
    """

    streak: int
    """Extra-turn rolls in a row, in this turn."""

    def __init__(
        self, board: Board, rules: Rules, players: int, positions: Sequence[int] = ()
    ) -> None:
        """`positions` puts the counters on these squares, seat by seat."""
        self.track, self.rules = Track(board, rules), rules
        start, opening = self.track.start, self.track.opening
        self.counters = {
            (seat, counter): start._replace(memory=opening[seat % len(opening)])
            for seat in range(players)
            for counter in range(rules.counters)
        }
        for piece, square in zip(self.counters, positions, strict=False):
            self.counters[piece] = self.track.put(self.counters[piece], square)
        self.queue = list(range(players))
        """Who is to play, the current player first."""
        self.in_game = list(range(players))
        self.closing = False
        """Someone has finished, so the queue is no longer refilled."""
        self.plays_on = rules.play_on and players > 2
        self.finished: tuple[int, ...] = ()
        """Those who have finished a game that is played on, in that order."""
        self.resigned: tuple[int, ...] = ()
        self.misses: frozenset[int] = frozenset()
        """Those whose next turn will be missed."""
        self._begin_turn()
        self.landings: list[int] = []
        self.jumps: list[tuple[int, int]] = []
        """The first jump of each move that took one."""
        self.events: list[Event] = []

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self.queue

    def unfinished(self, seat: int) -> list[int]:
        """The numbers of the seat's counters that are not yet home."""
        numbers = range(self.rules.counters)
        return [n for n in numbers if not self.track.is_home(self.counters[seat, n])]

    def progress(self, seat: int) -> int:
        """How far along the seat's counters are, added together. The first square is 1."""
        squares = (self.counters[seat, n].square for n in range(self.rules.counters))
        return sum(map(self.track.progress, squares))

    def winners(self) -> list[int]:
        """The seats that won. Empty until the game is over."""
        if not self.over:
            return []
        if self.finished:
            return [self.finished[0]]
        finished = [seat for seat in self.in_game if not self.unfinished(seat)]
        furthest = max(map(self.progress, finished), default=0)
        return [seat for seat in finished if self.progress(seat) == furthest] or self.in_game

    def places(self) -> list[int]:
        """The seats from first place down, as far as they are settled."""
        top = list(self.finished) or self.winners()
        left = [seat for seat in self.in_game if seat not in top]
        return [*top, *left, *reversed(self.resigned)] if self.over and len(left) <= 1 else top

    def choices(self, faces: Sequence[int]) -> list[Choice]:
        """The ways in which the current player may play these dice."""
        seat = self.queue[0]
        if not self.rules.split_dice:
            return self._ways_to_keep(self.track.read(faces), [])
        opponents = sorted(set(self.in_game) - {seat}, key=lambda other: (other < seat, other))
        pieces = [(other, counter) for other in opponents for counter in self.unfinished(other)]
        return [
            choice
            for kept, given in dict.fromkeys([(faces[0], faces[1]), (faces[1], faces[0])])
            for choice in self._ways_to_keep(
                self.track.read([kept]), [Gift(given, *piece) for piece in pieces]
            )
        ]

    def greedy(self, choices: Sequence[Choice]) -> Choice:
        """The choice that wins, or else gives no win away and gains most on the opponents.

        Among a house rule's options, it is the one that ends nearest the goal.
        """
        seat = self.queue[0]
        if self.track.answers:
            ways = self.track.rulings(self.counters[seat, 0], choices[0].kept)
            return max(choices, key=lambda it: self.track.progress(ways[it.option].to.square))

        def merit(choice: Choice) -> tuple[bool, bool, int]:
            after = copy.copy(self)
            after.counters, after.queue = dict(self.counters), list(self.queue)
            after.landings, after.jumps, after.events = [], [], []
            after.play(choice)
            lead = 2 * after.progress(seat) - sum(map(after.progress, after.in_game))
            gives_win = choice.gift is not None and not after.unfinished(choice.gift.seat)
            return not after.unfinished(seat), not gives_win, lead

        return max(choices, key=merit)

    def play(self, choice: Choice) -> bool:
        """Plays a roll, and returns whether the same turn goes on."""
        seat, (kept, counter, gift, option) = self.queue[0], choice
        if self._is_third_six(kept):
            self._forfeit(seat)
            return self._end_turn()
        then = self._move(seat, counter, kept, option)
        if not self.unfinished(seat):
            return self._finish(seat)
        if gift:
            self._move(gift.seat, gift.counter, self.track.read([gift.roll]), 0)
            if not self.unfinished(gift.seat) and not self.closing:
                return self._finish(gift.seat)
        is_six = kept.lucky and self.rules.extra_turn
        if not (then == "roll_again" if then else is_six):
            return self._end_turn()
        self.streak = self.streak + 1 if is_six else 0
        self.events.append(("rolls_again", seat))
        return True

    def resign(self, seat: int) -> None:
        """Takes a seat out of the game."""
        self.in_game.remove(seat)
        self.resigned += (seat,)
        if len(self.in_game) - len(self.finished) <= 1:
            self._end_game()
        elif seat == self.queue[0]:
            self._end_turn()

    def _is_third_six(self, throw: Throw) -> bool:
        return bool(self.rules.three_sixes) and throw.lucky and self.streak == 2

    def _ways_to_keep(self, kept: Throw, gifts: Sequence[Gift]) -> list[Choice]:
        own = self.unfinished(self.queue[0])
        if self._is_third_six(kept):
            return [Choice(kept, own[0])]
        spare: Sequence[Gift | None] = gifts or [None]
        options = range(len(self.track.rulings(self.counters[self.queue[0], own[0]], kept)))
        return [Choice(kept, *way) for way in itertools.product(own, spare, options)]

    def _move(self, seat: int, counter: int, throw: Throw, option: int) -> str | None:
        """Returns what the move means for the turn, as a `Ruling` has it."""
        before = self.counters[seat, counter]
        move, self.counters[seat, counter], then = self.track.rulings(before, throw)[option]
        if move:
            self._arrive(seat, counter, before, move)
        else:
            waiting = before.waiting and throw.total not in self.rules.enter_on
            self.events.append(("stayed", seat, counter, before.square, waiting))
        if then == "miss_turn":
            self.misses |= {seat}
            self.events.append(("will_miss", seat, self.counters[seat, counter].square))
        return then

    def _arrive(self, seat: int, counter: int, before: Counter, move: Move) -> None:
        track, rules = self.track, self.rules
        self.events += self._walk_events(seat, counter, before, move)
        for start, end in move.jumps:
            self.events.append(("climbed" if end > start else "slid", seat, counter, start, end))
        self.landings.append(move.walk[-1] % (track.size + 1))
        self.jumps += move.jumps[:1]
        if track.is_home(Counter(move.rest)):
            if rules.counters > 1 or rules.last_chance or self.plays_on:
                self.events.append(("finished", seat, counter, move.rest))
        elif (rules.capture or rules.swap) and move.rest != track.start.square:
            kind, refuge = "swapped" if rules.swap else "captured", track.refuge(before)
            for (victim, number), there in self.counters.items():
                if victim != seat and victim in self.in_game and there.square == move.rest:
                    self.counters[victim, number] = track.put(there, refuge)
                    self.events.append((kind, seat, victim, number, move.rest, refuge))

    def _walk_events(self, seat: int, counter: int, before: Counter, move: Move) -> list[Event]:
        walk, last = move.walk, self.track.first + self.track.direction * (self.track.size - 1)
        if not move.is_usual:
            return [("moved", seat, counter, before.square, walk[-1])]
        turning = walk.index(last) + 1 if last in walk else len(walk)
        parts = ("walked", walk[:turning]), ("bounced", walk[turning:])
        return [(kind, seat, counter, squares) for kind, squares in parts if squares]

    def _forfeit(self, seat: int) -> None:
        self.events.append(("forfeited", seat))
        places = {}
        if self.rules.three_sixes == "cancel":
            places = {key: at for key, at in self.before_turn.items() if key[0] in self.in_game}
            self.misses = self.misses_before_turn
        elif self.rules.three_sixes == "restart":
            own = [(seat, counter) for counter in self.unfinished(seat)]
            places = {it: self.track.put(self.counters[it], self.track.start.square) for it in own}
        for piece, place in places.items():
            if self.counters[piece]._replace(memory=place.memory) != place:
                self.events.append(("sent_back", *piece, self.counters[piece].square, place.square))
            self.counters[piece] = place

    def _finish(self, seat: int) -> bool:
        if self.plays_on:
            self.finished += (seat,)
            is_one_left = len(self.in_game) - len(self.finished) == 1
            return self._end_game() if is_one_left else self._end_turn()
        if not self.rules.last_chance or len(self.in_game) == 1:
            return self._end_game()
        if not self.closing:
            # The roller too gets another turn, if the finish was a gift.
            self.closing = True
            self.queue.append(self.queue[0])
            self.events.append(("last_chance", seat))
        return self._end_turn()

    def _end_turn(self) -> bool:
        seat = self.queue.pop(0)
        if not self.closing:
            self.queue.append(seat)
        while self.queue and not (self.queue[0] in self.in_game and self.unfinished(self.queue[0])):
            self.queue.pop(0)
        if self.queue and self.queue[0] in self.misses:
            self.misses -= {self.queue[0]}
            self.events.append(("missed_turn", self.queue[0]))
            return self._end_turn()
        self._begin_turn()
        return self._end_game() if self.over else False

    def _begin_turn(self) -> None:
        self.streak = 0
        self.before_turn, self.misses_before_turn = dict(self.counters), self.misses

    def _end_game(self) -> bool:
        self.queue = []
        if self.winners():
            self.events.append(("won", self.winners()))
        return False
