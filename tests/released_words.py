"""The calls whose results version 0.1.0 wrote to `fixtures/words-*-v1.*`.

Its default vocabulary was "common". Do not change what they ask.
"""

import datetime
import re
from functools import partial

from ladderlab import LadderlabError, words
from word_games import LONG, NOT_A_WORD, PLAYERS, PUZZLE, SECOND, SHORT, SMALL, games_in_play

CLOCK = partial(float, 1000)
WIDE = words.Rules(add_remove=True, anagrams=True, max_length=5)


def edited_english():
    english = words.Dictionary.english(allow={"slang"}, level=60).without_words(["cot", "dog"])
    return english.with_words(["zog", "cat"], level=50).up_to(40).with_words(["dog", "zog"])


def values():
    own = words.Dictionary({"cat": 9, "cot": 5, "dot": 1, "Paris": 3, "it's": 2})
    verdict = words.verify(["cot", "paris", "xyz"], start="cat", target="dog", dictionary=own)
    return {
        "own dictionary": own,
        "english": words.Dictionary.english(),
        "edited english": edited_english(),
        "skipped": own.skipped[0],
        "rules": WIDE,
        "ladder": words.solve("cold", "warm"),
        "chosen puzzle": PUZZLE,
        "seeded puzzle": words.puzzle(seed=1, rules=WIDE, vocabulary="common"),
        "verdict": verdict,
        "sound verdict": PUZZLE.verify(SHORT),
        "fault": verdict.faults[1],
        "survey": words.survey(3, dictionary=SMALL),
    }


def errors():
    calls = [
        lambda: words.solve("cold", "wram"),
        lambda: words.solve("paris", "parts"),
        lambda: words.Dictionary.english(level=10).level("abbe"),
        lambda: words.solve("cold", "cat"),
        lambda: words.puzzles(10**9),
        lambda: words.Race.from_json("{}"),
        lambda: words.Match(PLAYERS).give_up("Ann"),
    ]
    raised = []
    for call in calls:
        try:
            call()
        except LadderlabError as error:
            raised.append(error)
    return raised


def games():
    ruled = words.Referee([PUZZLE, SECOND, PUZZLE], PLAYERS, invalid_step="correct", clock=CLOCK)
    ruled.begin()
    ruled.submit("Ann", NOT_A_WORD)
    ruled.submit("Ben", LONG)
    for word, stands in ("bat", False), ("dat", True), ("emu", False):
        ruled.rule(word, stands=stands)
    ruled.begin()
    ruled.submit("Ann", ["bat", "hat", "hot", "hog"])
    ruled.give_up("Ben")
    ruled.rule("dat", stands=False)
    ruled.begin()
    ruled.submit("Ann", SHORT)
    ruled.submit("Ben", LONG)
    ruled.rule("cog", stands=False)
    english = words.Solo(
        words.Puzzle.between("bat", "dog", dictionary=edited_english(), vocabulary="common"),
        clock=CLOCK,
    )
    return games_in_play(CLOCK) | {"rulings": ruled, "english": english}


def answers(recorded):
    """The pairs to solve are read from the keys of the `recorded` answers."""
    found = {}
    for length, rules in (3, None), (4, None), (5, None), (4, WIDE):
        asked = (
            re.fullmatch(rf"solve (\w{{{length}}}) (\w+) {re.escape(str(rules))}", key)
            for key in recorded
        )
        for start, target in (match.groups() for match in asked if match):
            ladder = words.solve(start, target, rules=rules)
            hint = words.hint(start, target, avoid=ladder and ladder[1:-1], rules=rules)
            found[f"solve {start} {target} {rules}"] = f"{ladder}; or else {hint}"
        for grade in None, "easy", "medium", "hard":
            wanted = {"length": length, "difficulty": grade, "rules": rules, "seed": 7}
            wanted["vocabulary"] = "common"
            set_puzzles = [
                words.puzzle(**wanted),
                *words.puzzles(4, **wanted),
                *(words.daily(datetime.date(year, 3, 1), **wanted) for year in (2026, 2027)),
            ]
            for number, puzzle in enumerate(set_puzzles):
                answer = f"{puzzle.solution}; score {puzzle.score}; hint {puzzle.hint()}"
                found[f"puzzle {length} {grade} {rules} {number}"] = answer
    odd = ["", "Cat ", "cat", "act", "cart", "at", "scold", "paris", "x-ray", "ÉTÉ", "o'" * 40, ""]
    for rules in words.Rules(), WIDE:
        for number, ladder in enumerate([odd, []]):
            verdict = words.verify(ladder, start="cold", target="warm", rules=rules)
            found[f"verify {rules} {number}"] = [fault.message for fault in verdict.faults]
    return found
