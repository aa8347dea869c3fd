import numpy as np
import pandas as pd
import pytest

from ladderlab import LadderlabError, LadderlabWarning, snakes
from ladderlab.snakes import Rules, lesson_board


def numbered(count):
    return [f"word{number}" for number in range(count)]


@pytest.mark.parametrize("count", [1, 7, 12, 13, 20, 24, 31, 40, 75])
def test_the_board_fits_the_list_and_keeps_its_order(count):
    board = lesson_board(numbered(count), seed=count)
    assert list(board.lessons.words.values()) == numbered(count)
    assert board.size == board.rows * board.columns <= max(1.5 * count, 12)
    assert board.ladders
    assert board.snakes
    assert not snakes.validate(board).faults


@pytest.mark.parametrize(
    "options",
    [{}, {"dice": 2}, {"enter_on": 6}, {"inverted": True}, {"backward": True}, {"capture": True}],
    ids=str,
)
def test_counters_land_and_stay_on_every_item(options):
    rules = Rules(**options)
    board = lesson_board(numbered(12), rules=rules, seed=1)
    run = snakes.simulate(board, rules, players=4, games=2000, landings=True, seed=2)
    jump_starts = {jump[rules.inverted] for jump in board.jumps}
    assert len(board.lessons.words) == 12
    assert all(run.landings[square] for square in board.lessons.words)
    assert not board.lessons.words.keys() & {1, board.size, *jump_starts}


@pytest.mark.parametrize(
    ("minutes", "players", "seconds", "rules"),
    [(15, 4, 30, Rules()), (5, 2, 20, Rules()), (15, 3, 30, Rules(capture=True))],
)
def test_a_game_lasts_as_long_as_asked(minutes, players, seconds, rules):
    board = lesson_board(
        numbered(24),
        minutes=minutes,
        players=players,
        seconds_per_turn=seconds,
        rules=rules,
        seed=1,
    )
    turns = snakes.simulate(board, rules, players=players, games=20_000, seed=2).turns.mean
    assert turns * seconds / 60 == pytest.approx(minutes, rel=0.07)


def test_a_length_out_of_reach_brings_the_nearest_board_and_a_warning():
    with pytest.warns(LadderlabWarning, match="nearest to 90 minutes.*larger size"):
        assert lesson_board(numbered(8), minutes=90, seed=1).size == 12


def test_a_seed_gives_one_board_and_a_shuffle_keeps_every_item():
    first, again, other = (lesson_board(numbered(20), seed=n, shuffle=True) for n in (1, 1, 2))
    assert first == again != other
    shuffled = list(first.lessons.words.values())
    assert shuffled != numbered(20)
    assert sorted(shuffled) == sorted(numbered(20))


def test_a_given_size_spreads_the_items_out():
    board = lesson_board(numbered(10), size=60, columns=6, seed=1)
    assert (board.size, board.columns) == (60, 6)
    assert min(board.lessons.words) < 15 < 45 < max(board.lessons.words)


def test_questions_may_be_pairs_or_a_mapping_and_answers_numbers():
    for items in [("7 × 8", np.int64(56)), ["1 ÷ 2", 0.5]], {"7 × 8": "56", "1 ÷ 2": "0.5"}:
        questions = lesson_board(items, seed=1).lessons.questions
        assert list(questions.values()) == [("7 × 8", "56"), ("1 ÷ 2", "0.5")]


@pytest.mark.parametrize("options", [{}, {"inverted": True}, {"backward": True}], ids=str)
def test_good_causes_go_on_the_jumps_that_help(options):
    rules = Rules(**options)
    items = [("a", "b", "ladder"), ("c", "d", "snake"), ("e", "f", "ladder"), "cat"]
    board = lesson_board(items, rules=rules, seed=1)
    helps = {
        board.lessons.jumps[start][0]: (end > start) ^ rules.inverted ^ rules.backward
        for start, end in board.jumps
    }
    assert helps == {"a": True, "c": False, "e": True}


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"items": []}, "empty"),
        ({"items": ["cat", " "]}, "blank"),
        ({"items": [b"cat"]}, "each of items"),
        ({"items": ["cat", np.nan]}, "blank"),
        ({"items": [(pd.NA, "56")]}, "blank"),
        ({"items": [("I ran", np.nan, "snake")]}, "blank"),
        ({"progress": 1}, "progress"),
        ({"items": {"cat", "dog"}}, "order matters"),
        ({"items": [("a", "b", "rope")]}, "'ladder', 'snake'"),
        ({"items": numbered(301)}, "limit of 300"),
        ({"size": 20}, "size must be at least 24"),
        ({"columns": 0}, "columns"),
        ({"minutes": 0}, "minutes"),
        ({"players": 0}, "players"),
        ({"seconds_per_turn": "10"}, "seconds_per_turn"),
        ({"rules": "backward"}, "rules"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_arguments_are_refused_by_name(options, named):
    with pytest.raises((LadderlabError, TypeError), match=named):
        lesson_board(**{"items": numbered(20), **options})


def test_a_data_frame_is_not_taken_for_its_headings():
    table = pd.DataFrame({"Question": ["7 × 8"], "Answer": [56]})
    with pytest.raises(TypeError, match=r"values\.tolist"):
        lesson_board(table)
    assert [*lesson_board(table.values.tolist()).lessons.questions.values()] == [("7 × 8", "56")]


def test_an_encoding_is_refused_without_a_file():
    with pytest.raises(LadderlabError, match="encoding is for a file"):
        lesson_board(["cat"], encoding="cp1250")


@pytest.mark.parametrize("blank", [np.nan, np.float32("nan"), None, pd.NA, pd.NaT], ids=repr)
def test_a_blank_cell_is_no_answer_and_a_blank_row_is_passed_over(blank):
    rows = [["7 × 8", 56.0], [blank, blank], ["Why?", blank], ["cat"]]
    lessons = lesson_board(rows, seed=1).lessons
    assert [*lessons.questions.values()] == [("7 × 8", "56"), ("Why?", "")]
    assert [*lessons.words.values()] == ["cat"]


@pytest.mark.filterwarnings("ignore:.*nearest to 5 minutes")
@pytest.mark.parametrize("seed", range(6))
def test_a_very_short_game_still_has_room_for_every_item(seed):
    assert len(lesson_board(numbered(24), minutes=5, seed=seed).lessons.words) == 24


def test_a_long_list_and_a_short_game_bring_the_nearest_board():
    with pytest.warns(LadderlabWarning, match="a shorter list"):
        assert len(lesson_board(numbered(300), minutes=15, seed=1).lessons.words) == 300


def test_progress_can_stop_the_search():
    with pytest.raises(ZeroDivisionError):
        lesson_board(numbered(300), progress=lambda done, total: 1 / 0)


@pytest.mark.parametrize(("square", "is_said"), [(9, True), (5, False)])
def test_the_printed_rules_say_that_nothing_is_asked_at_the_end_of_a_jump(square, is_said):
    board = snakes.Board({2: 9}, 12).with_lessons(questions={square: ("Why?", "So")})
    game = snakes.Game(board, players=1, quiz=True)
    game.roll(square - 1 if square == 5 else 1)
    svg = board.to_svg(rules=Rules())
    assert "If your roll ends on a question, answer it." in svg
    assert ("Do not answer a question that" in svg) == (game.question is None) == is_said
