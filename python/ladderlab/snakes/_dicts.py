"""The types of the plain data that `view` and `to_dict` give."""

from typing import Any, Literal, NotRequired, Required, TypedDict

Special = Literal["miss_turn", "roll_again"]
"""What a special square does."""


class BoardDict(TypedDict):
    """What `Board.to_dict` returns."""

    size: int
    columns: int
    jumps: list[list[int]]
    words: list[list[int | str]]
    questions: NotRequired[list[list[int | str]]]
    options: NotRequired[list[list[int | list[str]]]]
    jump_lessons: list[list[int | str]]
    specials: list[list[int | str]]


class LessonsDict(TypedDict):
    """What `Lessons.to_dict` returns."""

    words: dict[int, str]
    questions: dict[int, tuple[str, str]]
    jumps: dict[int, tuple[str, str]]
    options: dict[int, tuple[str, ...]]


class FaultDict(TypedDict):
    """What `Fault.to_dict` returns."""

    kind: str
    squares: tuple[int, ...]
    fatal: bool
    message: str


class ReportDict(TypedDict):
    """What `Report.to_dict` returns."""

    playable: bool
    faults: list[FaultDict]


class DistributionDict(TypedDict):
    """What `Distribution.to_dict` returns."""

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
    place_rates: list[list[float]] | None
    snake_rate: float | None
    ladder_rate: float | None


class AnalysisDict(_ResultDict):
    """What `Analysis.to_dict` returns."""

    win_rates: tuple[float, ...] | None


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


class RunDict(_ResultDict, _RecordedDict):
    """What `Run.to_dict` returns."""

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
    """What `Facts.to_dict` returns."""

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
    """What `Boards.to_dict` returns."""

    seed: int
    rejected: dict[str, int]
    boards: list[BoardDict]


class ChoiceDict(TypedDict):
    """What `Choice.to_dict` returns."""

    die: int
    counter: int | None
    opponent: str | None
    opponent_die: int | None
    opponent_counter: int | None
    option: int | None


class HintDict(ChoiceDict):
    """What `Hint.to_dict` returns."""

    value: float | None
    measure: str
    exact: bool


class ChoiceView(ChoiceDict):
    """An entry of `GameView.choices`."""

    text: str


class GameView(TypedDict):
    """What `Game.view` returns, ready for JSON.

    `rules`, `start`, `players`, `positions`, `memory`, `current`, `dice`, `resigned`, `over`,
    `winners`, `places`, `missing_turn`, `question` and `options` are those of the `Game`.
    """

    board: BoardDict
    """`Board.to_dict`, without the questions and their options."""
    rules: dict[str, Any]
    start: int
    players: list[str]
    positions: dict[str, list[int]]
    memory: dict[str, int]
    current: str | None
    dice: list[int]
    sixes: int
    """The sixes already played in this turn. They are counted only under `three_sixes`."""
    choices: list[ChoiceView]
    """Each has the fields of a `Choice`, and `text`. `Game.choose` takes it as it is."""
    resigned: list[str]
    over: bool
    winners: list[str]
    places: list[str]
    missing_turn: list[str]
    question: str | None
    options: list[str]


class EventDict(TypedDict, total=False):
    """What `Event.to_dict` returns: the event's `kind`, its sentence as `text`, and its fields.

    Those are some of `player`, `counter`, `face`, `dice`, `squares`, `square`, `waiting`, `held`,
    `words`, `question`, `answer`, `correct`, `start`, `end`, `cause`, `effect`, `victim`,
    `victim_counter` and `players`, as the event's class describes them.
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
    held: bool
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
