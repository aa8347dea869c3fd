"""Feeds damaged files to every reader, under a cap on memory. Only `LadderlabError` may come out.

python tests/fuzz.py --seed 1 --seconds 600
"""

import argparse
import contextlib
import gzip
import io
import itertools
import json
import random
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
import zipfile
from collections import Counter
from pathlib import Path

import openpyxl

from ladderlab import LadderlabError, LadderlabWarning, snakes, words
from ladderlab._io import stored

FIXTURES = Path(__file__).parent / "fixtures"
MEMORY_BYTES = 1500 * 2**20
CPU_SECONDS_A_CASE = 10
PIECES = [
    *"\n\n\n\t ,,;|\"'[]{}():=/#-.*&!\\\0\x1b²é٣\u2028",
    *["snakes", "ladders", "size", "from", "to", "type", "head", "tail", "square", "id", "tiles"],
    *["word", "count", "rank", "question", "answer", "columns", "data", "lessons", "null", "NaN"],
    *["0", "-1", "1", "22", "2,5", "1e999", "9" * 30, "9" * 5000, "\\ud800", "\\x", "//", "/*"],
    *['"""', "- ", ": ", " = ", "&a ", "*a", "SET ", "FLAG num", "AF ", "export default "],
]
NUMBERS = [0, -1, 1, 2, 7, 100, 1000, 10**7, 2**31, 2**63, 2**64, 10**30, 0.5, 1e308, float("nan")]
VALUES = [
    *NUMBERS,
    None,
    True,
    "",
    "cat",
    "Ann",
    "\ud800",
    "a" * 2000,
    [],
    {},
    [[]],
    [0, 0],
    {"": 1},
]
SUFFIXES = [".txt", ".csv", ".json", ".toml", ".yaml", ".dic"]
MODES = words.Solo, words.Race, words.Match, words.Collaboration, words.Referee


def damaged_text(rng, text):
    for _ in range(rng.choice([1, 1, 2, 4])):
        at, other = rng.randint(0, len(text)), rng.randint(0, len(text))
        patch = rng.choice([rng.choice(PIECES), rng.choice(PIECES), text[other : other + 20], ""])
        text = text[:at] + patch * rng.choice([1, 1, 1, 3, 60]) + text[at + rng.choice([0, 1, 5]) :]
    return text


def damaged_value(rng, value):
    """JSON's data with one part replaced, dropped or repeated."""
    if not (isinstance(value, list | dict) and value) or rng.random() < 0.05:
        if isinstance(value, str) and rng.random() < 0.5:
            return damaged_text(rng, value)
        if type(value) is int and rng.random() < 0.7:
            return rng.choice([value + 1, value - 1, rng.choice(NUMBERS)])
        return rng.choice(VALUES)
    value = value.copy()
    key = rng.choice(list(value if isinstance(value, dict) else range(len(value))))
    if (luck := rng.random()) < 0.07:
        del value[key]
    elif luck < 0.15 and isinstance(value, list):
        value.insert(key, rng.choice(value))
    else:
        value[key] = damaged_value(rng, value[key])
    return value


def damaged_json(rng, text):
    """A save gets a fresh checksum, so that the damage reaches what lies behind it."""
    fields = json.loads(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        fields = damaged_value(rng, fields)
    if isinstance(fields, dict) and fields.pop("checksum", None):
        fields["checksum"] = stored._checksum(fields)
    return json.dumps(fields)


def damaged_file(rng, data):
    if data.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(data)) as source:
            members = {name: source.read(name).decode() for name in source.namelist()}
        name = rng.choice([*members, *["xl/worksheets/sheet1.xml"] * 9])
        members[name] = damaged_text(rng, members[name])
        with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as copy:
            for name, text in members.items():
                copy.writestr(name, text)
        data = packed.getvalue()
    else:
        text = data.decode("utf-8-sig", "replace")
        is_tree = text.startswith('{"') and rng.random() < 0.7
        text = damaged_json(rng, text) if is_tree else damaged_text(rng, text)
        data = text.encode(rng.choice(["utf-8"] * 12 + ["utf-16", "cp1250"]), "replace")
    data = gzip.compress(data, mtime=0) if rng.random() < 0.05 else data
    if data and rng.random() < 0.08:
        at = rng.randrange(len(data))
        data = data[:at] + rng.randbytes(1) + data[at + 1 :] * rng.choice([0, 1, 1])
    return data


