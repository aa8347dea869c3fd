"""`ladderlab snakes play` and `simulate` as typed, and the files that commands save."""

import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ladderlab(command, *typed):
    keys = "".join(f"{line}\n" for line in typed)
    return CliRunner().invoke(main, ["snakes", *command.split()], keys, catch_exceptions=False)


def test_a_person_and_a_computer_play_to_the_end_and_leave_no_file():
    result = ladderlab("play reading --players Ada --seed 1", *[""] * 200)
    assert "Ada reads:" in result.output
    assert "Won by" in result.output
    assert (result.exit_code, list(Path().iterdir())) == (0, [])


def test_computers_alone_need_no_input():
    result = ladderlab("play --players 0 --computers 2 --split-dice --strategy best --seed 1")
    assert "Won by Computer" in result.output


def test_a_mistyped_answer_asks_again():
    typed = "two", "9 9", "2", "2 5", "x", "3", "/hint", "/odds", "2"
    result = ladderlab("play --players Ada,Ben --first Ada --split-dice --real-dice", *typed)
    assert "to win" in result.output
    assert snakes.Game.load("snakes-game.json").positions == {"Ada": (6,), "Ben": (3,)}


def test_the_end_of_input_saves_and_resuming_plays_the_same_game():
    ladderlab("play --seed 4 --save whole.json", *[""] * 6)
    stopped = ladderlab("play --seed 4", *[""] * 2)
    assert stopped.exit_code == 0
    assert "--resume snakes-game.json" in stopped.output
    ladderlab("play --resume snakes-game.json", *[""] * 4)
    assert snakes.Game.load("snakes-game.json") == snakes.Game.load("whole.json")


