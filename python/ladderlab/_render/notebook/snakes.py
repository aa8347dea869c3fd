"""Runs, analyses, reports and games in a notebook."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress

from ladderlab._errors import LadderlabError, LimitError
from ladderlab._render.marks import shown_players
from ladderlab._render.notebook.markup import MOST_ROWS, image, page
from ladderlab._summaries import (
    MOST_SQUARES_DRAWN,
    Part,
    Table,
    analysis_summary,
    report_summary,
    run_summary,
    why_left_out,
)
from ladderlab.snakes import Analysis, Game, Report, Run

_SECONDS_FOR_ANALYSIS = 3


def run_html(run: Run) -> str:
    games = f"{run.games:,} simulated game{'s' * (run.games != 1)}"
    return page([games, *run_summary(run, run._strategy, hit_rates=run._has_landings)])


def analysis_html(exact: Analysis) -> str:
    """Works on a twin of `exact`, to which a figure that takes too long is past the limits."""
    deadline = time.monotonic() + _SECONDS_FOR_ANALYSIS
    too_slow = "they take too long for a display, so ask for each by name"
    is_late = False

    def stop_if_late(done: int, total: int) -> None:
        nonlocal is_late
        if is_late := time.monotonic() > deadline:
            raise LimitError(too_slow)

    parts: list[Part] = []
    try:
        twin = Analysis._from_key(*exact._key(), stop_if_late)
        with suppress(LimitError):
            twin.rolls.mean  # noqa: B018 - first, since it matters most
        left_out = why_left_out(twin)
        for part in analysis_summary(twin, exact._strategy, None):
            parts.append(part)
    except LadderlabError as error:
        left_out = str(error)
    if left_out := too_slow if is_late else left_out:
        parts = [*(parts or [repr(exact)]), f"Some figures are left out: {left_out}"]
    return page(parts)


def report_html(report: Report) -> str:
    return page(report_summary(report), align="left")


def game_html(game: Game) -> str:
    game, picture = game.copy(), ""  # Another thread may move meanwhile.
    if game.board.size <= MOST_SQUARES_DRAWN and len(game.players) <= MOST_ROWS:
        with suppress(LadderlabError):  # Such as a name that a picture cannot hold.
            svg = game.board.to_svg(game.positions, rules=game.rules, instructions="")
            picture = image(svg, "The board, with the players' counters")
    return page(_state_of_play(game), picture, align="left")


def _state_of_play(game: Game) -> Iterator[Part]:
    if game.over:
        yield f"Won by {', '.join(game.winners)}."
    elif game.question is not None:
        yield f"A question for {game.current}: {game.question}"
        yield Table((), ((chr(ord("A") + at), it) for at, it in enumerate(game.options)))
    elif game.choices:
        yield f"{game.current} has rolled {' and '.join(map(str, game.dice))}, and must choose:"
        yield Table((), zip(game.choices))
    else:
        yield f"{game.current} to roll."
    resigned, size = set(game.resigned), game.board.size
    rows = (
        (player.name, "resigned" if player.name in resigned else player.places(size))
        for player in shown_players(game.positions)
    )
    yield Table(("Player", "Square"), rows)
