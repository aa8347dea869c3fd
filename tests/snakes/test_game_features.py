"""Places, special squares, quizzes, an app's own effects, copies and simulated odds."""

import json
import pickle

import pytest

from ladderlab import IllegalMoveError, LadderlabError, snakes
from ladderlab.snakes import Board, Game, Rules

SPECIAL = Board({3: 9}, 30).with_specials({5: "roll_again", 7: "miss_turn", 9: "miss_turn"})
QUIZ = Board({4: 12}, 20).with_lessons(questions={4: ("Où?", "São Paulo"), 20: ("Last?", "Yes")})


def new_game(board=None, players="ab", *, quiz=False, positions=None, **rules):
    options = {"first": "a", "seed": 1, "quiz": quiz, "positions": positions}
    return Game(board, Rules(**rules), players=list(players), **options)


def kinds(events):
    return " ".join(event.kind for event in events)


def test_finishers_take_the_best_places_and_resigners_the_worst():
    game = new_game(Board(size=5), "abcd", play_on=True)
    game.resign("b")
    game.roll(1)
    assert kinds(game.roll(4)) == "rolled walked finished"
    assert (game.places, game.winners, game.current) == (("c",), (), "d")
    assert game.odds() == game.odds(games=5) == {"a": 0, "b": 0, "c": 1, "d": 0}
    assert kinds(game.roll(4)) == "rolled walked finished won"
    assert (game.view()["places"], game.winners) == (["c", "d", "a", "b"], ("c",))


def test_playing_on_makes_no_difference_to_two_and_is_refused_with_a_last_chance():
    games = [new_game(Board(size=5), play_on=play_on) for play_on in (False, True)]
    assert games[0].roll(4) == games[1].roll(4)
    assert games[0].places == games[1].places == ("a", "b")
    with pytest.raises(LadderlabError, match="last_chance cannot be combined with play_on"):
        Rules(play_on=True, last_chance=True, finish="overshoot")


def test_a_miss_ends_the_turn_of_a_six_and_costs_the_next():
    game = new_game(SPECIAL)
    assert kinds(game.roll(6)) == "rolled walked will_miss"
    assert game.view()["missing_turn"] == ["a"]
    assert kinds(game.roll(2)) == "rolled walked climbed will_miss missed_turn missed_turn"
    assert (game.current, game.missing_turn) == ("a", ())


def test_cancel_undoes_the_whole_turn_through_a_roll_again():
    game = new_game(SPECIAL, three_sixes="cancel")
    for face in 4, 6, 6:
        assert game.roll(face)[-1].kind == "rolls_again"
    assert game.roll(6)[-1].end == 1


def test_cancel_lifts_a_miss_that_a_gift_of_that_turn_brought():
    game = new_game(SPECIAL, positions={"a": 10}, split_dice=True, three_sixes="cancel")
    game.roll(6, 6)
    game.roll(6, 6)
    assert game.missing_turn == ("b",)
    game.roll(6, 6)
    assert (game.missing_turn, game.current) == ((), "b")


@pytest.mark.parametrize(
    ("specials", "cause"),
    [
        ({30: "miss_turn"}, "30 cannot be special: it is the last"),
        ({3: "miss_turn"}, "3 cannot be special: a jump begins there"),
        ({31: "miss_turn"}, "from 1 to 30"),
        ({4: "jail"}, "'miss_turn', 'roll_again', not 'jail'"),
    ],
)
def test_a_square_that_cannot_be_special_is_refused(specials, cause):
    with pytest.raises(LadderlabError, match=cause):
        SPECIAL.with_specials(specials)


def test_a_special_square_that_the_rules_void_is_a_harmless_fault():
    (fault,) = snakes.validate(SPECIAL, Rules(inverted=True)).faults
    assert (fault.kind, fault.squares, fault.fatal) == ("ignored_special", (9,), False)


def test_special_squares_are_part_of_a_boards_value():
    assert pickle.loads(pickle.dumps(SPECIAL)) == SPECIAL.with_lessons() != Board({3: 9}, 30)
    assert SPECIAL.with_specials({}) == Board({3: 9}, 30)


def test_a_question_waits_before_the_jump_and_shows_no_answer():
    game = new_game(QUIZ, quiz=True)
    assert kinds(game.roll(3)) == "rolled walked asked"
    assert (game.question, game.positions["a"]) == ("Où?", (4,))
    assert "Paulo" not in json.dumps([game.view(), [event.to_dict() for event in game.history]])
    for refused in game.roll, game.skip, game.choose, lambda: game.place("b", 5):
        with pytest.raises(IllegalMoveError, match="must answer"):
            refused()
    with pytest.raises(TypeError, match="text, True or False"):
        game.answer(1)
    assert kinds(game.answer("  sa\u0303o   PAULO ")) == "answered climbed"
    game.undo()
    assert kinds(game.answer("Sao Paulo")) == "answered sent_back"
    assert (game.positions["a"], game.current, game.question) == ((1,), "b", None)
    with pytest.raises(IllegalMoveError, match="no question is open"):
        game.answer(True)


def test_the_goal_asks_before_the_win_and_a_computer_answers_correctly():
    game = new_game(QUIZ, quiz=True, positions={"a": 19})
    game.roll(1)
    assert (game.over, game.odds()["a"]) == (False, 1)
    assert kinds(game.play_turn()) == "answered won"


