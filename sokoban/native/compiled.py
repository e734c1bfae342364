"""A guard for the compiled base classes whose methods the searches call without Python."""

from __future__ import annotations


def refuse_python_methods(instance: object, *methods: str, instead: str) -> None:
    """Python cannot see a compiled method, so one that it does see would never be called."""
    for method in methods:
        if hasattr(instance, method):
            raise TypeError(
                f"{type(instance).__name__}.{method} is a Python method, which a compiled search"
                f" would never call; {instead}"
            )
