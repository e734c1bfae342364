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
_ENTITY = re.compile(r"&\w{2,8};")
_QUOTING = re.compile(r"(?: ?>)+ ?")


def without_markup(line: str) -> str:
    """The line without tags such as `[code]` and `<pre>`, backticks, or the `>` of a quotation.

    A link to a puzzle is replaced by its address.
    """
    if quoting := _QUOTING.match(line):
        line = line[quoting.end() :]
    line = _TAG.sub("", _LINKED_PUZZLE.sub(r"\1", line))
    return _ENTITY.sub(lambda entity: " ".join(html.unescape(entity[0]).split()) or " ", line)
