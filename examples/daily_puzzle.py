"""Today's word ladder, the same for everyone.

python examples/daily_puzzle.py              shows the puzzle
python examples/daily_puzzle.py WORD WORD…   marks the words that follow the start
"""

import datetime
import sys

from ladderlab import words

CLUB_SEED = 42

if __name__ == "__main__":
    puzzle = words.daily(datetime.date.today(), seed=CLUB_SEED)
    print(f"Turn {puzzle.start.upper()} into {puzzle.target.upper()}. Par is {puzzle.par}.")
    ladder = [puzzle.start, *words.parse_ladder(" ".join(sys.argv[1:]))]
    if puzzle.verify(ladder).ok:
        print(f"Solved in {len(ladder) - 1} steps.")
    elif faults := puzzle.verify(ladder, partial=True).faults:
        print("\n".join(fault.message for fault in faults))
    elif sys.argv[1:]:
        print(f"Good so far. You could try {puzzle.hint(ladder)} next.")
