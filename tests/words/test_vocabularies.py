"""Puzzles set from a vocabulary, their clues and hints, and ladders that people bring."""

import datetime
import json
import pickle
from importlib.resources import files

import pytest

from ladderlab import LadderlabError, LadderlabWarning, words

ROWS = (files("ladderlab.words") / "data" / "vocabularies.txt").read_text("utf-8").splitlines()
ENTRIES = {word: (smallest, role) for word, smallest, role, _ in (r.split("\t") for r in ROWS)}
HELD = {
    "everyday": set(ENTRIES),
    "children": {word for word in ENTRIES if ENTRIES[word][0] == "children"},
}
COMMON = words.Dictionary.english(level=35)

# From aa to dd is 2 steps by ad, 4 by ab, cb and cd, or 6 by the words of LONG_WAY.
PLAIN_WAY = ["aa", "ab", "cb", "cd", "dd"]
LONG_WAY = ["aa", "ea", "ef", "gf", "gh", "dh", "dd"]
MADE_UP = words.Dictionary(["ad", *PLAIN_WAY, *LONG_WAY])
BEATABLE = words.Puzzle.between("aa", "dd", vocabulary=PLAIN_WAY, dictionary=MADE_UP)


@pytest.mark.parametrize("length", [4, 5])
def test_a_year_of_everyday_dailies_can_be_printed(length):
    days = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(365)]
    year = [words.daily(day, length=length, vocabulary="everyday") for day in days]
    assert len({frozenset([each.start, each.target]) for each in year}) == 365
    assert {ENTRIES[end][1] for each in year for end in (each.start, each.target)} == {"end"}
    assert all(len(each.clues) == each.par - 1 and all(each.clues) for each in year)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
@pytest.mark.parametrize("length", [3, 4, 5])
@pytest.mark.parametrize("vocabulary", HELD)
def test_each_grade_keeps_to_its_vocabulary_and_no_common_ladder_is_shorter(
    vocabulary, length, difficulty
):
    wanted = {"vocabulary": vocabulary, "length": length, "difficulty": difficulty}
    for each in words.puzzles(20, seed=1, **wanted):
        ends = each.start, each.target
        assert each.difficulty == difficulty
        assert HELD[vocabulary] >= set(each.solution)
        assert words.solve(*ends, dictionary=COMMON.with_words(each.solution)).steps == each.par
        assert words.Puzzle.between(*ends, vocabulary=vocabulary) == each


@pytest.mark.parametrize("related", [False, True])
def test_a_sheet_of_puzzles_has_no_word_twice(related):
    for seed in range(10):
        sheet = words.puzzles(6, vocabulary="children", related=related, seed=seed)
        used = [word for each in sheet for word in each.solution]
        assert len(used) == len(set(used))


def test_a_player_may_use_words_from_outside_the_vocabulary():
    assert BEATABLE.verify(["aa", "ad", "dd"]).steps == 2


def test_an_answer_is_up_to_two_steps_longer_to_keep_to_the_vocabulary():
    assert (BEATABLE.solution, BEATABLE.shorter) == (tuple(PLAIN_WAY), ("aa", "ad", "dd"))
    assert BEATABLE.to_dict()["shorter"] == ["aa", "ad", "dd"]
    too_far = words.Puzzle.between("aa", "dd", vocabulary=LONG_WAY, dictionary=MADE_UP)
    assert (too_far.solution, too_far.shorter) == (("aa", "ad", "dd"), None)


def test_hints_keep_to_the_vocabulary_on_and_off_the_solution():
    puzzle = words.Puzzle.between("head", "tail", vocabulary="everyday")
    for first in words.neighbors("head", dictionary=COMMON):
        ladder = ["head", first]
        while word := puzzle.hint(ladder):
            ladder.append(word)
        assert puzzle.verify(ladder).ok
        assert HELD["everyday"] >= set(ladder[2:])


def test_a_users_list_is_a_vocabulary_and_its_unknown_words_are_named():
    with pytest.warns(LadderlabWarning, match="zzyx") as caught:
        found = words.puzzle(vocabulary=["COLD", "cord", "card", "ward", "zzyx"], seed=1)
    assert caught[0].filename == __file__
    assert set(found.solution) == {"cold", "cord", "card", "ward"}


