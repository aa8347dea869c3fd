"""What a teaching board says: words, questions, and the cause and effect of its jumps."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any, cast

from ladderlab._arguments import check_int, in_order, short_repr, text, wrong_type
from ladderlab._errors import LadderlabError
from ladderlab.snakes._dicts import LessonsDict
from ladderlab.snakes._marking import LETTERS, right_options


@dataclass(frozen=True, repr=False)
class Lessons:
    """Read-only mappings by square, ascending. Made by `Board.with_lessons`."""

    words: Mapping[int, str] = field(default_factory=dict)
    """Each is read out as a counter steps on its square."""
    questions: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    """Each is (question, answer)."""
    jumps: Mapping[int, tuple[str, str]] = field(default_factory=dict)
    """Each is (cause, effect), by the square that the jump leaves as it is drawn."""
    options: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    """What a question offers to choose from, to be lettered A, B, C and so on."""

    def __post_init__(self) -> None:
        for name, entries in vars(self).items():
            object.__setattr__(self, name, MappingProxyType(dict(sorted(entries.items()))))

    def __bool__(self) -> bool:
        return bool(self.words or self.questions or self.jumps)

    def __hash__(self) -> int:
        return hash(tuple(tuple(entries.items()) for entries in vars(self).values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Lessons, tuple(self.to_dict().values())

    def __repr__(self) -> str:
        return "Lessons({})".format(", ".join(f"{k}={v}" for k, v in self.to_dict().items()))

    def to_dict(self) -> LessonsDict:
        """Keywords for `Board.with_lessons`."""
        return cast("LessonsDict", {name: dict(entries) for name, entries in vars(self).items()})


def checked_lessons(
    size: int,
    jump_starts: Collection[int],
    words: object,
    questions: object,
    jumps: object,
    options: object,
) -> Lessons:
    def by_square(name: str, entries: object) -> list[tuple[int, object]]:
        if not isinstance(entries, Mapping):
            raise wrong_type(name, "a mapping by square", entries)
        return [
            (check_int(f"a square in {name}", at, 1, size), said) for at, said in entries.items()
        ]

    def two_texts(name: str, parts: str, value: object) -> tuple[str, str]:
        if not isinstance(value, tuple | list) or len(value) != 2:
            raise LadderlabError(f"{name} must be a pair ({parts}), not {short_repr(value)}")
        return text(name, value[0]), text(name, value[1])

    lessons = Lessons(
        {at: text(f"words[{at}]", word) for at, word in by_square("words", words)},
        {
            at: two_texts(f"questions[{at}]", "question, answer", pair)
            for at, pair in by_square("questions", questions)
        },
        {
            at: two_texts(f"jumps[{at}]", "cause, effect", pair)
            for at, pair in by_square("jumps", jumps)
        },
        {at: _checked_options(f"options[{at}]", it) for at, it in by_square("options", options)},
    )
    for square, offered in lessons.options.items():
        if square not in lessons.questions:
            raise LadderlabError(f"options has square {square}, but no question is asked there")
        if (answer := lessons.questions[square][1]).strip() and not right_options(answer, offered):
            raise LadderlabError(
                f"the answer on square {square}, {short_repr(answer)}, is none of its options: "
                "give the right option's text"
            )
    for square in lessons.jumps:
        if square not in jump_starts:
            raise LadderlabError(f"jumps has a lesson for square {square}, but no jump leaves it")
    return lessons


def _checked_options(name: str, options: object) -> tuple[str, ...]:
    checked = tuple(text(name, option) for option in in_order(name, options, len(LETTERS)))
    if len(checked) < 2 or not all(option.strip() for option in checked):
        raise LadderlabError(f"{name} must be two or more texts, none blank: {short_repr(options)}")
    return checked
