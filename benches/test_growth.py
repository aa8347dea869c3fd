"""Start-up, and how time and memory grow. Each case has an interpreter of its own."""

import math

import pytest

from apart import python


def test_cold_start(race):
    steps, _ = race(
        "A new interpreter, the import and one `solve`",
        lambda: python("from ladderlab import words; print(words.solve('cold', 'warm').steps)"),
        "`import numpy` alone",
        lambda: python("import numpy"),
    )
    assert int(steps) == 4


def test_fourteen_factorial_ladders(measure):
    count, steps = measure(
        "16,384 words: build, count 14! ladders and yield the first",
        "from ladderlab import words\n"
        "listed = list(map(''.join, itertools.product('ab', repeat=14)))",
        "cube, ends = words.Dictionary(listed), (listed[0], listed[-1])\n"
        "first = next(words.all_shortest(*ends, dictionary=cube))\n"
        "answer = words.count_shortest(*ends, dictionary=cube), first.steps",
    )
    assert (count, steps) == (math.factorial(14), 14)


@pytest.mark.parametrize("length", [5, 6, 7], ids=["50,000", "500,000", "5,000,000"])
def test_ten_times_the_words(measure, length):
    # Half of all strings over ten letters: a word has about as many neighbours at every size.
    count = 10**length // 2
    held, sound = measure(
        f"{count:,} words: build, and solve one ladder",
        "from ladderlab import words\n"
        f"rng, every = random.Random(1), itertools.product('abcdefghij', repeat={length})\n"
        "listed = [''.join(rng.choice(two)) for two in zip(every, every)]\n"
        "rng.shuffle(listed)",
        "made = words.Dictionary(listed)\n"
        "ladder = words.solve(listed[0], listed[1], dictionary=made)\n"
        "answer = len(made), words.verify(ladder, target=listed[1], dictionary=made).ok",
    )
    assert (held, sound) == (count, True)


SNAKES = "from ladderlab import snakes\n"
SQUARES = [100_000, 1_000_000]


def crowded(size):
    """As on the classic board, a jump starts on one square in five."""
    return f"snakes.generate({size}, ladders={size // 10}, snakes={size // 10}, seed=1)"


@pytest.mark.parametrize("games", [10**7, 10**8, 10**9])
def test_ten_times_the_games(measure, games):
    mean, error, exact = measure(
        f"`simulate`, {games:,} games",
        SNAKES,
        f"rolls = snakes.simulate(games={games}, seed=1, threads=1).rolls\n"
        "answer = rolls.mean, rolls.stderr, snakes.analyze().rolls.mean",
    )
    assert abs(mean - exact) < 5 * error


@pytest.mark.parametrize("size", [10_000, *SQUARES])
def test_simulating_on_ten_times_the_squares(measure, size):
    mean = measure(
        f"`simulate`, 1,000 games on {size:,} bare squares",
        SNAKES,
        f"answer = snakes.simulate(snakes.Board(size={size}), games=1000, threads=1).rolls.mean",
    )
    assert mean == pytest.approx(size / 3.5, rel=0.005)


@pytest.mark.parametrize("size", SQUARES)
def test_generating_ten_times_the_squares(measure, size):
    jumps, faults = measure(
        f"`generate` and `validate`, {size:,} squares and {size // 5:,} jumps",
        SNAKES,
        f"board = {crowded(size)}\nanswer = len(board.jumps), snakes.validate(board).faults",
    )
    assert (jumps, faults) == (size // 5, [])


@pytest.mark.parametrize("size", SQUARES)
def test_validating_ten_times_the_dead_squares(measure, size):
    """The slowest case: every state is searched, and nearly every square is listed."""
    dead = measure(
        f"`validate`, {size:,} squares that cannot be won",
        f"{SNAKES}board = snakes.Board(dict.fromkeys(range({size - 6}, {size}), 1), {size})",
        "answer = len(snakes.validate(board).faults[0].squares)",
    )
    assert dead == size - 7
