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
    "go up": "shift+r",
    "keep": "shift+s",
    "tool": "q",
    **{f"highlight:{digit}": f"ctrl+{digit}" for digit in range(1, 10)},
    "filter": "/",
    "backdoors": "f5",
    "train": "ctrl+t",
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

# A third item names the one kind of puzzle that a line is for.
_HELP: dict[str, tuple[tuple[str, ...], ...]] = {
    "Write": (
        ("Arrows, click", "Move the cursor"),
        ("1 to 9", "Write a digit"),
        ("A to P, or 1 then 0", "Write 10 and above", "sudoku"),
        ("Delete, 0", "Empty the cell"),
        ("Click a candidate", "Enter it"),
        ("Right-click, Shift+1", "Strike, or pencil in"),
        ("V", "Candidates, own marks"),
        ("Ctrl+1 to 9", "Highlight a digit"),
        ("Q", "Next tool, e.g. Colour"),
    ),
    "Enter a puzzle": (
        ("Tab", "Next mode"),
        ("Space, Backspace", "Next, previous cell"),
        ("Left, right button", "Draw, erase borders", "tectonic"),
        ("Shift+Arrows", "Switch a border", "tectonic"),
    ),
    "History and trials": (
        ("Z, Y", "Undo, redo"),
        ("Home, End", "To the start, redo all"),
        ("Ctrl+B", "Another branch"),
        ("S, R", "Store, reload"),
        ("Shift+R, Shift+S", "Go up, keep the trial"),
    ),
    "Help": (
        ("Enter, T", "Hint; again to apply"),
        ("Space", "Apply, show the next"),
        ("W, /", "All steps, filter them"),
        ("U", "Solve up to"),
        ("F4", "Solve; next solution"),
        ("F5", "Backdoors"),
        ("Esc", "Cancel"),
    ),
    "View": (
        ("X", "Error marks"),
        ("Wheel, +, -", "Zoom"),
        ("F2", "Techniques, options"),
        ("F3", "Group patterns", "tectonic"),
        ("F11", "Full screen"),
    ),
    "Puzzles": (
        ("Ctrl+N, O, S", "New, open, save"),
        ("Ctrl+T", "Train a technique"),
        ("Ctrl+C, V, P", "Copy, paste, print"),
        ("Page Up, Down", "Previous, next"),
        ("Drop a file", "Open it"),
        ("Ctrl+Q", "Quit; work is kept"),
    ),
}


def keymap(kind: str) -> Keymap:
    help = {
        heading: [(keys, meaning) for keys, meaning, *only in lines if only in ([], [kind])]
        for heading, lines in _HELP.items()
    }
    return Keymap(_KEYS, _REPEATING, help)
