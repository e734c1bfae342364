"""Which key gives which command, and the help that says so. A to P are digits in large grids."""

from ..common.keyboard import Keymap

_KEYS = {
    **{way: way for way in ("left", "up", "right", "down")},
    **{f"border:{way}": f"shift+{way}" for way in ("left", "up", "right", "down")},
    "first": "home",
    "last": "end",
    "previous": "[ pageup",
    "next": "] pagedown",
    "space": "space",
    "backspace": "backspace",
    "delete": "delete",
    "confirm": "return enter",
    "cancel": "escape",
    "mode": "tab",
    "undo": "z ctrl+z",
    "redo": "y ctrl+y ctrl+shift+z",
    "branch": "ctrl+b",
    "store": "s",
    "reload": "r",
    "candidates": "v",
    "errors": "x",
    "hint": "t",
    "steps": "w",
    "up to": "u",
    "solve": "f4",
    "plus": "+ = ctrl++ ctrl+= ctrl+shift+=",
    "minus": "- ctrl+-",
    "fit": "ctrl+0",
    "new": "ctrl+n",
    "open": "ctrl+o",
    "save": "ctrl+s",
    "save as": "ctrl+shift+s",
    "print": "ctrl+p",
    "copy": "ctrl+c",
    "paste": "ctrl+v",
    "settings": "f2",
    "patterns": "f3",
    "help": "f1 ?",
    "quit": "ctrl+q",
}
_REPEATING = (
    "left", "up", "right", "down", "previous", "next", "space", "backspace", "undo", "redo",
    "plus", "minus", "border:up", "border:down",
)  # fmt: skip

_HELP = {
    "Write": (
        ("Arrows, click", "Move the cursor"),
        ("1 to 9", "Write a digit"),
        ("A to P, or 1 then 0", "Write 10 and above"),
        ("Delete, 0", "Empty the cell"),
        ("Click a candidate", "Enter it"),
        ("Right-click, Shift+1", "Strike, or bring back"),
    ),
    "Enter a puzzle": (
        ("Tab", "Next mode"),
        ("Space, Backspace", "Next, previous cell"),
        ("Left, right button", "Draw, erase borders"),
        ("Shift+Arrows", "Switch a border"),
    ),
    "History": (
        ("Z, Y", "Undo, redo"),
        ("Home, End", "Undo all, redo all"),
        ("Ctrl+B", "Another branch"),
        ("S, R", "Store, reload"),
    ),
    "Help": (
        ("Enter, T", "Hint; again to apply"),
        ("Space", "Apply, show the next"),
        ("W, U", "All steps, solve up to"),
        ("F4", "Solve; next solution"),
        ("Esc", "Cancel"),
    ),
    "View": (
        ("V, X", "Candidates, errors"),
        ("Wheel, +, -", "Zoom"),
        ("F2, F3", "Techniques, patterns"),
        ("F11", "Full screen"),
    ),
    "Puzzles": (
        ("Ctrl+N, O, S", "New, open, save"),
        ("Ctrl+C, V, P", "Copy, paste, print"),
        ("Page Up, Down", "Previous, next"),
        ("Drop a file", "Open it"),
        ("Ctrl+Q", "Quit; work is kept"),
    ),
}

KEYMAP = Keymap(_KEYS, _REPEATING, _HELP)
