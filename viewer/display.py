"""What the playing screen shows in one frame: pieces, overlays and a message."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass

from sokoban import Deadlock
from sokoban.model import Square

from .analyzer import BackgroundSolve
from .common import theme
from .common.notice import Notice, counted
from .scene import Overlays, Point, Scene
from .session import Session


@dataclass(frozen=True)
class Display:
    scene: Scene
    overlays: Overlays
    notice: Notice


def display_of(session: Session, pointer: Square | None = None) -> Display:
    settings, analyzer, search = session.settings, session.analyzer, session.search
    dead_squares = analyzer.dead_squares if settings.dead_squares else frozenset()
    if search and search.purpose == "solve" and search.progress and search.progress.position:
        best = search.progress.position
        scene = Scene(best.boxes, best.player)
        return Display(scene, Overlays(dead_squares=dead_squares), _searching(search))

    scene = session.playhead.scene()
    deadlocks = _deadlocks(session, scene)
    held = session.selection
    overlays = Overlays(
        dead_squares=dead_squares,
        guilty_boxes=frozenset(box for deadlock in deadlocks for box in deadlock.boxes),
        guilty_squares=frozenset(deadlocks[0].squares if deadlocks else ()),
        assignment=_assignment(session, scene) if settings.assignment and not session.hint else (),
        packing_order=analyzer.packing_order if settings.packing_order else {},
        reachable=session.reachable,
        selected=held.box if held else None,
        ghost=pointer if held and pointer in held.targets else None,
        route=_route(session),
        route_color=theme.TEXT if session.hint else theme.DANGER,
    )
    return Display(scene, overlays, _notice(session, deadlocks))


def _deadlocks(session: Session, scene: Scene) -> list[Deadlock]:
    """The analysis can be a frame ahead or behind, so only what fits the picture is shown."""
    analysis = session.analyzer.analysis
    if not analysis or not session.settings.warnings:
        return []
    return [each for each in analysis.deadlocks if all(box in scene.boxes for box in each.boxes)]


def _assignment(session: Session, scene: Scene) -> list[tuple[Point, Square]]:
    goals = session.analyzer.analysis.assignment if session.analyzer.analysis else {}
    pairs: list[tuple[Point, Square]] = [pair for pair in goals.items() if pair[0] in scene.boxes]
    if len(pairs) == len(goals) - 1:
        # A sliding box is on no square, so pair it with the goal that is left over.
        moving = (box for box in scene.boxes if box not in goals)
        left = (goal for box, goal in goals.items() if box not in scene.boxes)
        pairs += zip(moving, left, strict=False)
    return pairs


def _route(session: Session) -> tuple[Square, ...]:
    if session.hint:
        return session.hint.route
    losing = session.analyzer.losing_push
    if losing and session.notice and session.game.cursor == losing.move - 1:
        return losing.source, losing.target
    return ()


def _searching(search: BackgroundSolve) -> Notice:
    doing = {"solve": "Solving", "hint": "Looking for a hint", "order": "Finding a packing order"}
    text = f"{doing[search.purpose]}..."
    if progress := search.progress:
        text += f" {progress.seconds:.0f} s, {counted(progress.nodes, 'position')}."
        if search.purpose == "solve" and progress.position:
            text += " This is the best so far."
    return Notice(text, "warning", "cancel")


def _notice(session: Session, deadlocks: list[Deadlock]) -> Notice:
    game, analyzer = session.game, session.analyzer
    if session.search:
        return _searching(session.search)
    if session.rewinding:
        return Notice("Looking for the losing push...", "warning", "cancel")
    if session.notice:
        return session.notice
    if game.won and not session.playhead.moving:
        score = f"{counted(game.cursor, 'move')} and {counted(game.pushes, 'push', 'pushes')}"
        if session.watching:
            return Notice(f"This solution takes {score}.", "good", "next")
        return Notice(f"Solved in {score}!", "good", "next")
    if deadlocks:
        return Notice(f"Deadlock. {deadlocks[0].reason}", "bad", "rewind" if game.pushes else None)
    if session.selection:
        return Notice("Choose a dotted square, and the box is pushed there.")
    if analyzer.error:
        return Notice(f"The analysis failed: {analyzer.error!r}", "warning")
    if (session.watching or session.playhead.playing) and analyzer.review:
        milestones = analyzer.review.milestones
        index = bisect_left(milestones, (game.pushes + 1, ""))
        if index < len(milestones):
            return Notice(f"Subgoal {index + 1} of {len(milestones)}: {milestones[index][1]}.")
    if session.settings.packing_order and not analyzer.packing_order:
        return Notice("The packing order is read from a solution.", command="order")
    if game.level.starts_solved and not game.pushes:
        return Notice("Every box starts on a goal. Push one, then get them all back.")
    if game.cursor == 0:
        return Notice("Push every box onto a goal. Use the arrow keys, or drag a box. F1 is help.")
    return Notice("")
