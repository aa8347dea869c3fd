"""Learn two counters on the classic board by Q-learning, with NumPy alone.

The learner is told nothing of the board. It plays alone, and learns how many more turns each move
leaves it needing. Exact analysis then says, without noise, how far it is from perfect play.

python examples/learn_two_counters.py [STEPS]
"""

import sys

import numpy as np

from ladderlab import snakes

BOARD, RULES = snakes.Board.named("classic"), snakes.Rules(counters=2)


def learn(steps: int) -> snakes.Policy:
    batch = snakes.Batch(BOARD, RULES, size=4096, players=1, seed=1)
    random = np.random.default_rng(1)
    # [a, b, roll, counter]. A move that is untried looks free, so the learner tries it.
    cost = np.zeros((BOARD.size + 1, BOARD.size + 1, 7, 2))
    cost[BOARD.size, :, :, 0] = cost[:, BOARD.size, :, 1] = np.inf  # That counter is home.

    for _ in range(steps):
        (a, b), roll = batch.positions[:, 0].T, batch.dice[:, 0]
        explores = batch.legal.all(axis=1) & (random.random(batch.size) < 0.2)
        counter = cost[a, b, roll].argmin(axis=1) ^ explores
        batch.step(counter)

        ahead = cost[*batch.positions[:, 0].T, 1:]
        turns_left = np.minimum(ahead[..., 0], ahead[..., 1]).mean(axis=1)
        # A move always has the same outcome, so the newest estimate can replace the old one.
        cost[a, b, roll, counter] = np.where(batch.over, 1, (roll != 6) + turns_left)
    return snakes.Policy(cost.argmin(axis=3))


def main() -> None:
    learnt = learn(int(sys.argv[1]) if sys.argv[1:] else 5000)
    turns = snakes.analyze(BOARD, RULES, strategy=learnt).turns.mean
    greedy = snakes.analyze(BOARD, RULES, strategy="greedy").turns.mean
    best = snakes.analyze(BOARD, RULES, strategy="best").turns.mean
    print(f"Mean turns: learnt {turns:.4f}, greedy {greedy:.4f}, best {best:.4f}")
    print(f"Distance from perfect play: {turns - best:.4f} turns")

    first = snakes.analyze(BOARD, RULES, players=2, strategy=[learnt, "greedy"]).win_rates[0]
    second = snakes.analyze(BOARD, RULES, players=2, strategy=["greedy", learnt]).win_rates[1]
    print(f"Wins against greedy, each starting half the games: {(first + second) / 2:.2%}")


if __name__ == "__main__":
    main()
