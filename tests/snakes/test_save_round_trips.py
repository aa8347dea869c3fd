"""Whatever is saved loads, and goes on as the original does."""

import contextlib
import pickle
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ladderlab import IllegalMoveError, LimitError, snakes
from random_setups import playable_setups

FIXTURES = Path(__file__).parent.parent / "fixtures"
CALLS = {
    "roll": lambda game, n: game.roll(),
    "real": lambda game, n: game.roll(*[n + 1] * max(game.rules.dice, 2 * game.rules.split_dice)),
    "choose": lambda game, n: game.choices and game.choose(game.choices[n % len(game.choices)]),
    "answer": lambda game, n: game.answer(n > 0),
    "turn": lambda game, n: game.play_turn("random"),
    "place": lambda game, n: game.place(game.players[n], n + 1),
    "skip": lambda game, n: game.skip(),
    "resign": lambda game, n: game.resign(game.players[n]),
    "undo": lambda game, n: game.undo(),
}


@given(
    playable_setups(),
    st.lists(st.text(min_size=1).filter(str.strip), min_size=3, max_size=3, unique=True),
    st.lists(
        st.tuples(st.sampled_from([*CALLS, "roll", "copy", "copy"]), st.integers(0, 2)), min_size=8
    ),
    st.booleans(),
)
def test_any_game_loads(setup, names, calls, quiz):
    board, rules = setup
    board = board.with_lessons(questions=dict.fromkeys(range(2, board.size, 2), ("?", "!")))
    game = snakes.Game(board, rules, players=names, seed=1, quiz=quiz)
    for name, number in calls:
        with contextlib.suppress(IllegalMoveError):
            if name == "copy":
                game = game.copy(seed=number)
            else:
                CALLS[name](game, number)
    for loaded in (snakes.Game.from_json(game.to_json()), pickle.loads(pickle.dumps(game))):
        assert (loaded, loaded.history, loaded.view()) == (game, game.history, game.view())
        if not game.over:
            assert loaded.play_turn("random") == game.copy().play_turn("random")


@given(playable_setups(), st.integers(2, 3), st.booleans(), st.sampled_from([5, 1000]))
@pytest.mark.filterwarnings("ignore::ladderlab.LadderlabWarning")
def test_any_run_loads(tmp_path_factory, setup, players, extras, max_rolls):
    kept = {"landings": extras, "keep_games": extras, "record": ["wasted"] * extras}
    run = snakes.simulate(*setup, games=20, players=players, seed=1, max_rolls=max_rolls, **kept)
    run.save(path := tmp_path_factory.getbasetemp() / "any-run.json")
    assert snakes.Run.load(path) == run == pickle.loads(pickle.dumps(run))


def test_a_released_copy_that_went_back_to_its_first_seed_opens():
    game = snakes.Game(seed=1).copy(seed=2)
    for _ in range(3):
        game.roll()
    assert snakes.Game.load(FIXTURES / "game-reseeded-v1.json") == game.copy(seed=1)


def on_a_chain_of_snakes(players):
    """A 1 climbs to 991, and slides from there down to the start."""
    chain = [(2, 991), *((at, at - 1) for at in range(9, 992)), (8, 1), (3, 995)]
    game = snakes.Game(snakes.Board(chain, size=1000), players=players, first="Player 1")
    for _ in range(500):
        game.roll(1)
    return snakes.Game.from_json(game.to_json(), max_squares=1000)


def test_the_history_of_a_long_chain_builds_each_jump_once():
    slides = [event for event in on_a_chain_of_snakes(2).history if event.kind == "slid"]
    assert (len(slides), len(set(map(id, slides)))) == (500 * 984, 2 * 984)
    assert [(it.player, it.start) for it in slides[-984::983]] == [
        ("Player 2", 991),
        ("Player 2", 8),
    ]


def test_a_history_far_larger_than_its_save_is_refused():
    with pytest.raises(LimitError, match="keep the events"):
        on_a_chain_of_snakes(500).history  # noqa: B018
