"""Pictures for both games: one description (`scene`), written as SVG, PDF or PNG."""
