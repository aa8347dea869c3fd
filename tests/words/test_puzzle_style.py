"""What an editor asks of drawn puzzles: no padding, one spelling, and a list's words in use."""

import datetime
from importlib.resources import files

import pytest

from ladderlab import LadderlabError, LadderlabWarning, words
from ladderlab.reference import words as reference


def rows(name):
    text = (files("ladderlab.words") / "data" / name).read_text("utf-8")
    return [line.split("\t") for line in text.splitlines()]


ROLES = {word: role for word, _, role, _ in rows("vocabularies.txt")}
INFLECTED = {word for word in ROLES if ROLES[word] == "inflected"}
REGIONS = dict(rows("spellings.txt"))
ENGLISH = words.Dictionary.english()
YEAR = [datetime.date(2027, 1, 1) + datetime.timedelta(n) for n in range(365)]


def is_padded(puzzle):
    return "iii" in "".join("-i"[word in INFLECTED] for word in puzzle.solution)


def pairs_of(puzzles):
    return {tuple(sorted([each.start, each.target])) for each in puzzles}


def regions_of(puzzles):
    return {REGIONS.get(word) for each in puzzles for word in each.solution} - {None}


def part_of_english(some):
    """The dictionary of these words at their usual levels, and its twin."""
    levels = {word: ENGLISH.level(word) for word in some}
    part = ENGLISH.without_words(set(ENGLISH) - levels.keys())
    return part, reference.Graph(levels, words.Rules())


@pytest.mark.parametrize(
    ("vocabulary", "length"), [("everyday", 3), ("everyday", 4), ("everyday", 5), ("children", 4)]
)
def test_no_drawn_solution_has_three_inflected_forms_in_a_row(vocabulary, length):
    wanted = {"vocabulary": vocabulary, "length": length}
    drawn = [*words.puzzles(200, seed=1, **wanted), *(words.daily(day, **wanted) for day in YEAR)]
    assert [each.solution for each in drawn if is_padded(each)] == []


def test_pairs_that_may_be_padded_are_the_twins_and_come_last():
    some = [word for word in ROLES if len(word) == 5 and word[1] == "a" and word[0] in "bcfhlmt"]
    part, graph = part_of_english(word for word in some if word not in REGIONS)
    ends = [word for word in graph.levels if ROLES[word] == "end"]
    fit = list(reference.vocabulary_pairs(graph, 5, 35, graph.levels, ends))
    fit = {pair for pair, par in zip(fit, graph.distances(fit), strict=True) if 3 <= par <= 12}
    clean = {pair for pair in fit if not reference.may_be_padded(graph, *pair, INFLECTED)}
    assert 10 < len(clean) < len(fit) - 10

    def dealt(count):
        days = (YEAR[0] + datetime.timedelta(n) for n in range(-(count // 2), (count + 1) // 2))
        wanted = {"length": 5, "difficulty": None, "vocabulary": "everyday", "dictionary": part}
        return pairs_of(words.daily(day, **wanted) for day in days)

    assert (dealt(len(clean)), dealt(len(fit))) == (clean, fit)


@pytest.mark.parametrize("vocabulary", ["everyday", "common"])
@pytest.mark.parametrize("spelling", [None, "uk", "us"])
def test_a_book_keeps_to_one_spelling_or_to_neither(vocabulary, spelling):
    book = words.puzzles(1500, vocabulary=vocabulary, spelling=spelling, seed=1)
    assert regions_of(book) == {spelling} - {None}
    shown = {word for each in book for word in each.shorter or ()}
    assert {REGIONS.get(word) for word in shown} <= {None, spelling}
    for each in book[::50]:
        ends = each.start, each.target
        assert words.Puzzle.between(*ends, vocabulary=vocabulary, spelling=spelling) == each


@pytest.mark.parametrize("spelling", [None, "uk", "us"])
def test_spellings_are_kept_out_as_the_twin_keeps_them_out(spelling):
    some = "tray gray grey grew prey pray play ploy plow plot slot slow flow flew glow grow"
    part, graph = part_of_english(some.split())
    others = {word for word in REGIONS if REGIONS[word] != spelling}
    agreed = {"dictionary": part, "vocabulary": "common", "spelling": spelling}
    fit = list(reference.fit_pairs(graph, 4, 35, others))
    fit = {tuple(sorted(it)) for it, par in zip(fit, graph.distances(fit), strict=True) if par == 3}
    assert pairs_of(words.puzzles(len(fit), par=3, **agreed)) == fit
    with pytest.raises(LadderlabError, match=f"only {len(fit)} "):
        words.puzzles(len(fit) + 1, par=3, **agreed)
    for target in some.split()[1:]:
        expected = reference.plain_answer(graph, "tray", target, (), (), others)
        assert list(words.Puzzle.between("tray", target, **agreed).solution) == expected


def test_a_chosen_pair_takes_another_spelling_only_if_it_must_and_none_was_named():
    part, _ = part_of_english(["tray", "gray", "grab"])
    assert words.Puzzle.between("tray", "grab", dictionary=part).solution[1] == "gray"
    with pytest.raises(LadderlabError, match="spelling='uk'"):
        words.Puzzle.between("tray", "grab", dictionary=part, spelling="uk")
    assert words.Puzzle.from_ladder("tray gray grab", spelling="uk").hint() == "gray"
    with pytest.raises(LadderlabError, match="'uk', 'us'"):
        words.puzzle(spelling="british")


def test_a_saved_game_keeps_its_spelling():
    puzzle = words.Puzzle.between("prey", "tray", spelling="uk")
    assert words.Solo.from_json(words.Solo(puzzle).to_json()).puzzle.spelling == "uk"


@pytest.mark.filterwarnings("ignore:the vocabulary alone")
@pytest.mark.parametrize("seed", range(5))
def test_a_spelling_list_is_used_up_before_a_word_comes_again(seed):
    listed = ["cat", "dog", "pig", "hen", "rain", "wind", "cold", "lamb", "horse", "mouse"]
    sheet = words.puzzles(5, vocabulary=[*listed, "because"], seed=seed)
    assert len(sheet) == 5
    assert len({word for each in sheet for word in each.solution} & set(listed)) == 10
    assert {word for pair in pairs_of(sheet) for word in pair} <= set(listed)


@pytest.mark.filterwarnings("ignore:the vocabulary alone")
def test_a_short_list_makes_fewer_puzzles():
    with pytest.warns(LadderlabWarning, match="only 1 of the 6"):
        sheet = words.puzzles(6, vocabulary=["cat", "dog", "because"])
    assert pairs_of(sheet) == {("cat", "dog")}


def test_a_list_that_makes_no_puzzle_is_blamed_for_its_own_lengths():
    with pytest.raises(LadderlabError, match="6 to 7 letters make no puzzle"):
        words.puzzles(2, vocabulary=["because", "friend"])
