"""One of every public value of both games, made by the calls of version 0.2.0.

Called under that release, `write` made fixtures/values-v2.zip: each value's pickle, its saves,
and what `describe` said of it then.
"""

import json
import pickle
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np

import ladderlab
import released_snakes
import released_words
from ladderlab import snakes, words
from ladderlab.snakes import Board, Game, Rules
from released_snakes import SMALL, played
from released_words import CLOCK
from word_games import LONG, PLAYERS, PUZZLE, SHORT, games_in_play

SPECIAL = SMALL.with_specials({5: "miss_turn", 7: "roll_again"})
TAUGHT = SPECIAL.with_lessons(
    words={1: "=go", 2: "été"}, questions={4: ("2 + 4?", "6")}, jumps={3: ("I tried", "I rose")}
)
TWO = Rules(counters=2)
BESTS_PUZZLES = [
    PUZZLE,
    words.Puzzle.between("cold", "warm", rules=released_words.WIDE),
    words.Puzzle.between("bat", "dog", dictionary=released_words.edited_english()),
]


def snakes_games():
    quiz = Game(TAUGHT, quiz=True, seed=1)
    quiz.roll(3)
    asking = quiz.copy()
    quiz.answer("7")
    steered = played(Game(SPECIAL, TWO, players=3, seed=2), 2)
    steered.place("Player 1", 8, counter=1)
    steered.skip()
    missing = Game(SPECIAL, seed=3)
    for face in 4, 1, 2:
        missing.roll(face)
    return {
        "asking": asking,
        "quiz": quiz,
        "steered": steered,
        "missing": missing,
        "play-on": played(Game(SPECIAL, Rules(play_on=True), players=4, seed=4)),
        "midway": played(Game(players=PLAYERS, positions={"Ann": 69, "Ben": 79}, seed=5), 3),
        "midway-two": Game(SMALL, TWO, players=PLAYERS, positions={"Ann": (1, 4)}, seed=5),
        "reseeded": played(played(Game(seed=6), 4).copy(seed=2**64 - 2), 4),
    }


def runs():
    def run(rules=None, **options):
        return snakes.simulate(SPECIAL, rules, games=40, seed=1, **options)

    policy = snakes.best_policy(SPECIAL, TWO)
    return {
        "paired": run(players=2, paired=True),
        "record": run(players=3, record=("snakes", "lead_changes"), keep_games=True),
        "places": run(Rules(play_on=True), players=4, landings=True),
        "positions": run(players=2, positions=(4, 8), first_game=3),
        "positions-two": run(TWO, players=2, positions=((1, 4), (2, 8)), strategy="greedy"),
        "policy": run(TWO, players=2, strategy=[policy, "random"]),
    }


def snakes_values():
    games, policy = snakes_games(), snakes.best_policy(SMALL, TWO)
    boards = [SMALL, Board({100: 1})]
    return {
        **released_snakes.values(),
        **{f"game-{name}": game for name, game in games.items()},
        **{f"run-{name}": run for name, run in runs().items()},
        **{f"event-{event.kind}": event for game in games.values() for event in game.history},
        "board-taught": TAUGHT,
        "rules-play-on": Rules(play_on=True),
        "policy-best": policy,
        "policy-table": snakes.Policy(~policy.table.astype(bool)),
        "policy-function": snakes.Policy.from_function(released_snakes.last_choice, SMALL, TWO),
        "analysis-best": snakes.analyze(SMALL, TWO),
        "analysis-mixed": snakes.analyze(SMALL, TWO, players=2, strategy=["greedy", "random"]),
        "analysis-policy": snakes.analyze(SMALL, TWO, strategy=policy),
        "analysis-places": snakes.analyze(SMALL, Rules(play_on=True), players=3),
        "sweep": snakes.sweep(boards),
        "sweep-simulated": snakes.sweep(boards, games=20, seed=1),
        "trace": runs()["paired"].trace(2),
        "view": games["quiz"].view(),
    }


