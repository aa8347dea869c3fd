"""The options for the dictionary and the rules, alike in every command."""

from __future__ import annotations

import functools
import re
import warnings
from typing import Any, get_args

import click

from ladderlab import LadderlabWarning, words
from ladderlab.cli._options import Command, RuleOption
from ladderlab.cli._output import plain

_VOCABULARIES = get_args(words.VocabularyName)
_READING_OPTIONS = ("encoding", "column", "frequency", "language", "fold_accents")


def split_at_commas(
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
    @click.option("--encoding", metavar="NAME", help="That of word lists that are not Unicode.")
    @click.option("--column", help="Its column of words: a heading, or a number from 1.")
    @click.option("--frequency", metavar="COLUMN", help='Its column of frequencies, or "none".')
    @click.option("--language", metavar="CODE", help="Its language, such as tr, es, fa or ca.")
    @click.option("--fold-accents", is_flag=True, help="Count é and e as one letter.")
    @click.option(
        "--allow",
        multiple=True,
        metavar="KINDS",
        callback=split_at_commas,
        help="Let in proper, abbreviation, hyphenated, slang, dialect, archaic or offensive"
        " words, or those with digits.",
    )
    @click.option("--level", type=int, help="Leave out rarer words. In English, 35 is common.")
    @functools.wraps(command)
    def with_dictionary(**given: Any) -> Any:
        choice = [given.pop(name) for name in ("path", "allow", "level")]
        reading = {name: given.pop(name) for name in _READING_OPTIONS}
        reading = {name: value for name, value in reading.items() if value not in (None, False)}
        if choice[0] is None and given.get("vocabulary"):
            reading.pop("encoding", None)  # It is then for the vocabulary's file alone.
        return command(dictionary=_open_dictionary(reading, *choice), **given)

    return with_dictionary


def _open_dictionary(
    reading: dict[str, Any], path: str | None, allow: tuple[str, ...], level: int | None
) -> words.Dictionary:
    if path is None:
        if reading:
            flag = next(iter(reading)).replace("_", "-")
            raise click.UsageError(f"--{flag} is for a --dictionary file")
        return words.Dictionary.english(allow=allow, level=level)
    for name in "column", "frequency":
        if re.fullmatch(r"\d{1,4}", reading.get(name, "")):
            reading[name] = int(reading[name])
    if str(reading.get("frequency", "")).lower() == "none":
        reading["frequency"] = None
    dictionary = load_with_notes(path, allow=allow, **reading)
    return dictionary if level is None else dictionary.up_to(level)


def open_vocabulary(given: str, language: str | None) -> str | words.Dictionary:
    if given.lower() in _VOCABULARIES:
        return given.lower()
    try:
        # Whether a name, a number or a hyphenated word may be used is for the dictionary to say.
        kinds = "proper", "abbreviation", "hyphenated", "digits"
        encoding = click.get_current_context().params["encoding"]
        return load_with_notes(
            given, allow=kinds, frequency=None, language=language, encoding=encoding
        )
    except FileNotFoundError:
        message = f"{given!r} is not a file, nor one of {', '.join(_VOCABULARIES)}"
        raise click.BadParameter(message, param_hint="--vocabulary") from None


def load_with_notes(path: str, **reading: Any) -> words.Dictionary:
    """Reads a word list, and says how it was read and what was left out."""
    # The notes repeat what a warning would say.
    with warnings.catch_warnings(action="ignore", category=LadderlabWarning):
        dictionary = words.Dictionary.load(path, **reading)
    notes = list(dictionary.notes)
    if dictionary.skipped:
        count, first = len(dictionary.skipped), dictionary.skipped[0]
        notes.append(f"{count:,} skipped, such as {first.entry[:40]!r} ({first.reason})")
    for note in notes:
        click.echo(plain(f"Note: {path}: {note}"), err=True)
    return dictionary


def rule_options(command: Command) -> Command:
    """Adds a flag for every rule, and passes the command `rules`."""

    option = functools.partial(click.option, cls=RuleOption)

    @option("--add-remove", is_flag=True, help="A step may add or remove a letter.")
    @option("--max-length", type=int, help="No word may be longer.  [default: no limit]")
    @option("--anagrams", is_flag=True, help="A step may rearrange the letters.")
    @functools.wraps(command)
    def with_rules(**given: Any) -> Any:
        options = {name: given.pop(name) for name in words.Rules().to_dict()}
        return command(rules=words.Rules(**options), **given)

    return with_rules
