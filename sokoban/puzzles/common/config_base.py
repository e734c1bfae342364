"""Which techniques are tried, in what order, and what they count for."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from sokoban.errors import InvalidConfig
from sokoban.puzzles.common.grid import listed
from sokoban.puzzles.common.kind import Kind
from sokoban.puzzles.common.names import look_up
from sokoban.puzzles.common.options import Options
from sokoban.puzzles.common.technique import LEVELS, Technique, level_named

_SCORES = range(1_000_001)
_PROGRESS_LEVELS = LEVELS[:3]


@dataclass(frozen=True, repr=False)
class BaseConfig:
    """`Config` without its file. The TOML modules work on this, so that `Config` can use them."""

    kind: Kind
    techniques: tuple[Technique, ...]
    """All of them, on or off, in the order in which they are tried."""
    options: Options
    ceilings: tuple[int, ...]
    """The highest score of each level but the last."""
    progress: str | tuple[str, ...] = "default"
    """The list for the progress measure: a preset, or technique ids in order."""

    def technique(self, name: str) -> Technique:
        return look_up(name, self._by_name(), "technique")

    def select(self, name: str) -> tuple[Technique, ...]:
        """The technique, or all those of the category, that has this name."""
        known: dict[str, tuple[Technique, ...]] = {}
        for technique in self.techniques:
            known[technique.category] = (*known.get(technique.category, ()), technique)
        known |= {key: (technique,) for key, technique in self._by_name().items()}
        return look_up(name, known, "technique or category")

    def _by_name(self) -> dict[str, Technique]:
        own = {key: each for each in self.techniques for key in (each.id, each.name)}
        return own | {alias: own[key] for alias, key in self.kind.aliases.items()}

    def enable(self, *names: str) -> Self:
        """Switch on techniques or whole categories."""
        return self._change([each for name in names for each in self.select(name)], enabled=True)

    def disable(self, *names: str) -> Self:
        """Switch off techniques or whole categories."""
        return self._change([each for name in names for each in self.select(name)], enabled=False)

    def with_level(self, name: str, level: str) -> Self:
        """A technique that rises above Hard leaves the progress list."""
        changed = self._change(self.select(name), level=level_named(level))
        if isinstance(self.progress, str):
            return changed
        kept = (each.id for each in changed.preset() if each.level in _PROGRESS_LEVELS)
        return replace(changed, progress=tuple(kept))

    def with_score(self, name: str, score: int) -> Self:
        _check(f"the score of {name}", score, int, _SCORES)
        return self._change(self.select(name), score=score)

    def _change(self, chosen: Iterable[Technique], **changes: Any) -> Self:
        ids = {technique.id for technique in chosen}
        changed = (replace(each, **changes) if each.id in ids else each for each in self.techniques)
        return replace(self, techniques=tuple(changed))

    def move(self, name: str, *, before: str | None = None, after: str | None = None) -> Self:
        """Put a technique just before or just after another."""
        if (before is None) == (after is None):
            raise InvalidConfig("give one technique to move it before, or one to move it after")
        moved, anchor = self.technique(name), self.technique(before or after or "")
        if moved == anchor:
            return self
        order = [technique for technique in self.techniques if technique != moved]
        order.insert(order.index(anchor) + (before is None), moved)
        return replace(self, techniques=tuple(order))

    def with_order(self, names: Sequence[str]) -> Self:
        """Put these techniques in this order, in the places that they hold between them."""
        chosen = self._distinct(names)
        refill = iter(chosen)
        order = (next(refill) if each in chosen else each for each in self.techniques)
        return replace(self, techniques=tuple(order))

    def _distinct(self, names: Sequence[str]) -> list[Technique]:
        chosen: list[Technique] = []
        for technique in map(self.technique, names):
            if technique in chosen:
                raise InvalidConfig(f"{technique.name} is listed twice")
            chosen.append(technique)
        return chosen

    def with_options(self, /, **values: bool | int | str) -> Self:
        known = {option.name: option for option in fields(self.options)}
        changes: dict[str, Any] = {}
        for name, value in values.items():
            option = look_up(name, known, "option")
            changes[option.name] = value.lower() if isinstance(value, str) else value
            allowed = option.metadata["allowed"]
            _check(option.name, changes[option.name], type(option.default), allowed)
        return replace(self, options=replace(self.options, **changes))

    def with_ceilings(self, /, **scores: int) -> Self:
        """Set the highest score of some levels: `with_ceilings(easy=600)`."""
        ceilings = list(self.ceilings)
        for level, score in scores.items():
            _check(f"the ceiling of {level}", score, int, _SCORES)
            indexes = {name: index for index, name in enumerate(LEVELS[:-1])}
            ceilings[look_up(level, indexes, "level with a ceiling")] = score
        if ceilings != sorted(ceilings):
            raise InvalidConfig(f"the ceilings must rise with the level, unlike {listed(ceilings)}")
        return replace(self, ceilings=tuple(ceilings))

    def with_progress(self, techniques: str | Sequence[str]) -> Self:
        """Measure progress with a preset, or with techniques up to level Hard in this order."""
        if isinstance(techniques, str):
            return replace(self, progress=self._preset_named(techniques))
        chosen = self._distinct(techniques)
        for technique in chosen:
            if technique.level not in _PROGRESS_LEVELS:
                raise InvalidConfig(
                    f"{technique.name} is {technique.level}, but the progress list takes only"
                    " techniques up to Hard"
                )
        return replace(self, progress=tuple(technique.id for technique in chosen))

    @property
    def presets(self) -> tuple[str, ...]:
        return ("singles", "default", "medium", "hard", *self.kind.presets)

    def _preset_named(self, name: str) -> str:
        known = {preset: preset for preset in self.presets} | {"medium+hard": "hard"}
        return look_up(name, known, "preset")

    def preset(self, name: str | None = None) -> tuple[Technique, ...]:
        """The techniques of a preset in their order. None, or "progress", is the progress list."""
        chosen = self.progress if name in (None, "progress") else self._preset_named(str(name))
        if chosen in ("medium", "hard"):
            levels = _PROGRESS_LEVELS[: 2 + (chosen == "hard")]
            return tuple(each for each in self.techniques if each.enabled and each.level in levels)
        if isinstance(chosen, str):
            kind = self.kind
            chosen = {"singles": kind.singles, "default": kind.basics, **kind.presets}[chosen]
        by_id = {technique.id: technique for technique in self.techniques}
        return tuple(by_id[key] for key in chosen)

    def __repr__(self) -> str:
        enabled = sum(technique.enabled for technique in self.techniques)
        return (
            f"<{self.kind.name} configuration, {enabled} of {len(self.techniques)} techniques on>"
        )


def _check(
    what: str, value: object, expected: type, allowed: range | tuple[str, ...] | None
) -> None:
    if type(value) is expected and (allowed is None or value in allowed):
        return
    if allowed is None:
        wanted = "true or false"
    elif isinstance(allowed, range):
        wanted = f"a whole number from {allowed[0]} to {allowed[-1]}"
    else:
        wanted = listed(allowed, "or")
    raise InvalidConfig(f"{what} must be {wanted}, not {value!r:.60}")
