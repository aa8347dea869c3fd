"""The names under which things pickle, so that files can move and pickles still open."""

from __future__ import annotations

import pkgutil
import sys
from functools import partial
from types import ModuleType
from typing import Any, ForwardRef

# The private paths that released pickles name, and where those things are now.
ALIASES = {
    "snakes._analysis.analyze": {"analyze": "_aliases:analyze_best"},
    "snakes._analysis.exact_distribution": {
        "ExactDistribution": "snakes._exact_distribution:ExactDistribution"
    },
    "snakes._read_only_dict": {"ReadOnlyDict": "snakes._frozen:ReadOnlyDict"},
    "snakes._simulation.lengths": {"SampleDistribution": "snakes:SampleDistribution"},
    "snakes._simulation.run": {"Run": "snakes:Run._from_released"},
    "snakes._simulation.settings": {
        "LostFunction": "builtins:str",
        "Settings": "snakes._settings:Settings",
    },
    "snakes._workshop.fault_column": {"FaultColumn": "numpy.ma:MaskedArray"},
    "words._hint": {"Hint": "words:Hint"},
    "words._ladder": {"Ladder": "words:Ladder"},
    "words._modes.collaboration": {"Collaboration": "words:Collaboration"},
    "words._modes.race": {"Race": "words:Race"},
    "words._modes.referee": {"Referee": "words:Referee"},
    "words._modes.solo": {"Solo": "words:Solo"},
    "words._parsing": {"parse_ladder": "words:parse_ladder"},
    "words._skipped": {"Skipped": "words:Skipped"},
}


DEFINED_IN: dict[type, str] = {}
"""For tools that read a public class's source."""


def publish(package: str) -> None:
    """Makes the classes that a package lists pickle, and show themselves, under its name."""
    names = vars(sys.modules[package])
    for kind in (names.get(name) for name in names["__all__"]):
        if isinstance(kind, type) and kind.__module__.startswith(f"{package}._"):
            home = DEFINED_IN[kind] = kind.__module__
            kind.__module__ = package
            for name, hint in kind.__annotations__.items():
                if isinstance(hint, str):  # Or `get_type_hints` would look in the package.
                    kind.__annotations__[name] = ForwardRef(hint, module=home, is_class=True)


def analyze_best(*arguments: Any, strategy: Any = "best", **options: Any) -> Any:
    """The first release analysed only best play, so its pickles name no strategy."""
    return _resolve("snakes:analyze")(*arguments, strategy=strategy, **options)


def install() -> None:
    """Registers each old module as a stand-in, which imports nothing until it is asked."""
    for path, names in ALIASES.items():
        module = sys.modules[f"ladderlab.{path}"] = ModuleType(f"ladderlab.{path}")
        vars(module)["__getattr__"] = partial(_find, names)


def _find(names: dict[str, str], name: str) -> object:
    if name not in names:
        raise AttributeError(name)
    return _resolve(names[name])


def _resolve(path: str) -> Any:
    return pkgutil.resolve_name(
        path if path.startswith(("builtins", "numpy")) else f"ladderlab.{path}"
    )
