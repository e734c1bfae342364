"""A task that does as its payload says, and ways to watch processes. Workers import this too."""

import os
import signal
import sys
import time
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import psutil

from sokoban.runtime.batch import run_batch

# Too many interchangeable boxes for a move-optimal search ever to finish.
ENDLESS = "\n".join(
    ["#" * 22, "#@" + " " * 19 + "#"]
    + ["#" + " $" * 9 + "  #", "#" + " " * 20 + "#"] * 3
    + ["#" + " " * 20 + "#"] * 4
    + ["#" + "." * 9 + " " * 11 + "#"] * 3
    + ["#" * 22]
)


class Item(NamedTuple):
    number: int
    payload: object


def parse_item(item):
    """Adds the process that parsed it to a number."""
    if isinstance(item.payload, int):
        return Item(item.number, ("parsed", os.getpid()))
    return item


def scripted_task(payload, context):
    match payload:
        case "die":
            os.kill(os.getpid(), getattr(signal, "SIGKILL", 9))
        case "raise":
            raise ZeroDivisionError("oops")
        case "exhaust":
            raise MemoryError
        case "print":
            print("noise", flush=True)
        case "read":
            return {"read": sys.stdin.read()}
        case "numpy":
            import numpy

            return {"sum": int(numpy.arange(4).sum())}
        case "context":
            return {"threads": context.threads, "memory": context.memory, "pid": os.getpid()}
        case ("parsed", pid):
            return {"status": "done", "parser": pid}
        case ("touch", path):
            Path(path).touch()
        case ("await", path):
            Path(f"{path}.{os.getpid()}").touch()
            until(Path(path).exists)
    return {"status": "done", "echo": payload if isinstance(payload, int) else None}


def run(payloads, deliver=None, task=scripted_task, **options):
    """The results, which must come in order."""
    delivered = []

    def keep(group):
        delivered.extend(group)
        if deliver:
            deliver(group)

    items = (Item(*pair) for pair in enumerate(payloads, 1))
    run_batch(items, task, keep, payload=attrgetter("payload"), **options)
    assert [item.number for item, _ in delivered] == list(range(1, len(delivered) + 1))
    return [result for _, result in delivered]


def until(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def waiting_on(path):
    """The processes that have begun to await the path."""
    return [int(each.suffix[1:]) for each in path.parent.glob(f"{path.name}.*")]


def children(pid):
    return [child.pid for child in psutil.Process(pid).children()]


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
