"""A small dictionary, a clock that tests turn by hand, and one game of each mode in mid-play."""

from ladderlab import words

SMALL = words.Dictionary(["cat", "cot", "cog", "dot", "dog", "hat", "hot", "hog", "bat", "emu"])
PUZZLE = words.Puzzle.between("cat", "dog", dictionary=SMALL)
SECOND = words.Puzzle.between("bat", "hog", dictionary=SMALL)
PLAYERS = ["Ann", "Ben"]

SHORT = ["cat", "cot", "cog", "dog"]
ALSO_SHORT = ["cat", "cot", "dot", "dog"]
LONG = ["cat", "hat", "hot", "hog", "dog"]
NOT_A_WORD = ["cat", "dat", "dot", "dog"]
OFF_TARGET = ["cat", "cot", "dot"]


class Clock:
    def __init__(self, now=1000.0):
        self.now = now

    def __call__(self):
        return self.now


def games_in_play(clock, puzzle=PUZZLE):
    timed = {"time_limit": 60, "clock": clock}
    match = words.Match(PLAYERS, length=3, invalid_step="correct", **timed)
    match.begin(puzzle)
    match.submit("Ann", SHORT)
    match.submit("Ben", LONG)
    match.begin(puzzle)
    match.submit("Ann", NOT_A_WORD)
    referee = words.Referee([puzzle, SECOND], PLAYERS, referee="Zoë", **timed)
    referee.begin()
    referee.submit("Ann", NOT_A_WORD)
    referee.rule("dat", stands=True)
    race = words.Race(puzzle, PLAYERS, **timed)
    race.give_up("Ben")
    solo = words.Solo(puzzle, player="Ann", **timed)
    solo.submit(LONG)
    team = words.Collaboration(puzzle, PLAYERS, **timed)
    team.propose("Ann", "hat")
    team.agree("Ben")
    team.propose("Ben", "hot")
    return {"match": match, "referee": referee, "race": race, "solo": solo, "collaboration": team}
