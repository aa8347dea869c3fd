"""Every public name, signature and flag is listed in public_surface.txt, so a break is seen.

Lines may be added. To add those of a new feature: python tests/test_public_surface.py
"""

import inspect
from pathlib import Path

import click

import ladderlab
import ladderlab.envs
import ladderlab.reference.snakes
import ladderlab.reference.words
from ladderlab import snakes, words
from ladderlab.cli import main

LISTING = Path(__file__).with_name("public_surface.txt")
BUILT_BY_CALLERS = {
    "Batch",
    "Board",
    "Choice",
    "Collaboration",
    "Dictionary",
    "Game",
    "Match",
    "Policy",
    "Race",
    "Referee",
    "Rules",
    "SnakesEnv",
    "SnakesVectorEnv",
    "Solo",
    "Track",
}
OPERATORS = {"__add__", "__contains__", "__getitem__", "__iter__", "__len__"}


def signature(function):
    """Names, kinds and defaults: what a caller's code depends on."""
    bare = [
        parameter.replace(annotation=parameter.empty)
        if not callable(parameter.default) or parameter.default is parameter.empty
        else parameter.replace(annotation=parameter.empty, default=...)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self" and not parameter.name.startswith("_")
    ]
    return str(inspect.Signature(bare))


def is_ours(kind):
    return kind.__module__.startswith("ladderlab")


def members(kind):
    names = {name for base in kind.__mro__ if is_ours(base) for name in vars(base)}
    names |= {name for base in kind.__mro__ for name in inspect.get_annotations(base)}
    for name in sorted(names):
        if not name.startswith("_") or name in OPERATORS:
            member = getattr(kind, name, None)
            yield name + (
                signature(member) if inspect.isroutine(member) and callable(member) else ""
            )


def library_lines(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.ismodule(value):
            yield from library_lines(value)
        elif inspect.isclass(value):
            yield path + (signature(value) if name in BUILT_BY_CALLERS else "")
            if not name.endswith(("Dict", "View")) or name in ("EventDict", "GameView"):
                yield from (f"{path}.{member}" for member in members(value))
        else:
            yield path + (signature(value) if inspect.isroutine(value) else "")


def command_lines(command, path):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from command_lines(command.get_command(context, name), f"{path} {name}")
    for parameter in command.params:
        flags = parameter.opts + parameter.secondary_opts
        yield f"{path} {' '.join(flags) if flags[0][0] == '-' else flags[0].upper()}"


def surface():
    modules = ladderlab, ladderlab.envs, ladderlab.reference.snakes, ladderlab.reference.words
    lines = [line for module in modules for line in library_lines(module)]
    return [*lines, *command_lines(main, "ladderlab")]


def test_the_public_surface_is_the_one_that_was_promised():
    assert surface() == LISTING.read_text(encoding="utf-8").splitlines()


def test_nothing_is_public_by_accident():
    for module in (ladderlab, snakes, words):
        exposed = {name for name in vars(module) if not name.startswith("_")}
        assert exposed - {"cli", "envs", "reference"} <= set(module.__all__)


def test_dir_lists_the_names_that_load_on_first_use():
    assert set(ladderlab.__all__) <= set(dir(ladderlab))


if __name__ == "__main__":
    LISTING.write_text("\n".join(surface()) + "\n", encoding="utf-8")
