import math
import subprocess
import sys

import numpy as np
import pytest

from ladderlab import LadderlabError, UnknownWordError, words
from random_words import all_strings

PETS = words.Dictionary(["cat", "cot", "cog", "dot", "dog", "emu", "coat", "at", "act"])


def test_leetcode_126_has_two_ladders_of_four_steps():
    listed = words.Dictionary(["hit", "hot", "dot", "dog", "lot", "log", "cog"])
    assert [" ".join(each) for each in words.all_shortest("hit", "cog", dictionary=listed)] == [
        "hit hot dot dog cog",
        "hit hot lot log cog",
    ]
    assert words.solve("hit", "cog", dictionary=listed).steps == 4


def test_english_is_the_default_and_case_and_spaces_never_matter():
    assert words.solve(" COLD", "Warm\n") == ("cold", "cord", "card", "ward", "warm")


def test_commoner_words_win_a_tie_and_then_code_points():
    assert words.solve("cat", "dog", dictionary=PETS)[2] == "cog"
    frequent = words.Dictionary({"cat": 5, "cot": 5, "cog": 1, "dot": 2, "dog": 5})
    assert words.solve("cat", "dog", dictionary=frequent)[2] == "dot"


def test_no_ladder_is_an_answer_and_not_an_error():
    assert words.solve("cat", "emu", dictionary=PETS) is None
    assert words.hint("cat", "emu", dictionary=PETS) is None
    assert words.count_shortest("cat", "emu", dictionary=PETS) == 0
    assert list(words.all_shortest("cat", "emu", dictionary=PETS)) == []


def test_a_word_is_a_ladder_of_no_steps_to_itself():
    assert words.solve("emu", "emu", dictionary=PETS) == ("emu",)
    assert words.count_shortest("emu", "emu", dictionary=PETS) == 1
    assert words.distances([("emu", "emu")], dictionary=PETS).tolist() == [0]


@pytest.mark.parametrize("search", [words.solve, words.count_shortest, words.all_shortest])
def test_an_unknown_word_names_itself_and_its_near_misses(search):
    with pytest.raises(UnknownWordError, match=r"'dgo' .* Did you mean dog\?") as raised:
        search("cat", "DGO", dictionary=PETS)
    assert (raised.value.word, raised.value.suggestions) == ("dgo", ("dog",))


def test_a_word_that_is_kept_out_says_what_would_let_it_in():
    with pytest.raises(UnknownWordError, match=r"proper noun .allow 'proper'"):
        words.neighbors("Paris")


def test_mixed_lengths_need_add_remove():
    with pytest.raises(LadderlabError, match=r"'at' has 2 letters and 'coat' has 4.*add_remove"):
        words.solve("at", "coat", dictionary=PETS)
    with pytest.raises(LadderlabError, match="'at' has 2 letters"):
        words.distances([("at", "coat")], dictionary=PETS)
    rules = words.Rules(add_remove=True)
    assert words.solve("at", "coat", dictionary=PETS, rules=rules) == ("at", "cat", "coat")


def test_max_length_bars_the_ends_and_the_way_between():
    listed, rules = (
        words.Dictionary(["ab", "abc", "bc"]),
        words.Rules(add_remove=True, max_length=2),
    )
    assert words.solve("ab", "bc", dictionary=listed, rules=rules) is None
    with pytest.raises(LadderlabError, match="'abc' has 3 letters, but max_length is 2"):
        words.solve("ab", "abc", dictionary=listed, rules=rules)


def test_avoid_takes_one_word_or_many_but_not_an_end():
    assert words.solve("cat", "dog", avoid="COG", dictionary=PETS)[2] == "dot"
    assert words.solve("cat", "dog", avoid=["cog", "dot", "zzz", "coat"], dictionary=PETS) is None
    with pytest.raises(LadderlabError, match="avoid holds 'dog'"):
        words.solve("cat", "dog", avoid={"dog"}, dictionary=PETS)


def test_factorially_many_ladders_are_counted_and_listed_lazily():
    cube = words.Dictionary(all_strings("ab", 14))
    assert words.count_shortest("a" * 14, "b" * 14, dictionary=cube) == math.factorial(14)
    first = next(words.all_shortest("a" * 14, "b" * 14, dictionary=cube))
    assert first == tuple("a" * (14 - n) + "b" * n for n in range(15))


def test_a_count_past_128_bits_is_exact():
    # Each pair of letters can be changed in either order.
    halves = ["ab", "ba", "bb"]
    chain = ["bb" * n + half + "aa" * (199 - n) for n in range(200) for half in halves]
    diamonds = words.Dictionary(["a" * 400, *chain])
    assert words.count_shortest("a" * 400, "b" * 400, dictionary=diamonds) == 2**200


def test_twenty_thousand_words_can_all_be_one_step_apart():
    listed = [chr(0x4E00 + n) for n in range(20_000)]
    clique = words.Dictionary(listed)
    assert words.survey(1, dictionary=clique).distance_counts == (0, math.comb(20_000, 2))
    assert words.neighbors(listed[0], dictionary=clique) == tuple(listed[1:])


def test_more_words_than_are_sorted_at_once_keep_their_order():
    listed = all_strings("abcdefghijklmnopq", 4)
    assert list(words.Dictionary(reversed(listed))) == listed


def test_distances_takes_pairs_in_any_form():
    pairs = [("cat", "dog"), ("cat", "emu")]
    for form in iter(pairs), list(map(list, pairs)), np.array(pairs):
        assert words.distances(form, dictionary=PETS).tolist() == [3, -1]
    assert words.distances([], dictionary=PETS).shape == (0,)
    with pytest.raises(TypeError, match=r"each of pairs .* not 'at'"):
        words.distances(("at", "at"), dictionary=PETS)
    with pytest.raises(LadderlabError, match="two words"):
        words.distances([("cat", "cot", "dot")], dictionary=PETS)


def test_a_survey_of_no_words_is_all_zeros():
    assert words.survey(9, dictionary=PETS) == words.Survey(9, 0, 0, 0, 0, 0, None, (0,))


def test_solving_one_ladder_does_not_import_numpy():
    code = (
        "import sys; from ladderlab import words; words.solve('cold', 'warm'); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert b"ladderlab.words" in loaded.split()
    assert b"numpy" not in loaded.split()


def test_a_step_is_found_across_a_letter_of_several_code_points():
    # The middle word begins with another letter, yet sorts between the other two.
    mixed = words.Dictionary(["qa", "q\u0301a", "qя"])
    assert words.neighbors("qя", dictionary=mixed) == ("qa",)
