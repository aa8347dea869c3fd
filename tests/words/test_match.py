import json

import pytest

from ladderlab import IllegalMoveError, LadderlabError, words
from word_games import (
    ALSO_SHORT,
    LONG,
    NOT_A_WORD,
    OFF_TARGET,
    PLAYERS,
    PUZZLE,
    SECOND,
    SHORT,
    Clock,
)


def begun(players=PLAYERS, **agreed):
    match = words.Match(players, **agreed)
    match.begin(PUZZLE)
    return match


def refereed(**agreed):
    game = words.Referee([PUZZLE, PUZZLE], PLAYERS, **agreed)
    game.begin()
    return game


def statuses(game, viewer=None):
    return [entry["status"] for entry in game.view(viewer)["rounds"][-1]["entries"].values()]


@pytest.mark.parametrize(
    ("ladders", "points"),
    [
        ([SHORT, LONG, LONG], [1, 0, 0]),
        ([SHORT, ALSO_SHORT, LONG], [0.5, 0.5, 0]),
        ([SHORT, ALSO_SHORT, SHORT], [0.5, 0.5, 0.5]),
        ([NOT_A_WORD, LONG, OFF_TARGET], [0, 1, 0]),
        ([NOT_A_WORD, OFF_TARGET, OFF_TARGET[1:]], [0, 0, 0]),
    ],
)
def test_fewest_valid_steps_scores_a_point_and_a_tie_half_each(ladders, points):
    match = begun(["a", "b", "c"])
    for player, ladder in zip(match.players, ladders, strict=True):
        match.submit(player, ladder)
    assert list(match.tally.values()) == points


def test_most_points_over_the_session_leads():
    match = words.Match(PLAYERS)
    assert match.leaders == ()
    for ladders, leaders in [((SHORT, LONG), ("Ann",)), ((LONG, SHORT), ("Ann", "Ben"))]:
        match.begin(PUZZLE)
        for player, ladder in zip(PLAYERS, ladders, strict=True):
            match.submit(player, ladder)
        assert match.leaders == leaders
    assert match.tally == {"Ann": 1, "Ben": 1}


@pytest.mark.parametrize("viewer", ["Ben", None])
def test_others_learn_only_that_a_player_has_finished(viewer):
    views = []
    for ladder in (SHORT, LONG, NOT_A_WORD, None):
        match = begun(clock=Clock())
        match.submit("Ann", ladder) if ladder else match.give_up("Ann")
        views.append(match.view(viewer))
    assert all(view == views[0] for view in views)
    assert statuses(match, viewer) == ["finished", "playing"]
    assert "cot" not in json.dumps(views)


def test_a_player_sees_their_own_ladder_and_then_all_of_them():
    match = begun()
    match.submit("Ann", LONG)
    assert match.view("Ann")["rounds"][0]["entries"]["Ann"]["ladder"] == LONG
    match.give_up("Ben")
    (played,) = match.view("Ben")["rounds"]
    assert (played["entries"]["Ann"]["ladder"], played["solution"]) == (LONG, SHORT)
    assert statuses(match) == ["finished", "gave_up"]


def test_the_time_limit_ends_a_round_and_starts_afresh_for_the_next():
    clock = Clock()
    match = begun(time_limit=60, clock=clock)
    clock.now += 59
    match.submit("Ann", LONG)
    clock.now += 1
    with pytest.raises(IllegalMoveError, match="Ben is out of time"):
        match.submit("Ben", SHORT)
    assert match.tally == {"Ann": 1, "Ben": 0}
    match.begin(SECOND)
    assert match.view()["rounds"][1]["seconds_left"] == 60


def test_a_clock_set_back_gives_no_time_back():
    clock = Clock()
    match = begun(time_limit=60, clock=clock)
    for change in (40, -500):
        clock.now += change
        assert match.view()["rounds"][0]["seconds_left"] == 20


def test_an_invalid_step_disqualifies_unless_correction_was_agreed():
    match = begun()
    assert [fault.kind for fault in match.submit("Ann", NOT_A_WORD).faults] == ["not_a_word"]
    with pytest.raises(IllegalMoveError, match="disqualified"):
        match.submit("Ann", SHORT)


def test_the_round_waits_for_a_correction_and_counts_its_steps():
    match = begun(invalid_step="correct")
    match.submit("Ben", LONG)
    match.submit("Ann", NOT_A_WORD)
    assert statuses(match, "Ann") == ["correcting", "finished"]
    assert statuses(match, "Ben") == ["playing", "finished"]
    match.submit("Ann", LONG)
    assert match.tally == {"Ann": 0.5, "Ben": 0.5}


def test_a_ladder_uncorrected_when_time_is_called_is_disqualified():
    match = begun(invalid_step="correct")
    match.submit("Ann", NOT_A_WORD)
    match.call_time()
    assert statuses(match) == ["disqualified", "out_of_time"]


def test_a_missed_target_cannot_be_corrected():
    match = begun(invalid_step="correct")
    match.submit("Ann", OFF_TARGET)
    assert statuses(match, "Ann")[0] == "disqualified"


