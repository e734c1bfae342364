"""Exit statuses, and which one a run of many levels gets."""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum


class ExitStatus(IntEnum):
    OK = 0
    REFUTED = 1
    BAD_INPUT = 2
    LIMIT = 3
    # As a shell reports death by SIGINT, SIGPIPE and SIGTERM.
    INTERRUPTED = 130
    CLOSED_PIPE = 141
    TERMINATED = 143


_PRECEDENCE = (
    (ExitStatus.BAD_INPUT, {"invalid", "plugin_error"}),
    (ExitStatus.LIMIT, {"timeout", "memory", "node_limit", "inconclusive", "cancelled", "crashed"}),
    (ExitStatus.REFUTED, {"unsolvable", "unfinished", "illegal", "dead", "no"}),
)


def exit_status(statuses: Iterable[str]) -> ExitStatus:
    """The exit status for levels that ended with these statuses."""
    seen = set(statuses)
    return next((code for code, causes in _PRECEDENCE if causes & seen), ExitStatus.OK)
