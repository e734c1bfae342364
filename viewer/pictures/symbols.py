"""The game's sprites as SVG shapes, on a tile of 100 units."""

from __future__ import annotations

from ..common import theme
from ..common.theme import Color, darker, lighter
from ..scene import BOX_COLORS, GAZE

_BLACK = (0, 0, 0)


def css(color: Color) -> str:
    return "#" + bytes(color).hex()


def rect(color: Color, bounds: tuple[float, ...], radius: float = 0, opacity: float = 1) -> str:
    """Bounds are left, top, right, bottom."""
    left, top, right, bottom = bounds
    size = f'x="{left:g}" y="{top:g}" width="{right - left:g}" height="{bottom - top:g}"'
    return f'<rect {size} rx="{radius:g}" fill="{css(color)}" fill-opacity="{opacity:g}"/>'


def disc(color: Color, radius: float, opacity: float = 1) -> str:
    return f'<circle cx="50" cy="50" r="{radius:g}" fill="{css(color)}" fill-opacity="{opacity}"/>'


def stroke(color: Color, path: str, width: float) -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{css(color)}" stroke-width="{width:g}"'
        ' stroke-linecap="round" stroke-linejoin="round"/>'
    )


def fill(color: Color, path: str, opacity: float = 1) -> str:
    return f'<path d="{path}" fill="{css(color)}" fill-opacity="{opacity:g}"/>'


def _block(color: Color, bounds: tuple[float, ...], radii: list[float]) -> str:
    """A rectangle with a radius for each corner, clockwise from the top left."""
    left, top, right, bottom = bounds
    a, b, c, d = radii
    return fill(
        color,
        f"M{left} {top + a}a{a} {a} 0 0 1 {a} {-a}H{right - b}a{b} {b} 0 0 1 {b} {b}"
        f"V{bottom - c}a{c} {c} 0 0 1 {-c} {c}H{left + d}a{d} {d} 0 0 1 {-d} {-d}z",
    )


def wall(sides: str) -> str:
    """`sides` tells what is above, right, below and left: (w)all, (f)loor or (n)othing."""
    up, _, down, _ = (side == "w" for side in sides)
    shapes, radii = [], list[float]()
    for corner, (x, y) in enumerate(((0, 0), (50, 0), (50, 50), (0, 50))):
        beside = sides[corner - 1] + sides[corner]
        radii.append(0 if "w" in beside else 20)
        if "f" in beside and "w" not in beside:
            shapes.append(rect(theme.FLOOR, (x, y, x + 50, y + 50)))
    # A little over the next tile, or smoothing would show a seam between the two.
    right, foot = (102 if side == "w" else 100 for side in sides[1:3])
    top, bottom = 0 if up else 5, foot if down else 80
    if not down:
        shapes.append(_block(theme.WALL_SIDE, (0, 50, right, foot), [0, 0, *radii[2:]]))
    if not up:
        shapes.append(_block(theme.WALL_LIGHT, (0, 0, right, 50), [*radii[:2], 0, 0]))
    shapes.append(_block(theme.WALL, (0, top, right, bottom), radii))
    joints = f"M0 42h100v3.5H0zM24 {top}h3.5V42H24zM73 42h3.5V{min(bottom, 100)}H73z"
    shapes.append(fill(theme.WALL_JOINT, joints + ("M0 96.5h100v3.5H0z" if down else "")))
    return "".join(shapes)


def floor(alternate: bool, under_wall: bool) -> str:
    color = theme.FLOOR_ALTERNATE if alternate else theme.FLOOR
    shadow = [rect(_BLACK, (0, 0, 100, depth), opacity=0.08) for depth in (4, 8, 12, 16)]
    return "".join([rect(color, (0, 0, 102, 102)), *(shadow if under_wall else ())])


def hatching() -> str:
    bands = "".join(
        f"M{x - 4:.1f} 0h8L0 {x + 4:.1f}v-8zM{x - 4:.1f} 100h8L100 {x + 4:.1f}v-8z"
        for x in (100 / 3, 200 / 3)
    )
    bands += "M0 0h4L0 4zM100 100h-4l4-4zM96 0h4v4L4 100H0v-4z"
    tint = rect(theme.DEAD_SQUARE, (0, 0, 100, 100), opacity=0.1)
    return tint + fill(theme.DEAD_SQUARE, bands, 0.35)


def goal() -> str:
    ring = stroke(theme.GOAL, "M28 50a22 22 0 0 1 44 0a22 22 0 0 1-44 0", 5.5)
    return disc(theme.GOAL, 25, 0.16) + ring + disc(theme.GOAL, 8)


def guilty_square() -> str:
    outline = "M18 4.5h64q13.5 0 13.5 13.5v64q0 13.5-13.5 13.5H18Q4.5 95.5 4.5 82V18Q4.5 4.5 18 4.5"
    return rect(theme.DANGER, (2, 2, 98, 98), 16, 0.2) + stroke(theme.DANGER, outline, 5)


def box(state: str) -> str:
    color = BOX_COLORS[state]
    planks = fill(darker(color, 0.3), "M38.5 19h2.5v53h-2.5zM59 19h2.5v53H59z")
    marks = {
        "loose": planks + stroke(color, "M21 70L79 21", 11),
        "home": stroke(theme.PLAYER, "M34 46L46 58L67 33", 9),
        "guilty": stroke(theme.PLAYER, "M37 32L63 58M63 32L37 58", 9),
    }
    return (
        rect(_BLACK, (6, 20, 94, 98), 14, 0.27)
        + rect(darker(color, 0.36), (8, 10, 92, 93), 12)
        + rect(lighter(color, 0.35), (8, 6, 92, 82), 12)
        + rect(color, (8, 9, 92, 82), 12)
        + rect(darker(color, 0.17), (19, 19, 81, 72), 5)
        + marks[state]
    )


def player(facing: str) -> str:
    x, y = GAZE[facing]
    trim = darker(theme.PLAYER_CAP, 0.2)
    eyes = [(left + 9 * x, 47 + 6 * y) for left in (33.5, 57.5)]
    return (
        rect(_BLACK, (17, 76, 83, 97), 10, 0.27)
        + "".join(rect(trim, (foot, 76, foot + 19, 93), 7) for foot in (27, 54))
        + rect(darker(theme.PLAYER, 0.2), (16, 14, 84, 86), 30)
        + rect(theme.PLAYER, (16, 12, 84, 80), 30)
        + _block(theme.PLAYER_CAP, (17, 7, 83, 36), [14.5, 14.5, 0, 0])
        + stroke(trim, f"M{17 + 9 * min(x, 0)} 35H{83 + 9 * max(x, 0)}", 8)
        + "".join(rect(theme.INK, (left, top, left + 9, top + 15), 4.5) for left, top in eyes)
    )
