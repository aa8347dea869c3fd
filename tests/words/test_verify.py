import pytest

from ladderlab import words

LISTED = words.Dictionary(["cat", "cot", "act", "dot", "dog", "coat", "at", "Cal", "c-t", "cét"])


def faults(ladder, **options):
    return [(f.kind, f.index) for f in words.verify(ladder, dictionary=LISTED, **options).faults]


def test_steps_are_the_words_after_the_start():
    verdict = words.verify(["COLD", " cord", "card", "ward", "warm"], start="cold", target="warm")
    assert verdict
    assert verdict.to_dict() == {
        "ok": True,
        "steps": 4,
        "words": ["cold", "cord", "card", "ward", "warm"],
        "faults": [],
    }


def test_every_fault_is_reported_and_steps_beside_a_non_word_are_still_judged():
    assert faults(
        ["cot", "xyz", "cal", "coat"], start="cat", target="dog", rules=words.Rules(max_length=3)
    ) == [
        ("wrong_start", 0),
        ("not_a_word", 1),
        ("not_one_step", 1),
        ("not_allowed", 2),
        ("not_one_step", 2),
        ("too_long", 3),
        ("not_one_step", 3),
        ("wrong_end", 3),
    ]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("cat", "'cat' is the same as the word before it. Change just one letter."),
        ("dog", "From 'cat' to 'dog' changes 3 letters. Change just one letter."),
        ("act", "From 'cat' to 'act' moves the letters around. Change just one letter."),
        ("coat", "From 'cat' to 'coat' adds 1 letter. Change just one letter."),
        ("at", "From 'cat' to 'at' takes away 1 letter. Change just one letter."),
        ("cal", "'cal' is a proper noun, so it is not allowed here."),
        ("c-t", "'c-t' is hyphenated, so it is not allowed here."),
        ("caz", "'caz' is not in the dictionary."),
    ],
)
def test_a_fault_says_what_went_wrong(word, message):
    assert [f.message for f in words.verify(["cat", word], dictionary=LISTED).faults] == [message]


def test_a_word_above_the_level_is_not_allowed_for_being_rare():
    common = words.Dictionary({"cat": 9, "cot": 1}).up_to(1)
    (fault,) = words.verify(["cat", "cot"], dictionary=common).faults
    assert (fault.kind, fault.reasons) == ("not_allowed", ("rare",))


def test_an_accented_letter_is_one_letter_and_not_the_plain_one():
    assert faults(["cat", "ce\u0301t"]) == []
    assert faults(["cét", "cet"]) == [("not_a_word", 1)]


def test_a_partial_ladder_need_not_reach_the_target():
    assert faults(["cat", "cot"], start="cat", target="dog", partial=True) == []
    assert faults(["cat", "cot"], start="cat", target="dog") == [("wrong_end", 1)]


def test_an_empty_ladder_is_sound_only_as_a_beginning():
    assert faults([], start="cat", target="dog", partial=True) == []
    assert faults([], start="cat", target="dog") == [("wrong_start", 0), ("wrong_end", 0)]
    assert words.verify([]).steps == 0


@pytest.mark.parametrize("ladder", ["cat cot", {"cat", "cot"}])
def test_a_ladder_is_words_in_order(ladder):
    with pytest.raises(TypeError, match="ladder must be a list"):
        words.verify(ladder)
