"""One of every public Snakes and Ladders value, made by calls that the first release had.

Called under that release, `write` made the pickles and saves in fixtures/snakes-v1.zip.
"""

import json
import pickle
import tempfile
import warnings
import zipfile
from pathlib import Path

import ladderlab
from ladderlab import snakes
from ladderlab.snakes import Board, Game, Rules

SMALL = Board({3: 9, 11: 2}, size=12, columns=4)


def last_choice(decision):
    return decision.choices[-1]


def played(game, turns=200, strategy="greedy"):
    for _ in range(turns):
        if not game.over:
            game.play_turn(strategy)
    return game


def games():
    choosing = Game(None, Rules(split_dice=True, counters=2), players=["Zoë", "李", 'a"\\'], seed=1)
    played(choosing, 5, "random").roll(2, 5)
    undone = played(Game(seed=2**64 - 1, players=4, first="Player 3"), 6)
    undone.undo()
    undone.resign("Player 2")
    undone.roll(6)
    undone.roll()
    sixes = Rules(three_sixes="cancel", faces=2, capture=True, enter_on=1, finish="bounce")
    closing = Rules(last_chance=True, finish="overshoot", backward=True, inverted=True, dice=2)
    return {
        "new": Game(seed=0),
        "choosing": choosing,
        "undone": undone,
        "reading": played(Game(Board.named("reading"), seed=3)),
        "habits": played(Game(Board.named("good-habits"), Rules(inverted=True), seed=4), 20),
        "sixes": played(Game(SMALL, sixes, players=3, seed=5), 40),
        "restart": played(Game(SMALL, Rules(three_sixes="restart", faces=2), seed=2), 40),
        "bounce": played(Game(Board(size=5), Rules(finish="bounce"), seed=1)),
        "closing": played(Game(SMALL, closing, players=3, seed=6)),
        "replayed": snakes.simulate(SMALL, Rules(counters=2), games=9, seed=7).replay(8),
    }


def runs():
    def run(rules=None, **options):
        return snakes.simulate(SMALL, rules, games=40, seed=1, **options)

    split, two = Rules(split_dice=True), Rules(counters=2)
    with warnings.catch_warnings(action="ignore"):
        cut_off = run(max_rolls=6, keep_games=True)
    return {
        "plain": run(),
        "recorded": run(players=3, landings=True, keep_games=True, first_game=5),
        "shared-wins": run(Rules(last_chance=True, finish="overshoot"), players=3),
        "cut-off": cut_off,
        "strategies": run(split, players=2, strategy=["best", "random"]),
        "function": run(two, strategy=last_choice),
        "lambda": run(two, strategy=lambda decision: decision.choices[0]),
    }


def errors():
    calls = [
        lambda: Board(size=1),
        lambda: Board(size=10**9),
        lambda: Game.from_json("{"),
        lambda: Game().roll(7),
        lambda: Game(Board({100: 1})),
        lambda: snakes.design(mean_rolls=1.5, seed=1, max_boards=50),
    ]
    caught = [ladderlab.LadderlabWarning("left out")]
    for call in calls:
        try:
            call()
        except ladderlab.LadderlabError as error:
            caught.append(error)
    return {type(error).__name__: error for error in caught}


def values():
    every_game, every_run, decisions = games(), runs(), []
    asked = Game(SMALL, Rules(counters=2), seed=1)
    asked.play_turn(lambda decision: decisions.append(decision) or decision.choices[0])
    asked.roll(2)
    report = snakes.validate(Board({5: 20, 20: 5, 100: 1}))
    events = {event.kind: event for game in every_game.values() for event in game.history}
    return {
        "board": Board.named("classic"),
        "board-reading": Board.named("reading"),
        "board-habits": Board.named("good-habits"),
        "lessons": Board.named("reading").lessons,
        "rules": Rules(),
        "rules-varied": Rules(weights=[1, 2, 0.5], faces=3, enter_on=[1], three_sixes="restart"),
        "choice": every_game["choosing"].choices[-1],
        "decision": decisions[0],
        "hint": asked.hint()[0],
        "report": report,
        "fault": report.faults[0],
        "analysis": snakes.analyze(SMALL, players=2),
        "analysis-midway": snakes.analyze(SMALL, players=2, positions=(4, 7)),
        "exact-distribution": snakes.analyze(SMALL).turns,
        "sample-distribution": every_run["plain"].rolls,
        "facts": snakes.facts(SMALL),
        "boards": snakes.generate_many(3, seed=1),
        **{f"game-{name}": game for name, game in every_game.items()},
        **{f"run-{name}": run for name, run in every_run.items()},
        **{f"event-{kind}": event for kind, event in events.items()},
        **{f"error-{name}": error for name, error in errors().items()},
    }


def keys_of(old, new):
    """`new` with only the keys that `old` has, at any depth: views and dicts may gain keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(keys_of, old, new))
    return new


def story(game):
    """All that a game has told, and what it tells as it is played on and then taken back."""
    told = [game.view(), [event.to_dict() for event in game.history]]
    told.append([str(event) for event in played(game, 3, "random").history])
    while True:
        try:
            game.undo()
        except ladderlab.IllegalMoveError:
            return json.loads(json.dumps(told))
        told.append([len(game.history), game.current, game.dice, game.positions])


def write(destination):
    with (
        zipfile.ZipFile(destination, "x", zipfile.ZIP_DEFLATED) as archive,
        tempfile.TemporaryDirectory() as folder,
    ):
        for name, value in values().items():
            archive.writestr(f"{name}.pickle", pickle.dumps(value))
            if hasattr(value, "save"):
                value.save(path := Path(folder, "saved.json"))
                archive.writestr(f"{name}.json", path.read_bytes())
            if isinstance(value, Game):
                archive.writestr(f"{name}.story", json.dumps(story(value)))
