"""What a forum, a web page or a mail puts around a puzzle."""

import html
import re

_FORUM_TAGS = "code|quote|pre|tt|b|i|u|font|size|colou?r|center|spoiler|hide|url"
_TAG = re.compile(
    rf"\[/?(?:{_FORUM_TAGS})(?:[= ][^\[\]]{{0,200}})?\]"
    r"|</?[a-z][a-z0-9]{0,9}(?: [^<>]{0,200})?/?>"
    r"|^ {0,8}```(?:[a-z]{1,20}$)?|`",
    re.IGNORECASE,
)
_LINKED_PUZZLE = re.compile(
    r"""(?:\[url=|<a [^<>]{0,200}?href=)["']?"""
    r"""([^\s"'\]>]{0,200}?(?:suguru/|[0-9.]{81})[^\s"'\]>]*+)"""
    r"[^\]>]{0,200}[\]>][^\[<]*+",
    re.IGNORECASE,
)
_LEAD_IN = re.compile(
    r"^.+?(?:\[code(?:=\w+)?\]|<pre\b[^<>]{0,200}>)(?=(?:<code>)?+[ 0-9.|+-]{4}[^\[<]*+$)",
    re.IGNORECASE,
)
"""Words that share a line with the top of a grid."""
_NEXT_CELL = re.compile(r"</t[dh]>\s*+(?=<t[dh]\b)", re.IGNORECASE)
_ENTITY = re.compile(r"&\w{2,8};")
_AUTOCORRECTED = re.compile(r"[\s0-9.|\u2026]+")
"""A row in which a word processor may have made one character of three dots."""
_QUOTING = re.compile(r"(?: ?>)+ ?")


def without_markup(line: str) -> str:
    """The line without tags such as `[code]` and `<pre>`, backticks, or the `>` of a quotation.

    A link to a puzzle is replaced by its address, and tabs part the cells of a table.
    """
    if quoting := _QUOTING.match(line):
        line = line[quoting.end() :]
    line = _NEXT_CELL.sub("\t", _LEAD_IN.sub("", line))
    line = _TAG.sub("", _LINKED_PUZZLE.sub(r"\1", line))
    if _AUTOCORRECTED.fullmatch(line):
        line = line.replace("\u2026", "...")
    return _ENTITY.sub(lambda entity: " ".join(html.unescape(entity[0]).split()) or " ", line)
