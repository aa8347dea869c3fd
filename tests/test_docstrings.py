"""Every member in public_surface.txt is documented.

A field has a docstring on the line below it, or its class's docstring names it in backticks.
"""

import ast
import doctest
import functools
import inspect
import pkgutil
import re
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import ladderlab
import ladderlab.snakes
import ladderlab.words
from ladderlab._aliases import DEFINED_IN

LISTING = Path(__file__).with_name("public_surface.txt").read_text(encoding="utf-8")
NAMES = re.findall(r"^ladderlab\.[\w.]+", LISTING, re.MULTILINE)


@functools.cache
def source_of(name):
    return ast.parse(inspect.getsource(pkgutil.resolve_name(name)))


def documented_in(body):
    """The names that these statements define with a docstring."""
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            yield node.name
    for node, below in pairwise(body):
        match node, below:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str())),
            ):
                yield name


def written_docstring(kind):
    """Neither an inherited docstring, nor the signature that a dataclass makes up."""
    text = vars(kind).get("__doc__") or ""
    return "" if text.startswith(f"{kind.__name__}(") else text


def class_body(kind):
    module = DEFINED_IN.get(kind, kind.__module__)
    nodes = source_of(module).body if module.startswith("ladderlab") else ()
    found = (it for it in nodes if isinstance(it, ast.ClassDef) and it.name == kind.__name__)
    return next((node.body for node in found), [])


def is_documented(path):
    parent, _, name = path.rpartition(".")
    owner = pkgutil.resolve_name(parent)
    value = getattr(owner, name, None)
    if inspect.isclass(owner):
        if any(name in documented_in(class_body(base)) for base in owner.__mro__):
            return True
        is_field = not (inspect.isroutine(value) or isinstance(value, property))
        return is_field and f"`{name}`" in written_docstring(owner)
    if inspect.isclass(value):
        return bool(written_docstring(value))
    if inspect.isfunction(value):
        return bool(value.__doc__)
    ours = [n for n in sys.modules if n.startswith("ladderlab.") and "._core" not in n]
    homes = [module for module in ours if name in vars(sys.modules[module])]
    return any(name in documented_in(source_of(home).body) for home in homes)


def test_every_public_member_is_documented():
    assert len(NAMES) > 500
    assert [name for name in NAMES if not is_documented(name)] == []


def test_every_public_module_is_documented():
    owners = {pkgutil.resolve_name(name.rpartition(".")[0]) for name in NAMES}
    modules = set(filter(inspect.ismodule, owners))
    assert ladderlab in modules
    assert [module for module in modules if not module.__doc__] == []


@pytest.mark.parametrize("kind", DEFINED_IN, ids=lambda kind: f"{kind.__module__}.{kind.__name__}")
def test_the_examples_of_a_public_class_run(kind):
    """The collector of doctests passes over a class that names another module."""
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    names = vars(sys.modules[DEFINED_IN[kind]])
    for example in doctest.DocTestFinder().find(kind, module=False, globs=names):
        runner.run(example)
    assert runner.failures == 0
