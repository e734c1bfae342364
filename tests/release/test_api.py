"""The public names in `api.txt` stay as they are. More may join them."""

import dataclasses
import inspect
from importlib import import_module

MODULES = ("sokoban", "sokoban.formats", "sokoban.sudoku", "sokoban.tectonic")
# Callers only read the other classes, which may therefore gain required fields.
CONSTRUCTED = ("Level", "SavedGame", "IllegalMove")


def describe_parameters(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for position, p in enumerate(parameters):
        kind = p.kind.description
        if p.kind <= p.POSITIONAL_OR_KEYWORD:
            kind += f" {position}"
        if p.default is not p.empty:
            kind += f", default {p.default!r}"
        elif p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            kind += ", required"
        yield f"{name}({p.name}) {kind}"


def describe_class(name, cls):
    if issubclass(cls, BaseException | tuple):
        yield from (f"{name} derives from {base.__name__}" for base in cls.__mro__[1:-1])
    if issubclass(cls, tuple) or cls.__name__ in CONSTRUCTED:
        yield from describe_parameters(name, cls)
    fields = []
    if dataclasses.is_dataclass(cls):
        fields = [field.name for field in dataclasses.fields(cls)]
        yield f"{name} {'frozen ' if cls.__dataclass_params__.frozen else ''}dataclass"
    for member in sorted({*fields, *dir(cls)} - {*dir(Exception), *dir(tuple)}):
        if member.startswith("_"):
            continue
        value = getattr(cls, member, None)
        if member in fields:
            yield f"{name}.{member} field"
        elif callable(value):
            yield f"{name}.{member} method"
            yield from describe_parameters(f"{name}.{member}", value)
        else:
            yield f"{name}.{member} attribute"


def describe():
    first_names = {}
    for module in map(import_module, MODULES):
        for short in sorted(module.__all__):
            name, value = f"{module.__name__}.{short}", getattr(module, short)
            if isinstance(value, tuple):
                yield from (f"{name} has {member!r}" for member in value)
            elif (first := first_names.setdefault((short, id(value)), name)) != name:
                yield f"{name} is {first}"
            elif isinstance(value, type):
                yield f"{name} class"
                yield from describe_class(name, value)
            elif inspect.isroutine(value):
                yield f"{name} function"
                yield from describe_parameters(name, value)
            else:
                yield f"{name} = {value!r}"


def test_nothing_is_removed_or_changed(released):
    now = set(describe())
    assert [line for line in released("api.txt") if line not in now] == []


def test_new_parameters_are_optional(released):
    then = released("api.txt")
    names = {line.split()[0] for line in then}
    required = {line for line in describe() if line.endswith(", required")}
    assert [line for line in required - set(then) if line.split("(")[0] in names] == []
