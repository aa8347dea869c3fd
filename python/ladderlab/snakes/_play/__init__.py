"""One game, played move by move."""
