"""What each command does to the level being played. Nothing here draws."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from sokoban import IllegalMove, InvalidMoves, verify
from sokoban.model import Square
from sokoban.model.moves import parse_moves

from .analyzer import BackgroundSolve, LiveAnalyzer
from .common.notice import Notice
from .game import MOST_MOVES, GameTree, Stride, checked_moves
from .hints import BoxHint, hint_from
from .playhead import Playhead
from .routes import BoxRoutes, walk, walkable
from .saves import LevelRecord, Settings


class Session:
    """There is no replay mode: a replay redoes the current line, and any move interrupts it."""

    def __init__(
        self,
        game: GameTree,
        record: LevelRecord,
        settings: Settings,
        store: Callable[[GameTree, LevelRecord], None],
    ) -> None:
        self._store = store
        self.game = game
        self.record = record
        self.settings = settings
        self.playhead = Playhead(game)
        self.analyzer = LiveAnalyzer(game)
        self.search: BackgroundSolve | None = None
        self.notice: Notice | None = None
        self.hint: BoxHint | None = None
        self.selection: BoxRoutes | None = None
        self.reachable: frozenset[Square] = frozenset()
        self.rewinding = False
        self.watching = False
        """Whether the line is a file's or the solver's. It is not saved until the player moves."""
        self.unsaved = False
        self._solved: GameTree | None = None
        self._solutions_shown = 0

    @property
    def busy(self) -> bool:
        return self.playhead.moving or self.analyzer.busy or self.search is not None

    def update(self, seconds: float) -> None:
        if self.search and self.search.task.done:
            search, self.search = self.search, None
            self._finish_search(search)
        if self.notice:
            left = self.notice.seconds - seconds
            self.notice = replace(self.notice, seconds=left) if left > 0 else None
        self.playhead.advance(seconds, self.settings.speed)
        self.analyzer.update(seconds)
        if self.rewinding:
            self._finish_rewind()

    def close(self) -> None:
        self.interrupt()
        self.analyzer.close()
        self.save()

    def save(self) -> None:
        if self.unsaved:
            # Cleared even if saving fails: that is reported, and the next move tries again.
            self.unsaved = False
            self._store(self.game, self.record)

    def interrupt(self) -> bool:
        """Cancel any search, replay, selection, hint or message. Returns whether there was one."""
        marked = self.selection or self.reachable or self.hint or self.notice
        active = bool(marked or self.search or self.playhead.playing or self.rewinding)
        if self.search:
            self.search.task.cancel()
        self.search = self.selection = self.hint = self.notice = None
        self.reachable = frozenset()
        self.playhead.playing = self.rewinding = False
        return active

    def move(self, moves: str) -> None:
        """Make the player's own moves, if they are legal."""
        game = self.game
        self.interrupt()
        # A held key must not spoil a finished game.
        if game.won:
            return
        if self.playhead.place > game.cursor:
            self.playhead.snap()
        if game.play(moves):
            self._take_over()

    def click(self, square: Square) -> None:
        """Pick up a box, put it down, walk, or ask where the player can go."""
        game, held, showing = self.game, self.selection, bool(self.reachable)
        if held and square in held.targets:
            self.move(held.moves_to(square))
            return
        self.interrupt()
        if game.won or square not in game.level.floor or (held and square == held.box):
            return
        if square in game.boxes:
            self._pick_up(square)
        elif held:
            self.notice = Notice("That box cannot be pushed there.", "warning")
        elif square == game.player:
            if not showing:
                self._show_reach()
        elif (moves := walk(game.level, game.boxes, game.player, square)) is not None:
            self.move(moves)
        else:
            self._show_reach()
            self.notice = Notice("Boxes block the way. The dots show where you can walk.")

    def undo(self, stride: Stride) -> None:
        self._navigate(lambda: self.game.undo(stride), smooth=self.game.cursor > 0)

    def redo(self, stride: Stride) -> None:
        self._navigate(lambda: self.game.redo(stride), smooth=True)

    def seek(self, place: int) -> None:
        self._navigate(lambda: self.game.seek(place))

    def restart(self) -> None:
        self._navigate(self.game.restart)
        if self.game.can_undo:
            self.notice = Notice("Restarted. Undo brings the game back.")

    def switch_branch(self) -> None:
        self._navigate(self.game.switch_branch)
        game = self.game
        if game.history.forks:
            ways = game.history.branches_at(game.cursor)
            text = f"One of {ways} lines that part at move {game.cursor:,}. Space plays it."
            self.notice = Notice(text)
        else:
            self.notice = Notice("No branches yet. Undo and try another idea to make one.")

    def toggle_replay(self) -> None:
        if self.playhead.playing:
            self.interrupt()
        else:
            self.replay(from_start=self.game.cursor == len(self.game.line))

    def replay(self, from_start: bool) -> None:
        self.seek(0 if from_start else self.game.cursor)
        self.playhead.playing = bool(self.game.line)
        if not self.game.line:
            self.notice = Notice("There are no moves to replay yet.")

    def watch(self, line: str, start: int = 0) -> None:
        """Replay legal moves from elsewhere. The player's own line stays as a branch."""
        self.save()
        self.watching = True
        self.seek(0)
        self.game.play(line)
        self.seek(start)
        self.analyzer.search_line()
        self.playhead.playing = True

    def watch_stored(self) -> bool:
        """Replay the next of the level's solutions and the player's best. False if none is."""
        level, record = self.game.level, self.record
        stored = {game.moves: game.title or "A saved game" for game in level.solutions}
        for moves, count in ((record.best_moves, "moves"), (record.best_pushes, "pushes")):
            if moves:
                stored.setdefault(moves, f"Your best by {count}")
        if not stored:
            self.notice = Notice("This level has no stored solution.", command="solve")
            return False
        index = self._solutions_shown % len(stored)
        self._solutions_shown += 1
        moves, title = list(stored.items())[index]
        which = f"{title} ({index + 1} of {len(stored)})"
        try:
            self.watch(checked_moves(level, moves))
        except (IllegalMove, InvalidMoves) as error:
            self.notice = Notice(f"{which} cannot be replayed: {error}", "bad")
        else:
            if len(stored) > 1:
                self.notice = Notice(f"{which}. V shows the next.", seconds=3)
        return True

    def paste_moves(self, text: str) -> None:
        """Play moves from the current position, or from the start if only that is legal or wins."""
        game = self.game
        self.interrupt()
        try:
            moves = parse_moves(text)
            if not moves:
                raise InvalidMoves("there are none")
            fits = len(moves) <= MOST_MOVES and len(game.positions.spell(0, moves)) == len(moves)
            lines = [checked_moves(game.level, moves)] if fits else []
            try:
                lines.insert(0, checked_moves(game.level, game.moves + moves))
            except (IllegalMove, InvalidMoves):
                if not lines:
                    raise
        except (IllegalMove, InvalidMoves) as error:
            self.notice = Notice(f"The moves were not pasted: {error}", "bad")
            return
        game.seek(0)
        game.play(max(lines, key=lambda line: verify(game.level, line).status == "solved"))
        self.playhead.snap()
        self._take_over()

    def ask_hint(self) -> None:
        """Show the next box movement or, if it is already shown, make it."""
        if self.hint:
            self.move(self.hint.moves)
        elif not self._show_hint():
            self.start_search("hint")

    def start_search(self, purpose: Literal["hint", "solve", "order"]) -> None:
        """Asking again for the search that is running cancels it."""
        cancelling = self.search is not None and self.search.purpose == purpose
        self.interrupt()
        if cancelling:
            self.notice = Notice("The search is cancelled.")
        elif not self.game.won:
            self.search = BackgroundSolve(self.game.level, self.game.moves, purpose)

    def rewind(self) -> None:
        """Go back to before the losing push, as soon as that is known."""
        self.interrupt()
        self.rewinding = True
        self._finish_rewind()

    def _finish_rewind(self) -> None:
        analyzer = self.analyzer
        if not analyzer.losing_push and not (analyzer.review and analyzer.review.verdict == "dead"):
            analyzer.search_line()
        if losing := analyzer.losing_push:
            self.seek(losing.move - 1)
            fate = "can still be solved" if losing.proved_first else "is not known to be lost"
            text = f"Push {losing.push:,}, on the arrow, lost the game. This position {fate}."
            self.notice = Notice(text)
        elif analyzer.review or (analyzer.error and not analyzer.busy):
            self.rewinding = False
            verdict = analyzer.review.verdict if analyzer.review else ""
            self.notice = {
                "dead": Notice("No losing push was found: the level may be lost from the start."),
                "solvable": Notice("Nothing to rewind: the level can still be solved.", "good"),
            }.get(verdict, Notice("No deadlock was found."))

    def _navigate(self, go: Callable[[], object], smooth: bool = False) -> None:
        before = self.game.cursor, self.game.line
        self.interrupt()
        go()
        if not smooth:
            self.playhead.snap()
        self.unsaved |= not self.watching and before != (self.game.cursor, self.game.line)

    def _take_over(self) -> None:
        """Count the line as the player's own, so that it is saved and a win is recorded."""
        self.watching, self.unsaved = False, True
        game, had_solved = self.game, self.record.solved
        if game.won and self.record.offer(game.moves) and had_solved:
            text = f"A new best! Moves: {game.cursor:,}. Pushes: {game.pushes:,}."
            self.notice = Notice(text, "good", "next")

    def _pick_up(self, box: Square) -> None:
        game = self.game
        routes = BoxRoutes(game.level, game.boxes, game.player, box)
        if routes.targets:
            self.selection, self.reachable = routes, routes.targets
        else:
            self.notice = Notice("That box cannot be pushed from here.", "warning")

    def _show_reach(self) -> None:
        self.reachable = walkable(self.game.level, self.game.boxes, self.game.player)

    def _show_hint(self) -> bool:
        hint = hint_from(self._solved, self.game) if self._solved and not self.game.won else None
        if hint:
            self.interrupt()
            self.hint, self.notice = hint, Notice(hint.text, command="hint")
        return hint is not None

    def _finish_search(self, search: BackgroundSolve) -> None:
        result = search.task.value
        if result is None:
            self.notice = Notice(f"The solver failed: {search.task.error!r}", "bad")
        elif result.solution:
            line = search.moves + result.solution
            self._solved = GameTree(self.game.level)
            self._solved.play(line)
            self.analyzer.packing_order = search.packing_order
            if search.purpose == "solve":
                self.watch(line, len(search.moves))
            elif search.purpose == "hint":
                self._show_hint()
        elif result.status != "unsolvable":
            self.notice = Notice("The solver ran out of memory without an answer.", "warning")
        elif self.game.pushes:
            self.notice = Notice("There is no solution from this position.", "bad", "rewind")
        else:
            self.notice = Notice("This level has no solution.", "bad")
