import pickle
import random
from collections import Counter

import msgspec
import pandas as pd
import pytest

from ladderlab import LadderlabError, LimitError, UnknownWordError
from ladderlab._io.word_puzzles import _OwnList, _save_dictionary
from ladderlab.words import Dictionary


def levels(dictionary):
    return {word: dictionary.level(word) for word in dictionary}


def common(dictionary):
    return list(dictionary.up_to(dictionary.common_level))


@pytest.mark.parametrize(
    ("listed", "allow", "expected"),
    [
        ("cat cot dot Paris NATO x-ray", (), "cat cot dot"),
        ("cat cot dot Paris NATO x-ray", {"proper"}, "cat cot dot paris"),
        ("cat cot dot Paris NATO x-ray", ["abbreviation", "hyphenated"], "cat cot dot nato x-ray"),
        ("cat cot dot iPhone PhD", "proper", "cat cot dot iphone"),
        ("CAT PARIS", (), "cat paris"),
        ("Cat Paris", (), "cat paris"),
        ("Cat cot", (), "cat cot"),
        ("cat it's b2 -ing a.m. 🙂", "hyphenated", "cat"),
        ("ΟΔΟΣ КОТ", (), "οδος кот"),
        ("cafe\u0301 café cafe", (), "cafe café"),
        ("猫 कमल ねこ", (), "कमल ねこ 猫"),
        ("gonna hath", (), "gonna hath"),
    ],
)
def test_a_list_is_taken_as_agreed_but_for_what_its_spelling_shows(listed, allow, expected):
    assert list(Dictionary(listed.split(), allow=allow)) == expected.split()


def test_an_entry_is_reported_as_skipped_only_if_its_word_is_lost():
    made = Dictionary(["cat", "cot", "dot", "Cat", "", " Oz ", "b2"])
    assert made.skipped == (("Oz", "proper", None), ("b2", "digits", None))


def test_a_whole_table_is_not_taken_for_a_list_of_its_headings():
    table = pd.DataFrame({"week": [1, 2], "word": ["cat", "cot"]})
    with pytest.raises(TypeError, match="single column"):
        Dictionary(table)
    assert list(Dictionary(table["word"])) == ["cat", "cot"]


def test_frequencies_become_ranks_and_the_more_frequent_half_is_common():
    made = Dictionary(Counter(a=900, b=50, c=50, d=2.5, e=0, f=-1, Oz=999))
    assert levels(made) == {"a": 1, "b": 2, "c": 2, "d": 4, "e": 5, "f": 6}
    assert common(made) == ["a", "b", "c"]


def test_a_long_tail_of_equally_rare_words_is_not_common():
    assert common(Dictionary({"a": 9} | dict.fromkeys("bcdefg", 1))) == ["a"]


def test_common_names_the_common_words_and_keeps_the_order_of_the_rest():
    made = Dictionary({"a": 3, "b": 2, "c": 1}, common=["C", "absent"])
    assert common(made) == ["c"]
    assert made.level("c") < made.level("a") < made.level("b")


def test_a_copy_with_words_added_or_removed_leaves_the_original_alone():
    original = Dictionary(["cat", "cot", "dot", "Oz"], common=["cat"])
    copy = original.with_words(["Oz", "cot"]).with_words("cat", level=7).without_words(["DOT", "x"])
    assert levels(copy) == {"cat": 7, "cot": 2, "oz": 1}
    assert levels(original) == {"cat": 1, "cot": 2, "dot": 2}
    with pytest.raises(LadderlabError, match='cannot add "b&2"'):
        original.with_words(["b&2"])


def test_the_fingerprint_follows_words_and_levels_but_not_their_order():
    made = Dictionary(["cat", "cot"])
    assert made.fingerprint == "406c80a0a129e713db51294a92a33b83"
    assert {made, Dictionary(["COT", "CAT", "CAT"]), Dictionary({"cat": 4, "cot": 4})} == {made}
    assert made != Dictionary(["cat", "cot"], common=["cat"])
    assert made != made.with_words(["dot"])


def test_level_picks_how_rare_an_english_word_may_be():
    english = Dictionary.english()
    assert list(Dictionary.english(level=20)) == [w for w in english if english.level(w) <= 20]
    with pytest.raises(UnknownWordError, match="too rare"):
        Dictionary.english(level=20).level("orca")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Dictionary({"cat": 2, "cét": 1, "dot": 1, "Oz": 1}),
        lambda: Dictionary([]),
        lambda: Dictionary.english(allow="slang", level=35).with_words("zzz").without_words("cat"),
    ],
)
def test_a_dictionary_survives_pickling_and_its_saved_form(make):
    made = make()
    form = _save_dictionary(made)
    saved = msgspec.json.encode(form)
    assert len(saved) < 1000
    for copy in (
        pickle.loads(pickle.dumps(made)),
        msgspec.json.decode(saved, type=type(form)).build(),
    ):
        assert copy == made
        assert copy._core.listing(True) == made._core.listing(True)


@pytest.mark.parametrize("line", ["Cat\t1\t", "cat\t\t", "cat\t1\tnew", "cat", "\t1\t", "cat\té"])
def test_a_damaged_listing_is_refused(line):
    with pytest.raises(LadderlabError, match="not a listed word"):
        _OwnList(line, 1).build()


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: Dictionary("words.txt"), TypeError, "Dictionary.load"),
        (lambda: Dictionary(["cat", 7]), TypeError, "not 7"),
        (lambda: Dictionary(["\ud800"]), LadderlabError, "not valid Unicode"),
        (lambda: Dictionary({"cat": float("nan")}), LadderlabError, "'cat'.*finite"),
        (lambda: Dictionary([], allow=["rare"]), LadderlabError, "'proper'.*not 'rare'"),
        (lambda: Dictionary(["a" * 1001]), LimitError, "1000 characters"),
        (lambda: Dictionary(["İ" * 600]), LimitError, "1000 characters"),
        (lambda: Dictionary(iter(lambda: "a", None)), LimitError, "10 million"),
    ],
)
def test_bad_input_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()


def test_edits_applied_in_one_pass_give_what_they_give_one_by_one():
    rng, named = random.Random(1), ["cat", "abbe", "paris", "zog", "x-ray"]
    for _ in range(3):
        made = Dictionary.english()
        for _ in range(8):
            some, level = rng.sample(named, 2), rng.choice([None, 10, 55, 90])
            edit = rng.choice(["with", "with", "without", "up_to"])
            if edit == "with":
                made = made.with_words(some, level=level)
            else:
                made = made.without_words(some) if edit == "without" else made.up_to(level or 50)
        assert pickle.loads(pickle.dumps(made))._core.listing(True) == made._core.listing(True)
