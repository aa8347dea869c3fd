"""The manual's site. Its sources are the whole repository, so links work as on a git host."""

import re
import shutil
from pathlib import Path
from typing import get_args

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

import ladderlab.snakes
import ladderlab.words
from ladderlab._aliases import DEFINED_IN

project = html_title = "ladderlab"
root_doc = "README"
include_patterns = ["README.md", "CHANGELOG.md", "docs/**"]
exclude_patterns = [".*", "target", "site"]
extensions = ["myst_parser", "sphinx.ext.autodoc"]
myst_heading_anchors = 3
myst_enable_extensions = ["html_image"]
html_theme = "furo"
html_show_copyright = html_copy_source = smartquotes = False

default_role = "py:obj"  # `Board` in a docstring is code, and a link if there is such a member.
add_module_names = False
toc_object_entries_show_parents = "hide"
python_maximum_signature_line_length = 80
autodoc_type_aliases = {"ArrayLike": "numpy.typing.ArrayLike"}
autodoc_default_options = {
    "members": True,
    "undoc-members": True,
    "inherited-members": "tuple, dict, BaseException, Sequence, Env, VectorEnv",
    "special-members": "__add__, __contains__, __getitem__, __iter__, __len__",
}


def add_navigation(app: Sphinx, page: str, source: list[str]) -> None:
    """The sidebar has the pages that the README's table and the reference's table list."""
    if page in ("README", "docs/api"):
        pages = re.findall(r"^\| \[.+?\]\((.+?)\) \|", source[0], re.MULTILINE)
        source[0] += "\n".join(["\n```{toctree}", ":hidden:", *pages, "```"])


def check_reference(app: Sphinx, environment: BuildEnvironment) -> None:
    listing = Path(app.srcdir, "tests", "public_surface.txt").read_text(encoding="utf-8")
    for name in re.findall(r"^ladderlab\.[\w.]+", listing, re.MULTILINE):
        if name not in environment.domains.python_domain.objects:
            logging.getLogger(__name__).warning("%s is public, but not in the reference", name)


def list_aliases(app: Sphinx, page: str, source: list[str]) -> None:
    """`automodule` leaves out the type aliases that a package imports."""
    if page in ("docs/api/snakes", "docs/api/words"):
        package = getattr(ladderlab, page.rpartition("/")[2])
        source[0] += "\nType aliases\n------------\n"
        for name in package.__all__:
            value = getattr(package, name)
            if isinstance(value, str) or get_args(value):
                shown = re.sub(r"(?:[a-z_]+\.)+", "", str(value))
                source[0] += f"\n.. py:data:: {name}\n\n   ``{shown}``\n"


def tidy_signature(
    app: Sphinx, what: str, name: str, value: object, options: object, signature: str, result: str
) -> tuple[str, str] | None:
    """Hides the constructors of results such as `Run`, and names defaults that have no repr."""
    if not signature:
        return None
    if what == "class" and re.search(r"[( ]_\w+:", signature):
        return "", result
    signature = signature.replace("<built-in function time>", "time.time")
    return signature.replace("<factory>", "{}"), result


def add_home_page(app: Sphinx, error: Exception | None) -> None:
    if error is None:
        shutil.copyfile(app.outdir / "README.html", app.outdir / "index.html")


def setup(app: Sphinx) -> None:
    # The docstrings of fields are read from the source, which is found by a class's module.
    for kind, module in DEFINED_IN.items():
        kind.__module__ = module
    app.connect("source-read", add_navigation)
    app.connect("source-read", list_aliases)
    app.connect("autodoc-process-signature", tidy_signature)
    app.connect("env-check-consistency", check_reference)
    app.connect("build-finished", add_home_page)
