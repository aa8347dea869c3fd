"""`ladderlab snakes`"""

from ladderlab.cli._group import CommandPackage

command = CommandPackage(
    "snakes",
    package=__name__,
    help="""Play, simulate, analyse and make Snakes and Ladders boards.

    A BOARD is a file, or one of the names classic, chutes-47, chutes-48, reading and good-habits.

    \b
    Example:
      ladderlab snakes simulate classic --players 4 --finish bounce
    """,
)
