"""Marking the answers of a quiz."""

import json
import pickle
import re

import pytest
from click.testing import CliRunner

from ladderlab import LadderlabError, snakes
from ladderlab.cli import main


def asked(answer, **options):
    board = snakes.Board().with_lessons(questions={4: ("Well?", answer)})
    game = snakes.Game(board, players=["Ada"], **options)
    return game, game.roll(3)[-1]


def mark(stored, given):
    return asked(stored, quiz=True)[0].answer(given)[0].correct


@pytest.mark.parametrize(
    ("stored", "right", "wrong"),
    [
        ("The heart", ["heart", " a  HEART! ", "the heart."], ["the", "hearts", "", "he art"]),
        ("a", ["A", "a."], ["", "the"]),
        ("a + b", ["a+b"], ["+ b"]),
        ("?", ["?"], ["", "!"]),
        ("56.0", ["56", "56.00", "056", "+56", "56."], ["560", "5.6", "-56", "56 cm"]),
        ("0.5", [".5", "0.50"], ["5", "1/2", "0.05"]),
        ("-5", ["−5", "-5.0"], ["5"]),
        ("1/2", ["1 / 2"], ["2/4", "12", "0.5", "1"]),
        ("1,000,000", ["1000000", "1000000.0"], ["1", "1,000", "1, 000, 000"]),
        ("1,05", ["1,05"], ["1,5", "105"]),
        ("3:05", ["3:05"], ["3:5", "3"]),
        ("1" * 40 + "2", ["1" * 40 + "2.0"], ["1" * 41]),
        (
            "red, white and blue",
            ["red and white and blue", "Red, white, and blue"],
            ["red white blue"],
        ),
        ("2, 3 and 5", ["2,3,5"], ["235", "2"]),
        ("£1,250.50", ["1250.5", "£1250.50"], ["$1250.50", "1250"]),
        ("5 €", ["5", "5€"], ["€", "5 $"]),
        ("12 cm²", ["12", "12cm²"], ["12 cm", "12 kg", "cm²"]),
        ("60 km/h", ["60"], ["60 km"]),
        ("-4 °C", ["-4"], ["4"]),
        ("25%", ["25", "25 %"], ["0.25"]),
        ("1/2 cup", ["1/2"], ["1"]),
        ("8 legs", ["8"], ["legs"]),
        ("6 months", ["6"], []),
        ("$5 million", ["5 million"], ["5", "$5"]),
        ("2x", ["2 x"], ["2"]),
        ("5²", ["5²"], ["5", "52"]),
        ("3 fifths", [], ["3"]),
        ("44 BC", ["44bc"], ["44"]),
        ("Apollo 11", ["apollo 11"], ["11", "Apollo"]),
        ("grey | gray", ["grey", "Gray"], ["|", "grey gray"]),
        ("|x|", ["|x|"], ["x"]),
        ("café", ["CAFE\u0301"], ["cafe"]),
        ("it's", ["it’s"], ["its"]),
        ("", ["anything", "0", "?"], ["", "  "]),
    ],
)
def test_an_answer_is_marked_as_a_teacher_would(stored, right, wrong):
    marks = {given: mark(stored, given) for given in (*right, *wrong)}
    assert marks == dict.fromkeys(right, True) | dict.fromkeys(wrong, False)


def test_a_long_run_of_accents_is_marked():
    zalgo = "a" + "\u0301\u0316" * 24_000
    assert (mark("a", zalgo), mark(zalgo, zalgo)) == (False, True)


def test_what_is_sent_to_players_has_no_answer():
    game, event = asked("Lima")
    assert (event.answer, event.to_dict()["answer"]) == ("Lima", None)
    assert "Lima" not in json.dumps([game.view(), [each.to_dict() for each in game.history]])


def with_options(answer, *options):
    return snakes.Board().with_lessons(questions={4: ("Well?", answer)}, options={4: options})


@pytest.mark.parametrize(
    ("answer", "options", "right", "wrong"),
    [
        (
            "cow",
            ["hen", "cow", "pig"],
            ["cow", "the Cow", "b", "B)", "(b)"],
            ["a", "hen", "d", "2"],
        ),
        ("a", ["c", "a", "b"], ["a", "A"], ["b", "c"]),
        ("Its", ["its", "Its"], ["Its", "B"], ["its", "ITS", "A"]),
        ("5 cm", ["5 m", "5 cm"], ["5cm", "b"], ["5", "5 m"]),
        ("2 | 3", ["2", "3", "4"], ["2", "3.0", "a", "b"], ["4", "c"]),
        ("", ["yes", "no"], ["no", "perhaps"], [""]),
    ],
)
def test_an_option_is_given_by_its_text_or_else_its_letter(answer, options, right, wrong):
    game = snakes.Game(with_options(answer, *options), players=1, quiz=True)
    assert game.options == ()
    game.roll(3)
    game = snakes.Game.from_json(game.to_json())
    assert list(game.options) == game.view()["options"] == options
    marks = {given: game.copy().answer(given)[0].correct for given in (*right, *wrong)}
    assert marks == dict.fromkeys(right, True) | dict.fromkeys(wrong, False)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_options("cat", "hen", "cow"), "none of its options"),
        (lambda: with_options("cow", "cow"), "two or more"),
        (lambda: with_options("cow", "cow", " "), "none blank"),
        (lambda: with_options("a", *"a" * 27), "limit of 26"),
        (lambda: snakes.Board().with_lessons(options={4: ["a", "b"]}), "no question"),
    ],
)
def test_options_that_cannot_be_asked_are_refused(make, cause):
    with pytest.raises(LadderlabError, match=cause):
        make()


def test_options_are_kept_printed_and_shown_at_the_terminal(tmp_path):
    board = with_options("cow", "hen", "cow")
    assert pickle.loads(pickle.dumps(board)) == snakes.Board.from_json(board.to_json()) == board
    board.draw(tmp_path / "b.svg", answers=True)
    assert "? A) hen; B) cow" in " ".join(re.findall(r">([^<]+)</text", board.to_svg()))
    assert ">B) cow<" in (tmp_path / "b-answers.svg").read_text("utf-8")
    snakes.Game(board, players=["Ada"], quiz=True).save(saved := tmp_path / "game.json")
    command = ["snakes", "play", "--real-dice", "--resume", str(saved)]
    shown = CliRunner().invoke(main, command, input="3\nb\n").stdout
    assert re.search(r"Well\?\s+A\) hen\s+B\) cow.*answers correctly", shown, re.DOTALL)
