"""The licence notices of the Rust crates that are compiled into the package."""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

from tools.shell import ROOT

NOTICES = ROOT / "NOTICE-RUST.txt"

_PREFACE = """\
The compiled part of ladderlab contains the Rust crates below. Where a crate offers a choice of
licences, it is used under the MIT licence. It also contains parts of the Rust standard library,
Copyright (c) The Rust Project Contributors, under the MIT and Unicode licences as given below.
"""


def notices() -> str:
    # Macros run in the compiler, and leave no code of their own.
    linked = _cargo("tree", "--edges=normal,no-proc-macro", "--target=all", "--prefix=none")
    crates_by_text = defaultdict(list)
    for crate in json.loads(_cargo("metadata", "--format-version=1"))["packages"]:
        name = f"{crate['name']} v{crate['version']}"
        if crate["source"] and re.search(f"^{re.escape(name)}( |$)", linked, re.MULTILINE):
            for path in _notice_files(Path(crate["manifest_path"]).parent, crate["license"]):
                crates_by_text[path.read_text(encoding="utf-8").strip()].append(name)
    rule = "=" * 80
    return _PREFACE + "".join(
        "\n".join(["", rule, *crates, rule, "", text, ""])
        for text, crates in crates_by_text.items()
    )


def _notice_files(folder: Path, licences: str) -> list[Path]:
    files = sorted(
        path for start in ("LICEN", "COPY", "NOTICE") for path in folder.glob(f"{start}*")
    )
    if "MIT" in licences and "AND Apache" not in licences:
        files = [path for path in files if not re.search("APACHE|ZLIB", path.name)]
    if not files:
        raise SystemExit(f"{folder.name} comes without the text of its licence, {licences}.")
    return files


def _cargo(*words: str) -> str:
    command = ["cargo", *words, "--quiet", "--locked", "--features=python"]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def write(_: list[str]) -> None:
    NOTICES.write_text(notices(), encoding="utf-8", newline="\n")


def check() -> None:
    if NOTICES.read_text(encoding="utf-8") != notices():
        raise SystemExit(f"{NOTICES.name} is out of date: run python3 dev.py notices")
