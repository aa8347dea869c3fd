"""What every mode does with a ladder that is handed in, and with one that is typed."""

import json
from functools import partial

import pytest

from ladderlab import IllegalMoveError, LimitError, words
from word_games import NOT_A_WORD, PLAYERS, PUZZLE, SHORT, Clock


@pytest.fixture(params=["match", "referee", "race", "solo"])
def game_and_submit(request):
    if request.param == "solo":
        return (game := words.Solo(PUZZLE, clock=Clock())), game.submit
    if request.param == "race":
        game = words.Race(PUZZLE, PLAYERS, clock=Clock())
    elif request.param == "match":
        (game := words.Match(PLAYERS, clock=Clock())).begin(PUZZLE)
    else:
        (game := words.Referee([PUZZLE], PLAYERS, clock=Clock())).begin()
    return game, partial(game.submit, PLAYERS[0])


@pytest.mark.parametrize("ladder", [SHORT, SHORT[1:], [SHORT[0].upper(), *SHORT[1:]]])
def test_the_start_word_is_optional(game_and_submit, ladder):
    verdict = game_and_submit[1](iter(ladder))
    assert (verdict.ok, list(verdict.words)) == (True, SHORT)


def test_a_fault_is_the_same_without_the_start_word(game_and_submit):
    assert game_and_submit[1](NOT_A_WORD[1:]) == PUZZLE.verify(NOT_A_WORD)


@pytest.mark.parametrize(
    ("ladder", "error", "message"),
    [
        ([], IllegalMoveError, "empty"),
        (["", " "], IllegalMoveError, "empty"),
        (SHORT[:1], IllegalMoveError, "empty"),
        (["zzz"] * 33_000, LimitError, "limit of 1,000"),
        (["z" * 999] * 21, LimitError, "limit of 20,000"),
    ],
)
def test_an_empty_or_huge_ladder_changes_nothing(game_and_submit, ladder, error, message):
    game, submit = game_and_submit
    before = game.to_json()
    with pytest.raises(error, match=message):
        submit(ladder)
    assert game.to_json() == before
    assert submit(SHORT).ok


def test_a_puzzle_longer_than_the_limit_can_be_solved():
    ladder = ["a" * (600 - n) + "b" * n for n in range(601)]
    puzzle = words.Puzzle.between(ladder[0], ladder[-1], dictionary=words.Dictionary(ladder))
    assert words.Race(puzzle, PLAYERS).submit(PLAYERS[0], ladder).ok


@pytest.mark.parametrize("ladder", [[], ["zzz"] * 2000])
def test_a_save_still_opens_with_a_ladder_that_would_be_refused(ladder):
    (match := words.Match(PLAYERS)).begin(PUZZLE)
    saved, verdict = json.loads(match.to_json()), PUZZLE.verify(ladder).to_dict()
    saved["rounds"][0]["entries"][PLAYERS[0]] = {"ladder": ladder, "faults": verdict["faults"]}
    view = words.Match.from_json(json.dumps(saved)).view(PLAYERS[0])
    entry = view["rounds"][0]["entries"][PLAYERS[0]]
    assert (entry["status"], entry["ladder"]) == ("disqualified", ladder)


def test_blank_lines_do_not_hide_a_label():
    typed = "Start: cat" + " \n" * 500_000 + "cot\n\n  End: dot"
    assert list(words.parse_ladder(typed)) == ["cat", "cot", "dot"]
