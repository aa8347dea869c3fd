"""Special squares in board files, in text and in pictures."""

import pytest

from ladderlab import FileFormatError
from ladderlab.snakes import Board, Rules
from pictures import by_id, texts

BOARD = Board({3: 22}, 30).with_specials({17: "miss_turn", 22: "roll_again"})


@pytest.fixture
def load(tmp_path):
    def load(content):
        (tmp_path / "board.txt").write_text(content)
        return Board.load(tmp_path / "board.txt", size=30)

    return load


@pytest.mark.parametrize(
    "content",
    [
        "square,to,special\n3,22,\n17,,miss_turn\n22,,roll_again",
        "Square;To;Special\n3;22;-\n17;;Miss a turn\n18;;none\n22;;Roll again!",
        '{"jumps": [[3, 22]], "specials": {"17": "miss_turn", "22": "roll_again"}}',
        '{"jumps": [[3, 22]], "special": [[17, "skip"], [22, "extra roll"]]}',
        '{"tiles": [{"id": 3, "to": 22, "special": false}, {"id": 17, "special": "missTurn"},'
        ' {"id": 22, "special": "rollAgain"}]}',
        "[ladders]\n3 = 22\n[special_squares]\n17 = 'miss_turn'\n22 = 'roll_again'",
    ],
)
def test_special_squares_are_read_from_a_column_or_a_key(load, content):
    assert load(content) == BOARD


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("3,22,miss_turn", "line 2: square 3 cannot be special: a jump begins there"),
        ("30,,miss_turn", "line 2: square 30 cannot be special: it is the last"),
        ("5,,miss_turn\n5,,roll_again", "line 3: square 5 has more than one special"),
        ("9,,jail", "line 2: square 9 is marked 'jail'"),
        ("5,,12", "line 2: square 5 is marked '12'"),
    ],
)
def test_a_mistaken_special_square_is_named_with_its_line(load, rows, cause):
    with pytest.raises(FileFormatError, match=cause):
        load(f"square,to,special\n{rows}")


def test_the_text_board_marks_and_explains_them():
    assert all(said in BOARD.to_text() for said in ("17 ×", "22 +", "× = miss a turn"))


def test_a_picture_marks_and_explains_those_that_have_an_effect():
    picture = BOARD.to_svg(rules=Rules(play_on=True))
    assert by_id(picture)["square-17"].get("class") == "square miss-turn"
    assert {"Miss a turn", "Roll again"} <= set(texts(picture))
    assert all(said in " ".join(texts(picture)) for said in ("pause sign, miss", "others play on"))
    assert "Roll again" not in texts(BOARD.to_svg(rules=Rules(inverted=True)))
