"""Hypothesis strategies for boards and rules."""

import random
from dataclasses import fields

from hypothesis import assume
from hypothesis import strategies as st

from ladderlab import LadderlabError, snakes

NO_GOAL = st.none()  # A goal needs a board that has it: see `goal_setups`.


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
def rule_sets(draw, goals=NO_GOAL, **fixed):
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
    # A test that says whether counters are captured means whether they meet.
    pick("swap", st.just(False) if options["capture"] or "capture" in fixed else rarely)
    pick("moves", st.none())  # These need a board: see `house_setups`.
    finish = pick("finish", st.sampled_from(["exact", "bounce", "overshoot"]))
    may_pass = finish == "exact" and not options["backward"]
    pick("goal", st.none() if not may_pass else goals)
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


def house_rule(seed, size, *, memories=1, options=1, misses=True):
    """A function that mostly moves as usual, and otherwise gives any kind of answer."""

    def rule(roll):
        luck = random.Random(f"{seed} {roll.square} {roll.dice} {roll.memory}")

        def option():
            usual = roll.landing(roll.total)
            odd = [None, luck.randint(1, size), roll.landing(luck.randint(-4, 4))]
            square = usual if luck.random() < 0.6 else luck.choice(odd)
            if luck.random() < 0.5:
                return square
            return snakes.Move(
                square,
                jump=luck.random() < 0.7,
                memory=luck.choice([None, *(7 * it for it in range(memories))]),
                again=luck.choice([None, None, True, False]),
                miss_turn=misses and luck.random() < 0.15,
            )

        listed = [option() for _ in range(luck.randint(1, options))]
        return listed if listed[1:] else listed[0]

    return rule


@st.composite
def house_setups(
    draw, max_size=25, players=None, *, options=None, misses=True, valid=True, **fixed
):
    """A board, and rules with a random table of moves. With `players`, memories may differ."""
    board = draw(boards(max_size, max_jumps=5))
    board = board if misses else without_misses(board)
    rules = draw(rule_sets(counters=1, split_dice=False, last_chance=False, **fixed))
    kinds = {"memories": draw(st.integers(1, 3)), "misses": misses and draw(st.booleans())}
    kinds["options"] = options or draw(st.sampled_from([1, 1, 3]))
    memory = st.sampled_from([0, 7])
    if players:
        memory |= st.lists(memory, min_size=players, max_size=players)
    rule, memory = house_rule(draw(st.integers(0, 999)), board.size, **kinds), draw(memory)
    while True:
        house = rules.with_moves(rule, board, memory=memory)
        if not valid or snakes.validate(board, house).playable:
            return board, house
        assume(board.jumps)
        board = snakes.Board(board.jumps[:-1], board.size).with_specials(board.specials)


@st.composite
def goal_setups(draw, max_size=25, *, valid=True, misses=True, **fixed):
    """A board whose goal may be passed, with a snake on the last square to come back by."""
    size = draw(st.integers(4, max_size))
    goal, square = draw(st.integers(2, size - 1)), st.integers(1, size)
    jumps = {size: draw(st.integers(1, goal - 1))}
    jumps |= draw(
        st.dictionaries(square.filter(lambda at: not valid or at != goal), square, max_size=3)
    )
    board = snakes.Board([(start, end) for start, end in jumps.items() if start != end], size)
    kinds = st.sampled_from(["roll_again", "miss_turn"][: 1 + misses])
    specials = draw(st.dictionaries(st.integers(1, size - 1), kinds, max_size=2))
    board = board.with_specials({at: kind for at, kind in specials.items() if at not in jumps})
    fixed = {"finish": "exact", "backward": False} | ({"inverted": False} if valid else {}) | fixed
    rules = draw(rule_sets(st.just(goal), **fixed))
    if rules.counters == 1 and not rules.split_dice and draw(st.integers(0, 3)) == 0:
        rules = rules.with_moves(house_rule(1, size, memories=2, options=2, misses=misses), board)
    assume(not valid or snakes.validate(board, rules).playable)
    return board, rules


def without_misses(board):
    """Where counters meet, squares that cost a turn have no exact answer."""
    kept = {at: kind for at, kind in board.specials.items() if kind != "miss_turn"}
    return snakes.Board(board.jumps, board.size).with_specials(kept)
