"""The types that signatures name: the shapes of `to_dict()` and `view()`, and some aliases."""

from collections.abc import Callable
from typing import Literal, TypeAlias, TypedDict

Clock: TypeAlias = Callable[[], float]
Difficulty = Literal["easy", "medium", "hard"]
FaultKind = Literal[
    "not_a_word", "not_allowed", "not_one_step", "too_long", "wrong_start", "wrong_end"
]
InvalidStep = Literal["disqualify", "correct"]
Status = Literal["playing", "correcting", "finished", "disqualified", "gave_up", "out_of_time"]
VocabularyName = Literal["common", "everyday", "children"]
Vocabulary: TypeAlias = VocabularyName | frozenset[str]


class RulesDict(TypedDict):
    add_remove: bool
    max_length: int | None
    anagrams: bool


class DictionaryDict(TypedDict):
    words: int
    common_level: int
    fingerprint: str
    skipped: int


class SkippedDict(TypedDict):
    entry: str
    reason: str
    line: int | None


class LadderDict(TypedDict):
    words: list[str]
    steps: int


class SurveyDict(TypedDict):
    length: int
    words: int
    edges: int
    components: int
    isolated: int
    diameter: int
    longest: list[str] | None
    distance_counts: list[int]


class FaultDict(TypedDict):
    kind: FaultKind
    index: int
    message: str
    reasons: list[str]


class VerdictDict(TypedDict):
    ok: bool
    steps: int
    words: list[str]
    faults: list[FaultDict]


class HintDict(TypedDict):
    clue: str | None
    word: str | None
    steps: int
    fewest_steps: int


class PuzzleDict(RulesDict):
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


class ModeView(TypedDict):
    mode: str
    player: str | None
    players: list[str]


class PuzzleView(TypedDict):
    start: str
    target: str
    par: int
    rules: RulesDict
    solution: list[str] | None
    over: bool
    seconds: float
    seconds_left: float | None


class OnePuzzleView(ModeView, PuzzleView): ...


class SoloView(OnePuzzleView):
    hints: int
    attempts: int
    improved: bool
    best: list[str] | None
    best_steps: int | None


class RaceView(OnePuzzleView):
    gave_up: list[str]
    winner: str | None
    ladder: list[str] | None


class CollaborationView(OnePuzzleView):
    hints: int
    ladder: list[str]
    proposal: str | None
    waiting_for: list[str]
    steps: int
    solved: bool
    current: str | None


class EntryView(TypedDict):
    status: Status
    ladder: list[str] | None
    steps: int | None
    faults: list[FaultDict]
    points: float


class RoundView(PuzzleView):
    entries: dict[str, EntryView]
    rulings: dict[str, bool]


class SessionView(ModeView):
    invalid_step: InvalidStep
    rounds: list[RoundView]
    tally: dict[str, float]
    leaders: list[str]


class MatchView(SessionView):
    length: int | None


class RefereeView(SessionView):
    referee: str
    puzzles: int
    over: bool
