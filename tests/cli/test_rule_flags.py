"""The flags that the fields of `Rules` give."""

import dataclasses
import json

import pytest
from click.testing import CliRunner

from ladderlab import snakes
from ladderlab.cli import main


def output(command):
    return CliRunner().invoke(main, command).output


@pytest.mark.parametrize("name", main.get_command(None, "snakes").list_commands(None))
def test_help_lists_every_rule_apart_with_its_default(name):
    options, rules = " ".join(output(f"snakes {name} --help").split()).split(" Rules: ")
    for option in dataclasses.fields(snakes.Rules):
        if option.name == "moves":  # A function has no flag.
            continue
        assert f"--{option.name.replace('_', '-')} " in rules
    assert "[default: exact]" in rules
    assert "--chains" not in options


def test_last_chance_brings_its_finish():
    rows = json.loads(output("snakes compare --vary last-chance --json"))
    rows += json.loads(output("snakes compare --last-chance --json"))
    assert [row["rules"]["finish"] for row in rows] == ["exact", "overshoot", "overshoot"]
