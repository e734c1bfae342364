"""Draws the grid with its digits, error marks and hint."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import pygame
from pygame import Rect, Vector2

from sokoban.puzzles.common.step import Candidate, Link, Step

from ..common import theme
from ..common.sketch import dot
from ..common.text import label
from ..common.theme import Color
from . import colors
from .geometry import GridGeometry
from .grid_state import Candidates, GridState
from .suggestion import Suggestion


@dataclass(frozen=True)
class Appearance:
    """All that decides how the board looks."""

    state: GridState
    geometry: GridGeometry
    cursor: int | None
    marks: tuple[tuple[int, ...], ...]
    """For each cell the candidates, or own pencil marks, to draw."""
    highlighted: int
    guesses: Candidates
    failed: Candidates
    errors: bool
    suggestion: Suggestion | None


def paint(surface: pygame.Surface, appearance: Appearance) -> None:
    _Painter(surface, appearance).paint()


class _Painter:
    def __init__(self, surface: pygame.Surface, appearance: Appearance) -> None:
        self._surface = surface
        self._appearance = appearance
        self._state = appearance.state
        self._geometry = geometry = appearance.geometry
        self._step = appearance.suggestion.step if appearance.suggestion else None
        self._mistakes = appearance.suggestion.mistakes if appearance.suggestion else ()
        self._faults = appearance.state.faults if appearance.errors else ()
        if appearance.suggestion and appearance.suggestion.contradiction:
            self._faults = (appearance.suggestion.contradiction,)
        self._stroke = max(1, round(geometry.tile / 36))
        clip, shape = surface.get_clip(), geometry.shape
        visible = (cell for cell in shape.cells if clip.colliderect(geometry.rect(cell)))
        self._cells = [cell for cell in visible if cell not in shape.holes]

    def paint(self) -> None:
        surface, geometry, appearance = self._surface, self._geometry, self._appearance
        tints = self._tints()
        for cell in self._cells:
            surface.fill(tints.get(cell, colors.CELL), geometry.rect(cell).clip(surface.get_clip()))
        heavy = max(2, round(geometry.tile / 18))
        for start, end, thick in geometry.shape.edges:
            color = colors.THICK_LINE if thick else colors.THIN_LINE
            pygame.draw.rect(surface, color, geometry.line(start, end, heavy if thick else 1))
        for cell, _ in appearance.guesses:
            frame = geometry.rect(cell).inflate(-3 * heavy, -3 * heavy)
            pygame.draw.rect(surface, colors.GUESS, frame, max(1, heavy // 2), geometry.tile // 4)
        if appearance.cursor is not None:
            frame = geometry.rect(appearance.cursor).inflate(2, 2)
            pygame.draw.rect(surface, colors.CURSOR, frame, heavy, heavy)
        self._draw_digits()
        for link in self._step.links if self._step else ():
            self._draw_link(link)
        if geometry.shows_candidates:
            self._draw_candidates()
        if self._step:
            self._draw_marks(self._step)
        for mistake in self._mistakes:
            if mistake.kind == "entry":
                inset = -geometry.tile // 5
                self._cross(geometry.rect(mistake.cell).inflate(inset, inset))
            else:
                self._draw_disc((mistake.cell, mistake.digit), colors.WRONG)

    def _draw_candidates(self) -> None:
        appearance = self._appearance
        # A step has colours of its own, which the player's would confuse.
        coloring = () if self._step else self._state.coloring
        discs = {(cell, digit): colors.PALETTE[color] for cell, digit, color in coloring}
        for cell in self._cells:
            for digit in appearance.marks[cell]:
                if color := discs.get((cell, digit)):
                    self._draw_disc((cell, digit), color)
                elif digit == appearance.highlighted and not self._step:
                    self._draw_disc((cell, digit), colors.HIGHLIGHT)
                elif (cell, digit) not in appearance.failed:
                    # Two-figure numbers alternate in colour, or neighbours would run together.
                    color = theme.TEXT if digit > 9 and digit % 2 else colors.CANDIDATE
                    self._draw_candidate((cell, digit), color)
        for cell, digit in appearance.failed:
            if not self._state.digits[cell]:
                self._draw_candidate((cell, digit), colors.WRONG)
                spot, reach = self._geometry.spot((cell, digit)), self._geometry.slot * 0.35
                slant = Vector2(reach, -reach)
                pygame.draw.aaline(self._surface, colors.WRONG, spot - slant, spot + slant)

    def _tints(self) -> dict[int, Color]:
        state, step, cursor = self._state, self._step, self._appearance.cursor
        tints = dict.fromkeys(state.shape.open_cells, theme.mix(colors.CELL, theme.BACKGROUND, 0.7))

        def tint(cells: Iterable[int], color: Color, share: float) -> None:
            for cell in set(cells):
                tints[cell] = theme.mix(tints.get(cell, colors.CELL), color, share)

        if step and state.puzzle:
            houses = state.puzzle.grid.houses
            tint((cell for each in step.cover for cell in houses[each].cells), colors.FALSE, 0.12)
            tint((cell for each in step.houses for cell in houses[each].cells), theme.ACCENT, 0.14)
            tints |= dict.fromkeys(step.cells, theme.mix(colors.CELL, colors.PATTERN, 0.28))
        elif digit := self._appearance.highlighted:
            marks = self._appearance.marks
            tint((cell for cell in self._cells if digit in marks[cell]), colors.TRUE, 0.16)
            tint((cell for cell in self._cells if state.digits[cell] == digit), theme.WALL, 0.5)
        elif cursor is not None and state.puzzle and not state.solved:
            tint(state.puzzle.grid.peers[cursor], theme.WALL, 0.13)
            if digit := state.digits[cursor]:
                tint((cell for cell in self._cells if state.digits[cell] == digit), theme.WALL, 0.4)
        for cell, digit, color in () if step else state.coloring:
            if not digit:
                tints[cell] = theme.mix(colors.CELL, colors.PALETTE[color], 0.36)
        for kind, share in (("no-place", 0.1), ("no-option", 0.4), ("clash", 0.3)):
            faulty = (cell for each in self._faults if each.kind == kind for cell in each.cells)
            tint(faulty, colors.WRONG, share)
        tint((each.cell for each in self._mistakes), colors.WRONG, 0.25)
        return tints

    def _draw_digits(self) -> None:
        state, geometry = self._state, self._geometry
        size = geometry.tile * (0.95 if state.shape.highest <= 9 else 0.85)
        stuck = {each.cells[0] for each in self._faults if each.kind == "no-option"}
        for cell in self._cells:
            centre = Vector2(geometry.rect(cell).center)
            if digit := state.digits[cell]:
                color = colors.COMPUTED if (cell, digit) in state.computed else colors.ENTERED
                self._write(str(digit), size, colors.GIVEN if state.givens[cell] else color, centre)
            elif cell in stuck:
                self._write("!", size * 0.8, colors.WRONG, centre)

    def _write(self, text: str, size: float, color: Color, centre: Vector2) -> None:
        line = label(text, round(size), color)
        middle = (round(centre.x), round(centre.y + size * 0.04))
        self._surface.blit(line, line.get_rect(center=middle))

    def _draw_candidate(self, candidate: Candidate, color: Color) -> None:
        scale = 1.08 if self._state.shape.highest <= 9 else 1.35 if candidate[1] <= 9 else 1.2
        size = self._geometry.slot * scale
        self._write(str(candidate[1]), size, color, self._geometry.spot(candidate))

    def _draw_disc(self, candidate: Candidate, color: Color) -> None:
        disc = dot(max(4, round(self._geometry.slot * 1.05)), color, 0.5)
        x, y = self._geometry.spot(candidate)
        self._surface.blit(disc, disc.get_rect(center=(round(x), round(y))))
        self._draw_candidate(candidate, theme.INK)

    def _draw_marks(self, step: Step) -> None:
        state = self._state
        for mark in step.marks:
            color = colors.ROLES.get(mark.role) or colors.GROUPS[mark.group % len(colors.GROUPS)]
            for cell, digit in mark.candidates:
                if not state.digits[cell] and (cell, digit) not in step.eliminations:
                    self._draw_disc((cell, digit), color)
        for cell, digit in step.placements:
            if self._geometry.crowded:
                rect = self._geometry.rect(cell).inflate(-2, -2)
                pygame.draw.rect(self._surface, colors.TRUE, rect)
                self._write(str(digit), rect.h * 0.85, theme.INK, Vector2(rect.center))
            else:
                self._draw_disc((cell, digit), colors.TRUE)
        side = max(4, round(self._geometry.slot))
        for candidate in step.eliminations:
            x, y = self._geometry.spot(candidate)
            frame = Rect(0, 0, side, side).move_to(center=(round(x), round(y)))
            pygame.draw.rect(self._surface, theme.darker(colors.WRONG, 0.6), frame)
            self._cross(frame)
            self._draw_candidate(candidate, theme.TEXT)

    def _cross(self, frame: Rect) -> None:
        pygame.draw.rect(self._surface, colors.WRONG, frame, self._stroke)
        inner = frame.inflate(-2, -2)
        for start, end in ((inner.topleft, inner.bottomright), (inner.bottomleft, inner.topright)):
            pygame.draw.aaline(self._surface, colors.WRONG, start, end)

    def _draw_link(self, link: Link) -> None:
        """An arrow, solid if strong and dashed if weak, bent to keep clear of its neighbours."""
        geometry, joining_width = self._geometry, max(2, round(self._geometry.slot / 3))
        nodes = [[geometry.spot(each) for each in node] for node in (link.start, link.end)]
        for node in nodes:
            for ends in pairwise(node):
                pygame.draw.aaline(self._surface, theme.FAINT, *ends, joining_width)
        start, end = min(product(*nodes), key=lambda pair: pair[0].distance_to(pair[1]))
        length = start.distance_to(end)
        if length < geometry.slot * 1.5:
            return
        sideways = (end - start).normalize().rotate(90)
        bend = (start + end) / 2 + sideways * min(length / 5, geometry.tile / 2)
        pieces = max(6, round(length / max(3, geometry.tile / 11)))
        gap = geometry.slot * 0.55 / length
        shares = (gap + (1 - 2 * gap) * index / pieces for index in range(pieces + 1))
        points = [start.lerp(bend, share).lerp(bend.lerp(end, share), share) for share in shares]
        for index, ends in enumerate(pairwise(points)):
            if link.strong or index % 2 == 0:
                pygame.draw.aaline(self._surface, colors.LINK, *ends, self._stroke)
        back = (points[-2] - points[-1]).normalize() * max(5, geometry.tile / 8)
        head = [points[-1], points[-1] + back.rotate(25), points[-1] + back.rotate(-25)]
        pygame.draw.polygon(self._surface, colors.LINK, head)
        pygame.draw.aalines(self._surface, colors.LINK, True, head)
