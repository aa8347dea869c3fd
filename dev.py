#!/usr/bin/env python3
"""Sets up `.venv`, builds ladderlab into it, and runs a task. Needs Python 3.11+ and Rust.

python3 dev.py demo     a hundred million games and a word ladder
python3 dev.py test     formatters, linters, type checks and every test
python3 dev.py bench    the benchmarks; further arguments go to pytest
"""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
TOOLS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(TOOLS / "python")
ENVIRONMENT = os.environ | {
    "VIRTUAL_ENV": str(VENV),
    "PATH": f"{TOOLS}{os.pathsep}{os.environ.get('PATH', '')}",
    "PIP_DISABLE_PIP_VERSION_CHECK": "1",
}


def run(command: str, *more: str) -> None:
    """Runs a program, or with `-m` a module of the virtual environment, and stops if it fails."""
    print("\n$", *command.removeprefix("-m ").split(), *more, flush=True)
    words = [PYTHON] * command.startswith("-m ") + [*command.split(), *more]
    if status := subprocess.run(words, cwd=ROOT, env=ENVIRONMENT, check=False).returncode:
        sys.exit(status)


def set_up(groups: tuple[str, ...] = (), extras: tuple[str, ...] = ()) -> None:
    import tomllib

    if not shutil.which("cargo"):
        sys.exit("Rust is needed to build ladderlab, and cargo was not found. See rustup.rs.")
    if not shutil.which("pip", path=TOOLS):
        venv.create(VENV, with_pip=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    needs = list(project["project"]["dependencies"])
    needs += [need for name in ("build", *groups) for need in project["dependency-groups"][name]]
    needs += [need for name in extras for need in project["project"]["optional-dependencies"][name]]
    run("-m pip install --quiet", *needs)
    run("-m maturin develop --release")


def demo(_: list[str]) -> None:
    set_up()
    run("-m ladderlab snakes simulate --games 1e8")
    run("-m ladderlab words solve cold warm")


def test(arguments: list[str]) -> None:
    set_up(groups=("test",), extras=("pdf", "png", "plot", "dask", "xlsx", "pettingzoo"))
    run("cargo fmt --check")
    run("cargo clippy --quiet --locked --all-targets --features python -- -D warnings")
    run("cargo test --quiet --locked --lib")
    run("-m ruff format --check")
    run("-m ruff check")
    run("", str(TOOLS / "lint-imports"), "--no-cache")
    run("-m mypy")
    run("-m mypy.stubtest ladderlab._core")
    run("-m pytest --quiet --numprocesses auto --dist loadfile --timeout 300", *arguments)


def bench(arguments: list[str]) -> None:
    set_up(groups=("bench",))
    run("-m pytest benches --quiet --benchmark-columns=min,median,rounds", *arguments)


if __name__ == "__main__":
    tasks = {"demo": demo, "test": test, "bench": bench}
    if sys.version_info < (3, 11) or len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](sys.argv[2:])
