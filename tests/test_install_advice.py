"""What we tell users to paste works in their shell, however they installed ladderlab."""

import importlib.metadata
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from ladderlab._extras import needs_extra
from ladderlab._shell import command_line

PROJECT = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text("utf-8"))
EXTRAS = PROJECT["project"]["optional-dependencies"]


def advice(extra, installer, monkeypatch):
    installed = type(importlib.metadata.distribution("ladderlab"))
    read = installed.read_text
    monkeypatch.setattr(
        installed,
        "read_text",
        lambda self, name: f"{installer}\n" if name == "INSTALLER" else read(self, name),
    )
    with pytest.raises(ImportError, match=f"the {extra} extra") as raised, needs_extra(extra):
        import not_installed  # noqa: F401
    return str(raised.value).partition("To add it: ")[2]


@pytest.mark.parametrize("extra", EXTRAS)
def test_the_advice_names_this_python_and_the_packages_of_the_extra(extra, monkeypatch):
    wanted = command_line(sys.executable, "-m", "pip", "install", *EXTRAS[extra])
    assert advice(extra, "pip", monkeypatch) == wanted


def test_an_environment_without_pip_gets_its_own_installer(tmp_path, monkeypatch):
    assert advice("plot", "uv", monkeypatch).startswith("uv pip install --python ")
    monkeypatch.setattr(sys, "prefix", str(tmp_path))
    (tmp_path / "pipx_metadata.json").touch()
    assert advice("plot", "pip", monkeypatch).startswith(f"pipx runpip {tmp_path.name} install ")


def test_all_holds_every_extra_but_the_one_that_brings_pytorch():
    others = {need for name in EXTRAS.keys() - {"all", "sb3"} for need in EXTRAS[name]}
    assert set(EXTRAS["all"]) == others | {"flask>=3", "pandas>=2.1"}


def test_the_shell_reads_a_printed_command_as_it_was_meant(tmp_path):
    (script := tmp_path / "show it.py").write_text("import sys, json; print(json.dumps(sys.argv))")
    words = [str(script), "Ada's game.json", "a&b (1).json", "numpy>=1.26", "plain.json"]
    shown = subprocess.check_output(command_line(sys.executable, *words), shell=True)
    assert json.loads(shown) == words


def test_a_windows_command_never_begins_with_a_quotation_mark(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    line = command_line(r"C:\Program Files\python.exe", r"C:\games\a.json", "a b")
    assert line == r'C:\"Program Files\python.exe" C:\games\a.json "a b"'
