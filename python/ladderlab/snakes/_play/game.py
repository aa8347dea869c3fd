"""One game of Snakes and Ladders, for an app to drive."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ladderlab._arguments import (
    Seed,
    check_int,
    in_order,
    is_one_number,
    seed_number,
    short_repr,
    text,
)
from ladderlab._core import snakes as core
from ladderlab._errors import IllegalMoveError, LadderlabError, LimitError
from ladderlab._io.files import FilePath, file_path, read_text, write_whole
from ladderlab._io.setup_fields import plain_rules
from ladderlab.snakes._board import Board
from ladderlab.snakes._play import saving
from ladderlab.snakes._play.choices import (
    Choice,
    Hint,
    Strategy,
    best_policy,
    checked_strategy,
    choices_at,
    default_names,
    fields_of,
    for_core,
    positions_at,
)
from ladderlab.snakes._play.moment import Moment, Move
from ladderlab.snakes._play.narrator import Narrator
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._validation import board_and_rules, player_count, valid_track
from ladderlab.snakes.events import Event, GoesFirst, RollsAgain

MAX_TURN_ROLLS = 10_000


class Game:
    """A game under any rules. Each move returns its events; an illegal one changes nothing.

    `players` is a list of names, or how many play. `first=` skips the roll-off.

    >>> game = Game(players=["red", "blue"], first="red")
    >>> for event in game.roll(1):
    ...     print(event)
    red rolls 1.
    red walks to 2.
    red climbs from 2 to 38.
    """

    def __init__(
        self,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        players: int | Iterable[str] = 2,
        seed: Seed = None,
        first: str | None = None,
    ) -> None:
        board, rules = board_and_rules(board, rules)
        self._narrator = Narrator(board, rules, _names(players, rules))
        self._track = valid_track(board, rules)
        self._seed = seed_number(seed)
        self._first = None if first is None else self.players[self._seat(first, LadderlabError)]
        rounds = [] if first else core.roll_off(self._seed, len(self.players), rules.faces)
        seat = max(rounds[-1], key=lambda roll: roll[1])[0] if rounds else 0
        seat = self._seat(first) if first else seat
        opening = [*self._narrator.tell_roll_off(rounds), GoesFirst(self.players[seat])]
        table = core.GameState(self._track, len(self.players), seat)
        self._moves = [Move(self._narrator, Moment(table), [], opening)]

    @property
    def board(self) -> Board:
        return self._narrator.board

    @property
    def rules(self) -> Rules:
        return self._narrator.rules

    @property
    def players(self) -> tuple[str, ...]:
        return self._narrator.players

    @property
    def seed(self) -> int:
        """It foretells the dice, so keep it from the players."""
        return self._seed

    @property
    def start(self) -> int:
        """The `start` in force: 1 for the first square, 0 for off the board."""
        return self._track.start

    @property
    def current(self) -> str | None:
        """Whose turn it is, or `None` once the game is over."""
        return None if self.over else self.players[self._now.table.current]

    @property
    def positions(self) -> dict[str, tuple[int, ...]]:
        """The squares of each player's counters."""
        return positions_at(self._now.table, self.players)

    @property
    def dice(self) -> tuple[int, ...]:
        """The roll that waits for a choice, if one does."""
        return self._now.dice

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The ways to play that roll. Empty when it is time to roll."""
        table, dice, _ = self._now
        return choices_at(table, dice, self.rules, self.players) if dice else ()

    @property
    def over(self) -> bool:
        return self._now.table.over

    @property
    def winners(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self._now.table.winners())

    @property
    def resigned(self) -> tuple[str, ...]:
        return tuple(self.players[seat] for seat in self._now.table.resigned())

    @property
    def history(self) -> tuple[Event, ...]:
        """Every event so far, from the roll-off on."""
        return tuple(event for move in self._moves for event in move.events)

    def roll(self, *dice: int, player: str | None = None) -> tuple[Event, ...]:
        """Throw the game's dice, or play the faces of real ones: `roll(4)` or `roll(2, 5)`."""
        move = self._begin(player)
        self._roll(move, dice)
        return self._take_on(move)

    def choose(
        self,
        choice: Choice | Mapping[str, Any] | None = None,
        *,
        counter: int | None = None,
        die: int | None = None,
        opponent: str | None = None,
        opponent_die: int | None = None,
        opponent_counter: int | None = None,
        player: str | None = None,
    ) -> tuple[Event, ...]:
        """Play one of `choices`, given whole or by enough of its fields to tell which.

        An entry of `view()["choices"]`, as a client sends it back, works too.
        """
        move = self._begin(player)
        wanted = {} if choice is None else fields_of(choice)
        numbers = {"counter": counter, "die": die, "opponent_die": opponent_die}
        for name, number in (numbers | {"opponent_counter": opponent_counter}).items():
            if number is not None:
                wanted[name] = check_int(name, number, -(2**63))
        if opponent is not None:
            wanted["opponent"] = self.players[self._seat(opponent)]
        move.choose(self._only_match(wanted))
        return self._take_on(move)

    def play_turn(
        self, strategy: Strategy = "greedy", *, player: str | None = None
    ) -> tuple[Event, ...]:
        """Play the rest of the current turn, extra rolls and all, as a computer player."""
        strategy = checked_strategy(strategy)
        move = self._begin(player)
        while not move.actions or move.moment.dice or isinstance(move.events[-1], RollsAgain):
            table, dice, rolls = move.moment
            if dice:
                chooser = for_core(strategy, self.board, self.rules, self.players)
                move.choose(table.pick(dice, chooser, self._seed, rolls))
            elif rolls - self._now.rolls < MAX_TURN_ROLLS:
                self._roll(move, ())
            else:
                raise LimitError(
                    f"this turn is past the limit of {MAX_TURN_ROLLS:,} rolls: "
                    "use dice that earn fewer extra turns"
                )
        return self._take_on(move)

    def resign(self, player: str) -> tuple[Event, ...]:
        """Take a player out, at any time. The last one left wins."""
        move = self._begin(None)
        self._resign(move, self._seat(player))
        return self._take_on(move)

    def undo(self) -> None:
        """Take back the last `roll`, `choose`, `play_turn` or `resign`. The dice stay the same."""
        if len(self._moves) == 1:
            raise IllegalMoveError("there is no move to undo")
        self._moves.pop()

    def hint(self) -> tuple[Hint, ...]:
        """The open choices with their values, best first. Empty when it is time to roll."""
        if not self.dice:
            return ()
        policy = best_policy(self.board, self.rules, len(self.players))
        table, dice, _ = self._now
        values, best = table.values(dice, policy), table.pick(dice, policy, 0, 0)
        sign = -1 if policy.measure == "win_chance" else 1
        # Values that differ only by rounding must not displace the choice that "best" makes.
        ranked = sorted(range(len(values)), key=lambda n: (n != best, sign * values[n]))
        choices = self.choices
        return tuple(Hint(choices[n], values[n], policy.measure, policy.exact) for n in ranked)

    def odds(self) -> dict[str, float]:
        """Each player's exact chance of winning from here, wherever `analyze` could tell."""
        table, dice, _ = self._now
        if dice:
            table, _ = table.play(dice, self.choices.index(self.hint()[0].choice))
        return dict(zip(self.players, table.odds(), strict=True))

    def view(self) -> dict[str, Any]:
        """Plain data that is safe to send to players: no dice to come, and no answers."""
        board = self.board.to_dict()
        board.pop("questions", None)
        return {
            "board": board,
            "rules": plain_rules(self.rules),
            "start": self.start,
            "players": list(self.players),
            "positions": {player: list(squares) for player, squares in self.positions.items()},
            "current": self.current,
            "dice": list(self.dice),
            "choices": [choice.to_dict() | {"text": str(choice)} for choice in self.choices],
            "resigned": list(self.resigned),
            "over": self.over,
            "winners": list(self.winners),
        }

    def to_json(self) -> str:
        """The whole game, dice to come included. Keep it on the server."""
        return saving.saved(self)

    @classmethod
    def from_json(cls, text: str | bytes) -> Game:
        """Resume a game. Every move is played again, so an impossible one is refused."""
        return saving.resumed(cls, text, "the saved game")

    def save(self, path: FilePath) -> None:
        """Write `to_json()` to a file, whole or not at all."""
        write_whole(file_path(path), self.to_json())

    @classmethod
    def load(cls, path: FilePath) -> Game:
        path = file_path(path)
        return saving.resumed(cls, read_text(path), str(path))

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_json, (self.to_json(),)

    def __repr__(self) -> str:
        state = f"winners={self.winners}" if self.over else f"current={self.current!r}"
        return f"<Game {state}, positions={self.positions}>"

    @property
    def _now(self) -> Moment:
        return self._moves[-1].moment

    def _seat(self, player: object, error: type[LadderlabError] = IllegalMoveError) -> int:
        if (name := text("a player's name", player)) not in self.players:
            raise error(f"{short_repr(name)} is not one of the players, {short_repr(self.players)}")
        return self.players.index(name)

    def _begin(self, player: str | None) -> Move:
        if self.over:
            raise IllegalMoveError("the game is over")
        if player is not None and self._seat(player) != self._now.table.current:
            raise IllegalMoveError(f"it is {self.current}'s turn, not {player}'s")
        return Move(self._narrator, self._now, [], [])

    def _take_on(self, move: Move) -> tuple[Event, ...]:
        self._moves.append(move)
        return tuple(move.events)

    def _roll(self, move: Move, real: Sequence[object]) -> None:
        table, dice, rolls = move.moment
        if dice:
            raise IllegalMoveError(f"{self.current} must choose how to play the last roll first")
        dice = _real_faces(real, self.rules) if real else tuple(table.throw(self._seed, rolls))
        move.roll(dice, real=bool(real))

    def _resign(self, move: Move, seat: int) -> None:
        table = move.moment.table
        if seat in table.resigned() or table.has_finished(seat):
            already = "finished" if table.has_finished(seat) else "resigned"
            raise IllegalMoveError(f"{self.players[seat]} has already {already}")
        move.resign(seat)

    def _only_match(self, wanted: dict[str, Any]) -> int:
        if not (choices := self.choices):
            raise IllegalMoveError(f"there is nothing to choose: {self.current} must roll")
        # A player's only counter is number 0, though choices leave it unnumbered.
        matches = [
            index
            for index, choice in enumerate(choices)
            if all((getattr(choice, name) or 0) == (value or 0) for name, value in wanted.items())
        ]
        if len(matches) != 1:
            problem = "fits more than one choice" if matches else "is not a choice now"
            listed = "; ".join(map(str, choices[:12])) + ("; ..." if choices[12:] else "")
            given = ", ".join(f"{k}={short_repr(v)}" for k, v in wanted.items() if v is not None)
            raise IllegalMoveError(f"choose({given}) {problem}. The choices are: {listed}")
        return matches[0]


def _names(players: object, rules: Rules) -> tuple[str, ...]:
    if is_one_number(players):
        return default_names(player_count(players, rules))
    listed = in_order("players", players, core.MAX_PLAYERS)
    names = tuple(text("a player's name", name) for name in listed)
    player_count(len(names), rules)
    for seat, name in enumerate(names):
        if not name.strip():
            raise LadderlabError(f"a player's name is blank: {name!r}")
        if name in names[:seat]:
            raise LadderlabError(
                f"two players are called {short_repr(name)}: give each their own name"
            )
    return names


def _real_faces(dice: Sequence[object], rules: Rules) -> tuple[int, ...]:
    try:
        faces = tuple(check_int("a die", face, 1, rules.faces) for face in dice)
    except LadderlabError as error:
        raise IllegalMoveError(str(error)) from None
    count = 2 if rules.split_dice else rules.dice
    if len(faces) != count:
        needed = "one die" if count == 1 else f"{count} dice"
        raise IllegalMoveError(f"this game is played with {needed}, not {len(faces)}")
    for face in faces:
        if rules.weights and not rules.weights[face - 1]:
            raise IllegalMoveError(f"a {face} cannot come up: its weight is 0")
    return faces
