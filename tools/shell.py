"""Running programs, and what `pyproject.toml` says to install."""

import os
import shutil
import subprocess
import sys
import tomllib
import venv
from collections.abc import Iterable, Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
VENV = ROOT / ".venv"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
TOOLS = VENV / SCRIPTS
PYTHON = TOOLS / "python"


def run(*words: str | Path, env: Mapping[str, str | Path] = {}, cwd: Path = ROOT) -> None:
    """Runs a program, with `.venv` active unless `env` says otherwise, and stops if it fails."""
    print("\n$", *(str(word).removeprefix(f"{ROOT}{os.sep}") for word in words), flush=True)
    active: dict[str, str | Path] = {
        "VIRTUAL_ENV": VENV,
        "PATH": path_with(TOOLS),
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        # Also for the pip that maturin runs, which lists every requirement.
        "PIP_QUIET": "1",
        # Modules are compiled when first imported, and the tests start many interpreters.
        "PYTHONDONTWRITEBYTECODE": "",
        # Lets uharfbuzz build for free-threaded Python, for which it has no wheel.
        "USE_PY_LIMITED_API": "0",
    }
    variables = os.environ | {name: str(value) for name, value in (active | dict(env)).items()}
    if status := subprocess.run(words, cwd=cwd, env=variables, check=False).returncode:
        sys.exit(status)


def path_with(*folders: Path) -> str:
    return os.pathsep.join([*map(str, folders), os.environ.get("PATH", "")])


def require(program: str, source: str) -> None:
    if not shutil.which(program):
        sys.exit(f"This task needs {program}, which comes with {source}.")


def requirements(groups: Iterable[str] = (), extras: Iterable[str] = ()) -> list[str]:
    project = PROJECT["project"]
    return [
        *project["dependencies"],
        *(need for name in groups for need in PROJECT["dependency-groups"][name]),
        *(need for name in extras for need in project["optional-dependencies"][name]),
    ]


def groups_for_tests(*, free_threaded: bool = False) -> list[str]:
    return ["test"] if free_threaded else ["test", "polars", "igraph"]


def install(*packages: str) -> None:
    """Into `.venv`, which is made if need be."""
    if not shutil.which("pip", path=TOOLS):
        venv.create(VENV, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--no-compile", *packages)