def test_ctrl_c_saves_without_overwriting_an_earlier_game(monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    Path("snakes-game.json").write_text("earlier")
    monkeypatch.setattr("ladderlab.cli.snakes._terminal_game.ask", interrupt)
    assert ladderlab("play --players 2").exit_code == 130
    assert Path("snakes-game.json").read_text() == "earlier"
    assert not snakes.Game.load("snakes-game-2.json").over


def test_undo_goes_back_past_the_computers_reply():
    result = ladderlab("play --players Ada --first Ada --real-dice", "/undo", "3", "/undo")
    assert "no move of yours" in result.output
    assert snakes.Game.load("snakes-game.json").positions == {"Ada": (1,), "Computer 1": (1,)}


def test_names_cannot_drive_the_terminal():
    output = ladderlab("play --players [bold]A\x1b[2J,B").output
    assert "[bold]A" in output
    assert "\x1b" not in output


def test_simulate_reports_the_librarys_figures():
    command = "simulate chutes-47 --games 2e4 --players 2 --seed 3 --landings --finish bounce"
    setup = snakes.Board.named("chutes-47"), snakes.Rules(finish="bounce")
    run = snakes.simulate(*setup, games=20_000, players=2, seed=3, landings=True)
    assert f"{run.rolls.mean:.4f}" in ladderlab(command).output
    result = ladderlab(f"{command} --json --save run.json")
    assert json.loads(result.stdout)["snake_rate"] == run.snake_rate
    assert (result.stderr, snakes.Run.load("run.json")) == ("", run)


def test_simulate_shows_unfinished_games():
    result = ladderlab("simulate --games 10 --max-rolls 3 --players 2")
    assert "means are unknown: 10" in result.stdout
    assert "Warning: 10 of 10" in result.stderr


@pytest.mark.parametrize(
    ("command", "named"),
    [
        ("simulate --players 0", "players must be at least 1, not 0"),
        ("simulate --games lots", "lots"),
        ("simulate clasic", "clasic"),
        ("simulate --last-chance --finish exact", "overshoot"),
        ("simulate --save nowhere/run.json", "nowhere"),
        ("play --resume missing.json", "missing.json"),
        ("play --resume taken.json --capture", "--capture"),
        ("play --resume taken.json", "taken.json"),
        ("play --save taken.json", "already exists"),
        ("play --players Ada,Ada", "Ada"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(command, named):
    Path("taken.json").write_text("{}")
    result = ladderlab(command)
    assert result.exit_code == 2
    assert named in result.stderr


@pytest.mark.parametrize(("typed", "games"), [("1,000", 1000), ("1_000", 1000), ("2.5e3", 2500)])
def test_a_count_is_read_as_people_type_it(typed, games):
    assert json.loads(ladderlab(f"simulate --games {typed} --json").output)["games"] == games


@pytest.mark.parametrize(
    "command",
    [
        "simulate --games 2,5e3",
        "simulate --games 1,5",
        "play --players -1",
        "play --players 999999",
    ],
)
def test_a_doubtful_number_is_refused_and_not_misread(command):
    result = ladderlab(command)
    assert result.exit_code == 2
    assert command.split()[-1] in result.output


def test_saving_a_run_never_replaces_an_earlier_one():
    ladderlab("simulate --games 10 --seed 1 --save run.json")
    assert ladderlab("simulate --games 5 --first-game 10 --seed 1 --save run.json").exit_code == 2
    assert snakes.Run.load("run.json").games == 10


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM"])
def test_closing_the_terminal_saves_the_game(ending):
    command = [sys.executable, "-m", "ladderlab", "snakes", "play", "--players", "Ada,Ben"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as playing:
        playing.stdout.readline()
        playing.send_signal(getattr(signal, ending))
        playing.wait()
    assert snakes.Game.load("snakes-game.json").players == ("Ada", "Ben")


def test_a_board_that_cannot_be_saved_is_still_printed():
    result = ladderlab("generate --seed 1 -o board.pdf")
    assert result.exit_code == 2
    assert snakes.generate(seed=1).to_text() in result.output


def test_in_a_quiz_the_answer_decides_the_move():
    questions = {3: ("2 + 2?", "four"), 4: ("Name a colour", "")}
    snakes.Board({3: 9}, 20).with_lessons(questions=questions).save("quiz.json")
    typed = "2", "five", "2", "FOUR", "3", "red", "y"
    result = ladderlab("play quiz.json --quiz --players Ada,Ben --first Ada --real-dice", *typed)
    assert "Ada does not get it right. The answer: four.\n" in result.output
    assert snakes.Game.load("snakes-game.json").positions == {"Ada": (4,), "Ben": (9,)}
    assert "has no questions" in ladderlab("play --quiz").output


def test_a_quiz_is_resumed_at_its_open_question():
    snakes.Board(size=20).with_lessons(questions={3: ("2 + 2?", "four")}).save("quiz.json")
    ladderlab("play quiz.json --quiz --players Ada,Ben --first Ada --real-dice", "2")
    resumed = ladderlab("play --resume snakes-game.json", "four").output
    assert resumed.index("2 + 2?") < resumed.index("Ada answers correctly")


def test_odds_with_no_exact_answer_are_simulated_and_say_so():
    result = ladderlab("play --players 4 --capture --seed 1", "/odds")
    assert "simulated games: Player 1 2" in result.output


def test_the_places_are_told_at_the_end():
    result = ladderlab("play --players 0 --computers 3 --play-on --seed 1")
    assert "Places: 1. Computer" in result.output


def listed(output):
    return [line.strip() for line in output.splitlines() if re.match(r"\s+\d+\) ", line)]


TWO_PEOPLE = "--players Ada,Ben --first Ada --real-dice"


def test_choices_that_come_to_the_same_thing_are_listed_once():
    result = ladderlab(f"play {TWO_PEOPLE} --counters 2 --split-dice", "2 4", "2")
    assert listed(result.output) == [
        "1) keep 2: from 1 to 3; Ben from 1 to 5",
        "2) keep 4: from 1 to 5; Ben from 1 to 3",
    ]
    assert snakes.Game.load("snakes-game.json").positions == {"Ada": (5, 1), "Ben": (3, 1)}


def test_enter_makes_the_only_move_that_there_is():
    result = ladderlab(f"play {TWO_PEOPLE} --counters 2", "2", "")
    assert listed(result.output) == ["1) from 1 to 3"]
    assert snakes.Game.load("snakes-game.json").positions["Ada"] == (3, 1)


def test_a_question_does_not_hide_who_is_given_the_other_die():
    snakes.Board(size=20).with_lessons(questions={3: ("2 + 2?", "four")}).save("quiz.json")
    command = "play quiz.json --quiz --players Ada,Ben,Cy --first Ada --real-dice --split-dice"
    assert listed(ladderlab(command, "2 2").output) == [
        "1) keep 2: from 1 to 3, for a question; Ben from 1 to 3",
        "2) keep 2: from 1 to 3, for a question; Cy from 1 to 3",
    ]


def test_a_counter_that_has_entered_is_not_taken_for_one_that_waits():
    snakes.Board({3: 1}, 20).save("board.json")
    command = f"play board.json {TWO_PEOPLE} --counters 2 --enter-on 2,4"
    assert listed(ladderlab(command, "2", "", "1", "", "4").output)[-2:] == [
        "1) from 1 to 5 (move counter 0 by 4)",
        "2) from 1 to 5 (move counter 1 by 4)",
    ]


def test_keeping_a_third_six_says_what_it_costs():
    command = f"play {TWO_PEOPLE} --split-dice --three-sixes end_turn"
    said = listed(ladderlab(command, "6 6", "6 6", "6 1").output)
    assert said[0] == "1) keep 6: three in a row, to lose the roll"


@pytest.mark.parametrize("command", ["compare --vary capture", "design --capture --mean-rounds 20"])
def test_what_has_no_exact_figures_points_to_games(command):
    assert "not 4: give games= to simulate (--games" in ladderlab(f"{command} --players 4").output
