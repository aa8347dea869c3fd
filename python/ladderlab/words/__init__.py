"""Word Ladder: dictionaries, solving, verifying, puzzles and play."""
