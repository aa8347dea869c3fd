"""Pictures for both games: one description (`scene`), written as SVG, PDF or PNG."""

from __future__ import annotations

from collections.abc import Sequence

from ladderlab._arguments import one_of, text
from ladderlab._errors import LadderlabError
from ladderlab._extras import needs_extra
from ladderlab._io.files import FilePath, file_path, write_whole
from ladderlab._render.drawing import svg
from ladderlab._render.drawing.scene import Block

PAPER_POINTS = {"A4": (595.28, 841.89), "A3": (841.89, 1190.55), "Letter": (612.0, 792.0)}


def write(
    blocks: Sequence[Block], path: FilePath, *, title: str, paper: str, font: FilePath | None
) -> None:
    """Writes the blocks, one under another, in the format that the path's suffix names."""
    target = file_path(path)
    page = PAPER_POINTS[one_of("paper", text("paper", paper).capitalize(), PAPER_POINTS)]
    font_file = None if font is None else file_path(font)
    content: str | bytes
    match target.suffix.lower():
        case ".svg":
            content = svg.render(blocks, title)
        case ".pdf":
            with needs_extra("pdf"):
                from ladderlab._render.drawing import pdf
            content = pdf.render(blocks, title, page, font_file)
        case ".png":
            with needs_extra("png"):
                from ladderlab._render.drawing import png
            content = png.render(blocks, font_file)
        case _:
            raise LadderlabError(f"{target}: a picture's name must end in .svg, .pdf or .png")
    write_whole(target, content)
