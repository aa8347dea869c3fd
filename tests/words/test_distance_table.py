"""A dictionary that has answered many searches gives the same answers from its distance table."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from ladderlab import words
from random_words import all_strings, some_strings, twin

# Enough for any dictionary here to build its table.
QUERIES = 3000


def random_pairs(dictionary, count):
    rng, listed = random.Random(1), list(dictionary)
    return [rng.choices(listed, k=2) for _ in range(count)]


@pytest.mark.parametrize("levels", [1, 4])
@pytest.mark.parametrize(
    ("listed", "rules"),
    [
        (some_strings("abcde", 5, 600), None),
        (some_strings("ab", 12, 700), None),
        (some_strings("abcd", 4, 60) + some_strings("abcd", 3, 20), words.Rules(add_remove=True)),
        (some_strings("abcdefg", 4, 150), words.Rules(anagrams=True)),
        (all_strings([chr(0x4E00 + n) for n in range(40)], 2)[:100], None),
    ],
    ids=["thick", "stringy", "add_remove", "anagrams", "hubs"],
)
def test_answers_are_the_same_before_and_after_the_table_is_built(listed, rules, levels):
    dictionary = words.Dictionary({word: place % levels for place, word in enumerate(listed)})
    options, pairs = {"dictionary": dictionary, "rules": rules}, random_pairs(dictionary, QUERIES)

    def answers(pair, **more):
        return (
            words.solve(*pair, **options, **more),
            words.count_shortest(*pair, **options, **more),
            list(islice(words.all_shortest(*pair, **options, **more), 3)),
        )

    # With `avoid`, even an empty one, the table is never used.
    assert all(answers(pair) == answers(pair, avoid=()) for pair in pairs)
    graph = twin(dictionary, rules)
    for pair in pairs[:4]:
        ladder = words.solve(*pair, **options)
        assert (ladder and list(ladder)) == graph.solve(*pair)
        if ladder:
            other = words.solve(*pair, avoid=ladder[1:-1], **options)
            assert (other and list(other)) == graph.solve(*pair, ladder[1:-1])


def test_threads_can_share_a_dictionary_while_its_table_is_built():
    dictionary = words.Dictionary(some_strings("abcdef", 5, 2000))
    pairs = random_pairs(dictionary, QUERIES)

    def solve_all(avoid):
        return [words.solve(*pair, avoid=avoid, dictionary=dictionary) for pair in pairs]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solve_all, [None] * 4)) == [solve_all(())] * 4