def test_a_spelling_list_that_makes_no_ladder_alone_gives_the_ends():
    spellings = {"rain", "snow", "wind", "hail", "cold", "warm", "because"}
    with pytest.warns(LadderlabWarning, match="everyday words join") as caught:
        sheet = words.puzzles(6, vocabulary=spellings, seed=1)
    assert caught[0].filename == __file__
    with pytest.warns(LadderlabWarning, match="everyday words join"):
        today = words.daily(datetime.date(2027, 1, 1), vocabulary=spellings)
    for each in (*sheet, today):
        assert {each.start, each.target} <= spellings
        assert HELD["everyday"] >= set(each.solution)
        assert words.Puzzle.between(each.start, each.target, vocabulary=each.vocabulary) == each
    assert words.Solo.from_json(words.Solo(today).to_json()).puzzle == today


def test_no_english_words_join_a_list_in_a_users_dictionary():
    french = words.Dictionary(["bain", "pain", "pair", "hair", "hais"])
    with pytest.raises(LadderlabError, match="vocabulary's words"):
        words.puzzle(vocabulary=["bain", "hair"], dictionary=french)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"vocabulary": "kids"}, "everyday"),
        ({"vocabulary": []}, "no word"),
        ({"vocabulary": "children", "length": 8}, "vocabulary has no words of 8"),
        ({"vocabulary": ["cold", "ugly"]}, "vocabulary's words"),
        ({"start": "cxld"}, "not in the dictionary"),
        ({"start": "cold", "length": 5}, "length is 5"),
        ({"start": "ugly"}, "from 'ugly'"),
        ({"start": "cold", "target": "cold"}, "two different"),
        ({"start": "cold", "target": "warm", "par": 9}, "to 'warm' with par 9"),
        ({"related": True, "length": 9}, "related pairs"),
    ],
)
def test_a_request_that_cannot_be_met_names_the_cause(wanted, cause):
    with pytest.raises(LadderlabError, match=cause):
        words.puzzle(**wanted)


@pytest.mark.parametrize(("vocabulary", "count"), [("everyday", 300), ("children", 200)])
def test_related_pairs_are_solved_within_the_vocabulary(vocabulary, count):
    dealt = words.puzzles(count, related=True, vocabulary=vocabulary, seed=1)
    assert len({frozenset([each.start, each.target]) for each in dealt}) == count
    assert HELD[vocabulary] >= {word for each in dealt for word in each.solution}


def test_a_related_pair_is_turned_to_fit_a_fixed_end():
    assert words.puzzle(related=True, start="tail", target="head").start == "tail"
    assert "cold" in {words.puzzle(related=True, start="warm", seed=n).target for n in range(30)}


@pytest.mark.parametrize("vocabulary", ["common", "everyday"])
@pytest.mark.parametrize("word", ["cat", "cats", "bort", "stone"])
def test_any_word_can_be_a_fixed_end_and_sets_the_length(word, vocabulary):
    starting = words.puzzles(5, start=word.upper(), vocabulary=vocabulary, seed=1)
    assert {each.start for each in starting} == {word}
    assert len({each.target for each in starting}) == 5
    assert words.puzzle(target=word, vocabulary=vocabulary, seed=1).target == word
    known = COMMON if vocabulary == "common" else HELD[vocabulary]
    assert all(rung in known for each in starting for rung in each.solution[1:])


def test_own_clues_win_and_the_bundled_ones_fill_in():
    puzzle = words.Puzzle.between("cat", "dog")
    assert puzzle.with_clues({" COT": "Mine"}).clues == ("Mine", puzzle.clues[1])
    assert all(puzzle.clues)


def test_a_users_dictionary_gets_no_english_clues():
    french = words.Dictionary(["bain", "pain", "pair"])
    assert words.Puzzle.between("bain", "pair", dictionary=french).clues == (None,)


def test_a_setters_ladder_is_kept_with_a_warning_of_a_shorter_one():
    with pytest.warns(LadderlabWarning, match="par 3"):
        puzzle = words.Puzzle.from_ladder("cat, hat, hot, dot, dog")
    assert (puzzle.par, puzzle.hint(), puzzle.shorter.steps) == (4, "hat", 3)
    assert words.Puzzle.from_ladder(["cat", "cot", "cog", "dog"]).hint(["cot"]) == "cog"


