"""The examples in the README and the manual run, and their links lead somewhere."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from ladderlab.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLE = re.compile(r"^```(python|pycon)\n(.*?)^```", re.DOTALL | re.MULTILINE)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if EXAMPLE.search(page.read_text(encoding="utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = page.read_text(encoding="utf-8")
    names = {"__name__": "__main__"}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    for example in EXAMPLE.finditer(content):
        line = content.count("\n", 0, example.start(2))
        if example[1] == "python":
            exec(compile("\n" * line + example[2], page, "exec"), names)
        else:
            test = doctest.DocTestParser().get_doctest(
                example[2], names, page.name, str(page), line
            )
            assert runner.run(test, clear_globs=False).failed == 0
            names = test.globs


def test_the_commands_in_the_readme_succeed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "examples", "examples")
    commands = re.findall(
        r"^ladderlab (.+)$", (ROOT / "README.md").read_text("utf-8"), re.MULTILINE
    )
    assert commands
    for command in commands:
        result = CliRunner().invoke(main, shlex.split(command, comments=True), input="")
        assert result.exit_code == 0, result.output


def test_every_link_leads_to_a_file_and_a_heading():
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"^#+ (.+)$", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
