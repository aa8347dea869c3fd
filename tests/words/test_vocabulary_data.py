"""The bundled vocabularies, clues and related pairs, as data."""

import difflib
import re
import runpy
from collections import Counter
from importlib.resources import files
from pathlib import Path

import pytest

from ladderlab import words

DATA = files("ladderlab.words") / "data"
SCRIPT = Path(__file__).parents[2] / "tools" / "wordlist" / "build_vocabularies.py"
WORDNET = Path("/usr/share/wordnet")


def rows(name):
    return [line.split("\t") for line in (DATA / name).read_text("utf-8").splitlines()]


ROLES = {word: role for word, _, role, _ in rows("vocabularies.txt")}
CLUES = {word: clue for word, _, _, clue in rows("vocabularies.txt")}
PAIRS = rows("related.txt")
REGIONS = dict(rows("spellings.txt"))


def stems(word, endings):
    """What `word` may be made from by one of these endings: hop, hope and hopp for hopping."""
    for ending in endings:
        stem = word.removesuffix(ending)
        if stem != word and len(stem) >= 2:
            yield stem
            if ending[0] in "ei":
                yield stem + "e"
                yield re.sub(r"(.)\1$", r"\1", stem)
                yield re.sub("i$", "y", stem)


def words_of(clue):
    return re.findall("[a-z]+", clue.lower())


def test_the_bundled_files_are_what_the_script_builds():
    built = runpy.run_path(SCRIPT)["files"]()
    assert [name for name in built if (DATA / name).read_text("utf-8") != built[name]] == []


def test_no_clue_contains_its_word_even_inside_another():
    assert [word for word, clue in CLUES.items() if word in clue.lower()] == []


def test_no_clue_contains_a_form_of_its_words_stem():
    endings = ("s", "es", "ed", "ing", "er", "est", "en", "y", "ly")

    def family(word):
        return {word} | {stem for stem in stems(word, endings) if len(stem) > 2 and stem in CLUES}

    telling = [
        word
        for word, clue in CLUES.items()
        if any(family(word) & family(other) for other in words_of(clue))
    ]
    assert telling == []


@pytest.mark.skipif(not WORDNET.exists(), reason="needs Debian's wordnet-base")
def test_no_clue_contains_an_irregular_form_of_its_word():
    lines = [line for path in WORDNET.glob("*.exc") for line in path.read_text().splitlines()]
    forms = [(form, base) for form, *bases in map(str.split, lines) for base in bases]
    either_way = forms + [(base, form) for form, base in forms]
    assert [(a, b) for a, b in either_way if b in words_of(CLUES.get(a, ""))] == []


def test_a_clue_is_one_short_line_that_any_font_can_print():
    fit = re.compile(r'[A-Z0-9"_][ -~]{1,44}')
    assert [clue for clue in CLUES.values() if not fit.fullmatch(clue)] == []


@pytest.mark.parametrize("spelling", ["uk", "us"])
def test_no_two_words_of_one_length_share_a_clue(spelling):
    clues = {word: clue for word, clue in CLUES.items() if REGIONS.get(word, spelling) == spelling}
    uses = Counter((len(word), clue.lower()) for word, clue in clues.items())
    assert [clue for clue, count in uses.items() if count > 1] == []


def test_clues_are_spelt_alike_in_britain_and_america():
    assert [clue for clue in CLUES.values() if REGIONS.keys() & words_of(clue)] == []


FILLERS = """a an the of to in on for with and or it its is are as at by you your they them that one
who from not up out s t has have do does did was be what where very like"""


def gist(clue):
    kept = set(words_of(clue)) - set(FILLERS.split())
    bare = (re.sub("(?<=...)(ing|ie[sd]|e[sdr]?|s|y)$", "", word) for word in kept)
    return {re.sub(r"(.)\1$", r"\1", word) for word in bare}


def test_neighbours_have_no_twin_clues_and_do_not_give_each_other_away():
    def are_twins(word, other):
        one, two = CLUES[word], CLUES[other]
        shares_gist = 2 * len(gist(one) & gist(two)) >= len(gist(one) | gist(two)) > 0
        is_named = gist(other) & gist(one)
        return shares_gist or is_named or difflib.SequenceMatcher(None, one, two).ratio() >= 0.75

    agreed = {
        "dictionary": words.Dictionary(list(CLUES)),
        "rules": words.Rules(add_remove=True, anagrams=True),
    }
    steps = [(word, other) for word in CLUES for other in words.neighbors(word, **agreed)]
    in_one_puzzle = [step for step in steps if {*map(REGIONS.get, step)} != {"uk", "us"}]
    assert [step for step in in_one_puzzle if are_twins(*step)] == []


def test_no_end_is_another_word_with_an_ending():
    lookalikes = "bed feed heed need reed ring seed shed thing wed weed wicked wing"
    inflected = {
        word
        for word, role in ROLES.items()
        if role == "end" and not word.endswith("ss")
        if any(stem in CLUES for stem in stems(word, ("s", "es", "ed", "ing")))
    }
    assert inflected - set(lookalikes.split()) == set()


@pytest.mark.parametrize("word", ["mice", "feet", "ran", "sung", "wider", "best", "rose", "left"])
def test_irregular_forms_and_words_that_read_as_one_are_inflected(word):
    assert ROLES[word] == "inflected"


def test_there_are_300_related_pairs_and_none_twice():
    assert len({frozenset(pair) for pair in PAIRS}) == len(PAIRS) >= 300


def test_every_related_pair_is_solvable_and_neither_trivial_nor_a_slog():
    assert [pair for pair in PAIRS if not 2 <= words.Puzzle.between(*pair).par <= 12] == []
