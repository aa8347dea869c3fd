"""The ways to play: each is an object that keeps the rules, the clock and the score."""
