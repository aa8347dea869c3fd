"""Solo and collaborative play, where a ladder grows a word at a time."""

from __future__ import annotations

from ladderlab import words
from ladderlab.cli._asking import ask, confirm, refusals_shown, say_commands
from ladderlab.cli._output import say
from ladderlab.cli.words._sheet import announce, say_ending, say_hint, time_left, whole_ladder
from ladderlab.cli.words._text import chain, counted, say_faults, typed_words, with_steps

_COMMANDS = {"/hint": "suggests a word", "/back": "rubs one out", "/pass": "shows the answer"}


def play_solo(solo: words.Solo) -> None:
    announce(solo.puzzle)
    if solo.best is not None:
        say(f"Your best so far is {counted(solo.best.steps, 'step')}.")
    say_commands(_COMMANDS)
    while (ladder := _climb(solo)) is not None:
        with refusals_shown():
            _hand_in(solo, ladder)
        if solo.over or len(ladder) - 1 <= solo.puzzle.par:
            break
        if not confirm("Try again for fewer steps?", default=True):
            break
    solo.call_time()
    say_ending(solo.view())


def _climb(solo: words.Solo) -> list[str] | None:
    """A ladder that reaches the target, or `None` if the player passes or time runs out."""
    puzzle = solo.puzzle
    ladder = [puzzle.start]
    while ladder[-1] != puzzle.target:
        answer = ask(f"{time_left(solo.view())}{chain(ladder)} ->", _COMMANDS)
        if answer == "/pass" or solo.over:
            return None
        with refusals_shown():
            if answer == "/hint":
                say_hint(puzzle, ladder)
            elif answer == "/back":
                ladder = ladder[:-1] or ladder
            else:
                typed = ladder + typed_words(answer) if ladder[1:] else whole_ladder(answer, puzzle)
                verdict = puzzle.verify(typed, partial=True)
                say_faults(verdict)
                first_fault = min((fault.index for fault in verdict.faults), default=None)
                ladder = list(verdict.words[:first_fault])
    return ladder


def _hand_in(solo: words.Solo, ladder: list[str]) -> None:
    had_best = solo.best is not None
    steps = solo.submit(ladder).steps
    say(with_steps(ladder) + (" That is par!" if steps == solo.puzzle.par else ""))
    view = solo.view()
    if had_best:
        say("A new personal best!" if view["improved"] else f"Your best is {view['best_steps']}.")


def play_together(team: words.Collaboration) -> None:
    announce(team.puzzle)
    say_commands(_COMMANDS)
    while (player := team.current) is not None:
        answer = ask(f"{time_left(team.view())}{player}: {chain(team.ladder)} ->", _COMMANDS)
        if team.over:
            break
        with refusals_shown():
            if answer == "/hint":
                say_hint(team.puzzle, team.ladder)
            elif answer == "/back":
                team.back_up()
            elif answer == "/pass":
                team.call_time()
            else:
                say_faults(team.propose(player, answer))
                _seek_agreement(team)
    if team.solved:
        say(f"Solved together: {with_steps(team.ladder)}, against a par of {team.puzzle.par}.")
    say_ending(team.view())


def _seek_agreement(team: words.Collaboration) -> None:
    view = team.view()
    for player in view["waiting_for"]:
        if not confirm(f"  {player}, do you agree to {view['proposal']}?", default=True):
            team.reject(player)
            return
        team.agree(player)
