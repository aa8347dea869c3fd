"""Every type that a public signature names can be imported from a public module."""

import inspect
import pickle
import re
import sys
import typing

import pytest
from numpy.typing import ArrayLike, NDArray

from ladderlab import snakes, words
from ladderlab._aliases import DEFINED_IN

PUBLIC = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in (snakes, snakes.events, words)
    for name in module.__all__
}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}


def annotations(value):
    """Each annotation of a function, or of a class's public members, with the module it is in."""
    if inspect.isfunction(value):
        for name, hint in value.__annotations__.items():
            if not name.startswith("_"):
                yield hint, value.__module__
    elif inspect.isclass(value):
        for name, hint in inspect.get_annotations(value).items():
            if not name.startswith("_"):
                yield hint, DEFINED_IN.get(value, value.__module__)
        for name, member in inspect.getmembers(value):
            if not name.startswith("_") or name in ("__init__", "__new__"):
                function = getattr(member, "fget", getattr(member, "__func__", member))
                if inspect.isfunction(function) and function.__module__.startswith("ladderlab"):
                    yield from annotations(function)


def named_types(hint, module):
    """The classes and aliases in an annotation, whether that is text or is already evaluated."""
    hint = getattr(hint, "__forward_arg__", hint)
    if isinstance(hint, str):
        names = vars(sys.modules[module])
        yield from (names[name] for name in re.findall(r"\b[A-Z_]\w+", hint) if name in names)
    elif typing.get_origin(hint) is typing.Literal or not typing.get_args(hint):
        yield hint
    else:
        for part in typing.get_args(hint):
            yield from named_types(part, module)


def is_ours(kind):
    if kind in (NDArray, ArrayLike):
        return False
    is_alias = isinstance(kind, str) or typing.get_args(kind)
    return is_alias or getattr(kind, "__module__", "").startswith("ladderlab")


@pytest.mark.parametrize("name", PUBLIC)
def test_its_types_can_be_imported(name):
    used = [kind for each in annotations(PUBLIC[name]) for kind in named_types(*each)]
    assert [kind for kind in used if is_ours(kind) and kind not in PUBLIC.values()] == []


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_pickles_under_a_public_module(name):
    assert "._" not in (kind := CLASSES[name]).__module__ or typing.is_typeddict(kind)
    assert pickle.loads(pickle.dumps(kind)) is kind
