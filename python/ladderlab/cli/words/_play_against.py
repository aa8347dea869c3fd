"""Races and matches at one keyboard: players work on paper, then type in a whole ladder."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import TypeAlias

from ladderlab import IllegalMoveError, LimitError, words
from ladderlab.cli._asking import ask, choose, confirm, refusals_shown, say_commands
from ladderlab.cli._output import print_table, say
from ladderlab.cli._terminal import clear_screen
from ladderlab.cli.words._sheet import announce, say_ending, time_left, whole_ladder
from ladderlab.cli.words._text import chain, say_faults, with_steps

_Match: TypeAlias = words.Match | words.Referee

_COMMANDS = {"/pass": "gives up a puzzle", "/time": "ends it for everyone"}


def play_race(race: words.Race) -> None:
    announce(race.puzzle)
    say("The first valid ladder wins. Work on paper, then type it on one line.")
    say_commands(_COMMANDS)
    while not (view := race.view())["over"]:
        racing = [player for player in race.players if player not in view["gave_up"]]
        with refusals_shown():
            if offer := _next_ladder(race, race.puzzle, racing, time_left(view)):
                say_faults(_submit(race, *offer))
    if view["ladder"] is None:
        say("Nobody wins.")
    else:
        say(f"{race.winner} wins in {view['seconds']:.0f} s: {with_steps(view['ladder'])}")
    say_ending(race.puzzle, view, [view["ladder"]])


def play_match(match: words.Match, puzzles: Sequence[words.Puzzle]) -> None:
    _explain_match(match)
    for puzzle in puzzles:
        _wait_for_players(match)
        match.begin(puzzle)
        _play_round(match, puzzle)
    _say_winners(match)


def play_refereed(game: words.Referee) -> None:
    _explain_match(game)
    while not game.over:
        _wait_for_players(game)
        puzzle = game.begin()
        _play_round(game, puzzle)
        while word := ask("Referee, a word to challenge? [none]", {}, default=""):
            with refusals_shown():
                _rule_on(game, puzzle, word)
    _say_winners(game)


def _explain_match(game: _Match) -> None:
    correct = game.view()["invalid_step"] == "correct"
    say("Fewest steps wins the point. Work on paper, then type your ladder on one line.")
    say(f"A ladder with an invalid step {'may be corrected' if correct else 'is disqualified'}.")
    say_commands(_COMMANDS)


def _wait_for_players(game: _Match) -> None:
    """The next puzzle's time must not run while the last one's results are being read."""
    if game.puzzle is not None and _latest_round(game)["seconds_left"] is not None:
        ask("Press Enter for the next puzzle.", {}, default="")


def _play_round(game: _Match, puzzle: words.Puzzle) -> None:
    announce(puzzle)
    while not (current := _latest_round(game))["over"]:
        with refusals_shown():
            _take_ladder(game, puzzle, _players_with(current, "playing"))
    _reveal(game)
    entries = current["entries"].values()
    say_ending(puzzle, current, [e["ladder"] for e in entries if e["status"] == "finished"])


def _take_ladder(game: _Match, puzzle: words.Puzzle, waiting: Sequence[str]) -> None:
    offer = _next_ladder(game, puzzle, waiting, time_left(_latest_round(game)))
    if offer is None:
        return
    player, ladder = offer
    if confirm(f"Hand in {chain(ladder)}?", default=ladder[-1] == puzzle.target):
        verdict = _submit(game, player, ladder)
        if _latest_round(game, player)["entries"][player]["status"] == "correcting":
            say_faults(verdict)
            ask("Press Enter to hide this, then correct your ladder.", {}, default="")
    if game.in_play:
        if sys.stdout.isatty():
            clear_screen(scrollback=True)
            announce(puzzle)
        finished = _players_with(_latest_round(game), "finished")
        say(f"Finished: {', '.join(finished) or 'nobody yet'}.")


def _next_ladder(
    game: _Match | words.Race, puzzle: words.Puzzle, waiting: Sequence[str], clock: str
) -> tuple[str, list[str]] | None:
    """Who is ready, and their ladder. `None` after a command, or if time ran out meanwhile."""
    player = answer = waiting[0]
    if len(waiting) > 1:
        listed = f": {' or '.join(waiting)}" if len(waiting) <= 4 else ""
        prompt = f"{clock}Who is ready{listed}?"
        player = answer = choose(prompt, waiting, {"/time": _COMMANDS["/time"]})
        clock = ""
    if player in waiting and game.in_play:
        answer = ask(f"{clock}{player}: {puzzle.start} ->", _COMMANDS)
    if answer == "/time" or not game.in_play:
        game.call_time()
    elif answer == "/pass":
        game.give_up(player)
    else:
        return player, whole_ladder(answer, puzzle)
    return None


def _submit(game: _Match | words.Race, player: str, ladder: list[str]) -> words.Verdict:
    try:
        return game.submit(player, ladder)
    except LimitError as error:  # One player's huge ladder must not end play for all.
        raise IllegalMoveError(str(error)) from None


def _rule_on(game: words.Referee, puzzle: words.Puzzle, word: str) -> None:
    verdict = game.look_up(word)
    if verdict.ok:
        say(f"  The dictionary has {verdict.words[0]}.")
    say_faults(verdict)
    game.rule(word, stands=confirm("Does it stand?", default=verdict.ok))
    while correcting := _players_with(_latest_round(game), "correcting"):
        say(f"May correct their ladder: {', '.join(correcting)}.")
        answer = ask(f"{correcting[0]}: {puzzle.start} ->", {"/pass": _COMMANDS["/pass"]})
        if answer == "/pass":
            game.give_up(correcting[0])
            continue
        with refusals_shown():
            say_faults(_submit(game, correcting[0], whole_ladder(answer, puzzle)))
    _reveal(game)


def _reveal(game: _Match) -> None:
    say()
    entries = _latest_round(game)["entries"]
    for player, entry in entries.items():
        outcome = entry["status"].replace("_", " ")
        if entry["status"] == "finished":
            outcome = with_steps(entry["ladder"] or ())
        elif entry["ladder"]:
            outcome = f"{chain(entry['ladder'])}  ({outcome})"
        say(f"{player}: {outcome}")
        for fault in entry["faults"]:
            say(f"  {fault['message']}")
    say()
    tally = game.tally
    rows = [(name, f"{entries[name]['points']:g}", f"{tally[name]:g}") for name in tally]
    print_table(["Player", "Points", "Total"], rows)
    say()


def _say_winners(game: _Match) -> None:
    leaders = game.leaders
    if len(leaders) == 1:
        say(f"\n{leaders[0]} wins the match.")
    else:
        say(f"\nA draw between {' and '.join(leaders)}." if leaders else "\nNobody scored.")


def _latest_round(game: _Match, player: str | None = None) -> words.RoundView:
    return game.view(player)["rounds"][-1]


def _players_with(current: words.RoundView, status: words.Status) -> list[str]:
    return [player for player, entry in current["entries"].items() if entry["status"] == status]
