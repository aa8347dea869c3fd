"""`ladderlab snakes analyze` and `compare`."""

import json

import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main


def run(*arguments, exit_code=0):
    result = CliRunner().invoke(main, ["snakes", *arguments])
    assert result.exit_code == exit_code, result.output
    return result.output


def test_analyze_prints_lengths_wins_jumps_and_squares():
    text = run("analyze", "chutes-47", "--no-extra-turn", "--jumps", "--squares")
    rows = {line.split("  ")[0]: line.split() for line in text.splitlines()}
    assert rows["Rolls"][1:5] == ["39.2251", "25.2250", "22", "32"]
    assert rows["off"][2] == "39.2251"
    assert rows["1"][3:] == ["16.67", "%"]
    assert rows["80 -> 100"][-1].startswith("+")
    assert "50.90 %" in run("analyze", "--players", "2")


def test_analyze_gives_the_librarys_figures_as_json():
    found = json.loads(run("analyze", "--positions", "69,79", "--squares", "--jumps", "--json"))
    exact = snakes.analyze(positions=[69, 79])
    assert found["win_rates"] == list(exact.win_rates)
    assert found["landings"] == exact.landings.tolist()
    assert found["visit_chances"] == exact.visit_chances.tolist()
    assert found["jump_effects"][0] == [2, 38, exact.jump_effects[2, 38]]


def test_squares_are_listed_without_visit_chances_where_there_are_none(tmp_path):
    path = tmp_path / "even.json"
    snakes.Board({}, 6).save(path)
    only_twos = "--faces", "2", "--weights", "0,1", "--start", "0", "--no-extra-turn"
    options = "analyze", str(path), *only_twos, "--positions", "1,0", "--squares"
    found = json.loads(run(*options, "--json"))
    assert (found["visit_chances"], len(found["landings"])) == (None, 7)
    assert "may never finish" in run(*options)


def test_positions_come_in_pairs_with_two_counters():
    found = json.loads(run("analyze", "reading", "--counters", "2", "--positions", "4,9", "--json"))
    assert found["players"] == 1


def test_analyze_shows_the_mean_of_a_game_too_long_to_list(tmp_path):
    path = tmp_path / "long.json"
    snakes.Board([(head, 1) for head in range(2, 97) if head % 6 != 1], 97).save(path)
    text = run("analyze", str(path))
    assert "3.385331889e+12" in text
    assert "left out" in text
    assert "too long" in run("analyze", str(path), "--players", "2", exit_code=2)


def test_compare_sets_every_board_beside_every_variation():
    arguments = "compare", "classic", "chutes-47", "--start", "0", "--vary", "dice=2 no-extra-turn"
    rows = json.loads(run(*arguments, "--json"))
    varied = snakes.Rules(start=0, dice=2, extra_turn=False)
    assert [row["board"] for row in rows] == ["classic"] * 2 + ["chutes-47"] * 2
    assert snakes.Rules(**rows[1]["rules"]) == varied
    assert rows[1]["mean_rolls"] == snakes.analyze(rules=varied).rolls.mean
    assert (rows[3]["mean_rolls"], rows[3]["fault"]) == (None, "dead_squares")
    assert run(*arguments).splitlines()[-1].split()[-1] == "dead_squares"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["analyze", "--capture", "--players", "3"], "use simulate"),
        (["analyze", "--positions", "5,500"], "500"),
        (["compare", "--vary", "colour=red"], "names none of"),
        (["compare", "--vary", "finish"], "needs a value"),
        (["compare", "--vary", "dice=many"], "'many'"),
        (["compare", "nowhere.csv"], "no file nowhere.csv"),
    ],
)
def test_a_mistake_is_named(arguments, message):
    assert message in run(*arguments, exit_code=2)


@pytest.mark.parametrize(
    ("line", "strategy"),
    [
        ("analyze --counters 2", "greedy"),
        ("simulate --games 10 --counters 2", "greedy"),
        ("simulate --games 10 --split-dice --players 2 --strategy best,random", "best, random"),
        ("simulate --games 10", None),
    ],
)
def test_a_report_says_how_choices_were_made(line, strategy):
    plain, as_json = (CliRunner().invoke(main, f"snakes {line} {flag}") for flag in ("", "--json"))
    assert json.loads(as_json.stdout)["strategy"] == strategy
    assert f"playing {strategy}" in plain.stdout if strategy else "playing" not in plain.stdout


def test_a_saved_policy_is_a_strategy_and_is_never_replaced(tmp_path):
    snakes.best_policy(rules=snakes.Rules(counters=2)).save(path := tmp_path / "best.npz")
    given = "--counters", "2", "--strategy", str(path)
    assert "34.9768" in run("analyze", *given)
    assert "input" in run("simulate", *given, "--save", str(path), "--force", exit_code=2)


@pytest.mark.parametrize("paired", [False, True])
def test_compare_simulates_any_rules_and_gives_each_difference_with_its_error(paired):
    arguments = ["compare", "chutes-47", "chutes-48", "--players", "4", "--capture"]
    arguments += ["--games", "2e3", "--seed", "1", *["--paired"] * paired]
    options = {"players": 4, "games": 2000, "seed": 1, "paired": paired, "keep_games": True}
    first, second = (
        snakes.simulate(snakes.Board.named(name), snakes.Rules(capture=True), **options)
        for name in ("chutes-47", "chutes-48")
    )
    gaps = second.per_game["rounds"] - first.per_game["rounds"]
    apart = (first.rounds.stderr**2 + second.rounds.stderr**2) ** 0.5
    error = gaps.std(ddof=1) / 2000**0.5 if paired else apart
    baseline, row = json.loads(run(*arguments, "--json"))
    assert (baseline["difference_rounds"], row["mean_rounds"]) == (None, second.rounds.mean)
    assert row["difference_rounds"] == pytest.approx(gaps.mean())
    assert row["stderr_difference_rounds"] == pytest.approx(error)
    assert f"{gaps.mean():+.4f} ± {error:.4f}" in run(*arguments)
