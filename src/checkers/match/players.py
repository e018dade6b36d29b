"""What a player is. Each kind is a child process that speaks Hub, so all are timed alike."""

import dataclasses
import re
import sys
from collections.abc import Iterable

from checkers._errors import quoted
from checkers._rules import Rules
from checkers._util.processes import split_command
from checkers.hub import Client

# -P keeps the working directory off the path, where a user's checkers.py would shadow us.
_PYTHON = (sys.executable, "-P", "-m")
_ENGINE = re.compile(r"engine(?::(.*=.*))?")
_FUNCTION = re.compile(r"(?:[^\W\d][\w.]*|.+\.py):[^\W\d][\w.]*")
_LONGEST_TIME = 86_400


@dataclasses.dataclass(frozen=True)
class Limit:
    time: float | None = None
    depth: int | None = None
    nodes: int | None = None

    def __str__(self) -> str:
        parts = (
            self.time and f"{self.time:g} s",
            self.depth and f"depth {self.depth}",
            self.nodes and f"{self.nodes} nodes",
        )
        return ", ".join(part for part in parts if part)


@dataclasses.dataclass(frozen=True)
class Player:
    name: str
    argv: tuple[str, ...]
    limit: Limit
    params: dict[str, str]
    cwd: str | None

    def start(self, rules: Rules) -> Client:
        return Client(self.argv, rules, params=self.params, cwd=self.cwd)


def read_player(text: str, settings: Iterable[str], limit: Limit) -> Player:
    """`engine`, `engine:NAME=VALUE,...`, `module:function` or a Hub command.

    A limit among the settings replaces the whole of the match's limit.
    """
    argv: tuple[str, ...]
    if engine := _ENGINE.fullmatch(text):
        argv = (*_PYTHON, "checkers", "hub")
        settings = [*(engine[1].split(",") if engine[1] else []), *settings]
    elif _FUNCTION.fullmatch(text):
        argv = (*_PYTHON, "checkers.match.function_host", text)
    else:
        argv = tuple(split_command(text))
    params = dict(map(_read_setting, settings))
    own = read_limit(*(params.pop(name, None) for name in ("time", "depth", "nodes")))
    name, cwd = params.pop("name", text), params.pop("cwd", None)
    return Player(name, argv, limit if own == Limit() else own, params, cwd)


def read_limit(time: str | None, depth: str | None, nodes: str | None) -> Limit:
    return Limit(
        None if time is None else read_seconds("time", time, lowest=0.001),
        None if depth is None else _read_count("depth", depth, 1000),
        None if nodes is None else _read_count("nodes", nodes, 10**15),
    )


def read_seconds(name: str, text: str, lowest: float) -> float:
    if not (
        re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) and lowest <= float(text) <= _LONGEST_TIME
    ):
        raise ValueError(
            f"{name} must be from {lowest:g} to {_LONGEST_TIME} seconds, not {quoted(text)}"
        )
    return float(text)


def _read_count(name: str, text: str, highest: int) -> int:
    if not (re.fullmatch("[0-9]{1,18}", text) and 1 <= int(text) <= highest):
        raise ValueError(f"{name} must be a whole number from 1 to {highest}, not {quoted(text)}")
    return int(text)


def _read_setting(setting: str) -> tuple[str, str]:
    name, equals, value = setting.partition("=")
    if not (name.strip() and equals):
        raise ValueError(f"a player's setting is NAME=VALUE, not {quoted(setting)}")
    return name.strip(), value.strip()
