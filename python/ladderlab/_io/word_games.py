"""Word games as JSON, and back.

Puzzles, ladders and verdicts come back as they were recorded. They are never judged afresh, since
the word list may have changed.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar, cast, get_args

from ladderlab._arguments import check_int, flag, instance, items, one_of, real, text
from ladderlab._errors import LadderlabError
from ladderlab._io.stored import dump, opened
from ladderlab._io.word_puzzles import read_ladder, read_puzzles, read_words, saved_puzzles
from ladderlab.words._modes.match import Match, Referee, Session
from ladderlab.words._modes.mode import MAX_PLAYERS, Clock, Mode, one_among
from ladderlab.words._modes.one_puzzle import Collaboration, Hinted, OnePuzzle, Race, Solo
from ladderlab.words._modes.round import Round
from ladderlab.words._modes.timer import FARTHEST_TIME, Timer, instant
from ladderlab.words._modes.views import ladder_view
from ladderlab.words._puzzle import Puzzle
from ladderlab.words._spelling import folded
from ladderlab.words._verify import Fault, FaultKind, Verdict

_VERSION = 2
# A save with none of these, in itself, a puzzle or a dictionary, is written as version 1.
_VERSION_2_FIELDS = {"hints", "vocabulary", "clues", "own_ladder", "language", "fold_accents"}

_Fields: TypeAlias = dict[str, Any]
_Game = TypeVar("_Game", bound=Mode)


def to_json(game: Mode) -> str:
    write, _ = _MODES[game._kind]
    with game._locked():
        fields: _Fields = {"players": game.players, "time_limit": game._time_limit}
        if isinstance(game, OnePuzzle):
            fields |= saved_puzzles([game.puzzle]) | {"timer": _write_timer(game._timer)}
        fields |= write(game)
        if isinstance(game, Hinted) and game._hints:
            fields |= {"hints": game._hints, "clued": game._clued}
        parts = [fields, *fields["puzzles"], *fields["dictionaries"]]
        version = 1 if all(map(_VERSION_2_FIELDS.isdisjoint, parts)) else 2
        return dump(f"words.{game._kind}", version, fields)


def from_json(mode: type[_Game], saved: str | bytes, clock: Clock, max_words: int | None) -> _Game:
    _, read = _MODES[mode._kind]
    most_words = None if max_words is None else check_int("max_words", max_words)
    with opened(f"words.{mode._kind}", _VERSION, saved, f"the saved {mode._kind}") as fields:
        game = read(mode, fields, read_puzzles(fields, most_words))
        if isinstance(game, OnePuzzle):
            game._timer = _read_timer(fields["timer"], game)
        if isinstance(game, Hinted) and "hints" in fields:
            game._hints = check_int("hints", fields["hints"], 0, 2**53)
            game._clued = None if fields["clued"] is None else folded("clued", fields["clued"])
        game._end_if_done()
    game._clock = clock
    return cast("_Game", game)


def _write_solo(solo: Solo) -> _Fields:
    return {"attempts": solo._attempts, "improved": solo._improved, "best": solo._best}


def _read_solo(mode: type[Solo], fields: _Fields, puzzles: list[Puzzle]) -> Solo:
    (puzzle,), (player,) = puzzles, fields["players"]
    solo = mode(puzzle, player=player, time_limit=fields["time_limit"])
    solo._attempts = check_int("attempts", fields["attempts"], 0, 2**53)
    solo._improved = flag("improved", fields["improved"])
    solo._best = None if fields["best"] is None else read_ladder(fields["best"], puzzle)
    return solo


def _write_race(race: Race) -> _Fields:
    return {
        "gave_up": [name for name in race.players if name in race._gave_up],
        "winner": race.winner,
        "ladder": race._ladder or None,
    }


def _read_race(mode: type[Race], fields: _Fields, puzzles: list[Puzzle]) -> Race:
    (puzzle,) = puzzles
    race = mode(puzzle, fields["players"], time_limit=fields["time_limit"])
    race._gave_up = set(_read_names(fields, "gave_up", race))
    if fields["winner"] is not None:
        race._winner = race._still_racing(fields["winner"])
        race._ladder = read_ladder(fields["ladder"], puzzle)
    return race


def _write_collaboration(team: Collaboration) -> _Fields:
    return {
        "ladder": team._ladder,
        "proposal": team._proposed[-1] if team._proposed else None,
        "waiting_for": team._waiting_for,
    }


def _read_collaboration(
    mode: type[Collaboration], fields: _Fields, puzzles: list[Puzzle]
) -> Collaboration:
    (puzzle,) = puzzles
    team = mode(puzzle, fields["players"], time_limit=fields["time_limit"])
    team._ladder = read_ladder(fields["ladder"], puzzle, partial=True)
    if fields["proposal"] is not None:
        team._proposed = (*team._ladder, folded("proposal", fields["proposal"]))
        team._waiting_for = _read_names(fields, "waiting_for", team)
    return team


def _write_match(match: Match) -> _Fields:
    puzzles = saved_puzzles([played.puzzle for played in match._rounds])
    return _write_session(match) | {"length": match._length} | puzzles


def _read_match(mode: type[Match], fields: _Fields, puzzles: list[Puzzle]) -> Match:
    agreed = {name: fields[name] for name in ("length", "invalid_step", "time_limit")}
    match = mode(fields["players"], **agreed)
    _read_rounds(fields["rounds"], puzzles, match)
    return match


def _write_referee(game: Referee) -> _Fields:
    return _write_session(game) | {"referee": game._referee} | saved_puzzles(game._puzzles)


def _read_referee(mode: type[Referee], fields: _Fields, puzzles: list[Puzzle]) -> Referee:
    agreed = {name: fields[name] for name in ("referee", "invalid_step", "time_limit")}
    game = mode(puzzles, fields["players"], **agreed)
    _read_rounds(fields["rounds"], puzzles[: len(fields["rounds"])], game)
    return game


_MODES: dict[str, tuple[Callable[[Any], _Fields], Callable[[Any, _Fields, list[Puzzle]], Mode]]] = {
    "solo": (_write_solo, _read_solo),
    "race": (_write_race, _read_race),
    "collaboration": (_write_collaboration, _read_collaboration),
    "match": (_write_match, _read_match),
    "referee": (_write_referee, _read_referee),
}


def _write_session(game: Session) -> _Fields:
    rounds = [_write_round(played, rulings) for played, rulings in game._rounds_and_rulings()]
    return {"invalid_step": game._invalid_step, "rounds": rounds}


def _write_round(played: Round, rulings: dict[str, bool]) -> _Fields:
    return {
        "timer": _write_timer(played.timer),
        "rulings": rulings,
        "entries": {
            player: None if entry is None else ladder_view(entry)
            for player, entry in played.entries.items()
        },
        "reprieved": sorted(played.reprieved),
    }


def _read_rounds(rounds: list[_Fields], puzzles: Sequence[Puzzle], game: Session) -> None:
    if len(rounds) != len(puzzles):
        raise LadderlabError(f"it has {len(rounds)} rounds for {len(puzzles)} puzzles")
    for fields, puzzle in zip(rounds, puzzles, strict=True):
        game._begin(puzzle, _read_timer(fields["timer"], game))
        played = game._latest()
        for word, stands in fields["rulings"].items():
            played.rule(folded("a ruled word", word), flag("a ruling", stands))
        played.entries = {
            one_among(game.players, player): None if entry is None else _read_verdict(entry)
            for player, entry in fields["entries"].items()
        }
        played.reprieved = set(_read_names(fields, "reprieved", game))
        played.reveal_if_all_done()


def _read_verdict(fields: _Fields) -> Verdict:
    ladder = read_words(fields["ladder"])
    faults = tuple(
        Fault(
            one_of("a fault's kind", fault["kind"], get_args(FaultKind)),
            check_int("a fault's index", fault["index"], 0, max(len(ladder) - 1, 0)),
            text("a fault's message", fault["message"]),
            read_words(fault["reasons"]),
        )
        for fault in instance("faults", fields["faults"], list)
    )
    return Verdict(ladder, faults)


def _read_names(fields: _Fields, key: str, game: Mode) -> list[str]:
    names = items(key, fields[key], MAX_PLAYERS)
    return list(dict.fromkeys(one_among(game.players, name) for name in names))


def _write_timer(timer: Timer) -> _Fields:
    return {"began": timer.began, "seconds": timer.seconds, "running": timer.running}


def _read_timer(fields: _Fields, game: Mode) -> Timer:
    return Timer(
        instant("began", fields["began"]),
        game._time_limit,
        real("seconds", fields["seconds"], 0, game._time_limit or 2 * FARTHEST_TIME),
        flag("running", fields["running"]),
    )
