"""Moves and choices in words that a child can follow."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ladderlab import snakes
from ladderlab.snakes import events


def sentence(event: events.Event) -> str:
    """The event without counters' numbers, which the board does not show."""
    said = str(event)
    for owner, counter in ("player", "counter"), ("victim", "victim_counter"):
        if (number := getattr(event, counter, None)) is not None:
            name = getattr(event, owner)
            said = said.replace(f"{name}'s counter {number}", f"{name}'s counter", 1)
    return said


def in_brief(paragraph: Sequence[events.Event]) -> str:
    """Such as "Ada rolls 6, walks to 7, rolls again.": a name is not repeated within a move."""
    said, subject = "", None
    for event in paragraph:
        words = sentence(event)
        player = f"{getattr(event, 'player', '')} "
        if player == subject and words.startswith(player):
            said = f"{said[:-1]}, {words.removeprefix(player)}"
        else:
            said = f"{said} {words}".lstrip()
        has_lesson = isinstance(event, events.Read) or getattr(event, "cause", None)
        subject = (
            player if words.startswith(player) and words[-1] == "." and not has_lesson else None
        )
    return said


def distinct_choices(game: snakes.Game) -> dict[snakes.Choice, str]:
    """The open choices in words. Of those with the same outcome, only the first."""
    unclear = _returned_to_start(game)
    firsts: dict[tuple[object, ...], tuple[snakes.Choice, str]] = {}
    for choice in game.choices:
        said = _outcome(game, choice)
        moved = (game.current, choice.counter), (choice.opponent, choice.opponent_counter)
        unsaid = choice.move, *(piece for piece in moved if piece in unclear)
        firsts.setdefault((said, unsaid), (choice, said))
    times = Counter(said for _, said in firsts.values())
    return {it: said if times[said] == 1 else f"{said} ({it})" for it, said in firsts.values()}


def _returned_to_start(game: snakes.Game) -> set[tuple[str, int | None]]:
    """Under `enter_on`, these may be free to move while others on the start still wait."""
    if not game.rules.enter_on or not game.choices:
        return set()
    start = snakes.Track(game.board, game.rules).start
    walked = {
        (it.player, it.counter)
        for it in game.history
        if isinstance(it, events.Walked | events.Moved)
    }
    return {(name, at) for name, at in walked if game.positions[name][at or 0] == start}


def _outcome(game: snakes.Game, choice: snakes.Choice) -> str:
    """Where a choice leads, found by playing it in a copy of the game."""
    trial = game.copy()
    told = trial.choose(choice)
    if trial.question is not None:
        told += trial.answer(True)
    moves: list[str] = []
    for event in told:
        if isinstance(event, events.Forfeited):
            return f"keep {choice.die}: three in a row, to lose the roll"
        if isinstance(event, events.Walked | events.Moved | events.Stayed):
            whose = "" if event.player == game.current else f"{event.player} "
            moves.append(whose + _step(event, game))
        elif moves:
            moves[-1] += "".join(_consequence(event))
    said = "; ".join(moves)
    if choice.move and choice.move.again and isinstance(told[-1], events.RollsAgain):
        said += ", to roll again"
    return f"keep {choice.die}: {said}" if choice.opponent else said


def _step(event: events.Walked | events.Moved | events.Stayed, game: snakes.Game) -> str:
    start = game.positions[event.player][event.counter or 0]
    place = str(start) if 1 <= start <= game.board.size else "the start"
    if isinstance(event, events.Stayed):
        return f"{'stay' if event.held else 'stuck'} on {place}"
    return f"from {place} to {event.end if isinstance(event, events.Moved) else event.squares[-1]}"


def _consequence(event: events.Event) -> Iterator[str]:
    match event:
        case events.Bounced():
            yield f", back to {event.squares[-1]}"
        case events.Climbed():
            yield f", up to {event.end}"
        case events.Slid():
            yield f", down to {event.end}"
        case events.Captured():
            yield f", sending {event.victim} back"
        case events.Swapped():
            yield f", swapping with {event.victim}"
        case events.Asked(answer=None):
            yield ", for a question"
        case events.WillMiss():
            yield ", to miss a turn"
        case events.Finished():
            yield ", home"
        case events.Won():
            yield ", to win"


def paragraphs(told: Iterable[events.Event]) -> Iterator[list[events.Event]]:
    """The events of one roll at a time. A question ends its paragraph, since it waits."""
    paragraph: list[events.Event] = []
    for event in told:
        begins = isinstance(event, events.Rolled | events.Won | events.Asked)
        if paragraph and (begins or isinstance(paragraph[-1], events.Asked)):
            yield paragraph
            paragraph = []
        paragraph.append(event)
    if paragraph:
        yield paragraph
