"""Word Ladder's time and memory, each case measured in an interpreter of its own."""

import json
import math
import subprocess
import sys

import pytest

MEASURED = """
import itertools, json, random, resource, sys, time
from ladderlab import words
{setup}
began = time.process_time()
{work}
seconds = time.process_time() - began
try:  # Linux carries ru_maxrss over from the parent, so ask it for this program's own peak.
    peak = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
except OSError:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
print(json.dumps([answer, seconds, peak / 1e6]))
"""


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout


@pytest.fixture
def measure(benchmark, capsys):
    """Runs `work`, which sets `answer`, and shows its time and the whole process's peak memory."""

    def run(label, setup, work):
        code = MEASURED.format(setup=setup, work=work)
        answer, seconds, megabytes = json.loads(benchmark.pedantic(python, (code,), rounds=1))
        benchmark.extra_info.update(seconds=seconds, megabytes=megabytes)
        with capsys.disabled():
            print(f"\n{label}: {seconds:.3f} s, {megabytes:.0f} MB")
        return answer

    return run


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
        f"rng, every = random.Random(1), itertools.product('abcdefghij', repeat={length})\n"
        "listed = [''.join(rng.choice(two)) for two in zip(every, every)]\n"
        "rng.shuffle(listed)",
        "made = words.Dictionary(listed)\n"
        "ladder = words.solve(listed[0], listed[1], dictionary=made)\n"
        "answer = len(made), words.verify(ladder, target=listed[1], dictionary=made).ok",
    )
    assert (held, sound) == (count, True)
