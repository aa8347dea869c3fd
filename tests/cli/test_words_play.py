import datetime
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from ladderlab import words
from ladderlab.cli import main
from ladderlab.cli._asking import typed_lines

MODES = ["solo", "match", "race", "collaboration", "referee"]


@pytest.fixture(autouse=True)
def settings_folder(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path))


def play(line, typed):
    """Plays cat to dog. Bars part the lines that are typed."""
    arguments = ["words", "play", *line.split(), "--pair", "cat", "dog"]
    keys = typed.replace("|", "\n").encode(errors="surrogateescape") + b"\n"
    result = CliRunner().invoke(main, arguments, input=keys)
    assert (result.exit_code, result.stderr) == (0, "")
    return result.stdout


def test_solo_keeps_the_best_between_runs():
    assert "best" not in play("solo", "hat|hot|dot|dog|n")
    again = play("solo", "cat cot dot dog")
    assert "Your best so far is 4 steps" in again
    assert "That is par!\nA new personal best!" in again


def test_solo_asks_again_after_a_slip_and_keeps_the_good_words():
    shown = play(
        "solo", "|cxt|\udcff|/hnit|,|/back|/hint|/hint|hat hot zzz|/back|/back|cot|dot|dog"
    )
    assert "cat -> hat -> hot ->" in shown
    assert re.search(r"Try \w+\.", shown)
    assert "cat -> cot -> dot -> dog  (3 steps) That is par!" in shown


def test_a_match_is_scored_after_the_reveal():
    shown = play("match --players Ann,Ben", "Cy|b|hat hot dot dog|what|y|cot dot|n|cot dot dog|")
    assert "Please type one of: Ann, Ben." in shown
    assert "Please answer y or n." in shown
    assert "Ben: cat -> hat -> hot -> dot -> dog  (4 steps)" in shown
    assert shown.endswith("Ann wins the match.\n")


@pytest.mark.parametrize(
    ("agreed", "typed", "ending"),
    [
        ("disqualify", "|cxt dot dog||/pass", "Nobody scored."),
        ("correct", "|cxt dot dog||||cot dot dog||cot cog dog|", "A draw between P1 and P2."),
        ("disqualify", "p2|cot dot dog||/time", "P2 wins the match."),
    ],
)
def test_a_match_follows_what_was_agreed(agreed, typed, ending):
    assert play(f"match --invalid-step {agreed}", typed).endswith(ending + "\n")


def test_the_referee_can_overrule_the_dictionary():
    shown = play("referee", "|dat dot dog||hat hot dot dog||dat|y|")
    assert shown.endswith("P1 wins the match.\n")


def test_a_ladder_that_the_referee_spoils_is_corrected():
    typed = "|cot dot dog||hat hot dot dog||cot|n|hat hot hog dog|"
    assert play("referee --invalid-step correct", typed).endswith("A draw between P1 and P2.\n")


def test_a_race_goes_on_until_a_ladder_is_valid():
    assert "P2 wins in" in play("race", "p1|dog|p2|hat hot dot dog")


def test_an_empty_or_huge_ladder_is_refused_and_the_race_goes_on():
    shown = play("race", f"p1|,|p1|{'hat ' * 2000}|p1|cot dot dog")
    assert re.search("(?s)is empty.*limit of 1,000.*P1 wins in", shown)


def test_a_collaboration_needs_agreement_for_each_word():
    shown = play("collaboration", "/back|hat|n|dog|bat||/back|cot||dot||dog|")
    assert "Solved together: cat -> cot -> dot -> dog  (3 steps)" in shown


@pytest.mark.parametrize("mode", MODES)
def test_time_that_has_run_out_ends_the_puzzle(mode, monkeypatch):
    def slowly_typed():
        time.sleep(0.02)  # The clock of Windows moves only every 16 ms.
        return typed_lines()

    monkeypatch.setattr("ladderlab.cli._asking.typed_lines", slowly_typed)
    assert "Time is up." in play(f"{mode} --time-limit 1e-9", "|cot|cot")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("typed", ["", "/QUIT|/pass|/pass"])
def test_quitting_or_the_end_of_input_leaves_cleanly(mode, typed):
    shown = play(mode, typed)
    assert "From CAT to DOG" in shown
    assert "A shortest ladder" not in shown


def test_a_name_cannot_drive_the_terminal():
    assert "\x1b" not in play("race --players \x1b]0;x\x07,[red]b", "|cot dot dog")


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_at_a_prompt_exits_with_130():
    start = (
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from ladderlab.cli import main; main()"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", start, "words", "play"], **pipes) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait() == 130
        assert game.stderr.read() == b"Interrupted.\n"


def test_solo_can_be_worked_from_both_ends():
    shown = play("solo", "hat|/flip|/hint|dot|/flip|hot|n")
    assert "(cat -> hat) dog ->" in shown
    assert "cat -> hat -> hot -> dot -> dog  (4 steps) You took 1 hint." in shown
    assert "cat -> cot -> cog -> dog  (3 steps)" in play("solo", "/flip|cog cot cat")


def test_with_a_vocabulary_a_clue_comes_before_the_word():
    shown = play("solo --vocabulary children", "/hint|/hint|cot dot dog")
    assert shown.index("Clue: A small bed") < shown.index("Try cot.")
    assert "That is par! You took 2 hints." in shown


def test_a_player_who_beats_par_is_told_so():
    puzzle = next(p for p in words.puzzles(50, vocabulary="everyday", seed=1) if p.shorter)
    arguments = ["words", "play", "--vocabulary", "everyday", "--pair", puzzle.start, puzzle.target]
    shown = CliRunner().invoke(main, arguments, input=f"{puzzle.shorter}\n").stdout
    assert f"That is {puzzle.par - puzzle.shorter.steps} under par!" in shown
    assert "a shorter one" not in shown
    at_par = CliRunner().invoke(main, arguments, input=f"{puzzle.solution}\n").stdout
    assert f"a shorter one, of {puzzle.shorter.steps} steps" in at_par


def test_par_is_not_called_shortest_when_only_an_unfit_word_beats_it():
    arguments = ["words", "play", "--vocabulary", "children", "--pair", "sax", "sea"]
    shown = CliRunner().invoke(main, arguments, input="/pass\n").stdout
    assert "A ladder at par" in shown
    assert "shorter" not in shown


def test_the_daily_puzzle_is_the_one_printed_and_ends_with_a_result_to_share():
    puzzle = words.daily(datetime.date(2027, 3, 14))
    arguments = ["words", "play", "--date", "2027-03-14"]
    shown = CliRunner().invoke(main, arguments, input=f"{puzzle.solution}\n").stdout
    assert shown.endswith(f"2027-03-14 {puzzle.share(puzzle.solution)}\n")
