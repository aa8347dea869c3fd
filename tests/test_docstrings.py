"""Every member in public_surface.txt is documented.

A field has a docstring on the line below it, or its class's docstring names it in backticks.
"""

import ast
import functools
import inspect
import pkgutil
import re
from itertools import pairwise
from pathlib import Path

import ladderlab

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
    # An exception names `ladderlab` as its module, though its source is elsewhere.
    nodes = source_of(kind.__module__).body if kind.__module__.startswith("ladderlab") else ()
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
    return name in documented_in(source_of(parent).body)


def test_every_public_member_is_documented():
    assert len(NAMES) > 500
    assert [name for name in NAMES if not is_documented(name)] == []


def test_every_public_module_is_documented():
    owners = {pkgutil.resolve_name(name.rpartition(".")[0]) for name in NAMES}
    modules = set(filter(inspect.ismodule, owners))
    assert ladderlab in modules
    assert [module for module in modules if not module.__doc__] == []
