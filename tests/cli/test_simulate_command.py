"""`snakes simulate`: what it records and writes, and that finished work is never lost."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab._io import trace_file
from ladderlab.cli import main
from ladderlab.snakes._simulation import long_run, shards

LONG = "simulate --games 3e6 --first-game 5 --players 2 --seed 7 --landings --save run.json"
UNBROKEN = {"games": 3_000_000, "first_game": 5, "players": 2, "seed": 7, "landings": True}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def command(arguments, exit_code=0):
    result = CliRunner().invoke(main, ["snakes", *arguments.split()], catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result


def before_each_part(monkeypatch, act):
    """Calls `act` with the number of parts that have been played."""
    parts, play = [], shards.play_here

    def spied(job, report):
        act(len(parts))
        parts.append(job)
        return play(job, report)

    monkeypatch.setattr("ladderlab.snakes._simulation.simulate.play_here", spied)


def fail_to_save(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_counts_pairing_and_positions_reach_the_run_and_the_report():
    flags = "--games 500 --seed 1 --record snakes,lead_changes --paired --positions 69,79"
    options = {"record": ["snakes", "lead_changes"], "paired": True, "positions": (69, 79)}
    run = snakes.simulate(games=500, seed=1, **options)
    printed = command(f"simulate {flags} --save run.json").stdout
    assert snakes.Run.load("run.json") == run
    assert "2 players, from here on, seed 1, paired dice" in printed
    assert f"Lead changes {run.stats['lead_changes'].mean:.4f}" in " ".join(printed.split())
    assert json.loads(command(f"simulate {flags} --json").stdout)["mean_snakes"] == (
        run.stats["snakes"].mean
    )
    assert "Wasted" in command("simulate --games 5 --record all").stdout


@pytest.mark.parametrize(("name", "read"), [("t.csv", pd.read_csv), ("t.parquet", pd.read_parquet)])
def test_a_trace_written_in_pieces_is_the_librarys(monkeypatch, name, read):
    monkeypatch.setattr(trace_file, "ROWS_IN_A_PIECE", 1000)
    command(f"simulate --games 99 --first-game 3 --players 2 --capture --seed 1 --trace {name}")
    run = snakes.simulate(
        None, snakes.Rules(capture=True), games=99, first_game=3, players=2, seed=1
    )
    assert read(name).to_dict("list") == pd.DataFrame(run.trace()).to_dict("list")
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_trace_that_fails_leaves_the_earlier_file_and_still_reports(monkeypatch):
    Path("t.csv").write_text("earlier")
    monkeypatch.setattr(snakes.Run, "trace", fail_to_save)
    assert "Mean" in command("simulate --games 9 --trace t.csv --force", 2).stdout
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("flags", "named"),
    [
        ("--trace moves.xlsx", ".csv or .parquet"),
        ("--trace a.csv --save a.csv", "its own name"),
        ("--resume", "--save"),
        ("--record snaeks", "snaeks"),
        ("--positions 1,2 --players 3", "positions has squares for 2"),
    ],
)
def test_a_mistake_is_refused_before_any_game_is_played(flags, named):
    assert named in command(f"simulate --games 1e15 {flags}", 2).stderr


def test_after_ctrl_c_resuming_gives_the_unbroken_run(monkeypatch):
    def interrupt(parts):
        if parts == 2:
            raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        before_each_part(patch, interrupt)
        said = command(LONG, 130).stderr
    done = snakes.Run.load("run.json").games
    assert 0 < done < UNBROKEN["games"]
    assert f"{done:,} games are saved in run.json: add --resume" in said
    for _ in range(2):
        assert "already saved" in command(LONG.replace("--seed 7", "--resume")).stdout
        assert snakes.Run.load("run.json") == snakes.simulate(**UNBROKEN)


def test_a_run_is_saved_as_it_goes(monkeypatch):
    saved = []
    monkeypatch.setattr(long_run, "SECONDS_BETWEEN_SAVES", 0)
    before_each_part(monkeypatch, lambda parts: parts and saved.append(snakes.Run.load("run.json")))
    command(f"{LONG} --resume")
    games = [run.games for run in saved]
    assert len(games) > 1
    assert games == sorted(set(games))


@pytest.mark.parametrize("change", ["--seed 2", "--capture", "--games 5", "--first-game 1"])
def test_resuming_another_commands_run_is_refused(change):
    command("simulate --games 10 --seed 1 --save run.json")
    assert "run.json" in command(f"simulate --games 10 --save run.json --resume {change}", 2).stderr
    assert snakes.Run.load("run.json") == snakes.simulate(games=10, seed=1)


@pytest.mark.parametrize("made_empty_first", [False, True])
def test_of_two_runs_started_together_the_later_keeps_off_and_prints(monkeypatch, made_empty_first):
    if made_empty_first:
        Path("run.json").touch()
    other = snakes.simulate(games=3, seed=2)
    before_each_part(monkeypatch, lambda _: other.save("run.json"))
    result = command("simulate --games 10 --save run.json", 2)
    assert "Mean" in result.stdout
    assert "another run has written run.json" in result.stderr
    assert snakes.Run.load("run.json") == other


def test_a_full_disk_loses_no_result(monkeypatch):
    monkeypatch.setattr(long_run, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(snakes.Run, "save", fail_to_save)
    monkeypatch.setattr(snakes.Board, "save", fail_to_save)
    assert json.loads(command(f"{LONG} --json", 2).stdout)["games"] == UNBROKEN["games"]
    printed = command("generate --size 900 --seed 1 -o board.json", 2).stdout
    assert (printed.count(" -> "), "Saved" in printed) == (12, False)


@pytest.mark.parametrize(
    ("arguments", "load"),
    [
        ("simulate --games 10 --save", snakes.Run.load),
        ("design --mean-rolls 30 --tolerance 5 -o", snakes.Board.load),
        ("generate -o", snakes.Board.load),
    ],
)
def test_a_closed_standard_output_loses_nothing(arguments, load):
    reader, writer = os.pipe()
    os.close(reader)
    program = [sys.executable, "-m", "ladderlab", "snakes", *arguments.split(), "kept.json"]
    done = subprocess.run(program, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""
    assert load("kept.json")


def test_both_commands_print_the_places_of_a_game_that_is_played_on():
    setup = {"rules": snakes.Rules(play_on=True), "players": 3}
    for name, result in [
        ("simulate --games 999 --seed 1", snakes.simulate(games=999, seed=1, **setup)),
        ("analyze", snakes.analyze(**setup)),
    ]:
        printed = " ".join(command(f"{name} --play-on --players 3").stdout.split())
        assert "3 " + " ".join(f"{100 * rate:.2f} %" for rate in result.place_rates[2]) in printed


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP, and SIGTERM kills")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("is_ignored", [False, True])
def test_an_ending_saves_as_ctrl_c_does_unless_under_nohup(monkeypatch, name, is_ignored):
    ending = getattr(signal, name)
    before_each_part(monkeypatch, lambda parts: parts == 2 and signal.raise_signal(ending))
    before = signal.signal(ending, signal.SIG_IGN if is_ignored else lambda *_: None)
    try:
        command(LONG, 0 if is_ignored else 130)
    finally:
        signal.signal(ending, before)
    assert (snakes.Run.load("run.json").games == UNBROKEN["games"]) == is_ignored


def test_positions_say_how_many_play_and_players_must_agree():
    assert "2 players" in command("simulate --games 10 --positions 69,79").stdout
    assert "players is 1" in command("simulate --games 10 --positions 69,79 --players 1", 2).stderr
