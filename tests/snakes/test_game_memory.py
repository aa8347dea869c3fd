"""What a game costs in memory, measured in a process of its own."""

import sys

import pytest

from apart import measured
from marks import needs_memory_cap

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")


def test_a_replay_of_a_thousand_players_keeps_no_position_for_each_roll():
    setup = """
from ladderlab import snakes
run = snakes.simulate(snakes.Board(size=1000), games=1, players=1000, seed=1)
"""
    rolls, _, before = measured(setup, "answer = run.rolls.mean")
    over, _, after = measured(setup, "answer = run.replay(0).over")
    assert over
    assert (after - before) * 1e6 / rolls < 200


def test_the_costliest_board_opens_from_a_small_save_in_little_memory():
    setup = """
from ladderlab import snakes
from ladderlab._io import saved_game
fields = json.loads(snakes.Game(rules=snakes.Rules(faces=2, three_sixes="restart")).to_json())
del fields["checksum"]
fields["board"] = snakes.Board({10**7 - 1: 1, 10**7 - 2: 2}, size=10**7).to_dict()
saved = saved_game.FORMAT.dump(fields)
"""
    squares, _, megabytes = measured(
        setup, "answer = snakes.Game.from_json(saved).roll(1)[1].squares"
    )
    assert squares == [2]
    assert megabytes < 300


@needs_memory_cap
@pytest.mark.parametrize("megabytes", [20, 130])
def test_a_huge_board_under_a_cap_on_memory_is_refused(megabytes):
    setup = f"""
from ladderlab import LimitError, snakes
board = snakes.Board({{10**7 - 1: 1, 10**7 - 2: 2}}, size=10**7)
rules = snakes.Rules(faces=2, three_sixes="restart")
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + {megabytes} * 2**20,) * 2)
"""
    work = """
answer = []
for call in (snakes.validate, snakes.Game):
    try:
        call(board, rules)
    except LimitError as error:
        answer.append("memory" in str(error))
"""
    assert measured(setup, work)[0] == [True, True]


def test_a_huge_board_that_only_a_six_can_finish_is_validated_in_little_memory():
    setup = """
from ladderlab import snakes
board = snakes.Board({10**7 - 1: 1}, size=10**7)
rules = snakes.Rules(faces=2, three_sixes="restart")
"""
    playable, _, megabytes = measured(setup, "answer = snakes.validate(board, rules).playable")
    assert playable
    assert megabytes < 300
