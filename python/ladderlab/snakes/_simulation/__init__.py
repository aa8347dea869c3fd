"""Many games, played for their statistics."""
