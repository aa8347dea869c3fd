"""Builds the bundled vocabularies, clues and related pairs from the files in `vocabulary/`.

Run `python tools/wordlist/build_vocabularies.py`, after `build.py` if the English list has changed.
`children.txt` and `everyday.txt` have a word and its clue on each line, and `related.txt` a pair.
Words in `inflected.txt` and `poor-ends.txt` are never an end. The latter include words for people,
which a random partner could turn into an insult. The script stops at a word that is tagged, rarer
than level 50, never shown or without a clue.

The candidates that were read are all common words of three and four letters, and those of five and
six that can be on a ladder.
"""

from __future__ import annotations

import sys
from pathlib import Path

SOURCES = Path(__file__).parent / "vocabulary"
DATA = Path(__file__).parents[2] / "python" / "ladderlab" / "words" / "data"

LENGTHS = range(3, 7)
RAREST = 50


def lines(path: Path) -> list[str]:
    """The lines of a data file that are neither blank nor a comment."""
    text = path.read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def listed(path: Path) -> list[str]:
    return " ".join(lines(path)).split()


def candidates() -> set[str]:
    """The words of the English list that a vocabulary may hold."""
    rows = (line.split("\t") for n in LENGTHS for line in lines(DATA / "english" / f"{n}.txt"))
    ordinary = {word for word, level, tags in rows if int(level) <= RAREST and not tags}
    return ordinary - set(listed(DATA / "never-shown.txt"))


def clued_words() -> dict[str, tuple[str, str]]:
    """For each word, the smallest vocabulary that holds it, and its clue."""
    allowed = candidates()
    words = {}
    for vocabulary in ("children", "everyday"):
        for line in lines(SOURCES / f"{vocabulary}.txt"):
            word, _, clue = line.partition(" ")
            if word not in allowed or word in words or not clue.strip():
                sys.exit(f"{vocabulary}.txt: {word} is no candidate, is there twice or has no clue")
            words[word] = vocabulary, clue.strip()
    return words


def files() -> dict[str, str]:
    """The content of each file that this script builds, by its name in the bundled data."""
    words = clued_words()
    for name in ("inflected.txt", "poor-ends.txt", "related.txt"):
        if strays := sorted(set(listed(SOURCES / name)) - set(words)):
            sys.exit(f"{name}: {strays[0]} is in neither vocabulary")
    roles = dict.fromkeys(listed(SOURCES / "poor-ends.txt"), "rung")
    roles |= dict.fromkeys(listed(SOURCES / "inflected.txt"), "inflected")
    rows = [
        f"{word}\t{vocabulary}\t{roles.get(word, 'end')}\t{clue}\n"
        for word, (vocabulary, clue) in sorted(words.items())
    ]
    pairs = ["\t".join(line.split()) + "\n" for line in sorted(lines(SOURCES / "related.txt"))]
    return {"vocabularies.txt": "".join(rows), "related.txt": "".join(pairs)}


def main() -> None:
    for name, content in files().items():
        (DATA / name).write_bytes(content.encode())


if __name__ == "__main__":
    main()
