"""`Game` as an app drives it: order of play, refusals, undo, lessons and saving."""

import contextlib
import copy
import enum
import json
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import (
    FileFormatError,
    IllegalMoveError,
    InvalidBoardError,
    LadderlabError,
    LimitError,
)
from ladderlab._io import saved_game
from ladderlab.snakes import Board, Choice, Game, Rules

FIXTURES = Path(__file__).parent.parent / "fixtures"


def mid_choice():
    game = Game(None, Rules(split_dice=True), players=["red", "blue", "green"], seed=5, first="red")
    game.play_turn()
    game.roll(2, 5)
    return game


def test_in_the_roll_off_only_those_tied_for_highest_roll_again():
    ties = 0
    for seed in range(40):
        game = Game(players=5, seed=seed)
        *rolls, first = game.history
        tied = list(game.players)
        while len(tied) > 1:
            thrown, rolls = rolls[: len(tied)], rolls[len(tied) :]
            assert [event.player for event in thrown] == tied
            tied = [event.player for event in thrown if event.face == max(e.face for e in thrown)]
            ties += len(tied) > 1
        assert (rolls, [first.player], [game.current]) == ([], tied, tied)
    assert ties > 5


def test_play_passes_down_the_list_from_whoever_is_first():
    game = Game(players=["a", "b", "c"], first="b")
    assert [game.roll(2)[0].player for _ in range(4)] == ["b", "c", "a", "b"]


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda game: game.roll(), "must choose"),
        (lambda game: game.choose(die=5, opponent="green", player="red"), "blue's turn"),
        (lambda game: game.play_turn(player="green"), "blue's turn"),
        (lambda game: game.choose(die=5), "more than one"),
        (lambda game: game.choose(die=4), "not a choice"),
        (lambda game: game.choose(die=5, opponent="blue"), "not a choice"),
        (lambda game: game.choose(Choice(5)), "not a choice"),
        (lambda game: game.resign("mauve"), "mauve"),
        (lambda game: game.play_turn(lambda decision: 0), "one of decision.choices"),
    ],
)
def test_an_illegal_call_raises_and_changes_nothing(call, reason):
    game = mid_choice()
    before = game.to_json(), game.history, game.view()
    with pytest.raises(IllegalMoveError, match=reason):
        call(game)
    assert (game.to_json(), game.history, game.view()) == before


def test_a_choice_from_the_view_can_be_sent_back():
    for index, sent in enumerate(json.loads(json.dumps(mid_choice().view()["choices"]))):
        game, twin = mid_choice(), mid_choice()
        assert game.choose(sent) == twin.choose(twin.choices[index])
    with pytest.raises(LadderlabError, match="each key of choice"):
        mid_choice().choose({"dye": 5})


@pytest.mark.parametrize("dice", [(7,), (0,), (2,), (3, 4), (10**40,)])
def test_real_dice_must_be_possible(dice):
    with pytest.raises(IllegalMoveError):
        Game(None, Rules(weights=[1, 0, 1, 1, 1, 1])).roll(*dice)


def test_a_finished_game_takes_no_move_but_can_be_undone():
    game = Game(Board(size=2), players=1)
    game.roll(1)
    assert game.current is None
    with pytest.raises(IllegalMoveError, match="over"):
        game.roll()
    game.undo()
    assert not game.over
    with pytest.raises(IllegalMoveError, match="no move"):
        game.undo()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"players": []}, "players.*0"),
        ({"players": ["a", "a"]}, "two players"),
        ({"players": ["a", " "]}, "blank"),
        ({"first": "nobody"}, "nobody"),
        ({"rules": Rules(split_dice=True), "players": 1}, "split_dice"),
    ],
)
def test_a_bad_table_is_refused(options, reason):
    with pytest.raises(LadderlabError, match=reason):
        Game(**options)


def test_an_unplayable_board_is_refused_with_its_report():
    with pytest.raises(InvalidBoardError, match="99") as refusal:
        Game(Board(), Rules(dice=2))
    assert refusal.value.report.faults[0].squares == (99,)


def test_undo_takes_back_one_call_and_does_not_change_the_dice():
    game = Game(None, Rules(counters=2), seed=3)
    before = copy.deepcopy(game)
    events = game.play_turn("random")
    game.undo()
    assert game == before
    assert game.play_turn("random") == events


def test_resigning_passes_the_turn_and_the_last_one_left_wins():
    game = mid_choice()
    game.resign("blue")
    assert (game.current, game.dice, game.resigned) == ("green", (), ("blue",))
    with pytest.raises(IllegalMoveError, match="already resigned"):
        game.resign("blue")
    assert [event.kind for event in game.resign("red")] == ["resigned", "won"]
    assert game.winners == ("green",)


