"""Where a picture goes, and in which format."""

from __future__ import annotations

import io
from collections.abc import Sequence
from pathlib import Path
from typing import IO, cast

from ladderlab._arguments import one_of, text, wrong_type
from ladderlab._errors import LadderlabError
from ladderlab._extras import needs_extra
from ladderlab._io.files import FilePath, file_path, write_whole
from ladderlab._render.drawing import svg
from ladderlab._render.drawing.lettering import caption
from ladderlab._render.drawing.page import PAPER_POINTS, Page
from ladderlab._render.drawing.scene import Block

_FORMATS = ("svg", "pdf", "png")


class Output:
    """A checked request to write a picture to a path or an open binary file."""

    def __init__(
        self,
        target: FilePath | IO[bytes],
        format: str | None,
        paper: str,
        font: FilePath | None,
        font_face: str | None,
    ) -> None:
        if isinstance(target, io.TextIOBase):
            raise wrong_type("path", "a file's path, or a file opened with 'wb'", target)
        is_file = hasattr(target, "write")
        self._target = cast("IO[bytes]", target) if is_file else file_path(target)
        named = self._named_format() if format is None else text("format", format)
        self._format = one_of("format", named.lower().removeprefix("."), _FORMATS)
        self._font = None if font is None else file_path(font)
        self._face = None if font_face is None else caption("font_face", font_face)
        points = PAPER_POINTS[one_of("paper", text("paper", paper).capitalize(), PAPER_POINTS)]
        self.page = Page(*points) if self._format == "pdf" else Page()

    def _named_format(self) -> str:
        if not isinstance(self._target, Path):
            raise LadderlabError("an open file needs format='svg', 'pdf' or 'png'")
        if (suffix := self._target.suffix.lower()[1:]) not in _FORMATS:
            raise LadderlabError(f"{self._target}: a picture's name must end in .svg, .pdf or .png")
        return suffix

    def write(self, blocks: Sequence[Block], key: Sequence[Block], title: str, page: Page) -> None:
        """Writes the blocks one under another. `title` goes in the file's properties.

        The answer `key` never shares a sheet with them: it gets new pages, or a file beside this.
        """
        if self._format == "pdf":
            self.write_pdf([(blocks, page), (key, page)], title)
            return
        content, path = self._render(blocks, title), self._target
        # No key is written beside a pipe or a device.
        if key and isinstance(path, Path) and (path.is_file() or not path.exists()):
            answers = self._render(key, f"Answers: {title}")
            write_whole(path, content)
            write_whole(path.with_stem(f"{path.stem}-answers"), answers)
        else:
            self._save(content)

    def write_pdf(self, sections: Sequence[tuple[Sequence[Block], Page]], title: str) -> None:
        """Each section that has blocks begins a new page, of its own size."""
        with needs_extra("pdf"):
            from ladderlab._render.drawing import pdf
        self._save(pdf.render(sections, title, self._font, self._face))

    def _save(self, content: bytes) -> None:
        if isinstance(self._target, Path):
            write_whole(self._target, content)
        else:
            self._target.write(content)

    def _render(self, blocks: Sequence[Block], title: str) -> bytes:
        if self._format == "svg":
            return svg.render(blocks, title, self._face).encode()
        with needs_extra("png"):
            from ladderlab._render.drawing import png
        return png.render(blocks, self._font, self._face)
