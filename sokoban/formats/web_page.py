"""The text of a saved web page."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html.parser import HTMLParser

from sokoban.errors import UnreadableInput
from sokoban.runtime.decoding import check_size

_HIDDEN = {"script", "style", "template", "select"}
_LINES = {"div", "li", "tr", "dt", "dd"}
_PARAGRAPHS = {"p", "pre", "textarea", "table", "td", "blockquote", "hr", "ul", "ol", "title"}
_HEADING = re.compile("h[1-6]")


def page_text(pieces: Iterable[str], file: str) -> list[tuple[int, str]]:
    """The lines that a browser shows, each with the line of the file where it starts."""
    page, size, text = _Page(), 0, []
    for piece in pieces:
        size += len(piece)
        check_size(size, file)
        text.append(piece)
    try:
        # The parser takes quadratic time over a tag that is unfinished, so it never gets a part
        # of the text, and one at the end is dropped, as a browser drops it.
        page.feed("".join(text))
        page.rawdata = page.rawdata.partition("<")[0]
        page.close()
    except AssertionError as error:  # how the parser refuses an unknown `<![`
        raise UnreadableInput(f"{file}, line {page.getpos()[0]}: bad HTML: {error}") from None
    page.end_line()
    return page.lines


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines: list[tuple[int, str]] = []
        self._parts: list[str] = []
        self._number = 1
        self._hidden = ""
        self._preformatted = False
        self._after_break = False
        self._block_start = 0

    def end_line(self, *, even_if_blank: bool = False) -> None:
        text = "".join(self._parts).rstrip()
        if text or even_if_blank:
            self.lines.append((self._number, text))
        self._parts.clear()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag == "br":
            self.end_line(even_if_blank=True)
            self._after_break = True
        elif tag in _HIDDEN:
            self._hidden = self._hidden or tag
        self._separate(tag)
        if tag in ("pre", "textarea"):
            self._preformatted = True
        elif tag == "title":
            self._parts.append("Collection: ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._hidden:
            self._hidden = ""
        self._separate(tag)
        if tag in ("pre", "textarea"):
            self._preformatted = False

    def _separate(self, tag: str) -> None:
        is_paragraph = tag in _PARAGRAPHS or _HEADING.fullmatch(tag)
        if is_paragraph or tag in _LINES:
            self.end_line()
            # A <div> may hold one row of a board, or all of it.
            if is_paragraph or len(self.lines) > self._block_start + 1:
                self.end_line(even_if_blank=True)
            self._block_start, self._after_break = len(self.lines), True

    def handle_data(self, data: str) -> None:
        if self._hidden:
            return
        # Line ends count even outside <pre>, since a style sheet may keep them.
        for index, text in enumerate(re.split("\r*\n|\r", data)):
            if index and not self._after_break:
                self.end_line(even_if_blank=self._preformatted)
            elif index:
                self._parts.clear()
                text = text if self._preformatted else text.lstrip(" \t")
            if text.strip(" \t") or (index and self._preformatted):
                self._after_break = False
            if not self._parts:
                self._number = self.getpos()[0] + index
            if text:
                self._parts.append(text)
