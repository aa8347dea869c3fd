#!/usr/bin/env python3
"""Sets up `.venv`, builds ladderlab into it, and runs a task. Needs Python 3.11+ and Rust.

python3 dev.py demo         a hundred million games and a word ladder
python3 dev.py test         formatters, linters, type checks, the site and every test
python3 dev.py pytest       the Python tests alone
python3 dev.py bench        the benchmarks
python3 dev.py docs         the manual as a site
python3 dev.py notices      rewrites the licence notices of the Rust crates
python3 dev.py package      installs from the sdist and from git, and runs the examples

These need x86-64 Linux and micromamba:

python3 dev.py windows      the tests under Wine
python3 dev.py arm          the tests on emulated Arm
python3 dev.py python 3.14  the tests on another Python; 3.14t is the free-threaded build
python3 dev.py workflows    lints the workflows

Where a task runs tests, further arguments go to pytest.
"""

import sys

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(__doc__)
    from tools.tasks import TASKS

    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    TASKS[sys.argv[1]](sys.argv[2:])
