"""Makes the pictures in this folder again: python docs/images/make.py"""

from pathlib import Path

from matplotlib import pyplot

from ladderlab import snakes, words

HERE = Path(__file__).parent

board = snakes.Board.named("classic")
board.draw(HERE / "board.svg")

sums = [(f"{a} × {b}", a * b) for a in (6, 7, 8) for b in range(2, 10)]
lessons = snakes.lesson_board(sums, minutes=15, shuffle=True, seed=3)
lessons.draw(HERE / "lesson-board.svg", title="Times tables", rules=snakes.Rules(), cutouts=True)

figure, ax = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
snakes.plot_lengths(snakes.simulate(board, games=1_000_000, seed=1), snakes.analyze(board), ax=ax)
ax.set_title("One player on the classic board")
figure.savefig(HERE / "lengths.png", dpi=140, metadata={"Software": None})

pairs = [("cold", "warm"), ("head", "tail"), ("fish", "bird")]
puzzles = [words.Puzzle.between(*pair) for pair in pairs]
words.worksheet(puzzles, HERE / "worksheet.svg", answers=False)
