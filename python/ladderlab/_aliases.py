"""The private paths that released pickles name, and where those things are now."""

from __future__ import annotations

import pkgutil
import sys
from functools import partial
from types import ModuleType
from typing import Any

ALIASES = {
    "snakes._analysis.analyze": {"analyze": "_aliases:analyze_best"},
    "snakes._analysis.exact_distribution": {
        "ExactDistribution": "snakes._exact_distribution:ExactDistribution"
    },
    "words._hint": {"Hint": "words:Hint"},
    "words._ladder": {"Ladder": "words:Ladder"},
    "words._modes.collaboration": {"Collaboration": "words:Collaboration"},
    "words._modes.race": {"Race": "words:Race"},
    "words._modes.referee": {"Referee": "words:Referee"},
    "words._modes.solo": {"Solo": "words:Solo"},
    "words._parsing": {"parse_ladder": "words:parse_ladder"},
    "words._skipped": {"Skipped": "words:Skipped"},
}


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
    return pkgutil.resolve_name(f"ladderlab.{path}")
