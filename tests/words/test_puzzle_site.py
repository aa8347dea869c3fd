"""What a site needs: dailies with a fixed end, sets that do not overlap, and plain data."""

import datetime
import json

import pytest

from ladderlab import FileFormatError, LadderlabError, words
from ladderlab._io.word_puzzles import ENGLISH_FINGERPRINTS

DAYS = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(30)]
CAT = words.Puzzle.between("cat", "dog")


def test_a_daily_may_have_a_fixed_end_of_any_length():
    month = [words.daily(day, target="goal") for day in DAYS]
    assert ({each.target for each in month}, len({each.start for each in month})) == ({"goal"}, 30)
    assert {words.daily(day, start="stone").start for day in DAYS} == {"stone"}


def test_excluded_pairs_do_not_come_again_either_way_round():
    wanted = {"related": True, "vocabulary": "children", "length": 3, "seed": 1}
    first = words.puzzles(10, **wanted)
    exclude = [*first[:5], *((each.target.upper(), each.start) for each in first[5:])]
    second = words.puzzles(10, exclude=iter(exclude), **wanted)
    assert len({frozenset([each.start, each.target]) for each in first + second}) == 20
    with pytest.raises(LadderlabError, match="besides those excluded"):
        words.puzzles(1, start="cat", target="dog", exclude=[CAT])


def test_a_set_seldom_has_the_words_of_those_excluded():
    def shared(**options):
        book = words.puzzles(12, seed=2, **options)
        return len({word for each in book for word in each.solution} & earlier_words)

    earlier = words.puzzles(30, seed=1)
    earlier_words = {word for each in earlier for word in each.solution}
    assert 3 * shared(exclude=earlier) < shared()


@pytest.mark.parametrize("exclude", ["cat", ["cat", "dog"], [("cat",)], [(1, 2)], 5])
def test_exclude_is_puzzles_or_pairs(exclude):
    with pytest.raises(TypeError, match="exclude"):
        words.puzzles(1, exclude=exclude)


def test_a_view_has_no_rung_and_no_seed():
    puzzle = words.puzzle(seed=987654321, par=6)
    view = puzzle.view()
    assert (view["start"], view["par"], view["clues"]) == (puzzle.start, 6, None)
    assert not any(f'"{it}"' in json.dumps(view) for it in puzzle.solution[1:-1])
    assert "987654321" not in json.dumps(view)
    assert puzzle.view(clues=True) == view | {"clues": list(puzzle.clues)}


@pytest.mark.parametrize(
    "puzzle",
    [
        words.puzzle(seed=2**64 - 1, spelling="us", vocabulary="children"),
        words.puzzle(seed=1, vocabulary="common", rules=words.Rules(anagrams=True, max_length=5)),
        CAT.with_clues({"cot": "Mine"}).reversed(),
        words.Puzzle.from_ladder("cat cot cog dog"),
    ],
)
def test_a_puzzle_comes_back_from_its_data(puzzle):
    data = json.loads(json.dumps(puzzle.to_dict()))
    again = words.Puzzle.from_dict(data | {"date": "2027-01-01"})
    assert (again, again.to_dict()) == (puzzle, data)


def test_your_own_words_are_given_again():
    own = {"dictionary": words.Dictionary(["aa", "ab", "bb", "ba"]), "vocabulary": ["ba", "bb"]}
    puzzle = words.Puzzle.between("aa", "bb", **own)
    assert words.Puzzle.from_dict(puzzle.to_dict(), **own) == puzzle
    assert words.Puzzle.from_dict(puzzle.to_dict(), dictionary=own["dictionary"]).hint() == "ba"
    with pytest.raises(LadderlabError, match="dictionary="):
        words.Puzzle.from_dict(puzzle.to_dict())


def test_a_view_and_an_unrelated_dictionary_are_refused():
    with pytest.raises(FileFormatError, match="not view"):
        words.Puzzle.from_dict(CAT.view())
    with pytest.raises(LadderlabError, match="not the puzzle's dictionary"):
        words.Puzzle.from_dict(CAT.to_dict(), dictionary=words.Dictionary(["aa", "ab"]))


def test_a_day_that_0_2_0_published_keeps_its_words_and_clues():
    published = {
        "start": "cozy",
        "target": "cost",
        "par": 2,
        "solution": ["cozy", "cosy", "cost"],
        "difficulty": "easy",
        "score": 5,
        "seed": None,
        "add_remove": False,
        "max_length": None,
        "anagrams": False,
        "dictionary": "a65e51fd52fa137fc896a60b81374123",
        "vocabulary": "everyday",
        "clues": ["Warm and snug, in British spelling"],
    }
    again = words.Puzzle.from_dict(published).to_dict()
    assert {key: again[key] for key in published} == published | {"dictionary": again["dictionary"]}
    assert words.Dictionary.english().fingerprint in ENGLISH_FINGERPRINTS


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"par": 4}, "not those of its solution"),
        ({"solution": ["cat", "cot", "hut", "dog"]}, "no ladder"),
        ({"solution": None}, "solution"),
        ({"clues": ["One"]}, "one clue for each rung"),
        ({"seed": -1}, "seed"),
    ],
)
def test_data_that_does_not_hold_together_is_refused(change, cause):
    with pytest.raises(FileFormatError, match=cause):
        words.Puzzle.from_dict(CAT.to_dict() | change)
