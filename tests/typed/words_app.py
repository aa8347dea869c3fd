"""An app that uses the word game's plain data. The strict type checker must know every field."""

from typing import Literal, assert_type

from ladderlab import words

dictionary = words.Dictionary(["cat", "cot", "dot", "dog", "Oz"])
puzzle = words.Puzzle.between("cat", "dog", dictionary=dictionary)
players = ["Ann", "Ben"]

assert_type(dictionary.to_dict()["fingerprint"], str)
assert_type(dictionary.skipped[0].to_dict()["line"], int | None)
assert_type(puzzle.rules.to_dict()["max_length"], int | None)
assert_type(puzzle.solution.to_dict()["words"], list[str])
assert_type(puzzle.to_dict()["difficulty"], Literal["easy", "medium", "hard"])
assert_type(puzzle.verify(["cat"]).to_dict()["faults"][0]["reasons"], list[str])
assert_type(words.survey(3, dictionary=dictionary).to_dict()["longest"], list[str] | None)
assert words.Rules(**puzzle.rules.to_dict()) == puzzle.rules

assert_type(words.Solo(puzzle).view()["best_steps"], int | None)
assert_type(words.Race(puzzle, players).view()["seconds_left"], float | None)
assert_type(words.Collaboration(puzzle, players).view()["waiting_for"], list[str])
assert_type(words.Referee([puzzle], players).view()["puzzles"], int)

match = words.Match(players)
match.begin(puzzle)
entry = match.view("Ann")["rounds"][-1]["entries"]["Ben"]
assert_type(entry["points"], float)

# In strict mode an ignore that is not needed is an error, so these show that mistakes are caught.
assert entry["status"] != "finshed"  # type: ignore[comparison-overlap]
entry["score"] = 1  # type: ignore[typeddict-unknown-key]