def word_values():
    small = PUZZLE.dictionary
    turkish = words.Dictionary(["kır", "kar", "kâz", "x1"], language="tr", fold_accents=True)
    puzzles = {
        "clued": PUZZLE.with_clues({"cot": "A baby's bed"}),
        "own-ladder": words.Puzzle.from_ladder(LONG, dictionary=small),
        "own-vocabulary": words.Puzzle.between("cat", "dog", dictionary=small, vocabulary=SHORT),
        "children": words.puzzle(length=3, seed=1, vocabulary="children"),
        "everyday": words.puzzle(seed=2, vocabulary="everyday"),
        "turkish": words.Puzzle.between("kır", "kâz", dictionary=turkish),
    }
    solos = {name: words.Solo(puzzle, clock=CLOCK) for name, puzzle in puzzles.items()}
    hints = {name: solo.hint() for name, solo in solos.items()}
    team = words.Collaboration(puzzles["clued"], PLAYERS, clock=CLOCK)
    team.hint()
    race = games_in_play(CLOCK)["race"]
    race.submit("Ann", LONG)
    mixed = words.Referee(list(puzzles.values()), PLAYERS, clock=CLOCK)
    mixed.begin()
    games = released_words.games() | solos | {"hinted": team, "won": race, "mixed": mixed}
    return {
        **released_words.values(),
        **{f"error-{number}": error for number, error in enumerate(released_words.errors())},
        **{f"puzzle-{name}": puzzle for name, puzzle in puzzles.items()},
        **{f"game-{name}": game for name, game in games.items()},
        "hint": hints["clued"],
        "turkish": turkish,
    }


def attributes(value, names):
    """Those that the value has: a run refuses what it did not count."""
    found = {}
    for name in names.split():
        with suppress(ladderlab.LadderlabError):
            found[name] = getattr(value, name)
    return found


def story(game):
    """A game's view and events, then the same after three more turns, then each step undone."""
    told = [game.view(), game.history, attributes(game, "board rules seed quiz places")]
    if game.question and game.quiz:
        game.answer(True)
    told.append(played(game, 0 if game.quiz else 3, "random").history)
    while True:
        try:
            game.undo()
        except ladderlab.IllegalMoveError:
            return told
        told.append([len(game.history), game.current, game.dice, game.positions])


def describe(value):
    """What a value holds and does, as plain data. A game is played on, and so used up."""
    match value:
        case Game():
            value = story(value)
        case snakes.Run():
            # The release left the games that were cut off out of its figures.
            fields = {} if value.unfinished else value.to_dict()
            fields |= attributes(value, "engine unfinished landings per_game positions record")
            is_lost = any("(" in name for name in value.strategies)
            value = [fields, None if is_lost else value.replay(value.first_game + 7).history]
        case snakes.Decision():
            value = attributes(value, "board rules current positions dice choices sixes")
        case snakes.Policy():
            value = attributes(value, "table values")
        case words.Puzzle():
            value = value.to_dict() | attributes(value, "dictionary clues vocabulary shorter")
        case snakes.events.Asked():
            value = value.to_dict() | {"answer": None}  # The release gave it away.
        case words.Dictionary():
            # The bundled list may be corrected, so only a list of one's own is given whole.
            listed = [word for word in ("cat", "cot", "dog", "zog", "kır", "a") if word in value]
            whole = value.to_dict() if len(value) < 99 else None
            value = [listed, whole, attributes(value, "language fold_accents common_level")]
        case words.Solo() | words.Race() | words.Collaboration() | words.Match() | words.Referee():
            value = [value.puzzle, [value.view(player) for player in value.players]]
        case BaseException():
            value = [str(value), vars(value)]
        case np.ndarray() | np.generic():
            value = value.tolist()
        case set() | frozenset():
            value = sorted(value)
        case float() if not np.isfinite(value):
            value = str(value)
        case _ if hasattr(value, "to_dict"):
            value = value.to_dict()
        case _ if hasattr(value, "items"):
            return {str(key): describe(each) for key, each in value.items()}
        case list() | tuple():
            return [describe(each) for each in value]
        case _:
            return value
    return describe(value)


def write(destination):
    values = {f"snakes/{name}": value for name, value in snakes_values().items()}
    values |= {f"words/{name}": value for name, value in word_values().items()}
    with (
        zipfile.ZipFile(destination, "x", zipfile.ZIP_DEFLATED) as archive,
        tempfile.TemporaryDirectory() as folder,
    ):
        for name, value in values.items():
            archive.writestr(f"{name}.pickle", pickled := pickle.dumps(value))
            if hasattr(value, "save"):
                for suffix in (".json", ".csv", ".tsv") if isinstance(value, Board) else (".json",):
                    value.save(path := Path(folder, name.replace("/", "-") + suffix))
                    archive.writestr(name + suffix, path.read_bytes())
            elif hasattr(value, "to_json"):
                archive.writestr(f"{name}.json", value.to_json())
            described = describe(pickle.loads(pickled))
            archive.writestr(f"{name}.described", json.dumps([type(value).__name__, described]))
        for puzzle in BESTS_PUZZLES:
            words.Solo(puzzle, player="Zoë", bests=Path(folder, "bests")).submit(puzzle.solution)
        archive.write(Path(folder, "bests"), "words/bests")