def test_calls_out_of_order_are_refused_and_change_nothing():
    with pytest.raises(IllegalMoveError, match="begin"):
        words.Match(PLAYERS).submit("Ann", SHORT)
    match = begun(clock=Clock())
    match.submit("Ann", LONG)
    before = match.to_json()
    with pytest.raises(IllegalMoveError, match="already"):
        match.submit("Ann", SHORT)
    with pytest.raises(IllegalMoveError, match="still in play"):
        match.begin(SECOND)
    with pytest.raises(LadderlabError, match="'Cy' is not playing"):
        match.submit("Cy", SHORT)
    with pytest.raises(TypeError):
        match.submit("Ben", "cat cot dot dog")
    assert match.to_json() == before


def test_a_puzzle_must_have_the_agreed_length():
    with pytest.raises(LadderlabError, match="4 letters, but 'cat' has 3"):
        begun(length=4)


def test_the_referee_sees_everything_and_players_no_puzzle_to_come():
    game = words.Referee([PUZZLE, SECOND], PLAYERS, referee="Zoe")
    game.begin()
    game.submit("Ann", NOT_A_WORD)
    game.rule("dat", stands=True)
    assert game.view("Zoe")["rounds"][0]["entries"]["Ann"]["ladder"] == NOT_A_WORD
    for secret in ('"dat"', '"dot"', '"cot"', '"bat"'):
        assert secret not in json.dumps(game.view("Ben"))
    with pytest.raises(LadderlabError, match="not playing"):
        game.submit("Zoe", SHORT)


def test_points_follow_the_rulings():
    game = refereed()
    game.submit("Ann", NOT_A_WORD)
    game.submit("Ben", LONG)
    assert (game.look_up("dat").ok, game.look_up(" HOT ").ok) == (False, True)
    assert game.tally == {"Ann": 0, "Ben": 1}
    game.rule("DAT", stands=True)
    assert game.tally == {"Ann": 1, "Ben": 0}
    game.rule("dot", stands=False)
    assert game.tally == {"Ann": 0, "Ben": 1}


def test_a_ruling_does_not_excuse_a_step_of_two_letters():
    game = refereed()
    game.rule("dag", stands=True)
    assert [fault.kind for fault in game.submit("Ann", ["cat", "dag", "dog"]).faults] == [
        "not_one_step"
    ]


def test_a_ruling_holds_for_later_rounds_but_not_earlier_ones():
    game = refereed()
    game.submit("Ann", SHORT)
    game.rule("dat", stands=True)
    game.call_time()
    game.begin()
    game.rule("cog", stands=False)
    game.submit("Ann", SHORT)
    assert not game.over
    game.submit("Ben", NOT_A_WORD)
    assert (game.tally, game.over) == ({"Ann": 1, "Ben": 1}, True)
    with pytest.raises(IllegalMoveError, match="all 2 puzzles"):
        game.begin()


def test_a_ladder_spoilt_after_the_reveal_may_be_corrected_until_the_next_puzzle():
    game = refereed(invalid_step="correct")
    game.submit("Ann", SHORT)
    game.submit("Ben", SHORT)
    game.rule("cog", stands=False)
    game = words.Referee.from_json(game.to_json())
    game.submit("Ann", LONG)
    assert statuses(game) == ["finished", "correcting"]
    game.begin()
    assert game.view()["rounds"][0]["entries"]["Ben"]["status"] == "disqualified"
    assert game.tally == {"Ann": 1, "Ben": 0}


def test_a_correction_after_the_reveal_cannot_copy_a_shorter_ladder():
    game = refereed(invalid_step="correct")
    game.submit("Ann", LONG)
    game.submit("Ben", SHORT)
    spoilt = next(word for word in LONG if word not in SHORT)
    game.rule(spoilt, stands=False)
    assert not game.submit("Ann", [SHORT[0], SHORT[-1]]).ok
    with pytest.raises(IllegalMoveError, match=f"shorter than the {len(LONG) - 1} steps"):
        game.submit("Ann", SHORT)
    assert (statuses(game), game.tally) == (["correcting", "finished"], {"Ann": 0, "Ben": 1})


def test_the_referee_cannot_play_or_strike_out_the_target():
    with pytest.raises(LadderlabError, match="both"):
        words.Referee([PUZZLE], PLAYERS, referee="Ann")
    with pytest.raises(IllegalMoveError, match="own two words"):
        refereed().rule("dog", stands=False)


@pytest.mark.parametrize("mode", ["Match", "Referee", "Race", "Collaboration"])
def test_players_may_be_a_number(mode):
    puzzle = words.Puzzle.between("cat", "dog")
    before = {"Match": [], "Referee": [[puzzle]]}.get(mode, [puzzle])
    make = getattr(words, mode)
    assert make(*before).players == ("Player 1", "Player 2")
    assert make(*before, players=3).players == ("Player 1", "Player 2", "Player 3")
    for players, error in (1, ValueError), (10**9, ValueError), (True, TypeError), (2.0, TypeError):
        with pytest.raises(error, match="players"):
            make(*before, players)