def test_greedy_takes_a_win_and_avoids_giving_one():
    def greedy_keeps(board, dice):
        game = Game(board, Rules(split_dice=True, extra_turn=False), first="Player 1")
        game.roll(*dice)
        return game.play_turn()[0].squares[-1] - 1

    assert greedy_keeps(Board({2: 100, 6: 99}), (5, 1)) == 1
    assert greedy_keeps(Board(), (2, 5)) == 5
    assert greedy_keeps(Board({3: 50}), (2, 5)) == 2

    # Keeping the 3 would gain 45 squares on the opponent, but the 2 would take them home.
    game = Game(Board({2: 98, 6: 50}), Rules(split_dice=True), players=["a", "b"], first="b")
    game.roll(1, 2)
    game.choose(die=1)
    game.roll(3, 2)
    game.play_turn()
    assert game.positions == {"a": (5,), "b": (98,)}


def test_a_move_reads_its_words_then_asks_then_tells_cause_and_effect():
    board = Board({4: 9}, 12).with_lessons(
        words={1: "left", 2: "cat", 4: "hat", 9: "arrived"},
        questions={3: ("Passed?", "no"), 4: ("Landed?", "yes")},
        jumps={4: ("I tried", "I learned")},
    )
    _, _, read, asked, climbed = Game(board, players=["Ada"]).roll(3)
    assert read.words == ("cat", "hat")
    assert (asked.answer, str(asked)) == ("yes", "A question for Ada: Landed?")
    assert str(climbed) == "Ada climbs from 4 to 9. I tried. I learned."


def test_a_bounce_reads_the_words_both_ways():
    board = Board(size=4).with_lessons(words={2: "a", 3: "b", 4: "c"})
    assert Game(board, Rules(finish="bounce")).roll(4)[-1].words == ("a", "b", "c", "b")


@pytest.mark.parametrize("name", ["reading", "good-habits"])
def test_the_teaching_boards_teach_on_the_way_to_a_win(name):
    game = Game(Board.named(name), seed=1)
    while not game.over:
        game.play_turn()
    jumps = [event for event in game.history if event.kind in ("climbed", "slid")]
    words = [event for event in game.history if event.kind == "read"]
    assert words if name == "reading" else jumps and all(jump.effect for jump in jumps)


def test_a_view_is_json_and_gives_away_neither_dice_nor_answers():
    view = Game(Board.named("reading"), seed=987654321).view()
    assert json.loads(json.dumps(view)) == view
    assert "987654321" not in str(view)
    assert "dog and log" not in str(view)


def test_a_save_survives_a_store_that_reorders_and_respaces_it():
    game = mid_choice()
    assert Game.from_json(json.dumps(json.loads(game.to_json()), sort_keys=True, indent=2)) == game


@given(st.data())
def test_a_damaged_save_is_refused(data):
    saved = mid_choice().to_json()
    at = data.draw(st.integers(0, len(saved) - 1))
    other = data.draw(st.sampled_from(["", *'019"x,[]{}-']).filter(lambda text: text != saved[at]))
    with pytest.raises(FileFormatError):
        Game.from_json(saved[:at] + other + saved[at + 1 :])


@pytest.mark.parametrize(
    "change",
    [
        {"moves": [[["real", 7, 1]]]},
        {"moves": [[["roll", 9, 9]]]},
        {"moves": [[["choose", 0]]]},
        {"moves": [[["real", 2, 5], ["choose", 4]]]},
        {"moves": [[["real", 2, 5], ["real", 2, 5]]]},
        {"moves": [[["resign", 0], ["resign", 0]]]},
        {"moves": [[["resign", 0], ["resign", 1], ["resign", 2]]]},
        {"moves": [[]]},
        {"moves": 3},
        {"first": "mauve"},
        {"seed": "-1"},
        {"stream": 2},
        {"version": 99},
        {"board": {"size": 100, "columns": 10, "jumps": [[100, 1]]}},
    ],
    ids=str,
)
def test_an_impossible_save_is_refused_even_with_a_right_checksum(change):
    fields = json.loads(mid_choice().to_json())
    del fields["checksum"]
    with pytest.raises(FileFormatError, match="the saved game"):
        Game.from_json(saved_game.FORMAT.dump(fields | change))


def test_a_game_saved_in_format_1_resumes_with_the_same_dice_to_come():
    game = Game.load(FIXTURES / "game-v1.json")
    assert game.board == Board.named("reading")
    assert game.rules == Rules(split_dice=True, capture=True, weights=(1, 1, 1, 1, 1, 0.5))
    assert (game.players, game.resigned) == (("Zoë", "Ben", "李", "Dee"), ("Dee",))
    assert (game.current, game.dice, game.positions) == (
        "李",
        (5, 2),
        {"Zoë": (11,), "Ben": (6,), "李": (2,), "Dee": (5,)},
    )
    game.choose(game.choices[0])
    assert game.roll()[0].dice == (2, 1)


def test_names_from_an_enum_are_its_values():
    colour = enum.Enum("Colour", {"RED": "red", "BLUE": "blue"}, type=str)
    game = Game(players=colour, first=colour.BLUE)
    assert (game.players, game.current) == (("red", "blue"), "blue")


