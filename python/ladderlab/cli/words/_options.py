"""The options for the dictionary, the rules and the choice of puzzles, alike in every command."""

from __future__ import annotations

import functools
import re
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import click

from ladderlab import LadderlabWarning, words
from ladderlab.cli._options import seed_option
from ladderlab.cli._output import plain
from ladderlab.cli.words._text import rare_words

Command = Callable[..., Any]


def commas_split(
    context: click.Context, parameter: click.Parameter, values: tuple[str, ...]
) -> tuple[str, ...]:
    """Lets a repeatable option also be given as one list: --allow slang,proper."""
    parts = (part.strip().lower() for value in values for part in value.split(","))
    return tuple(part for part in parts if part)


def dictionary_options(command: Command) -> Command:
    """Adds --dictionary and its companions, and passes the command `dictionary`."""

    @click.option(
        "--dictionary", "path", metavar="FILE", help="A word list.  [default: bundled English]"
    )
    @click.option("--encoding", metavar="NAME", help="Its encoding, if that is not found.")
    @click.option("--column", help="Its column of words: a heading, or a number from 1.")
    @click.option("--frequency", metavar="COLUMN", help='Its column of frequencies, or "none".')
    @click.option(
        "--allow",
        multiple=True,
        metavar="KINDS",
        callback=commas_split,
        help="Let in proper, abbreviation, hyphenated, slang, dialect, archaic or offensive words.",
    )
    @click.option("--level", type=int, help="Leave out rarer words. In English, 35 is common.")
    @functools.wraps(command)
    def with_dictionary(**given: Any) -> Any:
        choice = [given.pop(name) for name in ("path", "allow", "level")]
        reading = {name: given.pop(name) for name in ("encoding", "column", "frequency")}
        reading = {name: value for name, value in reading.items() if value is not None}
        return command(dictionary=_open_dictionary(reading, *choice), **given)

    return with_dictionary


def _open_dictionary(
    reading: dict[str, Any], path: str | None, allow: tuple[str, ...], level: int | None
) -> words.Dictionary:
    if path is None:
        if reading:
            raise click.UsageError(f"--{next(iter(reading))} is for a --dictionary file")
        return words.Dictionary.english(allow=allow, level=level)
    for name in "column", "frequency":
        if re.fullmatch(r"\d{1,4}", reading.get(name, "")):
            reading[name] = int(reading[name])
    if str(reading.get("frequency", "")).lower() == "none":
        reading["frequency"] = None
    # The notes repeat what a warning would say.
    with warnings.catch_warnings(action="ignore", category=LadderlabWarning):
        dictionary = words.Dictionary.load(path, allow=allow, **reading)
    notes = list(dictionary.notes)
    if dictionary.skipped:
        count, first = len(dictionary.skipped), dictionary.skipped[0]
        notes.append(f"{count:,} skipped, such as {first.entry[:40]!r} ({first.reason})")
    for note in notes:
        click.echo(plain(f"Note: {path}: {note}"), err=True)
    return dictionary if level is None else dictionary.up_to(level)


def rule_options(command: Command) -> Command:
    """Adds a flag for every rule, and passes the command `rules`."""

    @click.option("--add-remove", is_flag=True, help="A step may add or remove a letter.")
    @click.option("--max-length", type=int, help="No word may be longer.")
    @click.option("--anagrams", is_flag=True, help="A step may rearrange the letters.")
    @functools.wraps(command)
    def with_rules(**given: Any) -> Any:
        options = {name: given.pop(name) for name in words.Rules().to_dict()}
        return command(rules=words.Rules(**options), **given)

    return with_rules


@dataclass(frozen=True)
class PuzzleSource:
    """Pairs chosen by a person, or what to generate."""

    pairs: tuple[tuple[str, str], ...]
    wanted: dict[str, Any]
    """Those of length, difficulty, par and seed that were given."""
    agreed: dict[str, Any]
    """The dictionary and the rules."""

    def puzzles(self, count: int | None, *, default: int = 1) -> tuple[words.Puzzle, ...]:
        if self.pairs:
            if self.wanted:
                raise click.UsageError(f"--{next(iter(self.wanted))} cannot be used with --pair")
            if count not in (None, len(self.pairs)):
                raise click.UsageError(f"{count} puzzles need --pair {count} times, or not at all")
            return tuple(self._between(*pair) for pair in self.pairs)
        count = default if count is None else count
        if count == 1:
            return (words.puzzle(**self.wanted, **self.agreed),)
        return words.puzzles(count, **self.wanted, **self.agreed)

    def _between(self, start: str, target: str) -> words.Puzzle:
        puzzle = words.Puzzle.between(start, target, **self.agreed)
        # The words are not named, since players may be watching.
        if rare_words(puzzle.solution, puzzle.dictionary):
            note = (
                f"Note: par for {puzzle.start} to {puzzle.target} needs rare words; "
                f"--level {puzzle.dictionary.common_level} keeps to common ones"
            )
            click.echo(plain(note), err=True)
        return puzzle


def puzzle_options(command: Command) -> Command:
    """Adds all that chooses puzzles, dictionary and rules too, and passes the command `source`."""

    @functools.wraps(command)
    def with_source(*, pairs: tuple[tuple[str, str], ...], **given: Any) -> Any:
        agreed = {name: given.pop(name) for name in ("dictionary", "rules")}
        asked = {name: given.pop(name) for name in ("length", "difficulty", "par", "seed")}
        wanted = {name: value for name, value in asked.items() if value is not None}
        return command(source=PuzzleSource(pairs, wanted, agreed), **given)

    decorated = dictionary_options(rule_options(with_source))
    for add_option in reversed(_PUZZLE_OPTIONS):
        decorated = add_option(decorated)
    return decorated


_PUZZLE_OPTIONS = (
    click.option(
        "--pair",
        "pairs",
        nargs=2,
        multiple=True,
        metavar="START TARGET",
        help="Your own two words. Repeat it for more puzzles.",
    ),
    click.option("--length", type=int, help="Letters in each word.  [default: 4]"),
    click.option(
        "--difficulty",
        type=click.Choice(["easy", "medium", "hard"], case_sensitive=False),
        help="Without it, a set runs from easy to hard.",
    ),
    click.option("--par", type=int, help="Steps in the shortest ladder."),
    seed_option,
)
