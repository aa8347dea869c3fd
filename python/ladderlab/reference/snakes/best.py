"""Best play by plain value iteration, for small boards."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from ladderlab.reference.snakes.game import Choice, Game
from ladderlab.reference.snakes.markov import State, missed_turns, played, rolls, state_of

Outcome = tuple[float, State]
"""What a choice scores at once, and the state that it leads to."""
Options = dict[State, list[tuple[float, list[Outcome]]]]
"""For each state, each roll's chance and the outcomes of its choices."""

ROLL_COST = 1e-8


class BestPlay:
    """Solves a game for one player or two, from where it stands.

    A value is the turns that a lone player still needs, or the first seat's chance of beating
    the second. The turns are infinite where no play is sure to finish, and a duel that never ends
    counts as shared. Under a table of moves each roll adds `ROLL_COST`, which breaks ties between
    turns and keeps a player from rolling again for ever.

    With `against`, the second seat makes one of the choices that it returns, all equally likely.
    """

    def __init__(
        self,
        game: Game,
        against: Callable[[Game, Sequence[Choice]], Sequence[Choice]] | None = None,
    ) -> None:
        self.solo = len(game.in_game) == 1
        self.values: dict[State, float] = {}
        options: Options = {}
        best_of = {}
        games = [game]
        for here in games:
            state = state_of(here)
            if state in self.values:
                continue
            self.values[state] = 0.0 if self.solo or here.over else 0.5
            if not here.over:
                best_of[state] = max if self._wants_more(here) else min
                ways: list[tuple[float, Sequence[Choice]]] = []
                for choices, chance in rolls(here).items():
                    if against and here.queue[0] == 1:
                        made = against(here, choices)
                        ways += [(float(chance) / len(made), [choice]) for choice in made]
                    else:
                        ways.append((float(chance), choices))
                options[state] = [
                    (chance, [self._outcome(here, choice) for choice in choices])
                    for chance, choices in ways
                ]
                games += [played(here, choice)[0] for _, choices in ways for choice in choices]

        if self.solo:
            for state in options.keys() - _sure_to_end(options, set(self.values)):
                self.values[state] = math.inf
                del options[state]

        if game.track.answers:
            # From above, since a loop of free rolls would hold values down for very long.
            self.values |= dict.fromkeys(options, 1e4)

        change = 1.0
        while change > 1e-13:
            before = dict(self.values)
            for state in reversed(options):
                self.values[state] = sum(
                    chance * best_of[state](score + self.values[to] for score, to in outcomes)
                    for chance, outcomes in options[state]
                )
            change = max((abs(self.values[state] - before[state]) for state in options), default=0)

    def value(self, game: Game, choice: Choice) -> float:
        score, to = self._outcome(game, choice)
        return score + self.values[to]

    def choose(self, game: Game, choices: Sequence[Choice]) -> Choice:
        """The first of the best choices."""
        values = [self.value(game, choice) for choice in choices]
        best = max(values) if self._wants_more(game) else min(values)
        is_best = [math.isclose(value, best, rel_tol=0, abs_tol=1e-11) for value in values]
        return choices[is_best.index(True)]

    def _wants_more(self, game: Game) -> bool:
        return not self.solo and game.queue[0] == 0

    def _outcome(self, game: Game, choice: Choice) -> Outcome:
        after, ends_turn = played(game, choice)
        share = 1 / len(after.winners()) if 0 in after.winners() else 0.0
        cost = ends_turn + len(missed_turns(after)) + ROLL_COST * bool(game.track.answers)
        return cost if self.solo else share, state_of(after)


def _sure_to_end(options: Options, safe: set[State]) -> set[State]:
    """The states that can reach the end with no roll forcing them to one that cannot."""
    ends = safe - options.keys()
    while more := {
        state
        for state in (safe - ends)
        if all(any(to in safe for _, to in outcomes) for _, outcomes in options[state])
        and any(to in ends for _, outcomes in options[state] for _, to in outcomes)
    }:
        ends |= more
    return safe if ends == safe else _sure_to_end(options, ends)
