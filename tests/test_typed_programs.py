"""The programs in typed/, which mypy checks strictly, also run."""

import runpy
from pathlib import Path

import pytest

PROGRAMS = sorted(Path(__file__).with_name("typed").glob("*.py"))


@pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)
def test_a_typed_program_runs(path):
    runpy.run_path(str(path), run_name="__main__")
