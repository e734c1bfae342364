"""Pages as vector PDF. It needs reportlab, but not pygame."""

from __future__ import annotations

import io
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, NamedTuple

from sokoban.errors import SokobanError
from sokoban.runtime.text import clean_line

from . import pages
from .pages import Placed, Size

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

# Half the height of Helvetica's figures, as a share of its size.
_HALF_FIGURE = 0.35
_LONGEST_CAPTION = 300  # characters: more than a line holds, yet quick to shorten
# A booklet's page of solutions holds about this many cells, in at most this many grids. More
# save paper, but make the digits smaller.
_SOLUTION_CELLS, _MOST_SOLUTIONS = 1300, 12


def require_reportlab() -> None:
    if find_spec("reportlab") is None:
        raise SokobanError("printing needs reportlab: pip install reportlab")


def to_pdf(
    items: Sequence[Placed],
    paper: Size,
    *,
    candidates: bool = False,
    solutions: bool = False,
    cancel: Event | None = None,
) -> bytes:
    answers = list(pages.solved(items, cancel)) if solutions else []
    sections = [_Section(items, candidates), _Section(answers, False)]
    return _write(sections, paper, items[0].puzzle.kind.name.title())


def to_booklet(
    items: Sequence[Placed], paper: Size, per_page: int, title: str, candidates: bool
) -> bytes:
    """Pages with a heading and a number. The solutions follow, smaller, to save paper."""
    grid = items[0].puzzle.grid
    fitting = _SOLUTION_CELLS // max(grid.rows, grid.columns) ** 2
    answers = pages.arranged(
        list(pages.solved(items)), paper, max(per_page, min(_MOST_SOLUTIONS, fitting))
    )
    sections = [
        _Section(pages.arranged(items, paper, per_page), candidates, title),
        _Section(answers, False, f"{title}: solutions" if title else "Solutions"),
    ]
    return _write(sections, paper, title)


class _Section(NamedTuple):
    items: Sequence[Placed]
    candidates: bool
    heading: str | None = None
    """With one, the pages are numbered too."""


def _write(sections: Sequence[_Section], paper: Size, title: str) -> bytes:
    require_reportlab()
    from reportlab.pdfgen.canvas import Canvas

    stream = io.BytesIO()
    canvas = Canvas(stream, pagesize=paper, pageCompression=1)
    canvas.setTitle(clean_line(title))
    canvas.setCreator("sokoban")
    canvas.setAuthor("")
    canvas.setSubject("")
    pen = _PdfPen(canvas, paper[1])
    for items, candidates, heading in sections:
        for page in pages.by_page(items):
            canvas.setLineCap(2)
            for item in page:
                pages.draw(pen, item, candidates)
            if heading is not None:
                pages.draw_margins(pen, paper, heading, canvas.getPageNumber())
            canvas.showPage()
    canvas.save()
    return stream.getvalue()


class _PdfPen:
    def __init__(self, canvas: Canvas, height: float) -> None:
        self._canvas = canvas
        self._height = height

    def line(self, start: Size, end: Size, width: float, grey: float) -> None:
        self._canvas.setLineWidth(width)
        self._canvas.setStrokeGray(grey)
        self._canvas.line(start[0], self._height - start[1], end[0], self._height - end[1])

    def digit(self, text: str, centre: Size, size: float, grey: float, bold: bool) -> None:
        self._canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
        self._canvas.setFillGray(grey)
        baseline = self._height - centre[1] - size * _HALF_FIGURE
        self._canvas.drawCentredString(centre[0], baseline, text)

    def caption(self, text: str, start: Size, size: float, width: float) -> None:
        canvas, text = self._canvas, clean_line(text[:_LONGEST_CAPTION])
        try:
            text.encode("cp1252")
            font = "Helvetica-Bold"
        except UnicodeEncodeError:
            font = _wider_font()
        shown = text
        while text and canvas.stringWidth(shown, font, size) > width:
            text = text[:-1].rstrip()
            shown = f"{text}..."
        canvas.setFont(font, size)
        canvas.setFillGray(0)
        canvas.drawString(start[0], self._height - start[1], shown)


@cache
def _wider_font() -> str:
    """The window's own font, which also has Greek, Cyrillic and the rest of Latin."""
    from reportlab.pdfbase import pdfmetrics, ttfonts

    spec = find_spec("pygame")
    file = Path(spec.origin or "").with_name("freesansbold.ttf") if spec else None
    if file is None or not file.is_file():
        return "Helvetica-Bold"
    pdfmetrics.registerFont(ttfonts.TTFont("FreeSansBold", str(file)))
    return "FreeSansBold"
