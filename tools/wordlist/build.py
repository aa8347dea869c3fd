"""Builds the bundled English list from Debian's `scowl` and `wordnet-base` packages.

Beside this script, `tags/<tag>.txt` has the words given that tag, `junk.txt` the entries to leave
out, `added.txt` the words to add, and `spellings.txt` corrections to the British and American
lists. It stops at a tagged or junk word that is not in the list, or an added one that is.
"""

from __future__ import annotations

import gzip
import re
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
OUTPUT = HERE.parents[1] / "python" / "ladderlab" / "words" / "data"
SCOWL = Path("/usr/share/dict/scowl")
SCOWL_README = Path("/usr/share/doc/scowl/README.gz")
WORDNET = Path("/usr/share/wordnet")

RAREST = 70
SPELLINGS = (
    "english",
    "american",
    "british",
    "british_z",
    "variant_1",
    "variant_2",
    "british_variant_1",
    "british_variant_2",
)
TAGS = ("proper", "abbreviation", "hyphenated", "slang", "dialect", "archaic", "offensive")


@dataclass
class Entry:
    level: int
    tags: set[str] = field(default_factory=set)


def folded(word: str) -> str:
    """Lower case, without accents: café is cafe."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFD", word.lower())
        if not unicodedata.combining(letter)
    )


def listed(path: Path) -> list[str]:
    """The words of a data file, where `#` begins a comment."""
    return re.sub("#.*", "", path.read_text(encoding="utf-8")).split()


def scowl(*categories: str, spellings: Iterable[str] = SPELLINGS) -> Iterator[tuple[str, int]]:
    """Each spelling in these categories, as SCOWL writes it, with its level."""
    for spelling in spellings:
        for category in categories:
            for path in sorted(SCOWL.glob(f"{spelling}-{category}.*")):
                level = int(path.suffix[1:])
                if level <= RAREST:
                    for word in path.read_text(encoding="utf-8").split():
                        if re.fullmatch("[a-z]+", folded(word)):
                            yield word, level


def ordinary_words() -> dict[str, Entry]:
    levels: dict[str, int] = defaultdict(lambda: RAREST)
    for word, level in scowl("words"):
        levels[folded(word)] = min(levels[folded(word)], level)
    for word in listed(HERE / "junk.txt"):
        if levels.pop(word, None) is None:
            sys.exit(f"junk.txt: {word} is not one of SCOWL's words, or is there twice")
    for word in listed(HERE / "added.txt"):
        if word in levels:
            sys.exit(f"added.txt: {word} is in the list already")
        levels[word] = RAREST
    return {word: Entry(level) for word, level in levels.items()}


def names_and_abbreviations() -> dict[str, Entry]:
    """A spelling that is both (Al, AL) gets one tag, the commoner, so that one `allow` finds it."""
    readings = [(level, "abbreviation", word) for word, level in scowl("abbreviations")]
    for word, level in scowl("upper", "proper-names"):
        initials = word.removesuffix("s").isupper() and len(word.removesuffix("s")) > 1
        readings.append((level, "abbreviation" if initials else "proper", word))
    readings.sort(key=lambda reading: (reading[0], reading[1] != "proper"))
    entries: dict[str, Entry] = {}
    for level, tag, word in readings:
        entries.setdefault(folded(word), Entry(level, {tag}))
    return entries


def hyphenated_words() -> dict[str, Entry]:
    """From WordNet, since SCOWL has no hyphenated words."""
    entries = {}
    for path in sorted(WORDNET.glob("data.*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if not line.startswith(" "):
                _, _, _, count, *rest = line.split()
                for lemma in rest[: 2 * int(count, 16) : 2]:
                    word = lemma.partition("(")[0]
                    if re.fullmatch("[a-z]+(-[a-z]+)+", word):
                        entries[word] = Entry(RAREST, {"hyphenated"})
    return entries


def english() -> dict[str, Entry]:
    entries = names_and_abbreviations() | hyphenated_words() | ordinary_words()
    for path in sorted(HERE.glob("tags/*.txt")):
        for word in listed(path):
            if word not in entries:
                sys.exit(f"tags/{path.name}: {word} is not in the list")
            entries[word].tags.add(path.stem)
    return entries


def regions() -> dict[str, str]:
    """The words that are only British or only American."""
    uk, us = (
        {folded(word) for word, _ in scowl("words", spellings=[spelling])}
        for spelling in ("british", "american")
    )
    found = dict.fromkeys(uk - us, "uk") | dict.fromkeys(us - uk, "us")
    corrections = re.sub("#.*", "", (HERE / "spellings.txt").read_text(encoding="utf-8"))
    for region, *words in map(str.split, corrections.strip().splitlines()):
        found |= dict.fromkeys(words, region)
    return {word: region for word, region in found.items() if region != "both"}


def notice() -> str:
    readme = gzip.decompress(SCOWL_README.read_bytes()).decode()
    credits = readme.partition("COPYRIGHT, SOURCES, and CREDITS:")[2].partition("FUTURE PLANS:")[0]
    # Every WordNet data file opens with the licence, in numbered and indented lines.
    licence = re.findall(r"^  \d+ (.*?) *$", (WORDNET / "data.adv").read_text("utf-8"), re.M)
    preface = (HERE / "notice-preface.txt").read_text(encoding="utf-8")
    sections = [preface, "SCOWL\n=====", credits, "WordNet\n=======", "\n".join(licence)]
    return "\n\n".join(section.strip() for section in sections) + "\n"


def files() -> dict[str, str]:
    """The content of every file of the bundled data, by its path there."""
    by_length: dict[int, list[str]] = defaultdict(list)
    for word, entry in sorted(english().items()):
        tags = ",".join(sorted(entry.tags, key=TAGS.index))
        by_length[len(word)].append(f"{word}\t{entry.level}\t{tags}\n")
    lists = {f"english/{length}.txt": "".join(lines) for length, lines in by_length.items()}
    spellings = "".join(f"{word}\t{region}\n" for word, region in sorted(regions().items()))
    return lists | {"spellings.txt": spellings, "NOTICE.txt": notice()}


def main() -> None:
    if not (SCOWL.is_dir() and SCOWL_README.is_file() and WORDNET.is_dir()):
        sys.exit("Install Debian's scowl and wordnet-base packages, with their documentation.")
    built = files()
    (OUTPUT / "english").mkdir(parents=True, exist_ok=True)
    for stale in OUTPUT.glob("english/*.txt"):
        stale.unlink()
    for name, content in built.items():
        (OUTPUT / name).write_bytes(content.encode())


if __name__ == "__main__":
    main()