def workbook():
    book = openpyxl.Workbook()
    for row in ["Title"], ["square", "to", "word", "count"], [3, 22, "cat", 0.5], [17, 4, "cot", 2]:
        book.active.append(row)
    book.active.merge_cells("D3:D4")
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def targets():
    """Each reader by name, with the files to damage for it."""

    def files(*patterns):
        return [path.read_bytes() for each in patterns for path in sorted(FIXTURES.glob(each))]

    def from_json(kind):
        return lambda path: kind.from_json(path.read_bytes()).view()

    def bests(path):
        return words.Solo(puzzle, player="Zoë", bests=path).best

    def affixes(path):
        path.replace(path.with_name("list.aff"))
        path.with_name("list.dic").write_bytes(*files("reported/words/forbidden.dic"))
        return words.Dictionary.load(path.with_name("list.dic"))

    def by_column(path):
        return words.Dictionary.load(path, column="word", frequency=2)

    def clues(path):
        words.worksheet([puzzle], path.with_name("sheet.svg"), clues=path)

    puzzle = words.Puzzle.between("cat", "dog")
    boards = [*files("boards/*", "reported/boards/*", "board-v1.*"), workbook()]
    lists = [*files("word_lists/*", "reported/words/*", "board-v1.csv"), workbook()]
    lists.append(b'{"words": [{"word": "cat", "count": 5}, {"word": "cot", "count": 2}]}')
    return {
        "Board.load": (snakes.Board.load, boards),
        "Dictionary.load": (words.Dictionary.load, lists),
        "Dictionary.load by column": (by_column, lists),
        "Hunspell affixes": (affixes, files("reported/words/forbidden.aff")),
        "clues": (clues, [b"word,clue\ncot,a small bed\ndot,a spot", b"cot: a bed\ncog - a wheel"]),
        "lesson_board": (lambda path: snakes.lesson_board(path, seed=1), files("lessons/*")),
        "Game.load": (lambda path: snakes.Game.load(path).view(), files("game-v1.json")),
        "Game.from_json": (from_json(snakes.Game), files("game-v1.json")),
        "Run.load": (lambda path: snakes.Run.load(path).to_dict(), files("run-v1.json")),
        "bests": (bests, files("words-bests-v1.json")),
    } | {
        f"{mode.__name__}.from_json": (from_json(mode), files(f"words-{mode.__name__.lower()}-*"))
        for mode in MODES
    }


class TooSlow(BaseException):
    pass


def too_slow(*_):
    raise TooSlow


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--cases", type=int, help="stop after this many")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    signal.signal(signal.SIGVTALRM, too_slow)
    readers, end = targets(), time.monotonic() + options.seconds
    names = [*readers, *["Board.load"] * 5, *["Dictionary.load"] * 3]
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", LadderlabWarning)
    tried, accepted, faults = Counter(), Counter(), 0
    for case in itertools.islice(itertools.count(), options.cases):
        if time.monotonic() > end:
            break
        rng = random.Random(f"{options.seed} {case}")
        read, samples = readers[name := names[case % len(names)]]
        data = damaged_file(rng, rng.choice(samples))
        tried[name] += 1
        with tempfile.TemporaryDirectory() as folder:
            (path := Path(folder, "case" + rng.choice(SUFFIXES))).write_bytes(data)
            signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS_A_CASE)
            try:
                with contextlib.suppress(LadderlabError):
                    read(path)
                    accepted[name] += 1
            except KeyboardInterrupt:
                raise
            except BaseException:  # A panic in the core is not an `Exception`.
                faults += 1
                print(f"case {case}, {name}, {path.name}: {data[:2000]!r}", file=sys.stderr)
                traceback.print_exc(limit=-3)
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(json.dumps({"faults": faults, "tried": tried, "accepted": accepted}))


if __name__ == "__main__":
    main()
