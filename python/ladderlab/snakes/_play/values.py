"""What each position of a solved game is worth."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ladderlab._arguments import short_repr, wrong_type
from ladderlab._errors import LadderlabError


class Values(NamedTuple):
    worth: NDArray[np.floating[Any]]
    """By two squares and the run of sixes, or with four counters by row and column."""
    win_rate: float | None = None
    fold: NDArray[np.int32] | None = None
    """With four counters, `[player, a, b]` is the row or the column, or -1 if there is none."""

    @property
    def squares(self) -> int:
        return len(self.worth if self.fold is None else self.fold[0])

    def by_square(self) -> NDArray[np.floating[Any]]:
        if self.fold is None:
            return self.worth if self.worth.shape[2] > 1 else self.worth[:, :, 0]
        return self._at(self.fold[0][:, :, None, None], self.fold[1])

    def at(self, own: ArrayLike, other: ArrayLike | None) -> Any:
        if self.fold is not None:
            rows, columns = self.fold
            return self._at(rows[self._pair("own", own)], columns[self._pair("other", other)])
        if other is None:
            return self.worth[*self._pair("own", own), 0]
        return self.worth[self._checked("own", own), self._checked("other", other), 0]

    def _at(self, rows: NDArray[Any], columns: NDArray[Any]) -> NDArray[np.floating[Any]]:
        chances = np.asarray(self.worth[rows, columns])
        for numbers in rows, columns:
            np.copyto(chances, np.nan, where=numbers < 0)
        return chances

    def _pair(self, name: str, pair: Any) -> tuple[NDArray[Any], ...]:
        if isinstance(pair, tuple) and len(pair) == 2:
            return tuple(self._checked(name, squares) for squares in pair)
        if np.shape(pair)[-1:] != (2,):
            raise LadderlabError(
                f"{name} must be two squares, as a tuple or along an array's last axis, "
                f"not {short_repr(pair)}"
            )
        return tuple(np.moveaxis(self._checked(name, pair), -1, 0))

    def _checked(self, name: str, given: ArrayLike) -> NDArray[Any]:
        if (squares := np.asarray(given)).dtype.kind not in "iu":
            raise wrong_type(name, "squares, as whole numbers", given)
        if (outside := squares[(squares < 0) | (squares >= self.squares)]).size:
            raise LadderlabError(
                f"{name} has the square {outside[0]}, but squares run from 0 to {self.squares - 1}"
            )
        return squares
