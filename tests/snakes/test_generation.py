import json
import multiprocessing
import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy.stats import chisquare

from ladderlab import LadderlabError, LimitError
from ladderlab.reference.snakes.generation import Generator
from ladderlab.snakes import Board, Rules, generate, generate_many, validate
from marks import needs_threads_after_fork
from random_setups import rule_sets


def assert_sound(board, rules=None):
    assert validate(board, rules).faults == ()
    assert len({end for _, end in board.jumps}) == len(board.jumps)


def in_one_row(board, jump):
    return board.cell(jump[0])[0] == board.cell(jump[1])[0]


@pytest.mark.parametrize("size", [25, 40, 57, 100])
def test_the_usual_board_has_six_of_each_and_no_jump_inside_a_row(size):
    for board in generate_many(200, size=size, seed=size):
        assert (board.size, len(board.ladders), len(board.snakes)) == (size, 6, 6)
        assert not any(in_one_row(board, jump) for jump in board.jumps)
        assert_sound(board)


def test_jumps_use_every_length_within_the_bounds_and_no_other():
    made = generate_many(100, min_length=5, max_length=9, seed=1)
    assert {abs(to - at) for board in made for at, to in board.jumps} == {5, 6, 7, 8, 9}


def test_same_row_allows_jumps_on_a_board_of_one_row():
    assert len(generate(30, columns=30, same_row=True, seed=1).jumps) == 12


def test_every_permitted_jump_is_equally_likely():
    made = generate_many(6000, size=9, ladders=1, snakes=0, seed=1)
    counts = Counter(board.jumps[0] for board in made)
    assert len(counts) == 2 * 6 + 3 * 3
    assert chisquare(list(counts.values())).pvalue > 0.001


@pytest.mark.parametrize("dice", [2, 4])
@pytest.mark.parametrize("options", [{}, {"backward": True}, {"inverted": True}], ids=str)
def test_summed_dice_get_a_jump_off_each_square_that_would_strand_them(dice, options):
    rules = Rules(dice=dice, **options)
    assert_sound(generate(5000, rules=rules, seed=1), rules)


def test_a_board_can_be_filled_to_the_last_square():
    assert_sound(generate(ladders=25, snakes=25, seed=1))


def test_a_large_board_crowded_with_short_snakes_has_no_wall():
    rules = Rules(faces=2)
    made = generate_many(1, size=50_000, snakes=5000, max_length=9, same_row=True, rules=rules)
    assert made.rejected["dead_squares"] > 0
    assert_sound(made[0], rules)


def test_draws_are_thrown_away_under_the_name_of_every_fault():
    rejected = generate_many(3000, size=20, ladders=2, rules=Rules(faces=3), seed=1).rejected
    assert {kind for kind, draws in rejected.items() if draws} == {
        *("jump_on_goal", "duplicate_start", "cycle", "dead_squares", "chain", "jump_on_start")
    }


def test_a_board_depends_on_its_seed_and_number_alone():
    made = generate_many(1000, seed=7, threads=1)
    assert made == generate_many(1000, seed=7, threads=3)
    assert made[:300] == tuple(generate_many(300, seed=7))
    assert made[0] == generate(seed=7) != generate(seed=8)
    assert len(set(made)) == 1000


@needs_threads_after_fork
def test_threads_work_in_a_forked_child_after_the_parent_has_used_them():
    request = {"count": 2000, "seed": 1, "threads": 2}
    made = generate_many(**request)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(generate_many, kwds=request).get(timeout=60) == made


@pytest.mark.parametrize("seed", [None, np.random.default_rng(1)], ids=["none", "generator"])
def test_the_seed_that_was_used_is_recorded(seed):
    made = generate_many(3, seed=seed)
    assert generate_many(3, seed=made.seed) == made


def test_numpy_integers_serve_as_ints():
    small = {"ladders": np.uint8(200), "snakes": np.uint8(100), "max_length": np.int16(90)}
    made = generate_many(np.int64(2), size=np.int32(1000), seed=np.uint64(1), **small)
    assert len(made[np.int8(-1)].jumps) == 300


