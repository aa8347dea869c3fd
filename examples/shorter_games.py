"""Which house rules shorten a game for four children?

Exact where the counters never meet, and simulated where they do.
"""

from ladderlab import snakes

PLAYERS = 4
VARIANTS = {
    "standard": snakes.Rules(),
    "overshoot the goal": snakes.Rules(finish="overshoot"),
    "bounce off the goal": snakes.Rules(finish="bounce"),
    "no extra turn": snakes.Rules(extra_turn=False),
    "a six to enter": snakes.Rules(enter_on=[6]),
    "two dice, overshoot": snakes.Rules(dice=2, finish="overshoot"),
    "capture": snakes.Rules(capture=True),
    "split dice": snakes.Rules(split_dice=True),
}


def study(board: snakes.Board, rules: snakes.Rules) -> snakes.Run | snakes.Analysis:
    if rules.capture or rules.split_dice:
        return snakes.simulate(board, rules, players=PLAYERS, games=20_000, seed=1)
    return snakes.analyze(board, rules, players=PLAYERS)


if __name__ == "__main__":
    board = snakes.Board.named("classic")
    results = {name: study(board, rules) for name, rules in VARIANTS.items()}
    print(f"{'Rules':22}{'Mean rolls':>12}{'9 in 10 end by':>16}{'First wins':>12}")
    for name, result in sorted(results.items(), key=lambda item: item[1].rolls.mean):
        rolls = result.rolls
        print(f"{name:22}{rolls.mean:12.1f}{rolls.quantile(0.9):16}{result.win_rates[0]:12.1%}")
