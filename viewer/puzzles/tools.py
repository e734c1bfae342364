"""What a click, or a digit of the pad, does in play."""

from __future__ import annotations

from dataclasses import dataclass

TOOLS = ("write", "pencil", "highlight", "color")


@dataclass
class Tools:
    chosen: str = TOOLS[0]
    highlighted: int = 0
    """The digit whose candidates stand out, or 0."""
    color: int = 0

    def choose(self, tool: str) -> None:
        """Without a name, the next one."""
        self.chosen = tool or TOOLS[(TOOLS.index(self.chosen) + 1) % len(TOOLS)]

    def highlight(self, digit: int) -> None:
        """The same digit again switches it off."""
        self.highlighted = 0 if digit == self.highlighted else digit
