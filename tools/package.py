"""Installs the last commit as a user would, outside the checkout, and runs the examples."""

import shutil
import tempfile
import venv
from pathlib import Path

from tools.shell import ROOT, SCRIPTS, TOOLS, install, path_with, run


def check(_: list[str]) -> None:
    install("maturin")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("git", "clone", "--quiet", ROOT, clone := folder / "clone")
        run(TOOLS / "maturin", "sdist", "--out", folder, cwd=clone)
        (sdist,) = folder.glob("*.tar.gz")
        pip = (TOOLS / "python", "-m", "pip")
        run(*pip, "wheel", "--no-deps", "--wheel-dir", folder, sdist)
        (wheel,) = folder.glob("*.whl")
        _try_out(folder / "from-wheel", wheel.as_uri(), clone)
        # The pip that comes with Python 3.11 refuses a git URL that names no host.
        url = clone.as_uri().replace("file://", "git+file://localhost")
        _try_out(folder / "from-git", url, clone)


def _try_out(folder: Path, url: str, clone: Path) -> None:
    venv.create(folder, with_pip=True)
    python = folder / SCRIPTS / "python"
    active: dict[str, str | Path] = {"VIRTUAL_ENV": folder, "PATH": path_with(python.parent)}
    shutil.copytree(clone, work := folder / "work", ignore=shutil.ignore_patterns("python", ".git"))

    def there(*words: str | Path) -> None:
        run(*words, env=active, cwd=work)

    there(python, "-m", "pip", "install", f"ladderlab[all] @ {url}", "pytest", "pypdf")
    there(python.with_name("ladderlab"), "--version")
    # The conftest needs Hypothesis, which these tests do not.
    tests = ("tests/test_docs.py", "tests/test_web_example.py", "-k", "not every_link")
    there(python, "-m", "pytest", "--quiet", "--noconftest", *tests)
    for example in sorted(work.glob("examples/*.py")):
        there(python, example)
