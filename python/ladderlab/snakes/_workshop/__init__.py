"""Facts about a board, and new boards made at random or to order."""
