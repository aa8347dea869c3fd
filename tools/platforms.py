"""The tests on other systems and Pythons, run from x86-64 Linux.

Each Python, and the oldest Rust that we support, comes from conda-forge into `target/platforms`.
The package is copied into that Python, so editing can go on while its tests run.
"""

import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from tools.shell import (
    PYTHON,
    ROOT,
    TOOLS,
    groups_for_tests,
    install,
    path_with,
    require,
    requirements,
    run,
)

HOME = ROOT / "target" / "platforms"
OLDEST_RUST = "1.89"
WINDOWS, ARM = "x86_64-pc-windows-msvc", "aarch64-unknown-linux-gnu"
MINGW = "x86_64-w64-mingw32-gcc"

# The clock of Windows ticks 64 times a second, and Dask waits for ever on one that is finer.
_COARSE_CLOCK = """\
import functools, time
def coarse(clock): return functools.wraps(clock)(lambda: int(clock() * 64) / 64)
time.time, time.monotonic = coarse(time.time), coarse(time.monotonic)
"""


def windows(arguments: list[str]) -> None:
    require("wine", "Debian's wine and wine64")
    require(MINGW, "Debian's gcc-mingw-w64-x86-64")
    prefix = conda("windows", "--platform", "win-64", "python=3.11")
    library = _compile(WINDOWS, {"CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_LINKER": "rust-lld"})
    _fill(prefix / "Lib" / "site-packages", "3.11", WINDOWS, library, "_core.pyd")
    wine: dict[str, str | Path] = {"WINEPREFIX": HOME / "wine", "WINEDEBUG": "-all"}
    # Python's own C runtime, since Wine's lacks functions that NumPy calls.
    wine["WINEDLLOVERRIDES"] = "ucrtbase=n,b"
    run("wine", "winecfg", "-v", "win10", env=wine)
    _add_what_wine_lacks(prefix)
    # Wine cannot give Python a file to print to, but it can give it a pipe.
    piped = ("bash", "-o", "pipefail", "-c", 'wine "$@" 2>&1 | cat', "wine")
    _test(*piped, prefix / "python.exe", arguments=arguments, env=wine)


def arm(arguments: list[str]) -> None:
    require("qemu-aarch64", "Debian's qemu-user")
    require("aarch64-linux-gnu-gcc", "Debian's gcc-aarch64-linux-gnu")
    prefix = conda("arm", "--platform", "linux-aarch64", "python=3.12")
    cross: dict[str, str | Path] = {
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER": "aarch64-linux-gnu-gcc",
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER": "qemu-aarch64",
        "QEMU_LD_PREFIX": "/usr/aarch64-linux-gnu",
        # The default processor signs every return address, which is very slow to emulate.
        "QEMU_CPU": "neoverse-n1",
    }
    site = prefix / "lib" / "python3.12" / "site-packages"
    _fill(site, "3.12", ARM, _compile(ARM, cross), "_core.abi3.so")
    # `sys.executable` becomes this script, so that the tests can start further interpreters.
    python = prefix / "bin" / "emulated-python"
    python.write_text(f'#!/bin/sh\nexec qemu-aarch64 -0 "$0" "{prefix}/bin/python3.12" "$@"\n')
    python.chmod(0o755)
    run(
        python,
        "-c",
        "from ladderlab import snakes; assert snakes.backends()[0] == 'neon'",
        env=cross,
    )
    if not arguments:
        _cargo("test", "--quiet", "--lib", "--target", ARM, env=cross)
    _test(python, arguments=arguments, env=cross)


def python(arguments: list[str]) -> None:
    """The first argument is a version, such as 3.14, or 3.14t for its free-threaded build."""
    version, *arguments = arguments or [""]
    if not re.fullmatch(r"3\.\d+t?", version):
        raise SystemExit("Name a version of Python, such as 3.14 or 3.14t.")
    is_free = version.endswith("t")
    build = "python-freethreading" if is_free else "python-gil"
    interpreter = conda(version, f"python={version.removesuffix('t')}", build) / "bin" / "python"
    install("maturin", "uv")
    wheels = HOME / "wheels" / version
    shutil.rmtree(wheels, ignore_errors=True)
    # The ordinary builds share one wheel, and a free-threaded one needs its own.
    target = HOME / "build" / version if is_free else ROOT / "target"
    built_for = interpreter if is_free else PYTHON
    options = ("--release", "--locked", "--target-dir", target, "--out", wheels)
    run(TOOLS / "maturin", "build", "--interpreter", built_for, *options)
    add = (TOOLS / "uv", "pip", "install", "--quiet", "--python", interpreter)
    run(*add, *_needs(free_threaded=is_free), "--reinstall-package", "ladderlab", *wheels.iterdir())
    # Otherwise the first library that asks for the GIL would turn it on for every later test.
    _test(interpreter, arguments=arguments, env={"PYTHON_GIL": "0"} if is_free else {})


def conda(name: str, *packages: str) -> Path:
    require("micromamba", "the mamba project")
    if not (prefix := HOME / name).exists():
        run("micromamba", "create", "-qy", "-p", prefix, "-c", "conda-forge", *packages)
    return prefix


