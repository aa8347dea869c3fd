"""The options that choose puzzles, alike in every command that sets them."""

from __future__ import annotations

import datetime
import functools
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, get_args

import click

from ladderlab import words
from ladderlab.cli._files import as_input
from ladderlab.cli._options import Command, seed_option, together
from ladderlab.cli._output import plain
from ladderlab.cli.words._options import dictionary_options, open_vocabulary, rule_options
from ladderlab.cli.words._text import rare_words

_WANTED = ("length", "difficulty", "par", "seed", "related", "start", "target", "exclude")


@dataclass(frozen=True)
class PuzzleSource:
    """Pairs or ladders chosen by a person, or what to generate."""

    pairs: tuple[tuple[str, str], ...]
    ladders: tuple[str, ...]
    wanted: dict[str, Any]
    """The options for generating puzzles, where they were given."""
    agreed: dict[str, Any]
    """The dictionary, the rules and the spelling, and the vocabulary if it was given."""

    def puzzles(self, count: int | None, *, default: int = 1) -> tuple[words.Puzzle, ...]:
        if self.pairs or self.ladders:
            return self._chosen(count)
        count = default if count is None else count
        if count == 1 and "exclude" not in self.wanted:
            return (words.puzzle(**self.wanted, **self.agreed),)
        return words.puzzles(count, **self.wanted, **self.agreed)

    def dailies(self, days: Sequence[datetime.date], count: int | None) -> tuple[words.Puzzle, ...]:
        """The puzzle of each day. A `count` is refused."""
        given = {"pair": self.pairs, "ladder": self.ladders, "count": count is not None}
        given |= {name: name in self.wanted for name in ("par", "exclude")}
        if refused := [name for name in given if given[name]]:
            raise click.UsageError(f"--{refused[0]} cannot be used for a daily puzzle")
        return tuple(words.daily(day, **self.wanted, **self.agreed) for day in days)

    def say_how_to_repeat(self, puzzles: Sequence[words.Puzzle], *, err: bool = False) -> None:
        """Prints the --seed that repeats a random draw."""
        if (seed := puzzles[0].seed) is not None and "seed" not in self.wanted:
            click.echo(f"To repeat this, add --seed {seed}", err=err)

    def _chosen(self, count: int | None) -> tuple[words.Puzzle, ...]:
        flag = "--pair" if self.pairs else "--ladder"
        if self.wanted:
            raise click.UsageError(f"--{next(iter(self.wanted))} cannot be used with {flag}")
        if count not in (None, len(self.pairs) + len(self.ladders)):
            raise click.UsageError(f"{count} puzzles need {flag} {count} times, or not at all")
        own = (words.Puzzle.from_ladder(ladder, **self.agreed) for ladder in self.ladders)
        return (*(self._between(*pair) for pair in self.pairs), *own)

    def _between(self, start: str, target: str) -> words.Puzzle:
        puzzle = words.Puzzle.between(start, target, **self.agreed)
        if needed := _unusual_words_needed(puzzle):
            note = f"Note: par for {puzzle.start} to {puzzle.target} needs {needed}"
            click.echo(plain(note), err=True)
        return puzzle


def _unusual_words_needed(puzzle: words.Puzzle) -> str | None:
    """What kind of words the solution needs. It names none, since players may be watching."""
    if puzzle.vocabulary == "common":
        advice = f"rare words; --level {puzzle.dictionary.common_level} keeps to common ones"
        return advice if rare_words(puzzle.solution, puzzle.dictionary) else None
    if isinstance(puzzle.vocabulary, frozenset):
        is_within = puzzle.vocabulary.issuperset(puzzle.solution[1:-1])
    else:
        is_within = None not in puzzle.clues  # Only everyday words have a bundled clue.
    return None if is_within else "words from outside the vocabulary"


def puzzle_options(command: Command) -> Command:
    """Adds all that chooses puzzles, dictionary and rules too, and passes the command `source`."""

    @functools.wraps(command)
    def with_source(*, pairs: Any, ladders: Any, vocabulary: str | None, **given: Any) -> Any:
        agreed = {name: given.pop(name) for name in ("dictionary", "rules", "spelling")}
        if vocabulary is not None:
            agreed["vocabulary"] = open_vocabulary(vocabulary, agreed["dictionary"].language)
        asked = {name: given.pop(name) for name in _WANTED}
        wanted = {
            name: value for name, value in asked.items() if value is not None and value is not False
        }
        return command(source=PuzzleSource(pairs, ladders, wanted, agreed), **given)

    return together(*_PUZZLE_OPTIONS, dictionary_options, rule_options)(with_source)


def _earlier_ladders(_: click.Context, __: click.Parameter, paths: Sequence[str]) -> Any:
    if not paths:
        return None
    import msgspec  # Here, so that the other commands start without it.

    shape = list[Annotated[list[str], msgspec.Meta(min_length=2)]]
    ladders: list[list[str]] = []
    for path in paths:
        try:
            printed = json.loads(as_input(path).read_bytes())
            ladders += msgspec.convert([it["solution"] for it in printed["puzzles"]], shape)
        except (ValueError, TypeError, LookupError, RecursionError):
            raise click.BadParameter(f"{path} is not what --json prints of puzzles") from None
    return ladders


def daily_options(command: Command) -> Command:
    """Adds --daily and --date, and passes the command `day`: None if neither was given."""

    @click.option("--daily", is_flag=True, help="Today's puzzle: the same for all with one --seed.")
    @date_option("--date", "The daily puzzle of another day.")
    @functools.wraps(command)
    def with_day(*, daily: bool, date: datetime.date | None, **given: Any) -> Any:
        return command(day=date or (datetime.date.today() if daily else None), **given)

    return with_day


def date_option(flag: str, help: str) -> Callable[[Command], Command]:
    return click.option(
        flag,
        type=click.DateTime(["%Y-%m-%d"]),
        metavar="YYYY-MM-DD",
        callback=lambda _context, _option, moment: moment and moment.date(),
        help=help,
    )


_PUZZLE_OPTIONS = (
    click.option(
        "--pair",
        "pairs",
        nargs=2,
        multiple=True,
        metavar="START TARGET",
        help="Your own two words. Repeat it for more puzzles.",
    ),
    click.option(
        "--ladder",
        "ladders",
        multiple=True,
        metavar="WORDS",
        help="Your own solution, such as cat,cot,dot,dog. Repeat it for more puzzles.",
    ),
    click.option(
        "--vocabulary",
        metavar="NAME|FILE",
        help="The words to set puzzles from: everyday, children, common or a word list.  [default:"
        " everyday where it can serve, else common]",
    ),
    click.option(
        "--spelling",
        type=click.Choice(get_args(words.Spelling), case_sensitive=False),
        help="British or American words and clues.  [default: words that both spell alike]",
    ),
    click.option("--related", is_flag=True, help="Pairs with a point, such as cold to warm."),
    click.option("--start", metavar="WORD", help="Begin on this word."),
    click.option("--target", metavar="WORD", help="End on this word."),
    click.option(
        "--exclude",
        multiple=True,
        metavar="FILE",
        callback=_earlier_ladders,
        help="Earlier puzzles to avoid, as --json printed them. Repeat it for more files.",
    ),
    click.option("--length", type=int, help="Letters in each word.  [default: 4]"),
    click.option(
        "--difficulty",
        type=click.Choice(get_args(words.Difficulty), case_sensitive=False),
        help="Without it, a set runs from easy to hard.",
    ),
    click.option("--par", type=int, help="Steps in the solution."),
    seed_option,
)
