"""`ladderlab snakes generate`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ladderlab.cli._files import check_outputs
from ladderlab.cli._options import WithRules, seed_option
from ladderlab.cli._output import json_option
from ladderlab.cli.snakes._board_output import deliver, given, output_option, shape_options
from ladderlab.cli.snakes._options import rule_options
from ladderlab.snakes import generate_many


@click.command("generate", cls=WithRules)
@shape_options
@seed_option
@output_option
@rule_options
@json_option
def command(output: Path | None, as_json: bool, **request: Any) -> None:
    """Make a random board that has no fault under the given rules.

    \b
    Example:
      ladderlab snakes generate --size 60 --max-length 25 --seed 1 -o board.json
    """
    check_outputs(output)
    made = generate_many(1, **given(request))
    thrown_away = ", ".join(f"{kind} {draws:,}" for kind, draws in made.rejected.items() if draws)
    deliver(
        made[0],
        output,
        as_json,
        {"seed": made.seed, "rejected": dict(made.rejected)},
        f"Seed {made.seed}. Draws thrown away: {thrown_away or 'none'}.",
    )
