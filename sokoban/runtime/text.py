"""Titles and notes in the one form that a text file can hold and a terminal can show."""

import os
import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\u200b\ufeff]")


def clean_line(text: str) -> str:
    """One line, with single spaces and no control characters."""
    if not text:
        return text
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def common_start(texts: Sequence[str]) -> str:
    """What all the texts start with."""
    return os.path.commonprefix(texts)  # noqa: RUF071 (these are no paths)


def clean_notes(text: str) -> str:
    """Lines without control characters, trailing spaces or blank lines around them."""
    if not text:
        return text
    lines = _UNPRINTABLE.sub(" ", text).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip("\n")
