"""What a forum, a web page or a mail puts around a puzzle."""

import re

_FORUM_TAGS = "code|quote|pre|tt|b|i|u|font|size|colou?r|center|spoiler|hide|url"
_TAG = re.compile(
    rf"\[/?(?:{_FORUM_TAGS})(?:[= ][^\[\]]{{0,200}})?\]"
    r"|</?[a-z][a-z0-9]{0,9}(?: [^<>]{0,200})?/?>"
    r"|^ {0,8}```(?:[a-z]{1,20}$)?|`",
    re.IGNORECASE,
)
_QUOTING = re.compile(r"(?: ?>)+ ?")


def without_markup(line: str) -> str:
    """The line without tags such as `[code]` and `<pre>`, backticks, or the `>` of a quotation."""
    if quoting := _QUOTING.match(line):
        line = line[quoting.end() :]
    return _TAG.sub("", line)
