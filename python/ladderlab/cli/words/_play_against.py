"""Races and matches at one keyboard: players work on paper, then type in a whole ladder."""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from typing import Any

from ladderlab import IllegalMoveError, LimitError, words
from ladderlab.cli._asking import ask, choose, confirm, refusals_shown, say_commands
from ladderlab.cli._output import print_table, say
from ladderlab.cli._terminal import clear_screen
from ladderlab.cli.words._sheet import announce, say_ending, time_left, whole_ladder
from ladderlab.cli.words._text import chain, say_faults, with_steps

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
    _explain(match)
    for puzzle in puzzles:
        _wait_for_players(match)
        match.begin(puzzle)
        _play_round(match, puzzle)
    _say_winners(match)


def play_refereed(game: words.Referee) -> None:
    _explain(game)
    while not game.over:
        _wait_for_players(game)
        puzzle = game.begin()
        _play_round(game, puzzle)
        while word := ask("Referee, a word to challenge? [none]", {}, default=""):
            with refusals_shown():
                _settle(game, puzzle, word)
    _say_winners(game)


def _explain(game: words.Match | words.Referee) -> None:
    correct = game.view()["invalid_step"] == "correct"
    say("Fewest steps wins the point. Work on paper, then type your ladder on one line.")
    say(f"A ladder with an invalid step {'may be corrected' if correct else 'is disqualified'}.")
    say_commands(_COMMANDS)


def _wait_for_players(game: words.Match | words.Referee) -> None:
    """The next puzzle's time must not run while the last one's results are being read."""
    if game.puzzle is not None and _latest(game)["seconds_left"] is not None:
        ask("Press Enter for the next puzzle.", {}, default="")


def _play_round(game: words.Match | words.Referee, puzzle: words.Puzzle) -> None:
    announce(puzzle)
    while not (current := _latest(game))["over"]:
        with refusals_shown():
            _take_ladder(game, puzzle, _those(current, "playing"))
    _reveal(game)
    finished = [current["entries"][player]["ladder"] for player in _those(current, "finished")]
    say_ending(puzzle, current, finished)


def _take_ladder(
    game: words.Match | words.Referee, puzzle: words.Puzzle, waiting: Sequence[str]
) -> None:
    offer = _next_ladder(game, puzzle, waiting, time_left(_latest(game)))
    if offer is None:
        return
    player, ladder = offer
    if confirm(f"Hand in {chain(ladder)}?", default=ladder[-1] == puzzle.target):
        verdict = _submit(game, player, ladder)
        if _latest(game, player)["entries"][player]["status"] == "correcting":
            say_faults(verdict)
            ask("Press Enter to hide this, then correct your ladder.", {}, default="")
    if game.in_play:
        if sys.stdout.isatty():
            clear_screen(scrollback=True)
            announce(puzzle)
        say(f"Finished: {', '.join(_those(_latest(game), 'finished')) or 'nobody yet'}.")


def _next_ladder(
    game: words.Match | words.Referee | words.Race,
    puzzle: words.Puzzle,
    waiting: Sequence[str],
    clock: str,
) -> tuple[str, list[str]] | None:
    """Who is ready, and their ladder. `None` after a command, or if time ran out meanwhile."""
    player = answer = waiting[0]
    if len(waiting) > 1:
        question = (
            f"Who is ready: {' or '.join(waiting)}?" if len(waiting) <= 4 else "Who is ready?"
        )
        player = answer = choose(clock + question, waiting, {"/time": _COMMANDS["/time"]})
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


def _submit(
    game: words.Match | words.Referee | words.Race, player: str, ladder: list[str]
) -> words.Verdict:
    try:
        return game.submit(player, ladder)
    except LimitError as error:  # One player's huge ladder must not end play for all.
        raise IllegalMoveError(str(error)) from None


def _settle(game: words.Referee, puzzle: words.Puzzle, word: str) -> None:
    verdict = game.look_up(word)
    if verdict.ok:
        say(f"  The dictionary has {verdict.words[0]}.")
    say_faults(verdict)
    game.rule(word, stands=confirm("Does it stand?", default=verdict.ok))
    while correcting := _those(_latest(game), "correcting"):
        say(f"May correct their ladder: {', '.join(correcting)}.")
        answer = ask(f"{correcting[0]}: {puzzle.start} ->", {"/pass": _COMMANDS["/pass"]})
        if answer == "/pass":
            game.give_up(correcting[0])
            continue
        with refusals_shown():
            say_faults(_submit(game, correcting[0], whole_ladder(answer, puzzle)))
    _reveal(game)


def _reveal(game: words.Match | words.Referee) -> None:
    say()
    entries = _latest(game)["entries"]
    for player, entry in entries.items():
        outcome = entry["status"].replace("_", " ")
        if entry["status"] == "finished":
            outcome = with_steps(entry["ladder"])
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


def _say_winners(game: words.Match | words.Referee) -> None:
    leaders = game.leaders
    if len(leaders) == 1:
        say(f"\n{leaders[0]} wins the match.")
    else:
        say(f"\nA draw between {' and '.join(leaders)}." if leaders else "\nNobody scored.")


def _latest(game: words.Match | words.Referee, player: str | None = None) -> Mapping[str, Any]:
    return game.view(player)["rounds"][-1]


def _those(current: Mapping[str, Any], status: str) -> list[str]:
    return [player for player, entry in current["entries"].items() if entry["status"] == status]
