"""Option types, and the options that commands share."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from pathlib import Path

import click


@dataclass(frozen=True)
class Selection:
    """Positions counted from 1, kept as ranges because a range may be huge."""

    ranges: tuple[range, ...]

    def __contains__(self, number: int) -> bool:
        return any(number in part for part in self.ranges)

    @property
    def last(self) -> int:
        return max(part[-1] for part in self.ranges)


class SelectionType(click.ParamType[Selection]):
    """`3`, or `1-10,15`."""

    name = "ranges"

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> Selection:
        ranges = []
        for part in value.split(","):
            found = re.fullmatch(r"\s*([0-9]{1,18})\s*(?:-\s*([0-9]{1,18})\s*)?", part)
            if not found:
                self.fail(f"{part!r} is not a number or a range; write 3 or 1-10,15.", param, ctx)
            first, last = int(found[1]), int(found[2] or found[1])
            if first == 0:
                self.fail("levels are counted from 1.", param, ctx)
            if last < first:
                self.fail(f"the range {first}-{last} runs backwards.", param, ctx)
            ranges.append(range(first, last + 1))
        return Selection(tuple(ranges))


class PositiveNumber(click.ParamType[float]):
    """Unlike `click.FloatRange`, this refuses nan and infinity."""

    name = "number"

    def convert(
        self, value: str | float, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        try:
            number = float(value)
        except ValueError:
            number = math.nan
        if not 0 < number < math.inf:
            self.fail(f"{value!r} is not a positive, finite number.", param, ctx)
        return number


FILE_HELP = (
    "FILE is a file of levels, a folder of such files, - for standard input,"
    " or the name of a bundled collection such as starter."
)
FILES_HELP = f"{FILE_HELP} Positions run on from one FILE to the next."
OUTPUT_PATH = click.Path(dir_okay=False, readable=False, path_type=Path)

level_option = click.option(
    "--level",
    "selection",
    type=SelectionType(),
    help="Levels to take, by position from 1: 3 or 1-10,15.  [default: all]",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON object a line, one for each level."
)
