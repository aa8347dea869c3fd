"""Lines, tables and a picture as HTML.

It has no colours, ids, scripts or style sheets, so it follows the notebook's theme and keeps its
text through a sanitiser.
"""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice

from ladderlab._summaries import Part, Table

MOST_ROWS = 20
_MOST_COLUMNS = 12


def page(parts: Iterable[Part], picture: str = "", *, align: str = "right") -> str:
    """`picture` is from `image`. `align` is for the tables' columns after the first."""
    body = "".join(
        _table(part, align) if isinstance(part, Table) else f"<div>{escape(part)}</div>"
        for part in parts
        if part
    )
    # The classes keep MathJax 2 and 3 from reading "$5 and $6" as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{body}{picture}</div>'


def image(svg: str, description: str) -> str:
    """As an `img`, since the ids of inline SVGs would clash on one page."""
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" width="480" style="max-width:100%">'


def _table(table: Table, align: str) -> str:
    rows = list(islice(table.rows, MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        rows[-1] = ["…"] * len(rows[-1])
    header = _row(table.header, align, "b") if table.header else ""
    body = "".join(_row(row, align, "span") for row in rows)
    return f'<table style="margin:0.6em 0;table-layout:auto">{header}{body}</table>' if rows else ""


def _row(cells: Sequence[object], align: str, tag: str) -> str:
    """Only `td`, since nbconvert's sanitiser prints `th` and `thead` as text."""
    shown = [*cells[:_MOST_COLUMNS], "…"] if len(cells) > _MOST_COLUMNS else cells
    texts = (escape("-" if cell is None else str(cell)) for cell in shown)
    row = "".join(
        f'<td style="text-align:{align if column else "left"}"><{tag}>{text}</{tag}></td>'
        for column, text in enumerate(texts)
    )
    return f"<tr>{row}</tr>"