@pytest.mark.parametrize(
    ("ladder", "cause"),
    [("cat cxt cot", "word 2"), ("cat dog", "3 letters"), ("cat", "two"), ("cat cot cat", "once")],
)
def test_a_faulty_ladder_makes_no_puzzle(ladder, cause):
    with pytest.raises(LadderlabError, match=cause):
        words.Puzzle.from_ladder(ladder)


@pytest.mark.parametrize(
    "typed",
    [
        "STEM → step, stop",
        "stem->step=>stop",
        "stem-step-stop",
        "stem – step — stop.",
        "1. stem\r\n2. step\r\n3. stop\r\n",
        "1. stem 2. step 3. stop",
        "1)stem (2) step #3 stop",
        "a) stem\nb) step\nc) stop",
        "(i) stem (ii) step (iii) stop",
        "Step 1: stem\nStep 2: step\nStep 3: stop",
        "Start: stem\nstep\nEnd: stop",
        "\ufeff• stem\n- step\n* st\xadop",
        "['stem', \"step\", ‘stop’]",
        "1️⃣stem➡️step ⬇️ stop",
        "stem -> step -> stop  (2 steps)",
        "stem;step/stop|",
    ],
)
def test_a_ladder_is_read_however_it_is_typed(typed):
    assert words.parse_ladder(typed) == ("stem", "step", "stop")


def test_a_mistyped_or_hyphenated_word_is_left_whole_to_be_judged():
    assert words.parse_ladder("c0ld it's well-known") == ("c0ld", "it's", "well-known")
    assert words.parse_ladder("ding-dong") == ("ding", "dong")
    assert words.parse_ladder(" \n") == ()
    assert words.parse_ladder("(a) (at) (cat)") == ("a", "at", "cat")


def test_a_shared_result_has_the_figures_and_no_letter():
    assert BEATABLE.share(PLAIN_WAY, hints=2) == "🪜 4 ⛳ 4 💡 2\n🟩🟩🟩🟩"
    assert BEATABLE.share("aa ad dd") == "🪜 2 ⛳ 4 🏆 -2\n🟩🟩"
    assert BEATABLE.share("aa ea") == "🪜 ❌ ⛳ 4\n🟨"
    with pytest.raises(LadderlabError, match="word 2"):
        BEATABLE.share("aa dd")


def test_the_first_hint_is_the_clue_and_the_second_the_word():
    solo = words.Solo(BEATABLE.with_clues({"ab": "First"}))
    assert solo.hint() == words.Hint(clue="First", word=None, steps=4, fewest_steps=2)
    solo = words.Solo.from_json(solo.to_json())
    assert (solo.hint().word, solo.hint(["aa", "ab"]).word) == ("ab", "cb")
    assert solo.hint(PLAIN_WAY) is None
    assert solo.hints == solo.view()["hints"] == 3


def test_a_hint_from_the_target_leads_toward_the_start():
    assert words.Solo(BEATABLE).hint(["DD", "cd"]).word == "cb"


def test_a_team_counts_its_hints():
    team = words.Collaboration(
        words.Puzzle.between("cat", "dog", vocabulary="common"), ["Ann", "Ben"]
    )
    assert team.hint().word == "cot"
    assert json.loads(team.to_json())["version"] == 2
    assert words.Collaboration.from_json(team.to_json()).hints == 1


@pytest.mark.parametrize(
    "puzzle",
    [
        BEATABLE,
        words.puzzle(vocabulary="children", seed=1),
        words.Puzzle.between("cat", "dog").with_clues({"cot": "Mine"}),
        words.Puzzle.from_ladder("cat cot cog dog"),
    ],
)
def test_a_puzzle_with_something_new_is_saved_whole_as_version_2(puzzle):
    saved = words.Race(puzzle, ["Ann", "Ben"]).to_json()
    assert json.loads(saved)["version"] == 2
    assert words.Race.from_json(saved).puzzle == pickle.loads(pickle.dumps(puzzle)) == puzzle


def test_a_length_that_is_given_must_be_that_of_the_fixed_end():
    assert words.puzzle(start="black", seed=1).start == "black"
    with pytest.raises(LadderlabError, match="length is 4, but 'black' is of length 5"):
        words.puzzle(start="black", length=4)
