import datetime
import json
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

from ladderlab import LadderlabError, words
from random_words import all_strings, some_strings

PETS = words.Dictionary(["cat", "cot", "dot", "dog", "bat", "emu"])
MADE_UP = words.Dictionary(some_strings("abcdefgh", 4, 900))
FREE = words._setting._Pairs(related=False, start=None, target=None)
GRADES = ["easy", "medium", "hard"]


def pair(puzzle):
    return frozenset([puzzle.start, puzzle.target])


def calendar(first, days, **options):
    return [pair(words.daily(first + datetime.timedelta(n), **options)) for n in range(days)]


@pytest.mark.parametrize("length", range(3, 9))
def test_each_grade_is_solvable_at_true_par_in_common_words_and_harder_than_the_last(length):
    common, pars = words.Dictionary.english(level=35), []
    for difficulty in GRADES:
        batch = words.puzzles(
            20, length=length, difficulty=difficulty, seed=length, vocabulary="common"
        )
        pars.append(mean(each.par for each in batch))
        for each in batch:
            assert (len(each.start), each.difficulty) == (length, difficulty)
            assert each.solution == words.solve(each.start, each.target)
            assert words.verify(each.solution, dictionary=common).ok
    assert pars[0] < pars[1] < pars[2]


def test_a_seed_gives_one_puzzle_and_is_recorded():
    for seed in None, np.random.default_rng(1), np.int64(5):
        first = words.puzzle(seed=seed)
        assert words.puzzle(seed=first.seed) == first
    assert len({words.puzzle(seed=seed) for seed in range(20)}) == 20


def test_a_graded_set_rises_and_makes_up_for_a_missing_grade():
    graded = words.puzzles(10, seed=1)
    assert [each.difficulty for each in graded] == ["easy"] * 4 + ["medium"] * 3 + ["hard"] * 3
    assert len({pair(each) for each in words.puzzles(6, length=3, dictionary=PETS)}) == 6


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"par": 40}, "no puzzle with par 40"),
        ({"length": 3, "difficulty": "hard", "dictionary": PETS}, "no hard puzzle"),
        ({"length": 99}, "no words of 99 letters"),
        ({"difficulty": "fiendish"}, "'hard', None, not 'fiendish'"),
        ({"length": 5, "rules": words.Rules(max_length=4)}, "max_length is 4"),
    ],
)
def test_a_request_that_nothing_satisfies_says_so(options, message):
    with pytest.raises(LadderlabError, match=message):
        words.puzzle(**options)


def test_every_string_of_three_letters_makes_no_hard_puzzle():
    every = words.Dictionary(all_strings("abcdefghijklmnopqrstuvwxyz", 3))
    with pytest.raises(LadderlabError, match="no hard puzzle"):
        words.puzzle(length=3, difficulty="hard", dictionary=every)


@pytest.mark.parametrize("anagrams", [False, True])
@pytest.mark.parametrize("count", [300, 450])
@pytest.mark.parametrize("levels", [1, 5])
def test_the_few_harder_puzzles_of_a_dense_list_are_all_found(levels, count, anagrams):
    listed = some_strings("abcdefghijkl", 3, count)
    dense = words.Dictionary({word: n % levels for n, word in enumerate(listed)}, common=listed)
    agreed = {"dictionary": dense, "rules": words.Rules(anagrams=anagrams), "seed": 1}
    # With no grade asked for, no word is screened out.
    (request,) = words._setting._checked(
        3, None, None, 1, (None, None, dense), FREE, agreed["rules"]
    )
    whole = request.setter()
    steps = words.distances(combinations(listed, 2), dictionary=dense, rules=agreed["rules"])
    hard = sum(score >= 10 for _, score in whole.puzzles(int((steps >= 2).sum()), False, (), None))
    with pytest.raises(LadderlabError, match=f"only {hard:,} hard" if hard else "no hard"):
        words.puzzles(hard + 1, length=3, difficulty="hard", **agreed)


@pytest.mark.parametrize(("target", "message"), [("emu", "no ladder"), ("CAT", "two different")])
def test_a_chosen_pair_must_be_two_words_that_a_ladder_joins(target, message):
    with pytest.raises(LadderlabError, match=message):
        words.Puzzle.between("cat", target, dictionary=PETS)


def test_a_puzzle_judges_and_hints_from_wherever_the_player_is():
    puzzle = words.Puzzle.between("cat", "dog", dictionary=PETS)
    assert puzzle.verify(["cat", "bat"], partial=True).ok
    assert not puzzle.verify(["cat", "bat"]).ok
    hints = [puzzle.hint(so_far) for so_far in ([], ["cat", "bat"], ["emu"], puzzle.solution)]
    assert hints == ["cot", "cat", None, None]


def test_a_puzzle_is_rebuilt_from_the_ends_in_its_plain_data():
    rules = words.Rules(anagrams=True, max_length=3)
    puzzle = words.puzzle(length=3, dictionary=PETS, rules=rules, seed=3)
    data = json.loads(json.dumps(puzzle.to_dict()))
    ends = data["start"], data["target"]
    assert words.Puzzle.between(*ends, dictionary=PETS, rules=rules) == puzzle
    assert (data["dictionary"], data["anagrams"], data["seed"]) == (PETS.fingerprint, True, 3)


def test_the_calendar_never_changes():
    dates = [datetime.date(*day) for day in [(2027, 1, 1), (2024, 2, 29), (2040, 7, 4)]]
    found = [words.daily(date, seed=42, vocabulary="common") for date in dates]
    assert [f"{each.start} {each.target}" for each in found] == [
        "year says",
        "tell slit",
        "mitt gene",
    ]


def test_a_day_has_the_same_puzzle_at_any_hour_and_another_under_another_seed():
    noon = datetime.datetime(2027, 5, 1, 12)
    assert words.daily(noon) == words.daily(noon.date()) != words.daily(noon, seed=1)


@pytest.mark.parametrize("first", [(1, 1, 1), (2026, 12, 1), (9999, 1, 1)])
def test_no_pair_comes_again_until_all_have_had_their_day(first):
    cube = words.Dictionary(all_strings("ab", 4))
    pool = 16 * (4 + 1) // 2  # Each word has four others at three steps, and one at four.
    days = calendar(datetime.date(*first), 2 * pool, dictionary=cube, difficulty=None)
    assert len(set(days[:pool])) == pool
    assert days[:pool] == days[pool:]


def test_a_pool_too_big_for_one_hand_is_still_dealt_whole():
    clique = words.Dictionary(chr(0x4E00 + n) for n in range(600))
    setter = words._setting._checked(1, None, 1, 1, ("common", None, clique), FREE, None)[
        0
    ].setter()
    dealt = setter.puzzles(600 * 599 // 2, False, (), None)
    assert len({frozenset(solution) for solution, _ in dealt}) == 600 * 599 // 2


@pytest.mark.parametrize("english", [True, False])
def test_a_fix_to_the_word_list_changes_only_a_few_days(english):
    original = words.Dictionary.english() if english else MADE_UP
    first = datetime.date(2027, 1, 1)
    before = calendar(first, 730, dictionary=original)
    dropped = min(before[100])
    fixed = original.without_words([dropped]).with_words(["aaaa"])
    after = calendar(first, 730, dictionary=fixed)
    assert len(set(before)) == len(set(after)) == 730
    assert 0 < sum(a != b for a, b in zip(before, after, strict=True)) < 730 * 0.05
