"""The rules of a game in a few plain lines, for under its board."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ladderlab._render.board.layout import Route
from ladderlab._render.drawing.lettering import printable, width_of
from ladderlab._render.drawing.scene import SHEET_WIDTH
from ladderlab.snakes._lessons import Lessons
from ladderlab.snakes._rules import Rules

_SPECIALS = {
    "miss_turn": "If you land on a pause sign, miss a turn.",
    "roll_again": "If you land on a die, roll again.",
}
_TOO_HIGH = {
    "exact": "If your roll is too high, stay where you are.",
    "bounce": "If your roll is too high, go to Home and count the rest back.",
    "overshoot": "You do not need the exact number.",
}
_THIRD_IN_A_ROW = {
    "end_turn": "ends your turn",
    "cancel": "undoes your whole turn",
    "restart": "sends you back to Start",
}


def lines(rules: Rules | None, route: Route, lessons: Lessons, size: float) -> list[str]:
    """Whole sentences, as many to a line as fit in type of this size.

    With no rules, they only explain the signs of special squares.
    """
    said = [text for kind, text in _SPECIALS.items() if kind in route.specials.values()]
    if rules:
        said = [*_moving(rules, route), *_landing(rules, route, lessons), *said, *_winning(rules)]
        said += _house_rule(rules, size)
    found: list[str] = []
    for sentence in said:
        if found and width_of(f"{found[-1]} {sentence}", size) <= SHEET_WIDTH:
            found[-1] += f" {sentence}"
        else:
            found.append(sentence)
    return found


def _moving(rules: Rules, route: Route) -> Iterator[str]:
    where = f"off the board, beside square {route.first}" if route.starts_off_board else "on Start"
    yield f"Begin {where}{' with two counters each' if rules.counters > 1 else ''}."
    sided = "" if rules.faces == 6 else f"{rules.faces}-sided "
    kind = sided + ("loaded " if rules.weights else "")
    if rules.split_dice:
        yield f"Roll two {kind}dice. Move by one, and choose a player who must move by the other."
    elif rules.dice > 1:
        yield f"Take turns to roll {rules.dice} {kind}dice, add them up and move."
    else:
        yield f"Take turns to roll {_with_article(f'{kind}die')} and move."
    if route.step < 0:
        yield f"Go backward, from {route.first} down to {route.goal}."
    if rules.counters > 1:
        yield "Choose which counter moves."
    if rules.enter_on:
        yield f"You need a roll of {' or '.join(map(str, rules.enter_on))} to set off."
    if rules.extra_turn:
        highest = _with_article(str(rules.faces))
        lucky = "If all the dice match" if rules.dice > 1 else f"After {highest}"
        yield f"{f'If you keep {highest}' if rules.split_dice else lucky}, roll again."
    if rules.three_sixes:
        yield f"The third in a row does not count, and {_THIRD_IN_A_ROW[rules.three_sixes]}."


def _with_article(words: str) -> str:
    return f"an {words}" if re.match(r"8|1[18]\b", words) else f"a {words}"


def _landing(rules: Rules, route: Route, lessons: Lessons) -> Iterator[str]:
    if lessons.words:
        yield "Read the word where you land."
    if lessons.questions:
        yield "If your roll ends on a question, answer it."
    if route.jumps:
        ladders_go_up = all(jump.is_ladder == (jump.end > jump.start) for jump in route.jumps)
        up, down = ("ladders", "snakes") if ladders_go_up else ("snakes", "ladders")
        yield f"Go up the {up} and down the {down}."
    if lessons.jumps:
        yield "Read out why."
    if any(jump.end in lessons.questions for jump in route.jumps):
        yield "Do not answer a question that a snake or ladder takes you to."
    if {jump.start for jump in route.jumps} & {jump.end for jump in route.jumps}:
        taken = "take both" if rules.chains == "follow" else "take only the first"
        yield f"If one ends where another begins, {taken}."
    if rules.capture:
        yield "Land on another player to send them back to Start."
    if rules.swap:
        yield "Land on another player to send them to the square that you came from."


def _house_rule(rules: Rules, size: float) -> list[str]:
    """Last, since it overrides what is said before it. A long one is broken between words."""
    if not rules.moves:
        return []
    said = f"House rule: {printable(rules.moves.text) or 'ask how counters move.'}"
    return [said] if width_of(said, size) <= SHEET_WIDTH else said.split()


def _winning(rules: Rules) -> Iterator[str]:
    if rules.last_chance:
        yield "When someone reaches Home, everyone else has one more turn."
        yield "Whoever gets furthest past Home wins."
    else:
        yield f"The first {'with both counters' if rules.counters > 1 else 'to reach'} Home wins."
        if rules.play_on:
            yield "The others play on for the next places."
        if rules.goal:
            yield "You must stop exactly on Home. If you pass it, only a snake brings you back."
            yield "If your roll would leave the board, stay where you are."
        else:
            yield _TOO_HIGH[rules.finish]
