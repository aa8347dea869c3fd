import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from ladderlab import IllegalMoveError, words
from word_games import LONG, NOT_A_WORD, PLAYERS, PUZZLE, SHORT, Clock


def test_the_first_valid_ladder_wins_whatever_its_length():
    clock = Clock()
    race = words.Race(PUZZLE, PLAYERS, clock=clock)
    assert not race.submit("Ann", NOT_A_WORD).ok
    assert "dot" not in json.dumps(race.view("Ben"))
    clock.now += 12
    race.submit("Ann", LONG)
    clock.now += 100
    with pytest.raises(IllegalMoveError, match="over"):
        race.submit("Ben", SHORT)
    view = race.view()
    assert (view["winner"], view["ladder"], view["seconds"]) == ("Ann", LONG, 12)


def test_a_race_has_no_winner_once_time_is_up_or_all_give_up():
    clock = Clock()
    timed = words.Race(PUZZLE, PLAYERS, time_limit=5, clock=clock)
    clock.now += 5
    assert (timed.over, timed.winner) == (True, None)
    race = words.Race(PUZZLE, PLAYERS)
    race.give_up("Ann")
    with pytest.raises(IllegalMoveError, match="given up"):
        race.submit("Ann", SHORT)
    assert not race.over
    race.give_up("Ben")
    assert (race.over, race.winner) == (True, None)


def test_of_many_threads_exactly_one_wins():
    race = words.Race(PUZZLE, map(str, range(16)))
    with ThreadPoolExecutor(16) as pool:
        tries = {player: pool.submit(race.submit, player, SHORT) for player in race.players}
    assert [player for player in tries if not tries[player].exception()] == [race.winner]


def write(team, *rungs):
    for word in rungs:
        assert team.propose(team.current, word).ok
        for player in team.view()["waiting_for"]:
            team.agree(player)


def test_a_word_is_written_only_once_all_the_others_agree():
    team = words.Collaboration(PUZZLE, ["a", "b", "c"])
    team.propose("a", " COT ")
    team.agree("b")
    for twice in ("a", "b"):
        with pytest.raises(IllegalMoveError, match="already agreed"):
            team.agree(twice)
    with pytest.raises(IllegalMoveError, match="first be agreed"):
        team.propose("a", "hat")
    assert list(team.ladder) == ["cat"]
    team.agree("c")
    assert (list(team.ladder), team.current) == (["cat", "cot"], "b")


def test_an_illegal_or_rejected_word_keeps_the_turn():
    team = words.Collaboration(PUZZLE, PLAYERS)
    assert [fault.kind for fault in team.propose("Ann", "dog").faults] == ["not_one_step"]
    assert [fault.kind for fault in team.propose("Ann", "dat").faults] == ["not_a_word"]
    with pytest.raises(IllegalMoveError, match="no word is proposed"):
        team.agree("Ben")
    team.propose("Ann", "hat")
    team.reject("Ben")
    with pytest.raises(IllegalMoveError, match="Ann's turn"):
        team.propose("Ben", "cot")
    assert list(team.ladder) == ["cat"]


def test_backing_up_rubs_out_a_word_and_returns_the_turn():
    team = words.Collaboration(PUZZLE, PLAYERS)
    write(team, "hat")
    team.propose("Ben", "hot")
    assert (team.back_up(), team.current, team.view()["proposal"]) == ("hat", "Ann", None)
    with pytest.raises(IllegalMoveError, match="start word"):
        team.back_up()


def test_the_score_is_the_shared_step_count_beside_par():
    team = words.Collaboration(PUZZLE, PLAYERS)
    write(team, *LONG[1:-1])
    assert team.view()["solution"] is None
    write(team, "dog")
    view = team.view()
    assert (view["solved"], view["over"], view["steps"], view["par"]) == (True, True, 4, 3)
    assert team.current is None