def test_a_placed_counter_takes_no_jump_and_captures_nobody():
    game = new_game(SPECIAL, positions={"b": 3}, capture=True)
    assert [str(event) for event in game.place("a", 3)] == ["a is put on 3."]
    assert game.positions == {"a": (3,), "b": (3,)}
    for arguments in ("a", 30), ("a", 31), ("a", 2, 1), ("z", 2):
        with pytest.raises(IllegalMoveError):
            game.place(*arguments)


def test_special_squares_and_play_on_are_saved(tmp_path):
    for value in (
        SPECIAL,
        snakes.simulate(SPECIAL, games=9),
        snakes.simulate(None, Rules(play_on=True), games=9),
    ):
        value.save(tmp_path / "saved.json")
        assert type(value).load(tmp_path / "saved.json") == value


def test_a_copy_with_a_new_seed_keeps_its_past_and_changes_its_future():
    game = Game(seed=1)
    for _ in range(5):
        game.roll()
    same, other = game.copy(), game.copy(seed=5)
    resumed = Game.from_json(other.to_json())
    assert (resumed.history, resumed.seed, game.seed) == (game.history, 5, 1)
    futures = [[each.roll() for _ in range(8)] for each in (game, same, other, resumed)]
    assert futures[0] == futures[1] != futures[2] == futures[3]
    for _ in range(13):
        resumed.undo()
    assert resumed.history == Game(seed=1).history


@pytest.mark.parametrize("rules", [{}, {"split_dice": True}, {"three_sixes": "cancel"}])
def test_simulated_odds_come_near_the_exact_ones(rules):
    game = new_game(Board({3: 15, 18: 2}, 25), positions={"b": 12}, **rules)
    game.roll(*[6, 2][: 1 + game.rules.split_dice])
    assert game.odds(games=40_000, seed=1) == pytest.approx(game.odds(), abs=0.01)


def test_simulated_odds_are_the_win_rates_of_a_run_from_there():
    game = new_game(None, "abcd", positions={"a": 50, "c": 70}, capture=True)
    game.skip()
    run = snakes.simulate(None, game.rules, positions=(1, 70, 1, 50), games=999, seed=3)
    assert game.odds(games=999, seed=3) == dict(zip("bcda", run.win_rates, strict=True))
    with pytest.raises(LadderlabError, match="give games too"):
        game.odds(seed=3)


def test_simulated_odds_say_when_games_cannot_end():
    # Only a counter that is placed on 9 is stuck, since two dice never show 1.
    board = Board({9: 2}, 10)
    game = new_game(board, positions={"a": 9, "b": 9}, dice=2)
    with pytest.raises(LadderlabError, match="no game from here ended"):
        game.odds(games=1)


def test_simulated_odds_take_a_strategy_for_each_player():
    rules, strategies = Rules(counters=2), ["best", "greedy", "greedy", "random"]
    game = Game(rules=rules, players=list("abcd"), first="c")
    game.resign("b")
    run = snakes.simulate(
        rules=rules, players=3, strategy=["greedy", "random", "best"], games=999, seed=3
    )
    expected = dict(zip("cda", run.win_rates, strict=True), b=0)
    assert game.odds(games=999, seed=3, strategy=strategies) == expected
    with pytest.raises(LadderlabError, match="lists 3 but players is 4"):
        game.odds(games=9, strategy=strategies[1:])
    with pytest.raises(TypeError, match="cannot be a function"):
        game.odds(games=9, strategy=lambda decision: decision.choices[0])


def test_a_random_player_makes_the_open_choice_afresh_in_each_simulated_game():
    rules, positions = Rules(split_dice=True), {"a": 19, "b": 19}
    game = Game(Board(size=20), rules, players=["a", "b"], first="a", positions=positions)
    game.roll(1, 2)
    assert game.odds(games=1001, strategy=["random", "best"])["a"] == 501 / 1001
    assert game.odds(games=1, strategy="random")["a"] == 1
    assert game.odds(games=1001, strategy=["best", "random"])["a"] == 1


def test_what_has_no_exact_figures_points_to_games():
    rules = Rules(capture=True)
    with pytest.raises(LadderlabError, match="not 4: give games= to simulate"):
        Game(rules=rules, players=4).odds()
    with pytest.raises(LadderlabError, match="not 4: give games= to simulate"):
        snakes.sweep(Board(), rules, players=4)
    board = Board().with_specials({5: "miss_turn"})
    with pytest.raises(LadderlabError, match="cost a turn: give games= to simulate"):
        Game(board, rules).odds()
    with pytest.raises(LadderlabError, match="cost a turn: give games= to simulate"):
        snakes.sweep(board, rules, players=2)


def test_a_player_who_has_finished_has_no_turn_to_miss():
    board = Board(size=10).with_specials({8: "miss_turn"})
    rules = Rules(split_dice=True, last_chance=True, finish="overshoot")
    game = Game(board, rules, players=list("abc"), first="a", positions={"c": 7})
    game.roll(1, 2), game.choose(die=2, opponent="c")
    assert game.missing_turn == ("c",)
    game.roll(2, 3), game.choose(die=2, opponent="c")
    assert (game.positions["c"], game.missing_turn) == ((11,), ())


def test_place_takes_the_counter_of_an_event():
    game = Game(players=["a", "b"], first="a")
    walked = game.roll(2)[1]
    game.place(walked.player, 50, walked.counter)
    assert game.positions["a"] == (50,)
    with pytest.raises(TypeError, match="counter"):
        Game(rules=Rules(counters=2)).place("Player 1", 50, None)