def test_the_boards_are_a_sequence_and_a_plain_value():
    made = generate_many(5, seed=1)
    assert (made[-1], made[1:4:2], made.index(made[2])) == (made[4], (made[1], made[3]), 2)
    assert pickle.loads(pickle.dumps(made)) == made != generate_many(4, seed=1)
    assert len(json.loads(json.dumps(made.to_dict()))["boards"]) == 5
    assert repr(made) == "Boards(5 of size 100, seed=1)"
    with pytest.raises(IndexError):
        made[10**30]


def test_no_boards_and_no_jumps_are_fair_requests():
    assert list(generate_many(0)) == []
    assert list(generate_many(2, size=2, ladders=0, snakes=0)) == [Board(size=2)] * 2


def test_progress_ends_on_the_total():
    calls = []
    generate_many(10, progress=lambda *call: calls.append(call))
    assert calls[-1] == (10, 10)


def test_an_exception_from_progress_stops_the_work_and_comes_out_intact():
    def stop(done, total):
        assert done < total
        raise KeyboardInterrupt("enough")

    with pytest.raises(KeyboardInterrupt, match="enough"):
        generate_many(10**6, size=10_000, progress=stop)


@pytest.mark.parametrize(
    ("request_", "why"),
    [
        ({"size": 20}, "need 24 squares.* size is 20"),
        ({"min_length": 90}, "room for at most 10 of length 90 to 99"),
        ({"max_length": 1}, "room for at most 9 .* leave their row"),
        ({"columns": 100}, "room for at most 0 .* same_row"),
        ({"min_length": 9, "max_length": 3}, "max_length is 3, which is less than min_length, 9"),
        ({"min_length": 100}, "on 100 squares, min_length must be from 1 to 99, not 100"),
        ({"snakes": 0, "rules": Rules(dice=2)}, "dead_squares: .* square 99"),
        ({"snakes": 1, "ladders": 0, "rules": Rules(dice=3)}, "dead_squares: .* square 98"),
        ({"ladders": 50, "snakes": 0}, "found no way, in .* tries, to fit 50 ladders"),
        ({"size": 4, "ladders": 0, "snakes": 0, "rules": Rules(enter_on=6)}, "avoid dead_squares"),
        ({"rules": Rules(faces=2, weights=[1, 0])}, "avoid dead_squares"),
        ({"ladders": -1}, "ladders must be at least 0, not -1"),
    ],
    ids=str,
)
def test_a_request_that_cannot_be_met_says_why(request_, why):
    with pytest.raises(LadderlabError, match=why):
        generate(**request_, seed=1)


@pytest.mark.parametrize(
    "request_",
    [{"count": 10**30}, {"count": 10**7}, {"size": 10**9}, {"snakes": 2**64}, {"threads": 10**6}],
    ids=str,
)
def test_a_request_past_a_limit_is_refused(request_):
    with pytest.raises(LimitError, match="limit"):
        generate_many(**{"count": 1} | request_)


@given(
    st.sampled_from(["count", *generate_many.__kwdefaults__]),
    st.sampled_from([-1, 0, 10**40, 2**32, float("nan"), 2.0, "6", b"6", None, True, [1], {}]),
)
def test_a_bad_argument_is_named_in_a_plain_error(name, value):
    try:
        made = generate_many(**{"count": 1, name: value})
    except (LadderlabError, TypeError) as error:
        message = str(error)
    else:
        message = name
        assert all(validate(board).faults == () for board in made)
    assert name in message


@given(st.data(), rule_sets(), st.integers(0, 2**64 - 1))
def test_rust_and_the_reference_draw_the_same_boards(data, rules, seed):
    # Lopsided dice make requests that only the Rust is quick enough to give up on.
    assume(rules.weights is None or all(rules.weights))
    size = data.draw(st.integers(12, 36))
    request = {
        "size": size,
        "columns": data.draw(st.integers(2, 6)),
        "ladders": data.draw(st.integers(2, size // 5)),
        "snakes": data.draw(st.integers(2, size // 5)),
        "min_length": data.draw(st.integers(1, 3)),
        "max_length": data.draw(st.none() | st.integers(6, 40)),
        "same_row": data.draw(st.booleans()),
    }
    try:
        made = generate_many(2, rules=rules, seed=seed, **request)
    except LadderlabError:
        assume(False)
    twin = Generator(rules, **request)
    for number, board in enumerate(made):
        assert list(board.jumps) == twin.board(seed, number).jumps
        assert_sound(board, rules)
    assert made.rejected == twin.rejected
