"""The `ladderlab` command. It uses only the public API."""

import click

from ladderlab.cli._group import CommandPackage

main = click.version_option(package_name="ladderlab")(
    CommandPackage(
        "ladderlab",
        package=__name__,
        help="""Snakes and Ladders and Word Ladder.

        Exit codes: 0 for success, 1 when the answer is no (no ladder, an unplayable board),
        2 for a mistake in the command or its files, 130 after Ctrl-C.

        \b
        Examples:
          ladderlab snakes simulate --games 1e8
          ladderlab words solve cold warm
        """,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    )
)
