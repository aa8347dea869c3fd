"""A seed keeps its games: these are the first release's, and every engine must play them."""

import json
import zlib
from pathlib import Path

import pytest

from ladderlab import snakes

pytestmark = pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")

PINNED = json.loads(Path(__file__).with_name("seeded_runs.json").read_text(encoding="utf-8"))


def figures(rules, options):
    run = snakes.simulate(
        snakes.Board.named("classic"),
        snakes.Rules(**rules),
        games=700,
        first_game=131_000,
        seed=2026,
        landings=True,
        keep_games=True,
        **options,
    )
    columns = [run.landings.tolist(), *(column.tolist() for column in run.per_game.values())]
    snake_rate = run.snake_rate
    if run.unfinished:  # The pinned figures are those of the games that finished.
        totals, fields = run._totals() | {"unfinished": 0}, run.__reduce__()[1][2:]
        run = snakes.Run._from_totals(run._settings, totals, *fields)
    return {
        "checksum": zlib.crc32(json.dumps(columns).encode()),
        "figures": [run.rolls.mean, run.turns.std, run.rounds.stderr, snake_rate],
        "first_wins": [run.win_rates[0], run.win_rate_stderrs[0]],
    }


def name_of(case):
    return " ".join(f"{key}={value}" for key, value in (case["rules"] | case["options"]).items())


@pytest.mark.parametrize("case", PINNED, ids=name_of)
def test_a_seed_gives_the_games_that_it_gave_in_the_first_release(case, monkeypatch):
    for backend in snakes.backends():
        monkeypatch.setenv("LADDERLAB_BACKEND", backend)
        assert figures(case["rules"], case["options"]) == case["expected"], backend
