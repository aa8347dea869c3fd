"""Word games as JSON, and back.

Puzzles, ladders and verdicts come back as they were recorded. They are never judged afresh, since
the word list may have changed.
"""

from __future__ import annotations

from typing import Any, TypeVar

from msgspec import Struct

from ladderlab._arguments import check_int, real
from ladderlab._errors import LadderlabError
from ladderlab._io.files import FilePath, file_path, read_text, write_whole
from ladderlab._io.stored import Count, Format
from ladderlab._io.word_puzzles import (
    SavedPuzzles,
    puzzle_fields,
    read_ladder,
    read_puzzles,
    read_words,
)
from ladderlab.words._modes.match import Match, Referee, Session
from ladderlab.words._modes.mode import FARTHEST_TIME, Mode, Timer, instant, one_among
from ladderlab.words._modes.one_puzzle import Collaboration, Hinted, OnePuzzle, Race, Solo
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import folded
from ladderlab.words._types import Clock
from ladderlab.words._verify import Fault, Verdict

_Mode = TypeVar("_Mode", bound=Mode)


class _Timer(Struct):
    began: float
    seconds: float
    running: bool


class _Entry(Struct):
    ladder: tuple[str, ...]
    faults: tuple[Fault, ...]


class _Round(Struct):
    timer: _Timer
    rulings: dict[str, bool]
    entries: dict[str, _Entry | None]
    reprieved: list[str]


class _Game(SavedPuzzles):
    players: list[str]
    time_limit: float | None


class _Hinted(_Game, kw_only=True):
    timer: _Timer
    hints: Count = 0
    clued: str | None = None


class _Solo(_Hinted):
    attempts: Count
    improved: bool
    best: list[str] | None


class _Collaboration(_Hinted):
    ladder: list[str]
    proposal: str | None
    waiting_for: list[str]


class _Race(_Game):
    timer: _Timer
    gave_up: list[str]
    winner: str | None
    ladder: list[str] | None


class _Session(_Game):
    invalid_step: str
    rounds: list[_Round]


class _Match(_Session):
    length: int | None


class _Referee(_Session):
    referee: str


_FORMATS: dict[str, Format[Any]] = {
    kind: Format(f"words.{kind}", 2, schema)
    for kind, schema in [
        ("solo", _Solo),
        ("collaboration", _Collaboration),
        ("race", _Race),
        ("match", _Match),
        ("referee", _Referee),
    ]
}


def to_json(game: Mode) -> str:
    form = _FORMATS[game._kind]
    with game._locked():
        return form.dump(form.schema(**_fields(game)))


def from_json(
    mode: type[_Mode], text: object, clock: Clock, max_words: int | None, source: str = ""
) -> _Mode:
    max_words = None if max_words is None else check_int("max_words", max_words)
    with _FORMATS[mode._kind].opened(text, source or f"the saved {mode._kind}") as saved:
        puzzles = read_puzzles(saved, max_words)
        read = _read_session if issubclass(mode, Session) else _read_one_puzzle
        game: _Mode = read(mode, saved, puzzles)
        game._end_if_done()
    game._clock = clock
    return game


def save(game: Mode, path: FilePath) -> None:
    write_whole(file_path(path), game.to_json())


def load(mode: type[_Mode], path: FilePath, clock: Clock, max_words: int | None) -> _Mode:
    return from_json(mode, read_text(path := file_path(path)), clock, max_words, str(path))


def _fields(game: Mode) -> dict[str, Any]:
    fields: dict[str, Any] = {"players": game.players, "time_limit": game._time_limit}
    if isinstance(game, OnePuzzle):
        fields.update(puzzle_fields([game.puzzle]), timer=_save_timer(game._timer))
    if isinstance(game, Hinted):
        fields.update(hints=game._hints, clued=game._clued)
    if isinstance(game, Session):
        fields.update(invalid_step=game._invalid_step, rounds=_save_rounds(game))
    match game:
        case Solo():
            fields.update(attempts=game._attempts, improved=game._improved, best=game._best)
        case Collaboration():
            proposal = game._proposed[-1] if game._proposed else None
            fields.update(ladder=game._ladder, proposal=proposal, waiting_for=game._waiting_for)
        case Race():
            gave_up = [name for name in game.players if name in game._gave_up]
            fields.update(gave_up=gave_up, winner=game.winner, ladder=game._ladder or None)
        case Match():
            puzzles = [played.puzzle for played in game._rounds]
            fields.update(puzzle_fields(puzzles), length=game._length)
        case Referee():
            fields.update(puzzle_fields(game._puzzles), referee=game._referee)
    return fields


