"""Looser rules, under which what a faulty engine lists is still a move."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations

from checkers._rules import Rules

Change = tuple[str, object]  # a field of Rules and its value

_WIDENINGS: tuple[Change, ...] = (
    ("men_capture_backward", True),
    ("men_capture_kings", True),
    ("repeat_backward_jumps", True),
    ("flying_kings", True),
    ("land_behind_victim", False),
    ("crowning", "pass"),
    ("crowning", "continue"),
    ("lift_at_once", True),
    ("turn_back", True),
    ("orthogonal_captures", True),
    ("breakthrough", False),
)


@lru_cache(maxsize=64)
def unranked(rules: Rules) -> Rules:
    """Every step is a move, and so is every route of every finished chain."""
    return rules.replace(
        must_capture=False,
        must_continue=True,
        capture_priority="none",
        merge_routes=False,
        giveaway=False,
    )


@lru_cache(maxsize=64)
def relaxed(rules: Rules) -> Rules:
    """A chain may also stop after any jump."""
    return unranked(rules).replace(must_continue=False)


@lru_cache(maxsize=64)
def widened(rules: Rules, changes: int) -> Mapping[tuple[Change, ...], Rules]:
    """The relaxed rules, with so many more settings changed to allow further steps or jumps."""
    open_to = [(name, value) for name, value in _WIDENINGS if getattr(rules, name) != value]
    found = {}
    for chosen in combinations(open_to, changes):
        with suppress(ValueError):
            found[chosen] = relaxed(rules).replace(**dict(chosen))
    return found
