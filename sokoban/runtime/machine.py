"""The memory and the cores that this machine, or its container, allows."""

from __future__ import annotations

import math
import os
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from sokoban.errors import SokobanError

MAX_JOBS = 1024
"""The most cores that may be asked for. Each costs a thread or a process, and its tables."""

# How Python, the system's loader, SDL and Pillow word a failed allocation.
_OUT_OF_MEMORY = (
    "(?i)out of memory|(cannot|unable to|failed to|could not) allocate|can't start new thread"
    "|failed to map segment|cannot map zero-fill|quantization error"
)
# The memory of a system that does not say how much it has.
_ASSUMED_BYTES = 4 << 30
_ROOT = Path("/")


@cache
def default_memory_bytes() -> int:
    """Half of what the machine, or its container, has."""
    limits = [_physical_bytes()]
    for folder in _control_groups("memory"):
        for name in ("memory.max", "memory.high", "memory.limit_in_bytes"):
            with suppress(OSError, ValueError):
                limits.append(int((folder / name).read_text()))
    return min(limits) // 2


def memory_share(searches: int) -> float:
    """The default megabytes for each of that many searches side by side."""
    return default_memory_bytes() / 2**20 / searches


def available_cores() -> int:
    """The cores that this process may run on, or fewer if its container has a quota."""
    pinned = getattr(os, "sched_getaffinity", None)
    cores = len(pinned(0)) if pinned else os.cpu_count() or 1
    for folder in _control_groups("cpu"):
        for names in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
            with suppress(OSError, ValueError):
                text = " ".join((folder / name).read_text() for name in names)
                quota, period = map(int, text.split())
                if quota > 0:
                    cores = min(cores, math.ceil(quota / period))
    return cores


def is_out_of_memory(error: BaseException) -> bool:
    """Whether an allocation failed. Libraries report that with errors of many types."""
    if isinstance(error, MemoryError):
        return True
    # The texts left out here may quote a file's name or contents.
    text = error.strerror or error.args if isinstance(error, OSError) else error.args
    if not isinstance(error, SokobanError) and re.search(_OUT_OF_MEMORY, str(text)):
        return True
    return error.__context__ is not None and is_out_of_memory(error.__context__)


def out_of_memory_kills() -> int:
    """How many processes the system has ended for want of memory. Only Linux tells."""
    with suppress(OSError, ValueError):
        for line in (_ROOT / "proc/vmstat").read_text().splitlines():
            if line.startswith("oom_kill "):
                return int(line.split()[1])
    return 0


def _control_groups(controller: str) -> Iterator[Path]:
    """The folders of this process's Linux control group and of those above it, in both versions."""
    top = _ROOT / "sys/fs/cgroup"
    yield from (top, top / controller)
    with suppress(OSError, ValueError):
        for line in (_ROOT / "proc/self/cgroup").read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                folder = top / controller if controllers else top
                for part in filter(None, path.split("/")):
                    folder /= part
                    yield folder


def _physical_bytes() -> int:
    if sys.platform == "win32":
        import ctypes

        kilobytes = ctypes.c_ulonglong()
        if ctypes.windll.kernel32.GetPhysicallyInstalledSystemMemory(ctypes.byref(kilobytes)):
            return kilobytes.value * 1024
    else:
        with suppress(OSError, ValueError):
            return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    return _ASSUMED_BYTES
