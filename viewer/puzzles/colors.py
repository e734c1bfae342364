"""The colours of a grid, by what they mean."""

from ..common import theme

GIVEN = theme.BOX
ENTERED = theme.TEXT
COMPUTED = theme.ACCENT
CANDIDATE = theme.MUTED

CELL = theme.mix(theme.PANEL, theme.FLOOR, 0.6)
THIN_LINE = theme.BUTTON_HOVER
THICK_LINE = theme.WALL_LIGHT
CURSOR = (255, 168, 60)

WRONG = (255, 84, 84)
PATTERN = (255, 150, 50)
TRUE = (120, 220, 150)
FALSE = (170, 165, 245)
LINK = theme.ASSIGNMENT
ROLES = {
    "pattern": PATTERN,
    "fin": theme.ACCENT,
    "endo-fin": theme.PLAYER_CAP,
    "on": TRUE,
    "off": FALSE,
}
GUESS = FALSE
HIGHLIGHT = (250, 245, 215)
# The player's colours. Saved work refers to them by position. Neighbours make a contrasting pair.
PALETTE = (
    (86, 170, 245), (245, 160, 60),
    (100, 205, 130), (235, 125, 190),
    (240, 225, 95), (165, 140, 245),
)  # fmt: skip
GROUPS = ((96, 214, 208), theme.PLAYER_CAP, theme.ASSIGNMENT, (150, 180, 255), (200, 160, 130))
