"""A column of strings with gaps, in the one form that pandas, polars and pyarrow all take."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np


class FaultColumn(np.ma.MaskedArray[Any, Any]):
    """A masked array of strings whose masked entries read, and compare, as `None`."""

    @classmethod
    def of(cls, rows: int, faults: Iterable[tuple[int, str]]) -> FaultColumn:
        kinds = dict(faults)
        column = np.zeros(rows, np.array(["?", *set(kinds.values())]).dtype)
        column[list(kinds)] = list(kinds.values())
        return cls(column, mask=column == "")

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        if found is np.ma.masked:
            return None
        return str(found) if isinstance(found, str) else found

    def __eq__(self, other: object) -> Any:
        return np.array(self.tolist(), object) == other

    def __ne__(self, other: object) -> Any:
        return np.array(self.tolist(), object) != other
