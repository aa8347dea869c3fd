"""What `generate` and `design` share: the flags for a board's shape, and showing the result."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ladderlab import snakes
from ladderlab._summaries import MOST_SQUARES_DRAWN
from ladderlab.cli._files import check_outputs, force_option
from ladderlab.cli._options import Count, together
from ladderlab.cli._output import after_saving, print_json, say

# Named like the keywords of `snakes.generate`.
shape_options = together(
    click.option("--size", type=Count(), help="How many squares.  [default: 100]"),
    click.option("--columns", type=int, help="How many squares in a row."),
    click.option("--ladders", type=Count(), help="How many ladders.  [default: 6]"),
    click.option("--snakes", type=Count(), help="How many snakes.  [default: 6]"),
    click.option("--min-length", type=int, help="The fewest squares that a jump spans."),
    click.option("--max-length", type=int, help="The most squares that a jump spans."),
    click.option("--same-row", is_flag=True, help="Allow jumps that stay inside one row."),
)


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


output_option = together(
    click.option(
        "-o", "--output", type=Path, metavar="FILE", help="Save the board, as .json or .csv."
    ),
    force_option,
)


def deliver(
    board: snakes.Board, output: Path | None, as_json: bool, about: dict[str, Any], *lines: str
) -> None:
    """Saves the board if asked to, and prints it with `about`, or with the same in `lines`."""

    def save() -> None:
        if output:
            check_outputs(output)  # Again, since the search may have taken minutes.
            board.save(output)

    with after_saving(save) as succeeded:
        is_saved = output and succeeded
        if as_json:
            print_json({"board": board.to_dict()} | about)
            return
        if board.size <= MOST_SQUARES_DRAWN:
            say(board.to_text())
        elif not is_saved:
            for start, end in board.jumps:
                say(f"{start} -> {end}")
        say("\n".join(lines))
        if is_saved:
            say(f"Saved to {output}")
