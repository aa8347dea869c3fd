"""Every Python example in the README and the manual runs, and prints what it shows."""

import doctest
import re
from pathlib import Path

import pytest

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
    monkeypatch.setenv("MPLBACKEND", "Agg")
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
