"""The types that signatures name: the shapes of `to_dict()` and `view()`, and some aliases."""

from collections.abc import Callable
from typing import Literal, TypeAlias, TypedDict

Clock: TypeAlias = Callable[[], float]
"""A function that gives the time in seconds."""
Difficulty = Literal["easy", "medium", "hard"]
"""A puzzle's grade."""
FaultKind = Literal[
    "not_a_word", "not_allowed", "not_one_step", "too_long", "wrong_start", "wrong_end"
]
"""What is wrong with a word of a ladder."""
InvalidStep = Literal["disqualify", "correct"]
"""What a faulty step does to a ladder that is handed in."""
Spelling = Literal["uk", "us"]
"""British or American spelling."""
Status = Literal["playing", "correcting", "finished", "disqualified", "gave_up", "out_of_time"]
"""How far a player is with a puzzle."""
VocabularyName = Literal["common", "everyday", "children"]
"""A bundled vocabulary."""
Vocabulary: TypeAlias = VocabularyName | frozenset[str]
"""The words that a puzzle is set from: by name, or your own."""


class RulesDict(TypedDict):
    """What `Rules.to_dict` returns."""

    add_remove: bool
    max_length: int | None
    anagrams: bool


class DictionaryDict(TypedDict):
    """What `Dictionary.to_dict` returns."""

    words: int
    common_level: int
    fingerprint: str
    skipped: int


class SkippedDict(TypedDict):
    """What `Skipped.to_dict` returns."""

    entry: str
    reason: str
    line: int | None


class LadderDict(TypedDict):
    """What `Ladder.to_dict` returns."""

    words: list[str]
    steps: int


class GraphDict(TypedDict):
    """What `Graph.to_dict` returns."""

    words: list[str]
    edges: list[list[int]]
    components: list[int]


class SurveyDict(TypedDict):
    """What `Survey.to_dict` returns."""

    length: int
    words: int
    edges: int
    components: int
    isolated: int
    diameter: int
    longest: list[str] | None
    distance_counts: list[int]


class FaultDict(TypedDict):
    """What `Fault.to_dict` returns."""

    kind: FaultKind
    index: int
    message: str
    reasons: list[str]


class VerdictDict(TypedDict):
    """What `Verdict.to_dict` returns."""

    ok: bool
    steps: int
    words: list[str]
    faults: list[FaultDict]


class HintDict(TypedDict):
    """What `Hint.to_dict` returns."""

    clue: str | None
    word: str | None
    steps: int
    fewest_steps: int


class PuzzleDict(RulesDict):
    """What `Puzzle.to_dict` returns."""

    start: str
    target: str
    par: int
    solution: list[str]
    difficulty: Difficulty
    score: int
    seed: int | None
    dictionary: str
    vocabulary: str
    clues: list[str | None]
    shorter: list[str] | None
    spelling: Spelling | None
    own_ladder: bool


class PuzzleView(TypedDict):
    """What `Puzzle.view` returns."""

    start: str
    target: str
    par: int
    difficulty: Difficulty
    rules: RulesDict
    clues: list[str | None] | None


class ModeView(TypedDict):
    """What every view has."""

    mode: str
    player: str | None
    players: list[str]


class PuzzleInPlay(TypedDict):
    """What a game's view says of its puzzle."""

    start: str
    target: str
    par: int
    rules: RulesDict
    solution: list[str] | None
    over: bool
    seconds: float
    seconds_left: float | None


class OnePuzzleView(ModeView, PuzzleInPlay):
    """What the views of the games that have one puzzle share."""


class SoloView(OnePuzzleView):
    """What `Solo.view` returns."""

    hints: int
    attempts: int
    improved: bool
    best: list[str] | None
    best_steps: int | None


class RaceView(OnePuzzleView):
    """What `Race.view` returns."""

    gave_up: list[str]
    winner: str | None
    ladder: list[str] | None


class CollaborationView(OnePuzzleView):
    """What `Collaboration.view` returns."""

    hints: int
    ladder: list[str]
    proposal: str | None
    waiting_for: list[str]
    steps: int
    solved: bool
    current: str | None


class EntryView(TypedDict):
    """One player's part of a `RoundView`."""

    status: Status
    ladder: list[str] | None
    steps: int | None
    faults: list[FaultDict]
    points: float


class RoundView(PuzzleInPlay):
    """One puzzle of a match or a refereed game."""

    entries: dict[str, EntryView]
    rulings: dict[str, bool]


class SessionView(ModeView):
    """What `Session.view` returns."""

    invalid_step: InvalidStep
    rounds: list[RoundView]
    tally: dict[str, float]
    leaders: list[str]


class MatchView(SessionView):
    """What `Match.view` returns."""

    length: int | None


class RefereeView(SessionView):
    """What `Referee.view` returns."""

    referee: str
    puzzles: int
    over: bool
