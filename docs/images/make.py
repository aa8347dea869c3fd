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

run = snakes.simulate(board, players=4, games=1_000_000, seed=1)
exact = snakes.analyze(board, players=4)
figure, ax = pyplot.subplots(figsize=(7, 3.6), layout="constrained")
snakes.plot_lengths(run, exact, unit="rounds", ax=ax)
figure.savefig(HERE / "lengths.png", dpi=140, metadata={"Software": None})
board.draw(HERE / "rolls-left.svg", values=exact.rolls_left, label="Rolls left")

ours = snakes.design(size=36, ladders=3, snakes=3, players=2, mean_rounds=10, at_most=25, seed=1)
ours.draw(HERE / "made-to-order.svg", title="Ten rounds", rules=snakes.Rules())

words.worksheet(words.puzzles(2, seed=1), HERE / "worksheet.svg", clues=True, answers=False)
