"""Which strategies run for each choice of algorithm, and on which thread."""

from __future__ import annotations

from functools import partial
from random import Random

from sokoban.solver import strategies as quick
from sokoban.solver.configurations import Configuration
from sokoban.solver.parts import by_parts
from sokoban.solver.runner import MILLISECOND, Runner
from sokoban.solver.scheduler import Strategy
from sokoban.solver.sublevels import Portfolio
from sokoban.solver.turns import by_turns

# Boxes times squares, from which `runs` is tried before anything else is set up.
_LARGE = 20_000
# Up to so many squares of floor, the two ends mostly meet without being steered together.
_SMALL = 80
# With this part of the boxes on goals from the start, distances to the goals say little.
_MOSTLY = 0.6
# Boxes that average fewer pushes than this to a goal have no goal room to be packed into.
_NEAR = 3
# Once a level has proved not to be easy: the share of each end of a strategy on a small level, on
# one whose boxes mostly start on goals, on one where they start near goals, and on any other.
_LATER_SHARES = {
    "turns": (1.5, 6, 10, 5),
    "plan": (0.6, 0.3, 1, 5),
    "placing": (1.2, 0.2, 0.25, 0.3),
    "greedy": (0.15, 0.05, 0.05, 0.1),
    "pushing": (0.5, 0.2, 0.25, 0.25),
    "shifting": (1.5, 2.5, 0.3, 0.3),
}
# For each square in a set of Python's.
_BYTES_IN_A_SET = 40
_MOST_THREADS_IF_HUGE = 8
# Fewer would differ more from one time to the next, and fail oftener.
_SOME = 3


def portfolio(runner: Runner, algorithm: str, thread: int = 0, threads: int = 1) -> list[Strategy]:
    """The strategies that look for any solution. `proving` has those for the shortest."""
    chosen = _of_thread(runner, algorithm, thread, threads)
    if not chosen or runner.board.box_count * runner.board.size < _LARGE:
        return chosen
    # Its share is so high that it has ended before the others' small delay has passed.
    runs = Strategy("runs", quick.by_runs, 1e9)
    return [runs, *(strategy._replace(delay=strategy.delay + 100) for strategy in chosen)]


def _of_thread(runner: Runner, algorithm: str, thread: int, threads: int) -> list[Strategy]:
    """In `auto` every second thread runs `turns`, which pays best, with a seed of its own.

    The others divide the rest among them. Any that is left over runs them all with its own seed.
    """
    # On a huge board, many copies of the same searches would only cost set-up and memory.
    threads = min(threads, _MOST_THREADS_IF_HUGE) if runner.tables.is_huge else threads
    if thread >= threads:
        return []
    chosen = _quick(runner, algorithm, seed=0)
    if algorithm == "auto" and threads > 1:
        if thread % 2:
            return _quick(runner, "target", seed=thread)
        chosen = [strategy for strategy in chosen if strategy.name != "turns"]
        thread, threads = thread // 2, (threads + 1) // 2
    if thread < len(chosen):
        return chosen[thread :: min(threads, len(chosen))]
    return _quick(runner, algorithm, seed=2 * thread)


def some_by_features(runner: Runner, chance: Random) -> list[Strategy]:
    """A few of the strategies over macro moves, without relays."""
    seed = chance.randrange(1000)
    strategies = [*_greedy(seed), *_placing(seed), *_plan(runner, seed, None), _turns(seed, None)]
    return chance.sample(strategies, _SOME)


def _quick(runner: Runner, algorithm: str, seed: int) -> list[Strategy]:
    relays = partial(_for_relays, seed=seed)
    if algorithm == "greedy":
        return _greedy(seed) + _placing(seed)
    if algorithm == "fess":
        return _plan(runner, seed, None) or _greedy(seed)
    if algorithm == "target":
        return [_turns(seed, relays)]
    parts = partial(by_parts, portfolio=partial(_undivided, seed=seed))
    return [*_undivided(runner, seed), Strategy("parts", parts, 3, 2 * MILLISECOND)]


def _undivided(runner: Runner, seed: int) -> list[Strategy]:
    relays = partial(_for_relays, seed=seed)
    pushes, kind = partial(quick.by_pushes, seed=seed), _kind(runner)
    strategies = [
        *_greedy(seed),
        *_placing(seed),
        *_plan(runner, seed, relays),
        _turns(seed, relays),
        Strategy("pushing", partial(pushes, costs=quick.PUSHING), 1, 2 * MILLISECOND),
        Strategy("shifting", partial(pushes, costs=quick.SHIFTING), 1, 2 * MILLISECOND),
    ]
    strategies = [
        each._replace(later_share=_LATER_SHARES[each.name.removesuffix("-backward")][kind])
        for each in strategies
    ]
    # On a level that starts solved, the two ends would meet before the first push.
    if len(runner.board.floor_squares) <= _SMALL and not runner.job.nontrivial:
        both_ends = partial(quick.bidirectional, seed=seed)
        strategies.append(Strategy("bidirectional", both_ends, 5, 3 * MILLISECOND))
    return strategies


def _kind(runner: Runner) -> int:
    """The level's column in `_LATER_SHARES`."""
    board = runner.board
    if len(board.floor_squares) <= _SMALL:
        return 0
    pushes = [runner.tables.distances.least_distance(box) or 0 for box in board.box_squares]
    if pushes.count(0) >= _MOSTLY * len(pushes):
        return 1
    return 2 if sum(pushes) < _NEAR * len(pushes) else 3


def _for_relays(runner: Runner, seed: int) -> list[Strategy]:
    return [*_placing(seed), _turns(seed, None)._replace(share=2, delay=0)]


def _greedy(seed: int) -> list[Strategy]:
    return _ends("greedy", quick.GREEDY, 0.3, seed)


def _placing(seed: int) -> list[Strategy]:
    return _ends("placing", quick.PLACING, 0.7, seed)


def _ends(name: str, how: Configuration, share: float, seed: int) -> list[Strategy]:
    """One search from each end."""
    straight = partial(quick.straight, how=how, seed=seed)
    return [
        Strategy(name, partial(straight, backward=False), share),
        Strategy(f"{name}-backward", partial(straight, backward=True), share),
    ]


def _plan(runner: Runner, seed: int, relays: Portfolio | None) -> list[Strategy]:
    # A plan has a set of squares for each box, and making it takes a pass over the board for each.
    boxes = runner.board.box_count
    if _BYTES_IN_A_SET * boxes**2 > runner.job.budget.limit // 4:
        return []
    delay = MILLISECOND + boxes * runner.board.size * (1 + boxes // 64)
    return [Strategy("plan", partial(quick.by_plans, relays=relays, seed=seed), 2, delay)]


def _turns(seed: int, relays: Portfolio | None) -> Strategy:
    return Strategy("turns", partial(by_turns, relays=relays, seed=seed), 6, MILLISECOND)
