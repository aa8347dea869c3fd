"""Hypothesis strategies for boards and rules."""

from dataclasses import fields

from hypothesis import assume
from hypothesis import strategies as st

from ladderlab import LadderlabError, snakes


@st.composite
def boards(draw, max_size=40, max_jumps=8, specials=True):
    """Any board that can be built, faulty or not."""
    size = draw(st.integers(2, max_size))
    square = st.integers(1, size)
    pairs = draw(st.lists(st.tuples(square, square), max_size=max_jumps))
    board = snakes.Board([(start, end) for start, end in pairs if start != end], size)
    free = sorted({*range(1, size)} - {start for start, _ in board.jumps})
    if not (specials and free and draw(st.booleans())):
        return board
    kinds = st.sampled_from(["miss_turn", "roll_again"])
    return board.with_specials(draw(st.dictionaries(st.sampled_from(free), kinds, min_size=1)))


@st.composite
def rule_sets(draw, **fixed):
    """Any allowed combination of options, with the given ones fixed."""
    rarely = st.sampled_from([False, False, True])

    def pick(name, strategy):
        options[name] = fixed[name] if name in fixed else draw(strategy)
        return options[name]

    options = {}
    pick("start", st.sampled_from([None, 0, 1]))
    pick("chains", st.sampled_from(["follow", "stop"]))
    for name in ("backward", "inverted", "capture"):
        pick(name, rarely)
    finish = pick("finish", st.sampled_from(["exact", "bounce", "overshoot"]))
    counters = pick("counters", st.sampled_from([1, 1, 2]))
    pick("last_chance", st.booleans() if (finish, counters) == ("overshoot", 1) else st.just(False))
    pick("play_on", st.just(False) if options["last_chance"] else rarely)
    penalties = [None, None, "end_turn", "cancel", "restart"]
    pick(
        "three_sixes",
        st.sampled_from(penalties) if pick("extra_turn", st.booleans()) else st.none(),
    )
    dice = pick("dice", st.sampled_from([1] if pick("split_dice", rarely) else [1, 1, 1, 2, 3]))
    faces = pick("faces", st.sampled_from([6, 6, 2, 3, 4, 7]))
    pick("weights", st.none() | st.lists(st.integers(0, 5), min_size=faces, max_size=faces))
    pick("enter_on", st.just(()) | st.lists(st.integers(dice, dice * faces), max_size=2))
    assert options.keys() == {field.name for field in fields(snakes.Rules)}, (
        "every rule must be drawn above"
    )
    try:
        return snakes.Rules(**options)
    except LadderlabError:
        assume(False)


@st.composite
def playable_setups(draw, max_size=40, specials=True, **fixed):
    """A board and rules with no fatal fault. Jumps are dropped until that holds."""
    board, rules = draw(boards(max_size, specials=specials)), draw(rule_sets(**fixed))
    while not snakes.validate(board, rules).playable:
        assume(board.jumps)
        board = snakes.Board(board.jumps[:-1], board.size).with_specials(board.specials)
    return board, rules


def without_misses(board):
    """Where counters meet, squares that cost a turn have no exact answer."""
    kept = {at: kind for at, kind in board.specials.items() if kind != "miss_turn"}
    return snakes.Board(board.jumps, board.size).with_specials(kept)
