"""How much a player may think."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Any

from checkers._errors import check_integer, quoted

_LONGEST_TIME = 86_400
_LOWEST_SECONDS = {"time": 0.001, "clock": 0.001, "increment": 0, "grace": 0}
_HIGHEST_COUNTS = {"depth": 1000, "nodes": 10**15}


@dataclasses.dataclass(frozen=True, kw_only=True)
class Limit:
    """`time`, `depth` and `nodes` are for each move, and `clock` is for the whole game."""

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: float | None = None
    increment: float | None = None

    def __post_init__(self) -> None:
        for name in LIMIT_NAMES:
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, check_amount(name, value))
        if self.increment is not None and self.clock is None:
            raise ValueError("an increment needs a clock")

    def __str__(self) -> str:
        parts = (
            self.time and f"{self.time:g} s",
            self.clock and f"{self.clock:g}+{self.increment or 0:g} s a game",
            self.depth and f"depth {self.depth}",
            self.nodes and f"{self.nodes} nodes",
        )
        return ", ".join(part for part in parts if part)


LIMIT_NAMES = tuple(field.name for field in dataclasses.fields(Limit))


def limit_as_dict(limit: Limit) -> dict[str, float | None]:
    shown = LIMIT_NAMES if limit.clock else ("time", "depth", "nodes")
    return {name: getattr(limit, name) for name in shown}


def check_amount(name: str, value: Any) -> float:
    if name in _HIGHEST_COUNTS:
        return check_integer(name, value, 1, _HIGHEST_COUNTS[name])
    if not isinstance(value, int | float) or isinstance(value, bool):
        raise TypeError(f"{name} must be a number of seconds, not {quoted(value)}")
    if not _LOWEST_SECONDS[name] <= value <= _LONGEST_TIME:
        raise _bad_seconds(name, value)
    return float(value)


def read_amounts(texts: Mapping[str, str | None]) -> dict[str, Any]:
    """Limits and the grace, as they are typed."""
    return {name: _read_amount(name, text) for name, text in texts.items() if text is not None}


def _read_amount(name: str, text: str) -> float:
    if name in _HIGHEST_COUNTS:
        if not re.fullmatch("[0-9]{1,18}", text):
            raise ValueError(f"{name} must be a whole number, not {quoted(text)}")
        return int(text)
    if not re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text):
        raise _bad_seconds(name, text)
    return float(text)


def _bad_seconds(name: str, value: object) -> ValueError:
    span = f"from {_LOWEST_SECONDS[name]:g} to {_LONGEST_TIME} seconds"
    return ValueError(f"{name} must be {span}, not {quoted(value)}")
