"""Published figures, each with its source in known_answers.json."""

import json
from pathlib import Path

import pytest

from ladderlab import snakes

KNOWN = json.loads(Path(__file__).with_name("known_answers.json").read_text(encoding="utf-8"))


def figure(exact, name, expected):
    if name == "pmf_rolls":
        return {length: exact.rolls.pmf[int(length)] for length in expected}
    if name == "quantile_rolls":
        return {q: exact.rolls.quantile(float(q)) for q in expected}
    return exact.win_rates[0] if name == "first_wins" else exact.to_dict()[name]


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["name"])
def test_analysis_gives_the_published_figure(known):
    layout = known["board"]
    board = snakes.Board.named(layout) if isinstance(layout, str) else snakes.Board(**layout)
    exact = snakes.analyze(board, snakes.Rules(**known["rules"]), players=known["players"])
    for name, expected in known["expect"].items():
        assert figure(exact, name, expected) == pytest.approx(expected, abs=known["tolerance"])


@pytest.mark.parametrize(("winner", "loser"), [(69, 79), (79, 73), (73, 69)])
def test_sorkins_three_squares_beat_each_other_in_a_circle(winner, loser):
    board, rules = snakes.Board.named("chutes-47"), snakes.Rules(finish="bounce", extra_turn=False)
    rolling_first = snakes.analyze(board, rules, positions=(winner, loser)).win_rates[0]
    rolling_second = snakes.analyze(board, rules, positions=(loser, winner)).win_rates[1]
    assert (rolling_first + rolling_second) / 2 > 0.5


def test_a_ladder_that_lengthens_the_game_has_a_negative_effect():
    board = snakes.Board([*snakes.Board.named("chutes-47").jumps, (79, 81)])
    exact = snakes.analyze(board, snakes.Rules(extra_turn=False))
    assert exact.rolls.mean + exact.jump_effects[79, 81] == pytest.approx(39.225122, abs=1e-6)
    assert exact.jump_effects[79, 81] < 0 < exact.jump_effects[80, 100]
