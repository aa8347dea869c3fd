"""Solo and collaborative play, where a ladder grows a word at a time."""

from __future__ import annotations

import datetime

from ladderlab import words
from ladderlab.cli._asking import ask, confirm, refusals_shown, say_commands
from ladderlab.cli._output import say
from ladderlab.cli.words._sheet import announce, say_ending, say_hint, time_left, whole_ladder
from ladderlab.cli.words._text import chain, counted, say_faults, with_steps

_COMMANDS = {"/hint": "suggests a word", "/back": "rubs one out", "/pass": "shows the answer"}
_SOLO_COMMANDS = _COMMANDS | {"/flip": "works from the other end"}


def play_solo(solo: words.Solo, day: datetime.date | None) -> None:
    """The daily puzzle of a `day` ends with a result to share."""
    puzzle = solo.puzzle
    announce(puzzle)
    if solo.best is not None:
        say(f"Your best so far is {counted(solo.best.steps, 'step')}.")
    say_commands(_SOLO_COMMANDS)
    finished = []
    while (ladder := _build_ladder(solo)) is not None:
        with refusals_shown():
            _hand_in(solo, ladder)
            finished.append(ladder)
        if solo.over or len(ladder) - 1 <= puzzle.par:
            break
        if not confirm("Try again for fewer steps?", default=True):
            break
    solo.call_time()
    say_ending(puzzle, solo.view(), finished)
    if day and finished:
        say(f"\nTo share:\n{day} {puzzle.share(min(finished, key=len), hints=solo.hints)}")


def _build_ladder(solo: words.Solo) -> list[str] | None:
    """A ladder that reaches the target, or `None` if the player passes or time runs out."""
    # `near` is the half being typed and `far` the other, each from its own end. /flip swaps them.
    puzzle = solo.puzzle
    near, far = [puzzle.start], [puzzle.target]
    while (ladder := _joined(puzzle, near, far)) is None:
        other_part = f"({chain(far)}) " if far[1:] else ""
        answer = ask(f"{time_left(solo.view())}{other_part}{chain(near)} ->", _SOLO_COMMANDS)
        if answer == "/pass" or solo.over:
            return None
        with refusals_shown():
            if answer == "/hint":
                say_hint(solo.hint(near))
            elif answer == "/back":
                near = near[:-1] or near
            elif answer == "/flip":
                puzzle, near, far = puzzle.reversed(), far, near
            else:
                near = _extended(puzzle, near, answer)
    return ladder if ladder[0] == solo.puzzle.start else ladder[::-1]


def _extended(puzzle: words.Puzzle, part: list[str], line: str) -> list[str]:
    """The part with the typed words added, up to the first fault."""
    if part[1:]:
        typed = [*part, *words.parse_ladder(line, dictionary=puzzle.dictionary)]
    else:
        typed = whole_ladder(line, puzzle)
    verdict = puzzle.verify(typed, partial=True)
    say_faults(verdict)
    first_fault = min((fault.index for fault in verdict.faults), default=None)
    return list(verdict.words[:first_fault])


def _joined(puzzle: words.Puzzle, near: list[str], far: list[str]) -> list[str] | None:
    """The whole ladder, once the two parts share a word or have grown to a step apart."""
    if near[-1] in far:
        return near + far[: far.index(near[-1])][::-1]
    whole = near + far[::-1]
    return whole if far[1:] and puzzle.verify(whole).ok else None


def _hand_in(solo: words.Solo, ladder: list[str]) -> None:
    had_best = solo.best is not None
    under_par = solo.puzzle.par - solo.submit(ladder).steps
    result = with_steps(ladder)
    if under_par >= 0:
        result += f" That is {under_par} under par!" if under_par else " That is par!"
    say(result + _hints_taken(solo))
    view = solo.view()
    if had_best:
        say("A new personal best!" if view["improved"] else f"Your best is {view['best_steps']}.")


def _hints_taken(game: words.Solo | words.Collaboration) -> str:
    return f" You took {counted(game.hints, 'hint')}." if game.hints else ""


def play_together(team: words.Collaboration) -> None:
    announce(team.puzzle)
    say_commands(_COMMANDS)
    while (player := team.current) is not None:
        answer = ask(f"{time_left(team.view())}{player}: {chain(team.ladder)} ->", _COMMANDS)
        if team.over:
            break
        with refusals_shown():
            if answer == "/hint":
                say_hint(team.hint())
            elif answer == "/back":
                team.back_up()
            elif answer == "/pass":
                team.call_time()
            else:
                say_faults(team.propose(player, answer))
                _seek_agreement(team)
    if team.solved:
        result = f"{with_steps(team.ladder)}, against a par of {team.puzzle.par}"
        say(f"Solved together: {result}.{_hints_taken(team)}")
    say_ending(team.puzzle, team.view(), [team.ladder] if team.solved else [])


def _seek_agreement(team: words.Collaboration) -> None:
    view = team.view()
    for player in view["waiting_for"]:
        if not confirm(f"  {player}, do you agree to {view['proposal']}?", default=True):
            team.reject(player)
            return
        team.agree(player)