def _save_rounds(game: Session) -> list[_Round]:
    rounds = []
    for played, rulings in game._rounds_and_rulings():
        entries = {
            player: None if entry is None else _Entry(entry.words, entry.faults)
            for player, entry in played.entries.items()
        }
        rounds.append(_Round(_save_timer(played.timer), rulings, entries, sorted(played.reprieved)))
    return rounds


def _read_one_puzzle(mode: Any, saved: Any, puzzles: list[Puzzle]) -> Any:
    (puzzle,) = puzzles
    if isinstance(saved, _Solo):
        (player,) = saved.players
        game = mode(puzzle, player=player, time_limit=saved.time_limit)
        game._attempts, game._improved = saved.attempts, saved.improved
        game._best = None if saved.best is None else read_ladder(saved.best, puzzle)
    else:
        game = mode(puzzle, saved.players, time_limit=saved.time_limit)
    if isinstance(saved, _Collaboration):
        game._ladder = read_ladder(saved.ladder, puzzle, partial=True)
        if saved.proposal is not None:
            game._proposed = (*game._ladder, folded("proposal", saved.proposal))
            game._waiting_for = _read_names(saved.waiting_for, game)
    if isinstance(saved, _Race):
        game._gave_up = set(_read_names(saved.gave_up, game))
        if saved.winner is not None:
            game._winner = game._still_racing(saved.winner)
            game._ladder = read_ladder(saved.ladder or (), puzzle)
    if isinstance(saved, _Hinted):
        game._hints, game._clued = saved.hints, saved.clued and folded("clued", saved.clued)
    game._timer = _read_timer(saved.timer, game)
    return game


def _read_session(mode: Any, saved: _Match | _Referee, puzzles: list[Puzzle]) -> Any:
    agreed = {"invalid_step": saved.invalid_step, "time_limit": saved.time_limit}
    game: Session
    if isinstance(saved, _Match):
        game = mode(saved.players, length=saved.length, **agreed)
    else:
        game = mode(puzzles, saved.players, referee=saved.referee, **agreed)
        puzzles = puzzles[: len(saved.rounds)]
    if len(saved.rounds) != len(puzzles):
        raise LadderlabError(f"it has {len(saved.rounds)} rounds for {len(puzzles)} puzzles")
    for each, puzzle in zip(saved.rounds, puzzles, strict=True):
        game._begin(puzzle, _read_timer(each.timer, game))
        played = game._latest()
        for word, stands in each.rulings.items():
            played.rule(folded("a ruled word", word), stands)
        played.entries = {
            one_among(game.players, player): None if entry is None else _read_verdict(entry)
            for player, entry in each.entries.items()
        }
        played.reprieved = set(_read_names(each.reprieved, game))
        played.reveal_if_all_done()
    return game


def _read_verdict(entry: _Entry) -> Verdict:
    for fault in entry.faults:
        check_int("a fault's index", fault.index, 0, max(len(entry.ladder) - 1, 0))
    return Verdict(read_words(entry.ladder), entry.faults)


def _read_names(names: list[str], game: Mode) -> list[str]:
    return [one_among(game.players, name) for name in dict.fromkeys(names)]


def _save_timer(timer: Timer) -> _Timer:
    return _Timer(timer.began, timer.seconds, timer.running)


def _read_timer(saved: _Timer, game: Mode) -> Timer:
    seconds = real("seconds", saved.seconds, 0, game._time_limit or 2 * FARTHEST_TIME)
    return Timer(instant("began", saved.began), game._time_limit, seconds, saved.running)
