"""Each event of a game of Snakes and Ladders as an English sentence."""

from collections.abc import Sequence

from ladderlab.snakes.events import AnyEvent, Climbed, Slid


def sentence(event: AnyEvent) -> str:
    match event.kind:
        case "rolled_off":
            return f"{event.player} rolls {event.face} to see who starts."
        case "goes_first":
            return f"{event.player} goes first."
        case "rolled":
            return f"{event.player} rolls {_listed(event.dice)}."
        case "walked":
            return f"{_piece(event.player, event.counter)} walks to {event.squares[-1]}."
        case "moved":
            return f"{_piece(event.player, event.counter)} moves to {event.end}."
        case "bounced":
            return f"{_piece(event.player, event.counter)} bounces back to {event.squares[-1]}."
        case "stayed":
            who = _piece(event.player, event.counter)
            if event.waiting:
                return f"{who} cannot set off on that roll."
            if event.held:
                return f"{who} stays on {event.square}."
            return f"That is too far, so {who} stays on {event.square}."
        case "read":
            return f"{event.player} reads: {', '.join(event.words)}."
        case "asked":
            return f"A question for {event.player}: {event.question}"
        case "answered":
            if event.correct:
                return f"{event.player} answers correctly."
            right = f" The answer: {_with_stop(event.answer)}" if event.answer else ""
            return f"{event.player} does not get it right.{right}"
        case "placed":
            return f"{_piece(event.player, event.counter)} is put on {event.end}."
        case "skipped":
            return f"{event.player}'s turn ends."
        case "climbed":
            return _jump(event, "climbs")
        case "slid":
            return _jump(event, "slides")
        case "captured":
            victim = _piece(event.victim, event.victim_counter)
            return f"{event.player} lands on {event.start} and sends {victim} back to the start."
        case "swapped":
            victim = _piece(event.victim, event.victim_counter)
            return f"{event.player} lands on {event.start} and sends {victim} to {event.end}."
        case "forfeited":
            return f"That is three in a row, so {event.player} loses the roll."
        case "sent_back":
            who = _piece(event.player, event.counter)
            return f"{who} goes back from {event.start} to {event.end}."
        case "finished":
            return f"{_piece(event.player, event.counter)} finishes on {event.square}."
        case "last_chance":
            return f"Everyone else has one more turn to catch {event.player}."
        case "rolls_again":
            return f"{event.player} rolls again."
        case "will_miss":
            return f"Square {event.square} costs {event.player} the next turn."
        case "missed_turn":
            return f"{event.player} misses a turn."
        case "resigned":
            return f"{event.player} resigns."
        case "won":
            return f"{_listed(event.players)} {'win together' if event.players[1:] else 'wins'}!"


def _jump(event: Climbed | Slid, verb: str) -> str:
    lesson = [said for said in (event.cause, event.effect) if said]
    told = "".join(f" {_with_stop(said)}" for said in lesson)
    return f"{_piece(event.player, event.counter)} {verb} from {event.start} to {event.end}.{told}"


def _with_stop(said: str) -> str:
    return said + "." if said[-1].isalnum() else said


def _listed(things: Sequence[object]) -> str:
    *rest, last = map(str, things)
    return f"{', '.join(rest)} and {last}" if rest else last


def _piece(player: str, counter: int | None) -> str:
    return player if counter is None else f"{player}'s counter {counter}"
