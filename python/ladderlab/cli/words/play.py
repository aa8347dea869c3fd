"""`ladderlab words play`"""

from __future__ import annotations

import datetime
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

import click

from ladderlab import words
from ladderlab.cli._asking import Quit
from ladderlab.cli._options import WithRules
from ladderlab.cli.words._play_against import play_match, play_race, play_refereed
from ladderlab.cli.words._play_by_steps import play_solo, play_together
from ladderlab.cli.words._puzzle_source import PuzzleSource, daily_options, puzzle_options

_DEFAULT_ROUNDS = {"solo": 1, "match": 3, "race": 1, "collaboration": 1, "referee": 5}


@click.command("play", cls=WithRules)
@click.argument(
    "mode", type=click.Choice(list(_DEFAULT_ROUNDS), case_sensitive=False), default="solo"
)
@click.option("--players", metavar="NAME,NAME", help="Who plays: their names, or how many.")
@click.option("--rounds", type=int, help="How many puzzles.  [default: match 3, referee 5, else 1]")
@click.option("--time-limit", type=float, metavar="SECONDS", help="For each puzzle.")
@click.option(
    "--invalid-step",
    type=click.Choice(get_args(words.InvalidStep)),
    help="What a faulty ladder gets in a match or before a referee.  [default: disqualify]",
)
@click.option(
    "--bests",
    metavar="FILE",
    help="Where solo bests are kept.  [default: bests.json in your ladderlab settings folder]",
)
@daily_options
@puzzle_options
def command(
    mode: str,
    source: PuzzleSource,
    day: datetime.date | None,
    players: str | None,
    rounds: int | None,
    time_limit: float | None,
    invalid_step: str | None,
    bests: str | None,
) -> None:
    """Play at this keyboard, alone or with others.

    \b
    solo           fewest steps, against your own best (the default)
    match          hidden ladders; fewest steps wins the point
    race           the first valid ladder wins
    collaboration  one ladder, taking turns
    referee        a match on a graded set, with rulings on words

    \b
    Examples:
      ladderlab words play --daily
      ladderlab words play --pair cold warm
      ladderlab words play match --players Ann,Ben --time-limit 600 --invalid-step correct
    """
    if invalid_step is not None and mode not in ("match", "referee"):
        raise click.UsageError(f"--invalid-step is for match and referee, not {mode}")
    if bests is not None and mode != "solo":
        raise click.UsageError(f"--bests is for solo, not {mode}")
    names = _names(players, mode)
    if day:
        if rounds not in (None, 1):
            raise click.UsageError("--rounds cannot be used for a daily puzzle")
        puzzles = source.dailies([day], None)
    else:
        puzzles = source.puzzles(rounds, default=_DEFAULT_ROUNDS[mode])
        source.say_how_to_repeat(puzzles)
    agreed: dict[str, Any] = {"time_limit": time_limit}
    if invalid_step is not None:
        agreed["invalid_step"] = invalid_step
    with suppress(Quit):
        if mode == "match":
            play_match(words.Match(names, **agreed), puzzles)
        elif mode == "referee":
            play_refereed(words.Referee(puzzles, names, **agreed))
        elif mode == "race":
            for puzzle in puzzles:
                play_race(words.Race(puzzle, names, **agreed))
        elif mode == "collaboration":
            for puzzle in puzzles:
                play_together(words.Collaboration(puzzle, names, **agreed))
        else:
            path = Path(click.get_app_dir("ladderlab"), "bests.json") if bests is None else bests
            for puzzle in puzzles:
                play_solo(words.Solo(puzzle, player=names[0], bests=path, **agreed), day)


def _names(players: str | None, mode: str) -> list[str]:
    if players in (None, "1") and mode == "solo":
        return ["player"]
    players = "2" if players is None else players
    if players.isdecimal() and len(players) <= 4:
        # Shorter than "Player 1", since players type their names.
        names = [f"P{seat}" for seat in range(1, int(players) + 1)]
    else:
        names = [name.strip() for name in players.split(",")]
    if mode == "solo" and len(names) != 1:
        raise click.UsageError("solo is for one player; try: ladderlab words play match")
    return names