def _needs(*, free_threaded: bool = False) -> list[str]:
    return requirements(groups_for_tests(free_threaded=free_threaded), ["all"])


def _rust() -> Path:
    return conda("rust", f"rust={OLDEST_RUST}", f"rust-std-{WINDOWS}", f"rust-std-{ARM}")


def _cargo(*words: str, env: Mapping[str, str | Path]) -> None:
    tools = _rust() / "bin"
    toolchain = {"PATH": path_with(tools), "CARGO_TARGET_DIR": str(HOME / "build")}
    run(tools / "cargo", "--locked", *words, env={**env, **toolchain})


def _compile(target: str, env: Mapping[str, str | Path]) -> Path:
    """By cargo, because maturin would download Microsoft's libraries."""
    for_python = {"PYO3_CROSS": "1", "PYO3_NO_PYTHON": "1", "PYO3_BUILD_EXTENSION_MODULE": "1"}
    what = ("--release", "--features", "python", "--crate-type", "cdylib", "--target", target)
    linking = _linking_by_mingw() if target == WINDOWS else []
    _cargo("rustc", *what, "--", *linking, env={**env, **for_python})
    name = "ladderlab.dll" if target == WINDOWS else "libladderlab.so"
    return HOME / "build" / target / "release" / name


def _linking_by_mingw() -> list[str]:
    """MinGW's import libraries stand in for those of the Windows SDK."""

    def found(name: str) -> str:
        return subprocess.check_output([MINGW, f"-print-file-name=lib{name}.a"], text=True).strip()

    (folder := HOME / "windows-libraries").mkdir(exist_ok=True)
    for name in ("kernel32", "ntdll", "userenv", "ws2_32", "dbghelp"):
        shutil.copy(found(name), folder / f"{name}.lib")
    shutil.copy(found("mingw32"), folder / "legacy_stdio_definitions.lib")
    # MinGW's list of the C runtime leaves out the mathematics, so the list comes from the DLL.
    llvm = _rust() / "lib" / "rustlib" / "x86_64-unknown-linux-gnu" / "bin"
    runtime = HOME / "windows" / "ucrtbase.dll"
    listed = subprocess.check_output([llvm / "llvm-readobj", "--coff-exports", runtime], text=True)
    names = re.findall(r"Name: (\w+)$", listed, re.MULTILINE)
    (folder / "ucrtbase.def").write_text("\n".join(["LIBRARY ucrtbase.dll", "EXPORTS", *names]))
    library = ("/machine:x64", "/def:ucrtbase.def", "/out:msvcrt.lib")
    run(llvm / "rust-lld", "-flavor", "link", *library, cwd=folder)
    # Two symbols of Microsoft's runtime must exist but are never read, and one has another name.
    stand_ins = ["??_7type_info@@6B@=_tls_index", "_fltused=_tls_index", "__chkstk=___chkstk_ms"]
    arguments = [
        "-lldmingw",
        "-auto-import:no",
        "/noentry",
        found("gcc"),
        *(f"/alternatename:{s}" for s in stand_ins),
    ]
    return [f"-L{folder}", *(f"-Clink-arg={argument}" for argument in arguments)]


def _add_what_wine_lacks(prefix: Path) -> None:
    """Rust's source of random numbers, which is not in Wine 8, a coarse clock, and fonts."""
    (prefix / "Lib" / "site-packages" / "sitecustomize.py").write_text(_COARSE_CLOCK)
    exports = HOME / "bcryptprimitives.def"
    exports.write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
    run(MINGW, "-shared", exports, "-o", prefix / "bcryptprimitives.dll")
    fonts = HOME / "wine" / "drive_c" / "windows" / "Fonts"
    for font in Path("/usr/share/fonts").rglob("*.[ot]tf"):
        shutil.copy(font, fonts)


def _fill(site: Path, version: str, target: str, library: Path, name: str) -> None:
    """Installs the package and what its tests need into a Python that cannot run here unaided."""
    install("maturin", "uv")
    foreign = ("--python-version", version, "--python-platform", target, "--only-binary", ":all:")
    run(TOOLS / "uv", "pip", "install", "--quiet", "--target", site, *foreign, *_needs())
    run(TOOLS / "maturin", "pep517", "write-dist-info", "--metadata-directory", site)
    shutil.rmtree(package := site / "ladderlab", ignore_errors=True)
    unwanted = shutil.ignore_patterns("*.so", "__pycache__")
    shutil.copytree(ROOT / "python" / "ladderlab", package, ignore=unwanted)
    shutil.copy(library, package / name)


def _test(*python: str | Path, arguments: list[str], env: Mapping[str, str | Path] = {}) -> None:
    options = ("--quiet", "-rfEs", "--numprocesses", "auto", "--dist", "loadfile", "--timeout=1200")
    chosen = arguments or ["tests", "--pyargs", "ladderlab"]
    run(*python, "-m", "pytest", *options, *chosen, env=env)
