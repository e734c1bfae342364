"""`sokoban sudoku` and `sokoban tectonic`: one set of commands, which get the kind as `ctx.obj`."""

from __future__ import annotations

from importlib import import_module

import click

# Each command's module. They load on demand, so that Sokoban's commands do not wait for them.
_COMMANDS = {
    "solve": "solve",
    "check": "reason",
    "rate": "reason",
    "explain": "reason",
    "steps": "reason",
    "hint": "reason",
    "backdoors": "reason",
    "generate": "make",
    "convert": "make",
    "config": "config",
    "play": "play",
    "print": "printing",
    "booklet": "booklet",
}


class PuzzleGroup(click.Group):
    """The commands for the kind of puzzle that the group is named after."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        from sokoban.puzzles.common.kind import kind_named

        ctx.obj = kind_named(str(self.name))
        module = import_module(f"{__name__}.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


sudoku = PuzzleGroup("sudoku", help="Solve, explain, rate and generate sudoku.")
tectonic = PuzzleGroup("tectonic", help="Solve, explain, rate and generate tectonics (Suguru).")
