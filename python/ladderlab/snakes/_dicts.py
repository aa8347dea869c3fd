"""The types of the plain data that `view` and `to_dict` give."""

from collections.abc import Sequence
from typing import Literal, NotRequired, Required, TypedDict

Finish = Literal["exact", "bounce", "overshoot"]
Chains = Literal["follow", "stop"]
ThreeSixes = Literal["end_turn", "cancel", "restart"]
Special = Literal["miss_turn", "roll_again"]


class BoardDict(TypedDict):
    size: int
    columns: int
    jumps: list[list[int]]
    words: NotRequired[list[list[int | str]]]
    questions: NotRequired[list[list[int | str]]]
    jump_lessons: NotRequired[list[list[int | str]]]
    specials: NotRequired[list[list[int | str]]]


class LessonsDict(TypedDict):
    words: dict[int, str]
    questions: dict[int, tuple[str, str]]
    jumps: dict[int, tuple[str, str]]


class RulesDict(TypedDict):
    start: int | None
    finish: Finish
    extra_turn: bool
    last_chance: bool
    backward: bool
    inverted: bool
    counters: int
    split_dice: bool
    capture: bool
    chains: Chains
    dice: int
    faces: int
    weights: Sequence[float] | None
    enter_on: Sequence[int]
    three_sixes: ThreeSixes | None
    play_on: NotRequired[bool]


class FaultDict(TypedDict):
    kind: str
    squares: tuple[int, ...]
    fatal: bool
    message: str


class ReportDict(TypedDict):
    playable: bool
    faults: list[FaultDict]


class DistributionDict(TypedDict):
    mean: float | None
    std: float | None
    median: int | None
    mode: int | None
    stderr: NotRequired[float]


class _ResultDict(TypedDict):
    players: int
    start: int
    strategy: str | None
    mean_rolls: float | None
    std_rolls: float | None
    median_rolls: int | None
    mode_rolls: int | None
    mean_turns: float | None
    std_turns: float | None
    median_turns: int | None
    mode_turns: int | None
    mean_rounds: float | None
    std_rounds: float | None
    median_rounds: int | None
    mode_rounds: int | None


class AnalysisDict(_ResultDict):
    win_rates: tuple[float, ...] | None
    place_rates: NotRequired[list[list[float]] | None]
    snake_rate: float | None
    ladder_rate: float | None


class _RecordedDict(TypedDict, total=False):
    mean_snakes: float
    std_snakes: float
    median_snakes: int | None
    mode_snakes: int | None
    stderr_snakes: float
    mean_ladders: float
    std_ladders: float
    median_ladders: int | None
    mode_ladders: int | None
    stderr_ladders: float
    mean_captures: float
    std_captures: float
    median_captures: int | None
    mode_captures: int | None
    stderr_captures: float
    mean_wasted: float
    std_wasted: float
    median_wasted: int | None
    mode_wasted: int | None
    stderr_wasted: float
    mean_lead_changes: float
    std_lead_changes: float
    median_lead_changes: int | None
    mode_lead_changes: int | None
    stderr_lead_changes: float
    place_rates: list[list[float]]
    snake_rate: float
    ladder_rate: float


class RunDict(_ResultDict, _RecordedDict):
    games: int
    first_game: int
    unfinished: int
    seed: int
    engine: str
    stderr_rolls: float
    stderr_turns: float
    stderr_rounds: float
    win_rates: tuple[float, ...]
    win_rate_stderrs: tuple[float, ...]


class FactsDict(TypedDict):
    resting_squares: tuple[int, ...]
    winning_squares: dict[int, tuple[int, ...]]
    lift: int
    drop: int
    jumps_per_row: tuple[int, ...]
    longest_ladder: tuple[int, int] | None
    shortest_ladder: tuple[int, int] | None
    longest_snake: tuple[int, int] | None
    shortest_snake: tuple[int, int] | None
    longest_unmarked: tuple[int, ...]
    longest_untouched: tuple[int, ...]


class BoardsDict(TypedDict):
    seed: int
    rejected: dict[str, int]
    boards: list[BoardDict]


class ChoiceDict(TypedDict):
    die: int
    counter: int | None
    opponent: str | None
    opponent_die: int | None
    opponent_counter: int | None


class HintDict(ChoiceDict):
    value: float | None
    measure: str
    exact: bool


class ChoiceView(ChoiceDict):
    text: str


class GameView(TypedDict):
    """What `Game.view` returns, ready for JSON.

    `rules`, `start`, `players`, `positions`, `current`, `dice`, `resigned`, `over` and `winners`
    are those of the `Game`.
    """

    board: BoardDict
    """`Board.to_dict`, without the questions."""
    rules: RulesDict
    start: int
    players: list[str]
    positions: dict[str, list[int]]
    current: str | None
    dice: list[int]
    sixes: NotRequired[int]
    """Only under `three_sixes`: the sixes already played in this turn."""
    choices: list[ChoiceView]
    """Each has the fields of a `Choice`, and `text`. `Game.choose` takes it as it is."""
    resigned: list[str]
    over: bool
    winners: list[str]
    places: NotRequired[list[str]]
    """Only under `play_on`: `Game.places`."""
    missing_turn: NotRequired[list[str]]
    """Only on a board with special squares: `Game.missing_turn`."""
    question: NotRequired[str | None]
    """Only in a quiz: `Game.question`."""


class EventDict(TypedDict, total=False):
    """What `Event.to_dict` returns: the event's `kind`, its sentence as `text`, and its fields.

    Those are some of `player`, `counter`, `face`, `dice`, `squares`, `square`, `waiting`, `words`,
    `question`, `answer`, `correct`, `start`, `end`, `cause`, `effect`, `victim`, `victim_counter`
    and `players`, as the event's class describes them.
    """

    kind: Required[str]
    text: Required[str]
    player: str
    counter: int | None
    face: int
    dice: list[int]
    squares: list[int]
    square: int
    waiting: bool
    words: list[str]
    question: str
    answer: str | None
    correct: bool
    start: int
    end: int
    cause: str | None
    effect: str | None
    victim: str
    victim_counter: int | None
    players: list[str]
