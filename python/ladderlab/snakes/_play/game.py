"""One game of Snakes and Ladders, for an app to drive."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Self

from ladderlab._arguments import (
    Progress,
    Seed,
    check_int,
    flag,
    in_order,
    reporter,
    seed_number,
    short_repr,
    text,
    thread_count,
)
from ladderlab._core import snakes as core
from ladderlab._errors import IllegalMoveError, LadderlabError, LadderlabWarning
from ladderlab.snakes import events
from ladderlab.snakes._board import Board
from ladderlab.snakes._dicts import GameView
from ladderlab.snakes._marking import is_right
from ladderlab.snakes._play.choices import (
    Choice,
    Hint,
    named_choices,
    only_match,
    player_names,
    wanted_fields,
)
from ladderlab.snakes._play.strategies import (
    Strategy,
    best_play,
    checked_strategy,
    for_core,
    seat_strategies,
)
from ladderlab.snakes._rules import Rules
from ladderlab.snakes._track import Positions, checked_square, players_and_positions, squares_of
from ladderlab.snakes._validation import board_and_rules, heartbeat, valid_track
from ladderlab.snakes.events import AnyEvent

_EVENT_CLASSES = core.EventClasses(events)


class Game:
    """A game under any rules. Each move returns its events; an illegal one changes nothing.

    `players` is a list of names, or how many play: 2 by default. Without `first=`, all roll one
    fair die, and again if tied for highest. Play passes down the list from the winner.
    `positions` gives squares to begin on: a list with an entry for each player, or a dict for those
    that it names. In a `quiz`, a walk that ends on a question waits for `answer`. Here and in the
    methods, `progress` is as in `validate`.

    An illegal move raises `IllegalMoveError`, as does one whose `player=` is not the one to play.
    A board with a fatal fault raises `InvalidBoardError`.

    >>> game = Game(players=["red", "blue"], first="red")
    >>> for event in game.roll(1):
    ...     print(event)
    red rolls 1.
    red walks to 2.
    red climbs from 2 to 38.
    """

    _track: core.ValidTrack | None = None

    def __init__(
        self,
        board: Board | None = None,
        rules: Rules | None = None,
        *,
        players: int | Iterable[str] | None = None,
        seed: Seed = None,
        first: str | None = None,
        positions: Positions | Mapping[str, int | Iterable[int]] | None = None,
        quiz: bool = False,
        progress: Progress | None = None,
    ) -> None:
        self._set_up(*board_and_rules(board, rules), players, seed, first, positions, quiz)
        self._valid_track(progress)

    def _set_up(
        self,
        board: Board,
        rules: Rules,
        players: object,
        seed: Seed,
        first: str | None,
        positions: object,
        quiz: object,
    ) -> None:
        self._board, self._rules, self._first_seed = board, rules, seed_number(seed)
        self._quiz = flag("quiz", quiz)
        listed = None
        if not isinstance(positions, Mapping | None):
            listed = in_order("positions", positions, core.MAX_PLAYERS)
        count = len(listed) if listed else rules._players or 2
        self._players = names = player_names(count if players is None else players, rules)
        seat = None if first is None else self._seat(first, LadderlabError)
        self._first = None if seat is None else names[seat]
        if listed is not None:
            players_and_positions(len(names), listed, board, rules)
        named = (
            positions
            if isinstance(positions, Mapping)
            else dict(zip(names, listed or (), strict=False))
        )
        self._opening = {
            names[self._seat(name, LadderlabError)]: squares_of(squares, board, rules)
            for name, squares in named.items()
        }
        on_start = (None,) * rules.counters
        squares = [at for n in names for at in self._opening.get(n, on_start)] if named else None
        taught = board.lessons
        lessons = (taught.words, taught.questions, taught.jumps) if taught else None
        asked_on = list(board.lessons.questions) if self._quiz else None
        opening = names, self._first_seed, seat, squares, asked_on
        self._core = core.Game(board._core, rules._core, *opening, lessons, _EVENT_CLASSES)

    @property
    def board(self) -> Board:
        """The board, with its lessons."""
        return self._board

    @property
    def rules(self) -> Rules:
        """The rules in force."""
        return self._rules

    @property
    def players(self) -> tuple[str, ...]:
        """Everyone's name, in order of play."""
        return self._players

    @property
    def seed(self) -> int:
        """It foretells the dice, so keep it from the players."""
        return self._core.seed

    @property
    def quiz(self) -> bool:
        """Whether questions must be answered."""
        return self._quiz

    @property
    def start(self) -> int:
        """The `start` in force: 1 for the first square, 0 for off the board."""
        return self._core.start

    @property
    def current(self) -> str | None:
        """Whose turn it is, or `None` once the game is over."""
        return self._core.current

    @property
    def positions(self) -> dict[str, tuple[int, ...]]:
        """The squares of each player's counters."""
        return dict(zip(self._players, map(tuple, self._core.squares()), strict=True))

    @property
    def memory(self) -> dict[str, int]:
        """What each player remembers under `Rules.with_moves`. Otherwise it is 0."""
        return dict(zip(self._players, self._core.memory(), strict=True))

    @property
    def dice(self) -> tuple[int, ...]:
        """The roll that waits for a choice, if one does."""
        return tuple(self._core.dice())

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The ways to play that roll. Empty when it is time to roll.

        They are listed by die as thrown, then by counter, then by opponent in order of play.
        """
        return named_choices(self._core.choices(), self._rules, self._players)

    @property
    def question(self) -> str | None:
        """In a quiz, the question that waits for `answer`, if one does."""
        square = self._core.asked_on
        return None if square is None else self._board.lessons.questions[square][0]

    @property
    def options(self) -> tuple[str, ...]:
        """What that question offers, if anything. `answer` takes one, or its letter from A."""
        square = self._core.asked_on
        return () if square is None else self._board.lessons.options.get(square, ())

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._core.over

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over. Only a last chance can give more than one."""
        return tuple(self._core.winners())

    @property
    def places(self) -> tuple[str, ...]:
        """The names from first place down, as far as they are settled. See `Rules.play_on`."""
        return tuple(self._core.places())

    @property
    def missing_turn(self) -> tuple[str, ...]:
        """Those whose next turn will be missed, in order of play."""
        return tuple(self._core.missing_turn())

    @property
    def resigned(self) -> tuple[str, ...]:
        """Those who have left the game, in order of play."""
        return tuple(self._core.resigned())

    @property
    def history(self) -> tuple[AnyEvent, ...]:
        """Every event so far, from the roll-off on. It is built anew each time it is asked for."""
        return self._core.history()

    def roll(self, *dice: int, player: str | None = None) -> tuple[AnyEvent, ...]:
        """Throw the game's dice, or play the faces of real ones: `roll(4)` or `roll(2, 5)`."""
        seat = None if player is None else self._seat(player)
        try:
            faces = [check_int("a die", n, 1, self._rules.faces) for n in dice] if dice else None
        except LadderlabError as error:
            raise IllegalMoveError(str(error)) from None
        return self._core.roll(faces, seat)

    def choose(
        self,
        choice: Choice | Mapping[str, Any] | None = None,
        *,
        counter: int | None = None,
        die: int | None = None,
        opponent: str | None = None,
        opponent_die: int | None = None,
        opponent_counter: int | None = None,
        option: int | None = None,
        player: str | None = None,
    ) -> tuple[AnyEvent, ...]:
        """Play one of `choices`, given whole or by enough of its fields to tell which.

        An entry of `view()["choices"]`, as a client sends it back, works too.
        """
        seen = self._at_turn_of(player)
        wanted = wanted_fields(
            choice,
            counter=counter,
            die=die,
            opponent_die=opponent_die,
            opponent_counter=opponent_counter,
            option=option,
        )
        if opponent is not None:
            wanted["opponent"] = self._players[self._seat(opponent)]
        if not (choices := named_choices(seen.choices(), self._rules, self._players)):
            task = "roll" if seen.asked_on is None else "answer"
            raise IllegalMoveError(f"there is nothing to choose: {seen.current} must {task}")
        return self._core.choose(only_match(choices, wanted), seen)

    def answer(self, answer: str | bool, *, player: str | None = None) -> tuple[AnyEvent, ...]:
        """Answer the open `question` with text, or give a teacher's verdict: `True` or `False`.

        After a wrong answer the counter goes back to where it stood, and the turn ends. One that
        had yet to enter waits again.

        A question is asked before any jump, capture or win, and a bounce asks where it ends. A gift
        asks nothing, and a wrong answer leaves it unplayed. Text is marked so:

        - Letter case, spare spaces, a leading article and closing punctuation do not matter, and a
          comma and "and" are alike.
        - Decimal numbers go by value, so "1000" is right for "1,000.0". Fractions go as written.
        - A currency sign or a unit may be left out.
        - A bar between spaces parts alternatives.
        - With `options`, an option's text counts or, if none reads so, its letter.
        - A question with no answer takes any text.

        >>> board = Board().with_lessons(questions={4: ("The capital of Peru?", "Lima")})
        >>> game = Game(board, players=["red", "blue"], first="red", quiz=True)
        >>> game.roll(3)[-1].kind, game.answer(" lima")[0].correct
        ('asked', True)
        """
        seen = self._at_turn_of(player)
        if (square := seen.asked_on) is None:
            raise IllegalMoveError("no question is open")
        stored, options = self._board.lessons.questions[square][1], self._board.lessons.options
        return self._core.answer(is_right(answer, stored, options.get(square, ())), seen)

    def place(self, player: str, square: int, counter: int | None = 0) -> tuple[AnyEvent, ...]:
        """Put a counter on any square but the goal, between rolls. Nothing there acts on it.

        `counter` may be an event's, which is `None` where each player has only one.

        A counter placed on the start has yet to enter, and `three_sixes="cancel"` does not undo
        this. Like `skip`, it gives events, can be undone, and is refused while a choice or a
        question is open.
        """
        if counter is None and self._rules.counters == 1:
            counter = 0
        seat = self._seat(player)
        try:
            square = checked_square("square", square, self._board, self._rules)
            counter = check_int("counter", counter, 0, self._rules.counters - 1)
        except LadderlabError as error:
            raise IllegalMoveError(str(error)) from None
        return self._core.place(seat, counter, square)

    def skip(self, *, player: str | None = None) -> tuple[AnyEvent, ...]:
        """End the current turn, between rolls."""
        return self._core.skip(None if player is None else self._seat(player))

    def play_turn(
        self,
        strategy: Strategy = "greedy",
        *,
        player: str | None = None,
        progress: Progress | None = None,
    ) -> tuple[AnyEvent, ...]:
        """Play the rest of the current turn, extra rolls and all, as a computer player.

        It answers questions correctly.
        """
        strategy, seen = checked_strategy(strategy), self._at_turn_of(player)
        chooser = for_core(strategy, self._board, self._rules, self._players, progress)
        return self._core.play_turn(self._valid_track(progress), chooser, seen, heartbeat(progress))

    def resign(self, player: str) -> tuple[AnyEvent, ...]:
        """Take a player out, at any time, to the worst place that is free.

        If nobody has finished, the last player left wins.
        """
        return self._core.resign(self._seat(player))

    def undo(self) -> None:
        """Take back the last call that made a move. The dice stay the same."""
        self._core.undo()

    def copy(self, *, seed: Seed = None) -> Self:
        """A game that goes its own way: with the same dice to come, or with those of `seed`.

        It is quick however long the game has been, and keeps the whole history.
        """
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin._core = self._core.copy() if seed is None else self._core.with_seed(seed_number(seed))
        return twin

    def hint(self, *, progress: Progress | None = None) -> tuple[Hint, ...]:
        """The open choices with their values, best first. Empty when it is time to roll.

        Ties go to the first choice listed. Where a game is not solved, the values are estimates.
        With two counters and `capture` or `swap`, they come from the lead in turns, and from what
        each counter could cost each rival by hitting it. With split dice and several opponents, the
        odds against beating each are added up. A game for two that never ends counts as shared.
        """
        now = self.copy()
        if not (choices := now.choices):
            return ()
        best = best_play(self._board, self._rules, len(self._players), progress)
        ranked, exact = now._core.hints(best, heartbeat(progress))
        return tuple(Hint(choices[n], value, best.measure, exact) for n, value in ranked)

    def odds(
        self,
        *,
        games: int | None = None,
        seed: Seed = None,
        strategy: Strategy | Sequence[Strategy] = "best",
        progress: Progress | None = None,
    ) -> dict[str, float]:
        """Each player's chance of winning from here, if all play `strategy` and answer correctly.

        It is exact wherever `analyze` could tell. With `games` it is simulated, under any rules,
        on dice that come from `seed` and tell nothing of the game's own. `strategy` is then a
        name or a `Policy`, for all or one for each of `players`.

        >>> game = Game(rules=Rules(capture=True), players=4, positions={"Player 3": 97})
        >>> game.odds(games=10_000, seed=1)["Player 3"] > 0.7
        True
        """
        strategies = seat_strategies(strategy, len(self._players))
        if any(map(callable, strategies)):
            raise TypeError("strategy cannot be a function here: give Policy.from_function of it")
        now = self._core.copy()
        if games is None and (seed is not None or any(each != "best" for each in strategies)):
            raise LadderlabError("seed and strategy are for simulated odds: give games too")
        games = None if games is None else check_int("games", games, 1, limit=core.MAX_GAMES)
        track = self._valid_track(progress)
        if not now.dice() and (not games or now.over):
            # Best play is solved only if there is a choice to make.
            strategies = ("greedy",) * len(strategies)
        seats = [
            for_core(it, self._board, self._rules, self._players, progress) for it in strategies
        ]
        if games is None:
            odds = now.odds(track, seats[0], heartbeat(progress))
        else:
            request = games, seed_number(seed), thread_count(None), reporter(progress, games)
            odds, unfinished = now.simulated_odds(track, seats, *request)
            if unfinished:
                message = f"{unfinished:,} of {games:,} games did not end, and are won by nobody"
                warnings.warn(message, LadderlabWarning, stacklevel=2)
        return dict(zip(self._players, odds, strict=True))

    def view(self) -> GameView:
        """Plain data that is safe to send to players: no dice to come, and no answers."""
        now, board = self.copy(), self._board.to_dict()
        del board["questions"], board["options"]
        return {
            "board": board,
            "rules": {
                k: list(v) if type(v) is tuple else v for k, v in now.rules.to_dict().items()
            },
            "start": now.start,
            "players": list(now.players),
            "positions": {player: list(squares) for player, squares in now.positions.items()},
            "memory": now.memory,
            "current": now.current,
            "dice": list(now.dice),
            "choices": [{**choice.to_dict(), "text": str(choice)} for choice in now.choices],
            "resigned": list(now.resigned),
            "over": now.over,
            "winners": list(now.winners),
            "places": list(now.places),
            "sixes": now._core.sixes,
            "missing_turn": list(now.missing_turn),
            "question": now.question,
            "options": list(now.options),
        }

    def to_json(self) -> str:
        """The whole game, dice to come included. Keep it on the server."""
        from ladderlab._io import saved_game

        return saved_game.to_json(self)

    @classmethod
    def from_json(cls, text: str | bytes, *, max_squares: int | None = None) -> Game:
        """Resume a game. Every move is played again, so an impossible one is refused.

        A board with over 2,000,000 states times throws is slow to validate, so that waits until
        `play_turn`, `hint` or `odds` needs it. For a stranger's save, give `max_squares`. It
        refuses a larger board, or rules with over 1,000 states times throws for each square
        allowed, and validates any other at once.
        """
        from ladderlab._io import saved_game

        return saved_game.from_json(cls, text, max_squares)

    def save(self, path: str | PathLike[str]) -> None:
        """Write `to_json()` to a file, whole or not at all."""
        from ladderlab._io import saved_game

        saved_game.save(self, path)

    @classmethod
    def load(cls, path: str | PathLike[str], *, max_squares: int | None = None) -> Game:
        """Resume the game in a file, as `from_json` does."""
        from ladderlab._io import saved_game

        return saved_game.load(cls, path, max_squares)

    def __eq__(self, other: object) -> bool:
        return self.to_json() == other.to_json() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_json, (self.to_json(),)

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def _repr_html_(self) -> str:
        """What a notebook shows: whose turn it is, and the board. No answer, and no seed."""
        from ladderlab._render.notebook.snakes import game_html

        return game_html(self)

    def __repr__(self) -> str:
        state = f"winners={self.winners}" if self.over else f"current={self.current!r}"
        return f"<Game {state}, positions={self.positions}>"

    def _valid_track(self, progress: Progress | None) -> core.ValidTrack:
        self._track = self._track or valid_track(self._board, self._rules, progress)
        return self._track

    def _seat(self, player: object, error: type[LadderlabError] = IllegalMoveError) -> int:
        if (name := text("a player's name", player)) not in self._players:
            raise error(f"{short_repr(name)} is not one of the players, {short_repr(self.players)}")
        return self._players.index(name)

    def _at_turn_of(self, player: str | None) -> core.Game:
        """A copy to work a move out on, which no other thread can change."""
        seen = self._core.copy()
        seen.check_turn(None if player is None else self._seat(player))
        return seen
