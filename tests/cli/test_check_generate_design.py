import json

import pytest
from click.testing import CliRunner

from ladderlab.cli import main
from ladderlab.snakes import Board, Rules, analyze, design, generate


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def snakes(arguments, exit_code=0):
    result = CliRunner().invoke(main, ["snakes", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def test_check_gives_the_verdict_the_facts_and_the_shortest_game():
    printed = snakes("check").stdout
    assert printed.startswith("Playable, with no faults.")
    for fact in ("79 to rest on", "lift 225", "94 (on 6), 96 (on 4)", "52 to 61", "5 rolls"):
        assert fact in printed


def test_check_fails_on_a_fatal_fault_alone():
    assert "harmless  jump_on_start" in snakes("check chutes-47").stdout
    Board({100: 3}).save("broken.json")
    printed = snakes("check broken.json", exit_code=1).stdout
    assert "fatal     jump_on_goal" in printed
    assert printed.split()[-3:] == ["Shortest", "game", "none"]


def test_check_follows_the_rules_given_and_reports_in_json():
    found = json.loads(snakes("check chutes-47 --dice 2 --json", exit_code=1).stdout)
    assert (found["playable"], found["faults"][0]["squares"]) == (False, [99])
    assert (found["facts"]["drop"], len(found["shortest_game"])) == (242, 5)


def test_check_still_gives_its_verdict_when_the_rest_is_past_a_limit():
    Board(size=5000).save("wide.json")
    printed = snakes("check wide.json --dice 6 --faces 1000 --finish overshoot").stdout
    assert printed.startswith("Playable")
    assert "left out" in printed


@pytest.mark.parametrize("name", ["board.json", "board.csv"])
def test_generate_saves_the_board_that_the_library_makes(name):
    printed = snakes(f"generate --size 60 --snakes 4 --max-length 20 --dice 2 --seed 3 -o {name}")
    board = generate(60, snakes=4, max_length=20, rules=Rules(dice=2), seed=3)
    assert Board.load(name) == board
    assert board.to_text() in printed.stdout


@pytest.mark.parametrize("command", ["generate", "design --mean-rolls 30"])
def test_the_seed_that_is_reported_makes_the_board_again(command):
    first = json.loads(snakes(f"{command} --json").stdout)
    assert json.loads(snakes(f"{command} --json --seed {first['seed']}").stdout) == first


def test_a_board_too_large_to_show_is_listed():
    assert snakes("generate --size 1e4").stdout.count("->") == 12


def test_design_saves_the_board_and_gives_its_figures():
    flags = "--mean-rounds 20 --at-most 50 --players 3 --keep 28:84,7-14 --keep 99:80 --seed 1"
    printed = snakes(f"design {flags} -o board.json").stdout
    board = design(mean_rounds=20, at_most=50, players=3, keep={28: 84, 7: 14, 99: 80}, seed=1)
    rounds = analyze(board, players=3).rounds
    assert Board.load("board.json") == board
    assert f"{rounds.mean:.10g} rounds on average" in printed
    assert f"99 % of games at most {rounds.quantile(0.99)}" in printed


def test_a_missed_design_saves_nothing_and_reports_the_nearest(tmp_path):
    result = snakes("design --mean-rolls 2 --max-boards 50 -o board.json --json", exit_code=1)
    found = json.loads(result.stdout)
    assert (found["board"], len(found["nearest"]["jumps"])) == (None, 12)
    assert "The nearest has a mean of" in result.stderr
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("check nowhere.csv", "there is no file nowhere.csv"),
        ("generate --size 20", "need 24 squares"),
        ("generate --seed -1", "seed must be"),
        ("design", "exactly one of --mean-rolls"),
        ("design --mean-rolls nan", "finite"),
        ("design --mean-rolls 30 --keep 28", "'28' is not a jump"),
        ("design --mean-rolls 30 -o missing/board.json", "there is no folder missing"),
    ],
)
def test_a_mistake_is_explained(arguments, why):
    assert why in snakes(arguments, exit_code=2).stderr


def test_a_quantile_with_nothing_to_cap_is_a_mistake():
    result = CliRunner().invoke(main, "snakes design --mean-rolls 30 --quantile 0.5")
    assert (result.exit_code, "needs --at-most" in result.stderr) == (2, True)


def test_design_by_simulation_reports_its_standard_error():
    command = "design --mean-rounds 20 --players 4 --capture --games 2e4 --seed 1"
    found = json.loads(snakes(f"{command} --json").stdout)
    assert abs(found["mean_rounds"] - 20) <= 0.1
    assert (
        f"standard error of {found['stderr_rounds']:.2g} in 20,000 games" in snakes(command).stdout
    )
