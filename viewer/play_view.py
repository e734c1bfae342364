"""Draws the playing screen: heading, board, message, timeline and buttons."""

from __future__ import annotations

from pygame import Rect

from sokoban.model import square_name

from .common import theme
from .common.camera import Camera
from .common.notice import Notice
from .common.widgets import Button, Canvas
from .display import display_of
from .document import Document
from .painter import BoardPainter
from .scene import Point

_OFFERS = {
    "next": "Next level (Enter)",
    "rewind": "Rewind (X)",
    "cancel": "Cancel (Esc)",
    "hint": "Do it (T)",
    "solve": "Solve (P)",
    "order": "Find one (Enter)",
    "levels": "Levels (Tab)",
}
_OVERLAYS = (
    ("dead_squares", "Dead", "Shade squares from which no box reaches a goal (1)"),
    ("assignment", "Pairs", "Pair each box with a goal (2)"),
    ("packing_order", "Order", "Number the goals in the order a solution fills them (3)"),
    ("lower_bound", "Bound", "Show the fewest pushes that could be left (4)"),
    ("warnings", "Warn", "Show deadlocks (5)"),
)


class PlayView:
    """Belongs to one session, so each level starts with a fresh camera."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self.session = document.session
        level = self.session.game.level
        self.camera = Camera(level.width, level.height)
        self.timeline = Rect(0, 0, 0, 0)
        self.notice = Notice("")
        self._painter: BoardPainter | None = None
        self._followed: Point | None = None

    def draw(self, canvas: Canvas) -> None:
        window, px = canvas.rect, canvas.px
        heading = Rect(0, 0, window.w, px(56))
        controls = Rect(0, window.h - px(76), window.w, px(76))
        message = Rect(0, controls.y - px(52), min(window.w - px(20), px(980)), px(46))
        message.centerx = window.centerx
        canvas.surface.fill(theme.BACKGROUND)
        self._draw_board(canvas, Rect(0, heading.h, window.w, message.y - px(4) - heading.h))
        self._draw_heading(canvas, heading)
        self._draw_controls(canvas, controls)
        canvas.banner(message, self.notice, _OFFERS)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        camera = self.camera
        camera.frame(area, canvas.scale)
        pointed = camera.square_at(canvas.pointer) if area.collidepoint(canvas.pointer) else None
        seen = display_of(self.session, pointed)
        self.notice = seen.notice
        if seen.scene.player != self._followed and not self.session.search:
            self._followed = seen.scene.player
            camera.follow(seen.scene.player)
        if self._painter is None or self._painter.tile != camera.tile:
            self._painter = BoardPainter(self.session.game.level, camera.tile)
        canvas.surface.set_clip(area)
        self._painter.paint(canvas.surface, seen.scene, seen.overlays, camera.origin)
        canvas.surface.set_clip(None)
        if pointed and pointed in self.session.game.level.floor:
            # Show the square's name, because messages refer to squares by name.
            corner = Rect(canvas.px(8), area.y + canvas.px(8), canvas.px(58), canvas.px(26))
            canvas.plate(corner, theme.PANEL)
            canvas.text(square_name(pointed), 19, theme.MUTED, center=corner.center)

    def _draw_heading(self, canvas: Canvas, area: Rect) -> None:
        document, px = self._document, canvas.px
        canvas.surface.fill(theme.PANEL, area)
        buttons = [Button("levels", icon="grid", tip="All levels (Tab)")]
        if area.w > px(700):
            first, last = document.index == 0, document.index == len(document.entries) - 1
            buttons += [
                Button("previous", icon="previous", tip="Previous (PgUp)", enabled=not first),
                Button("next", icon="next", tip="Next (PgDn)", enabled=not last),
            ]
        left = canvas.row(buttons, midleft=(px(12), area.centery)).right + px(14)
        figures = reversed(self._figures(roomy=area.w > px(700)))
        right = canvas.figures(((*each, theme.TEXT) for each in figures), area.right - px(16))
        entry = document.entry
        title = entry.title or f"Level {entry.number}"
        whole = document.entries[-1].number == len(document.entries)
        place = f"{entry.number} of {len(document.entries)}" if whole else f"No. {entry.number}"
        details = filter(None, [place, entry.collection, self.session.game.level.author])
        canvas.titles(title, " · ".join(details), left, right)

    def _figures(self, roomy: bool) -> list[tuple[str, str]]:
        session = self.session
        game, record, analysis = session.game, session.record, session.analyzer.analysis
        figures = [("BEST", record.best)] if record.solved and roomy else []
        if session.settings.lower_bound:
            bound = analysis.lower_bound if analysis else None
            figures.append(("BOUND", "-" if bound is None else f"{bound:,}"))
        goals = game.level.goals
        if roomy:
            figures.append(("GOALS", f"{len(game.boxes & goals):,}/{len(goals):,}"))
        return [*figures, ("MOVES", f"{game.cursor:,}"), ("PUSHES", f"{game.pushes:,}")]

    def _draw_controls(self, canvas: Canvas, area: Rect) -> None:
        session, px = self.session, canvas.px
        canvas.surface.fill(theme.PANEL, area)
        self._draw_timeline(canvas, Rect(px(20), area.y + px(14), area.w - px(40), px(6)))
        y = area.bottom - px(24)
        left = canvas.row(self._transport(), midleft=(px(12), y)).right + px(14)
        purpose = session.search.purpose if session.search else None
        helpers = [
            Button("hint", "Hint", tip="Show the next box to push (T)", lit=purpose == "hint"),
            Button("solve", "Solve", tip="Solve from here (P)", lit=purpose == "solve"),
            Button("help", "?", tip="Help (F1)"),
        ]
        right = canvas.row(helpers, midright=(area.right - px(12), y)).x - px(14)

        # A narrow window drops the buttons below. Their keys still work.
        if right - left >= px(138):
            slower = Button("slower", icon="minus", tip="Slower (-)")
            left = canvas.row([slower], midleft=(left, y)).right
            middle = (left + px(35), y + 1)
            canvas.text(f"{session.settings.speed:,}/s", 20, theme.MUTED, center=middle)
            faster = Button("faster", icon="plus", tip="Faster (+)")
            left = canvas.row([faster], midleft=(left + px(70), y)).right + px(14)
        overlays = [
            Button(name, text, tip=tip, lit=getattr(session.settings, name))
            for name, text, tip in _OVERLAYS
        ]
        if right - left >= canvas.width_of(overlays):
            right = canvas.row(overlays, midright=(right, y)).x - px(14)
        branch = [Button("branch", "Branch", tip="Switch to another line that you tried (B)")]
        if session.game.history.forks and right - left >= canvas.width_of(branch):
            canvas.row(branch, midleft=(left, y))

    def _transport(self) -> list[Button]:
        game, playing = self.session.game, self.session.playhead.playing
        back, ahead = game.can_undo, game.cursor < len(game.line)
        return [
            Button("restart", icon="start", tip="Restart (Home)", enabled=game.cursor > 0),
            Button("undo push", icon="far back", tip="Undo a push (Shift+Left)", enabled=back),
            Button("undo move", icon="back", tip="Undo a move (Z)", enabled=back),
            Button(
                "play",
                icon="pause" if playing else "play",
                tip="Pause (Space)" if playing else "Replay (Space)",
                lit=playing,
                enabled=bool(game.line),
            ),
            Button("redo move", icon="forward", tip="Redo a move (Y)", enabled=ahead),
            Button("redo push", icon="far forward", tip="Redo a push (Shift+Right)", enabled=ahead),
            Button("end", icon="end", tip="Redo all (End)", enabled=ahead),
        ]

    def _draw_timeline(self, canvas: Canvas, bar: Rect) -> None:
        session = self.session
        game, review, losing = session.game, session.analyzer.review, session.analyzer.losing_push
        milestones = review.milestones if review else []
        # Closer ticks than these would merge into one stripe.
        stride = 1 + len(milestones) * canvas.px(6) // max(1, bar.w)
        marks = {
            "ticks": [game.positions.after_pushes(pushes) for pushes, _ in milestones[::stride]],
            "forks": game.history.forks,
            "flags": [losing.move] if losing and session.settings.warnings else [],
        }
        self.timeline = bar
        canvas.timeline(bar, session.playhead.place, len(game.line), marks)
