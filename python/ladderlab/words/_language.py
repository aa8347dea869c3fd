"""A word list's language, and whether its accents count."""

import re
from typing import NamedTuple

from ladderlab._arguments import flag, short_repr, text
from ladderlab._errors import LadderlabError


class Language(NamedTuple):
    code: str = ""
    fold_accents: bool = False

    def keywords(self) -> dict[str, str | bool]:
        """Those of `language=` and `fold_accents=` that do not have their default."""
        given: dict[str, str | bool] = {"language": self.code, "fold_accents": self.fold_accents}
        return {name: value for name, value in given.items() if value}


def checked_language(language: object, fold_accents: object) -> Language:
    """A region makes no difference, so "tr-TR" is "tr"."""
    code = ""
    if language is not None:
        found = re.fullmatch(r"([a-z]{2})([-_][-\w]+)?", text("language", language).lower())
        if not found:
            raise LadderlabError(
                f"language must be a two-letter code such as 'tr', not {short_repr(language)}"
            )
        code = found[1]
    return Language(code, flag("fold_accents", fold_accents))
