"""`ladderlab snakes make`"""

from __future__ import annotations

import io
import secrets
import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ladderlab import LadderlabError, snakes
from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import WithRules, seed_option
from ladderlab.cli._output import json_option, print_json, progress_bar, say
from ladderlab.cli._printing import key_file, printing_options, wrote
from ladderlab.cli.snakes._options import rule_options

_BOARD_FILES = (".json", ".csv", ".tsv")
_PICTURE_OPTIONS = (
    "paper",
    "font",
    "font_face",
    "large_print",
    "ink_saver",
    "answers",
    "instructions",
    "cutouts",
)
_MOST_REPEATS = 20


@click.command("make", cls=WithRules)
@click.argument("items", metavar="LIST", type=Path)
@click.option("--encoding", metavar="NAME", help="That file's encoding, if it is not Unicode.")
@printing_options("A .pdf, .svg or .png to print, or a .json or .csv board to play.", required=True)
@click.option("--minutes", type=float, help="How long a game should last on average.")
@click.option("--players", default=4, show_default=True, help="How many play on one board.")
@click.option("--seconds-per-turn", default=30.0, show_default=True, help="How long a turn takes.")
@click.option("--copies", type=click.IntRange(1, 100), default=1, help="How many different boards.")
@click.option("--one-file", is_flag=True, help="Put all the copies in one PDF.")
@click.option("--take", type=int, help="Draw this many items at random, anew for each copy.")
@click.option("--shuffle", is_flag=True, help="Put the items in a random order.")
@click.option("--size", type=int, help="How many squares.  [default: to fit the list]")
@click.option("--columns", type=int, help="How many squares in a row.")
@click.option("--answers/--no-answers", default=True, help="Add an answer key.  [default: yes]")
@click.option("--instructions", metavar="TEXT", help="Printed in place of the English rules.")
@click.option(
    "--cutouts/--no-cutouts",
    default=None,
    help="Fill spare space with counters and dice.  [default: in a PDF]",
)
@seed_option
@rule_options
@json_option
def command(
    output: str,
    title: str | None,
    copies: int,
    one_file: bool,
    seed: int | None,
    as_json: bool,
    **request: Any,
) -> None:
    """Make a board to print from a list of words, questions, or causes and effects.

    LIST is a text, CSV or .xlsx file, with columns headed Word, or Question and Answer, or Cause,
    Effect and Kind, or a quiz from Kahoot, Blooket, Quizlet, Anki or Open Trivia. Copies are
    written as board-1.pdf, board-2.pdf and so on, unless you add --one-file. The answers have a
    page of their own in a PDF, and otherwise a file, such as board-answers.png.

    \b
    Without headings, write an item on each line:
      cat
      7 × 8 = 56
      What is ice? Frozen water
      I shared -> We had fun (ladder)

    \b
    Examples:
      ladderlab snakes make words.xlsx -o board.pdf
      ladderlab snakes make sums.csv -o board.pdf --minutes 15 --players 4 --copies 6 --one-file
    """
    picture = {name: request.pop(name) for name in _PICTURE_OPTIONS}
    title = "Snakes and Ladders" if title is None else title
    seed = secrets.randbits(32) if seed is None else seed
    if one_file and Path(output).suffix.lower() != ".pdf":
        raise click.UsageError(f"--one-file needs a name that ends in .pdf, not {output}")
    paths = [Path(output)] * copies if one_file else _paths(Path(output), copies)
    is_picture = Path(output).suffix.lower() not in _BOARD_FILES
    keys = [key_file(path, picture["answers"]) if is_picture else None for path in paths]
    check_outputs(*dict.fromkeys(paths), *keys, inputs=("items", "font"))
    if is_picture:  # A missing font or extra shows now, before the boards are designed.
        snakes.Board(size=2).draw(io.BytesIO(), format=paths[0].suffix, title=title, **picture)
    boards: list[snakes.Board] = []
    with progress_bar("Designing") as bar:
        request["progress"] = bar and (lambda *_: bar(len(boards), copies))
        boards.extend(islice(_boards(request, seed), copies))
    rules, players, turn = request["rules"], request["players"], request["seconds_per_turn"]
    picture |= {"rules": rules, "players": players}
    if one_file:
        snakes.draw_boards(boards, output, title=title, **picture)
    made = []
    for number, (path, key, board) in enumerate(zip(paths, keys, boards, strict=True), 1):
        if not is_picture:
            board.save(path)
        elif not one_file:
            board.draw(path, title=title if copies == 1 else f"{title} ({number})", **picture)
        key = key if any(answer for _, answer in board.lessons.questions.values()) else None
        run = snakes.simulate(board, rules, players=players, games=20_000, seed=1)
        minutes = run.turns.mean * turn / 60
        files = {"path": str(path), "answers_path": key and str(key)}
        made.append({**files, "minutes": minutes, "board": board.to_dict()})
        if not as_json:
            length = f"about {max(minutes, 1):.0f} minutes a game"
            where = f"Wrote board {number} to {path}" if one_file else wrote(path, key)
            say(f"{where}: {_contents(board)}, {length}")
    if as_json:
        print_json({"seed": seed, "players": players, "seconds_per_turn": turn, "boards": made})
    else:
        say(f"That is with {players} playing, at {turn:g} seconds a turn. Seed {seed}.")


def _paths(output: Path, copies: int) -> list[Path]:
    numbered = [output.parent / f"{output.stem}-{n + 1}{output.suffix}" for n in range(copies)]
    return numbered if copies > 1 else [output]


def _boards(request: dict[str, Any], seed: int) -> Iterator[snakes.Board]:
    """Boards that all differ in their jumps. A warning that they share is given once."""
    seen, told, repeats = set(), set(), 0
    while repeats < _MOST_REPEATS:
        with warnings.catch_warnings(record=True, action="always") as caught:
            board = snakes.lesson_board(**request, seed=seed)
        for warning in caught:
            if str(warning.message) not in told:
                told.add(str(warning.message))
                warnings.warn(warning.message, stacklevel=1)
        seed = (seed + 1) % 2**64
        repeats = repeats + 1 if board.jumps in seen else 0
        if not repeats:
            seen.add(board.jumps)
            yield board
    raise LadderlabError(f"only {len(seen)} different boards were found: give a larger --size")


def _contents(board: snakes.Board) -> str:
    lessons = board.lessons
    counts = {
        ("word", "words"): len(lessons.words),
        ("question", "questions"): len(lessons.questions),
        ("cause and effect", "causes and effects"): len(lessons.jumps),
    }
    listed = ", ".join(f"{count} {names[count > 1]}" for names, count in counts.items() if count)
    return f"{listed} on {board.size} squares"
