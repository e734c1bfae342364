"""Which key gives which command, and the help that says so."""

from .common.keyboard import Keymap

_KEYS = {
    "left": "left a h",
    "up": "up w k",
    "right": "right d l",
    "down": "down s j",
    "undo move": "z u backspace delete ctrl+z ,",
    "redo move": "y insert ctrl+y ctrl+shift+z ctrl+r .",
    "undo push": "shift+left <",
    "redo push": "shift+right >",
    "undo box": "ctrl+left shift+z shift+u shift+backspace",
    "redo box": "ctrl+right shift+y",
    "restart": "home",
    "end": "end",
    "branch": "b",
    "rewind": "x",
    "play": "space",
    "replay": "r",
    "stored": "v",
    "faster": "+ =",
    "slower": "-",
    "hint": "t",
    "solve": "p f4",
    "cancel": "escape",
    "confirm": "return enter",
    "dead_squares": "1",
    "assignment": "2",
    "packing_order": "3",
    "lower_bound": "4",
    "warnings": "5",
    "zoom in": "ctrl++ ctrl+= ctrl+shift+=",
    "zoom out": "ctrl+-",
    "fit": "0 ctrl+0",
    "levels": "tab",
    "previous": "[ pageup",
    "next": "] pagedown",
    "unsolved": "n",
    "collection": "c",
    "copy level": "ctrl+c",
    "copy moves": "ctrl+m",
    "paste": "ctrl+v",
    "paste moves": "ctrl+p",
    "export": "ctrl+e",
    "help": "f1 ?",
    "quit": "ctrl+q",
}
_REPEATING = ["left", "up", "right", "down", "previous", "next"]
_REPEATING += [command for command in _KEYS if command.startswith(("undo", "redo", "zoom"))]

_HELP = {
    "Play": (
        ("Arrows, WASD, HJKL", "Move"),
        ("Click a square", "Walk there"),
        ("Drag or click a box", "Push it to a dot"),
        ("Click the player", "Show the reach"),
        ("T", "Hint; again to make it"),
        ("P", "Solve from here"),
        ("Esc", "Cancel"),
    ),
    "History": (
        ("Z, Y", "Undo, redo a move"),
        ("Shift+Left, Right", "Undo, redo a push"),
        ("Ctrl+Left, Right", "Undo, redo a box"),
        ("Home, End", "Restart, redo all"),
        ("X", "Before the losing push"),
        ("B", "Another branch"),
    ),
    "Replay": (
        ("Space", "Play or pause"),
        ("R", "Replay from the start"),
        ("+, -", "Faster, slower"),
        ("V", "Stored solutions"),
        ("Any move", "Take over"),
    ),
    "View": (
        ("1, 2", "Dead squares, pairing"),
        ("3, 4", "Packing order, bound"),
        ("5", "Deadlock warnings"),
        ("Wheel, 0", "Zoom, fit"),
        ("Drag the floor", "Pan"),
        ("F11", "Full screen"),
    ),
    "Levels": (
        ("Tab", "Browse"),
        ("Page Up, Down", "Previous, next"),
        ("N", "Next unsolved"),
        ("C", "Next collection"),
        ("Drop a file", "Open it"),
    ),
    "Share": (
        ("Ctrl+C, Ctrl+M", "Copy level, moves"),
        ("Ctrl+V", "Paste either"),
        ("Ctrl+E", "Export as .sok"),
        ("Ctrl+Q", "Quit; all is saved"),
    ),
}


KEYMAP = Keymap(_KEYS, _REPEATING, _HELP)
