"""Run-length coding, shared by boards and moves."""

import re

_TOKEN = re.compile(r"([0-9]*)(.|\Z)", re.DOTALL)
_CODED = re.compile(r"[0-9()]")
_RUN = re.compile(r"(.)\1{2,}")
_MAX_DEPTH = 100


class RunLengthError(ValueError):
    """Malformed or oversized coding; `offset` is where in the text it shows."""

    def __init__(self, cause: str, offset: int) -> None:
        super().__init__(cause)
        self.offset = offset


def is_coded(text: str) -> bool:
    """Whether the text has counts or groups."""
    return _CODED.search(text) is not None


def expand(text: str, limit: int) -> str:
    """Expand counts and groups, never building more than `limit` symbols."""
    too_long = f"the text expands past the limit of {limit:,} symbols"
    if not is_coded(text):
        if len(text) > limit:
            raise RunLengthError(too_long, limit)
        return text

    size = 0
    pieces: list[str] = []
    groups: list[tuple[list[str], int, int]] = []  # outer pieces, count, offset
    for token in _TOKEN.finditer(text):
        digits, symbol = token.groups()
        offset = token.start()
        if digits and symbol in ("", ")"):
            raise RunLengthError("a count has nothing to repeat", offset)
        if len(digits) > 18:  # int() is slow on very long numbers, or refuses them
            raise RunLengthError(too_long, offset)
        count = int(digits or 1)
        if count == 0:
            raise RunLengthError("a count is zero", offset)
        if symbol == "(":
            if len(groups) == _MAX_DEPTH:
                raise RunLengthError(f"groups nest past the limit of {_MAX_DEPTH}", offset)
            groups.append((pieces, count, offset))
            pieces = []
            continue
        if symbol == ")":
            if not groups:
                raise RunLengthError("')' closes no group", offset)
            symbol = "".join(pieces)
            pieces, count, offset = groups.pop()
            size -= len(symbol)
        size += count * len(symbol)
        if size > limit:
            raise RunLengthError(too_long, offset)
        pieces.append(symbol * count)
    if groups:
        raise RunLengthError("'(' is never closed", groups[-1][2])
    return "".join(pieces)


def compress(text: str) -> str:
    """Replace each run of three or more by a count."""
    return _RUN.sub(lambda run: f"{len(run[0])}{run[1]}", text)
