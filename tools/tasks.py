"""The everyday tasks, and the table of all of them."""

import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tools import notices, package, platforms
from tools.shell import (
    PYTHON,
    TOOLS,
    groups_for_tests,
    install,
    path_with,
    require,
    requirements,
    run,
)

PYTEST = "pytest --quiet --numprocesses auto --dist loadfile --timeout 300"
SPHINX = "sphinx --quiet --fail-on-warning --fresh-env --conf-dir docs . site"


def set_up(*groups: str, extras: tuple[str, ...] = ()) -> None:
    require("cargo", "Rust: see rustup.rs")
    install(*requirements(("build", *groups), extras))
    module("maturin develop --release --quiet")


def module(command: str, *more: str) -> None:
    run(PYTHON, "-m", *command.split(), *more)


def cargo(command: str) -> None:
    run("cargo", *command.split())


def demo(_: list[str]) -> None:
    set_up()
    module("ladderlab snakes simulate --games 1e8")
    module("ladderlab words solve cold warm")


def test(arguments: list[str]) -> None:
    require("cargo", "Rust: see rustup.rs")
    # Installing and the linters each leave a core idle, which compiling the Rust tests can use.
    with ThreadPoolExecutor() as pool:
        rust_tests = pool.submit(cargo, "test --quiet --locked --lib")
        set_up(*groups_for_tests(), "lint", "docs", extras=("all",))
        python_checks = pool.submit(_check_python)
        cargo("fmt --check")
        cargo("clippy --quiet --locked --all-targets --features python -- -D warnings")
        notices.check()
        rust_tests.result()
        python_checks.result()
    module(PYTEST, *arguments)


def _check_python() -> None:
    module("ruff format --check")
    module("ruff check")
    run(TOOLS / "lint-imports", "--no-cache")
    module("mypy")
    module("mypy.stubtest ladderlab._core")
    module(SPHINX)


def pytest(arguments: list[str]) -> None:
    free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
    set_up(*groups_for_tests(free_threaded=free_threaded), extras=("all",))
    module(PYTEST, *arguments)


def bench(arguments: list[str]) -> None:
    set_up("bench")
    module("pytest benches --quiet --benchmark-columns=min,median,rounds", *arguments)


def docs(_: list[str]) -> None:
    set_up("docs", extras=("gym",))
    module(SPHINX)
    print("The manual is in site/index.html.")


def workflows(_: list[str]) -> None:
    tools = platforms.conda("lint", "actionlint", "shellcheck") / "bin"
    run(tools / "actionlint", env={"PATH": path_with(tools)})


TASKS: dict[str, Callable[[list[str]], None]] = {
    "demo": demo,
    "test": test,
    "pytest": pytest,
    "bench": bench,
    "docs": docs,
    "notices": notices.write,
    "package": package.check,
    "windows": platforms.windows,
    "arm": platforms.arm,
    "python": platforms.python,
    "workflows": workflows,
}
