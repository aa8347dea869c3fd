"""`ladderlab words`"""

from ladderlab.cli._group import CommandPackage

command = CommandPackage(
    "words",
    package=__name__,
    help="""Solve, verify, set and play word ladders.

    \b
    Example:
      ladderlab words solve cold warm
    """,
)
