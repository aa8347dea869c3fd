import runpy
from importlib.resources import files
from pathlib import Path

import pytest

from ladderlab import words

DATA = files("ladderlab.words") / "data"
SCRIPT = Path(__file__).parents[2] / "tools" / "wordlist" / "build.py"
KINDS = {
    "proper": "paris london shakespeare jane jill york kent french molly",
    "abbreviation": "nato fbi kcal",
    "hyphenated": "well-known",
    "slang": "gonna innit wanna",
    "dialect": "bairn bairns nowt",
    "archaic": "hath doth thee",
    "offensive": "chink chinks spick dyke shit shitting bullshit arsing queerer halfbreed",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_tagged_word_is_in_only_when_its_own_kind_is_allowed(kind):
    allowed = words.Dictionary.english(allow={kind})
    all_others = words.Dictionary.english(allow=set(KINDS) - {kind})
    for word in KINDS[kind].split():
        assert word in allowed
        assert word not in all_others


@pytest.mark.parametrize(
    "sample",
    [
        "fat pot pawn slope organ prick bill wives",
        "orca shorn donut loch tech maths app leant carb",
        "color colour organize organise gray grey",
        "cafe naive",
    ],
    ids=["not over-blocked", "in any dictionary", "US and UK", "accents folded"],
)
def test_ordinary_words_stay(sample):
    assert [word for word in sample.split() if word not in words.Dictionary.english()] == []


def test_junk_is_not_a_word():
    assert not any(word in words.Dictionary.english() for word in ["cs", "kb", "b"])
    everything = words.Dictionary.english(allow=set(KINDS))
    assert not any(word in everything for word in ["hims", "ssh", "pwn"])


def test_no_shortest_way_from_black_to_white_passes_a_slur():
    assert not any("chink" in ladder for ladder in words.all_shortest("black", "white"))


def test_the_notices_ship_with_the_list_and_mark_it_as_modified():
    notice = (DATA / "NOTICE.txt").read_text(encoding="utf-8")
    for needed in ["MODIFIED", "Kevin Atkinson", "Geoff Kuenning", "WordNet 3.0 Copyright"]:
        assert needed in notice


def test_the_bundled_files_are_what_the_script_builds():
    script = runpy.run_path(SCRIPT)
    if not (script["SCOWL_README"].exists() and script["WORDNET"].exists()):
        pytest.skip("needs Debian's scowl and wordnet-base")
    built = script["files"]()
    assert len(built) == len(list((DATA / "english").iterdir())) + 2
    assert [name for name in built if (DATA / name).read_text("utf-8") != built[name]] == []
