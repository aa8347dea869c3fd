"""One file of personal bests, and several users of the system."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from ladderlab import words

pytestmark = pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can become other users"
)

ANN, BEN, CLASS = 60_001, 60_002, 60_100
# The first game loads all that is needed, since the users may not be able to read the package.
PROGRAM = """
import encodings.ascii, os, sys, tempfile
from ladderlab import words
path, user, group, umask = sys.argv[1], *map(int, sys.argv[2:])
puzzle = words.Puzzle.between("cat", "dog")
with tempfile.TemporaryDirectory() as folder:
    for player in "ab":
        words.Solo(puzzle, player=player, bests=f"{folder}/bests.json").submit(puzzle.solution)
os.setgroups([group]), os.setgid(user), os.setuid(user), os.umask(umask)
words.Solo(puzzle, player=str(os.getpid()), bests=path).submit(puzzle.solution)
print(os.getpid())
"""


@pytest.fixture
def bests():
    with tempfile.TemporaryDirectory() as folder:  # Those of pytest are private.
        os.chown(folder, 0, CLASS)
        Path(folder).chmod(0o770)
        yield Path(folder, "bests.json")


def set_a_best(bests, user, umask=0o022):
    command = [sys.executable, "-c", PROGRAM, *map(str, (bests, user, CLASS, umask))]
    ran = subprocess.run(command, capture_output=True, text=True)
    return ran.stdout.strip() or ran.stderr


def all_are_kept(bests, players):
    puzzle = words.Puzzle.between("cat", "dog")
    return all(words.Solo(puzzle, player=player, bests=bests).best for player in players)


@pytest.mark.parametrize("lock_mode", [None, 0o644])
def test_users_take_turns(bests, lock_mode):
    first = set_a_best(bests, ANN)
    if lock_mode:
        bests.with_suffix(".json.lock").touch()
        bests.with_suffix(".json.lock").chmod(lock_mode)
    assert all_are_kept(bests, [first, set_a_best(bests, BEN, 0o077), set_a_best(bests, ANN)])


def test_the_file_keeps_its_mode_and_group(bests):
    first = set_a_best(bests, ANN, 0o077)
    os.chown(bests, -1, CLASS)
    bests.chmod(0o660)
    players = [first, set_a_best(bests, BEN, 0o077), set_a_best(bests, ANN), set_a_best(bests, 0)]
    assert all_are_kept(bests, players)
    status = bests.stat()
    assert (status.st_uid, status.st_gid, status.st_mode & 0o777) == (ANN, CLASS, 0o660)


def test_a_sticky_folder_is_named_as_the_cause(bests):
    bests.parent.chmod(0o1777)
    first = set_a_best(bests, ANN)
    assert "its folder is sticky" in set_a_best(bests, BEN)
    assert all_are_kept(bests, [first])
