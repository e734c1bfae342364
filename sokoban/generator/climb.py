"""Hill climbing over rooms. Effort is counted in positions, never read from a clock."""

from __future__ import annotations

from sokoban.generator.candidate import Candidate, try_room
from sokoban.generator.request import Request
from sokoban.generator.rooms import RoomShaper
from sokoban.runtime.randomness import SeededRandom

# Positions searched before giving up. More meets rarer requests, but fails more slowly.
_MOST_WORK = 40_000_000
# The work charged for shaping a room, for each square, so that failed rooms also count.
_SQUARE_WORK = 4
# A climb starts from the best of this many fresh rooms, and ends after this many changes in a row
# that gain nothing. Larger values search each climb better, but leave work for fewer climbs.
_FRESH_ROOMS = 12
_MOST_IDLE_CHANGES = 250
_MOST_CLIMBS = 40
# Work spent after the first level that meets the request. More gives better levels, more slowly.
_EXTRA_WORK = 150_000


def climb(request: Request, seed: int) -> Candidate | None:
    """The best level found, which may fall short of the request."""
    grid, rng = RoomShaper(request.width, request.height), SeededRandom(seed)
    best = current = None
    work = climbs = fresh = idle = 0
    cost = _SQUARE_WORK * request.width * request.height
    limit = _MOST_WORK
    while work < limit and climbs < _MOST_CLIMBS:
        if idle > _MOST_IDLE_CHANGES:
            current, fresh, idle = None, 0, 0
            climbs += 1
        if current is None or fresh < _FRESH_ROOMS:
            room = grid.new_room(rng, request.boxes)
            work += 8 * cost
            fresh += room is not None
        else:
            room = grid.altered(rng, current.room)
            work += cost // 4
            idle += 1
        if room is None:
            continue
        tried = try_room(grid, room, request.scores)
        work += cost + tried.work
        if current is None or tried.rank > current.rank:
            idle = 0
        # Equals are taken too, so that the room drifts across a plateau.
        if current is None or tried.rank >= current.rank:
            current = tried
        if best is None or tried.rank > best.rank:
            best = tried
            if best.rows:
                limit = min(limit, work + _EXTRA_WORK)
    return best
