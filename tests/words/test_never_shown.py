"""The default vocabulary, and the words that a player may use but we never choose to show."""

import datetime
import json
import random
import re
from importlib.resources import files
from pathlib import Path

import pytest

from ladderlab import LadderlabError, LadderlabWarning, UnknownWordError, words
from ladderlab.reference import words as reference

LISTED = (files("ladderlab.words") / "data" / "never-shown.txt").read_text("utf-8")
UNFIT = set(re.sub("#.*", "", LISTED).split())
ENGLISH = words.Dictionary.english()
THREES = [word for word in ENGLISH if len(word) == 3]
ONLY_BY_SEX = ENGLISH.without_words(set(THREES) - {"sax", "sex", "sea"})
STORED = Path(__file__).parents[1] / "fixtures" / "words-games-with-retired-words.json"


def test_every_listed_word_may_be_played():
    assert [word for word in UNFIT if word not in ENGLISH] == []
    assert words.verify(["rock", "cock", "cork"]).ok


@pytest.mark.parametrize("length", [3, 4, 5, 6])
def test_the_default_vocabulary_is_everyday(length):
    for draw in (
        lambda **more: words.puzzle(seed=1, **more),
        lambda **more: words.puzzles(4, seed=1, **more),
        lambda **more: words.daily(datetime.date(2027, 1, 1), **more),
    ):
        assert draw(length=length) == draw(length=length, vocabulary="everyday")


@pytest.mark.parametrize(
    "wanted",
    [
        {"length": 2},
        {"length": 7},
        {"start": "axle"},
        {"start": "axle", "target": "able", "dictionary": words.Dictionary(["axle", "able"])},
        {"start": "acid", "target": "cold"},
    ],
)
def test_the_default_is_common_where_everyday_words_cannot_serve(wanted):
    assert words.puzzle(seed=1, **wanted) == words.puzzle(seed=1, vocabulary="common", **wanted)


def test_a_chosen_pair_or_ladder_has_the_same_default():
    assert words.Puzzle.between("cold", "warm").vocabulary == "everyday"
    assert words.Puzzle.from_ladder("cat cot cog dog").vocabulary == "everyday"
    assert words.Puzzle.between("acid", "cold").vocabulary == "common"


@pytest.mark.parametrize("length", [3, 4, 5, 7])
@pytest.mark.parametrize("vocabulary", [None, "common"])
def test_no_drawn_puzzle_shows_one(vocabulary, length):
    for each in words.puzzles(200, vocabulary=vocabulary, length=length, seed=1):
        assert UNFIT.isdisjoint(each.solution + (each.shorter or ()))


def test_a_users_vocabulary_is_told_which_words_are_left_out():
    with pytest.warns(LadderlabWarning, match="never shows.*'ani'"):
        drawn = words.puzzles(200, vocabulary=THREES, length=3, seed=1)
    assert UNFIT.isdisjoint(word for each in drawn for word in each.solution)


@pytest.mark.parametrize("vocabulary", [None, "common", "children"])
def test_solutions_and_hints_go_round_even_if_that_is_longer(vocabulary):
    puzzle = words.Puzzle.between("see", "box", vocabulary=vocabulary)
    assert (puzzle.par, puzzle.shorter, words.solve("see", "box").steps) == (4, None, 3)
    assert UNFIT.isdisjoint(puzzle.hint([word]) for word in THREES)
    assert UNFIT.isdisjoint(words.hint(word, "box") for word in THREES)


def test_solve_goes_round_only_where_it_costs_no_step():
    assert "hell" not in words.solve("head", "tail")
    assert any("hell" in each for each in words.all_shortest("head", "tail"))
    assert "sex" in words.solve("see", "box")
    assert "sex" in words.neighbors("see")


def test_a_pair_with_no_other_way_is_refused_unless_the_setter_wrote_the_word():
    with pytest.raises(LadderlabError, match="unfit for an answer key"):
        words.Puzzle.between("sax", "sea", dictionary=ONLY_BY_SEX)
    assert words.hint("sax", "sea", dictionary=ONLY_BY_SEX) is None
    assert words.Puzzle.between("sax", "sex", dictionary=ONLY_BY_SEX).hint() == "sex"
    assert words.Puzzle.from_ladder("sax sex sea", dictionary=ONLY_BY_SEX).hint() == "sex"


def test_the_list_does_not_apply_to_a_users_dictionary():
    own = words.Dictionary(["sax", "sex", "sea"])
    assert words.Puzzle.between("sax", "sea", dictionary=own).hint() == "sex"
    assert words.hint("sax", "sea", dictionary=own) == "sex"


@pytest.mark.parametrize(
    ("typed", "dictionary", "suggested"),
    [
        ("anul", ENGLISH, {"anil", "annul"}),
        ("anul", ENGLISH.up_to(10).with_words(["anal", "annul"]), {"annul"}),
        ("bullshiq", words.Dictionary.english(allow={"offensive"}), {"bullwhip"}),
    ],
)
def test_none_is_suggested_for_a_typo(typed, dictionary, suggested):
    with pytest.raises(UnknownWordError) as caught:
        dictionary.level(typed)
    assert set(caught.value.suggestions) == suggested


@pytest.mark.parametrize("seed", range(4))
def test_ladders_and_hints_agree_with_the_reference(seed):
    rng = random.Random(seed)
    kept = sorted({*rng.sample(THREES, 130), *UNFIT.intersection(THREES)})
    dictionary = ENGLISH.without_words(set(THREES) - set(kept))
    graph = reference.Graph({word: ENGLISH.level(word) for word in kept}, never_shown=UNFIT)
    vocabulary = rng.sample(sorted(set(kept) - UNFIT), 90)
    agreed = {"dictionary": dictionary, "vocabulary": vocabulary}
    for _ in range(25):
        pair = rng.sample(kept, 2)
        shortest = words.solve(*pair, dictionary=dictionary)
        assert (shortest and list(shortest)) == graph.solve(*pair)
        assert words.hint(*pair, dictionary=dictionary) == graph.hint(*pair)
        if not (expected := reference.plain_answer(graph, *pair, vocabulary)):
            with pytest.raises(LadderlabError, match="ladder"):
                words.Puzzle.between(*pair, **agreed)
            continue
        chosen, own = (
            words.Puzzle.between(*pair, **agreed),
            words.Puzzle.from_ladder(shortest, **agreed),
        )
        assert list(chosen.solution) == expected
        for puzzle, spared in (chosen, ()), (own, shortest):
            for word in rng.choice(kept), rng.choice(shortest):
                route = reference.hint_route(graph, word, puzzle.solution, vocabulary, spared)
                assert puzzle.hint([word]) == (route[1] if route and route[1:] else None)


def test_games_stored_before_the_lists_changed_keep_their_words_and_get_fit_hints():
    saves = {name: json.dumps(save) for name, save in json.loads(STORED.read_text()).items()}
    solo = words.Solo.from_json(saves["see to box"])
    assert (solo.puzzle.solution, solo.hint().word) == (("see", "sex", "sox", "box"), "bee")
    solo = words.Solo.from_json(saves["york to jill"])
    solution = solo.puzzle.solution
    assert solo.puzzle.to_dict()["solution"] == list(solution)
    assert solo.hint().word == solution[1]
    assert solo.submit(solution).ok
    assert "❌" not in solo.puzzle.share(solution)
    assert words.Collaboration.from_json(saves["at jane"]).hint().word == "lane"