def test_a_set_of_players_is_refused_since_a_seed_could_not_repeat_its_order():
    with pytest.raises(TypeError, match="order matters"):
        Game(players={"red", "blue"})


def test_a_turn_that_would_fill_the_memory_is_refused_and_changes_nothing():
    game = Game(Board(size=6), Rules(weights=[1, 1, 1, 1, 1, 10**9]), seed=1)
    before = game.to_json()
    with pytest.raises(LimitError, match="10,000 rolls"):
        game.play_turn()
    assert game.to_json() == before


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: mid_choice().choose(), r"choose\(\) fits more than one"),
        (lambda: mid_choice().choose(die=3), r"choose\(die=3\) is not a choice"),
        (lambda: mid_choice().choose(opponent="pink"), "'pink' is not one of the players"),
        (lambda: Game(None, Rules(dice=2)).roll((2, 5)), r"whole number, not \(2, 5\)"),
        (lambda: Game(players=2.0), "players must be a whole number"),
    ],
)
def test_a_refusal_names_what_was_given(call, message):
    with pytest.raises((IllegalMoveError, TypeError), match=message):
        call()


def test_undo_retraces_a_long_game_move_for_move():
    game = Game(Board(size=5000), Rules(counters=2, capture=True), players=3, seed=1)
    views = []
    for move in range(400):
        views.append((game.view(), len(game.history)))
        game.roll() if move % 3 == 0 and not game.dice else game.play_turn("random")
    history = game.history
    while views:
        game.undo()
        view, events = views.pop()
        assert (game.view(), game.history) == (view, history[:events])


@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy])
def test_a_copy_and_its_original_go_their_own_ways(copied):
    game = Game(Board(size=5000), seed=1)
    for _ in range(300):
        game.roll()
    saved, twin = game.to_json(), copied(game)
    for _ in range(200):
        twin.undo()
    twin.roll(1)
    assert game.to_json() == saved
    parted = twin.to_json()
    game.roll(2)
    assert twin.to_json() == parted


def test_threads_that_share_a_game_leave_it_whole():
    game = Game(Board(size=3000), Rules(counters=2), players=3, seed=1)

    def play(move):
        events = []
        while not game.over:
            with contextlib.suppress(IllegalMoveError):
                events += move()
        return events

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            moves = [game.roll, game.play_turn, game.play_turn, lambda: game.choose(counter=0)]
            told = [event for events in pool.map(play, moves) for event in events]
    finally:
        sys.setswitchinterval(usual)
    played = [event for event in game.history if event.kind not in ("rolled_off", "goes_first")]
    assert sorted(map(str, told)) == sorted(map(str, played))
    assert Game.from_json(game.to_json()).history == game.history


def test_a_turn_is_refused_if_its_strategy_moves_the_game_itself():
    game = mid_choice()

    def meddle(decision):
        game.resign("red")
        return decision.choices[0]

    with pytest.raises(IllegalMoveError, match="another move"):
        game.play_turn(meddle)
    assert game.history[-1].kind == "resigned"


def save_on(board, rules):
    """A save with a right checksum, made without validating its board."""
    fields = json.loads(Game(None, rules, seed=1).to_json())
    del fields["checksum"]
    return saved_game.FORMAT.dump(fields | {"board": board.to_dict()})


def test_a_save_that_is_slow_to_validate_is_validated_only_when_that_is_needed(monkeypatch):
    rules = Rules(faces=2, three_sixes="restart")
    saved = save_on(Board({399_999: 1, 399_998: 2}, size=400_000), rules)
    with monkeypatch.context() as patch:
        patch.delattr("ladderlab._core.snakes.inspect")
        game = pickle.loads(pickle.dumps(Game.from_json(saved)))
        assert game.roll(1)[1].squares == (2,)
    for needs_validation in (game.play_turn, game.odds):
        with pytest.raises(InvalidBoardError, match="dead_squares"):
            needs_validation()


@pytest.mark.parametrize(
    ("board", "rules", "reason"),
    [
        (Board(size=10**7), Rules(), "10,000,000 squares, past max_squares=1,000"),
        (Board(), Rules(dice=2, faces=50, three_sixes="cancel", finish="bounce"), "its dice"),
    ],
)
def test_a_server_can_refuse_a_costly_save(board, rules, reason, tmp_path):
    fields = json.loads(save_on(board, Rules())) | {"rules": rules.to_dict()}
    del fields["checksum"]
    (tmp_path / "game.json").write_text(saved := saved_game.FORMAT.dump(fields))
    with pytest.raises(LimitError, match=reason):
        Game.from_json(saved, max_squares=1000)
    with pytest.raises(LimitError, match=reason):
        Game.load(tmp_path / "game.json", max_squares=1000)
    assert Game.from_json(mid_choice().to_json(), max_squares=100) == mid_choice()
