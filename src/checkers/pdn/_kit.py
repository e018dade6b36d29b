"""What all games under one rule set share."""

from functools import lru_cache
from typing import NamedTuple

from checkers import Board, Rules
from checkers.pdn._native_moves import PlainPlayer
from checkers.pdn._rule_tags import rules_tag


class Kit(NamedTuple):
    rules: Rules
    start: Board  # never moved on
    player: PlainPlayer
    tag: tuple[str, str]


def kit_for(rules: Rules) -> Kit:
    """Hashing a Rules is slow beside reading a game, so the last kit is tried first."""
    global _last
    kit = _last
    if kit.rules is not rules:
        kit = _last = _new_kit(rules)._replace(rules=rules)
    return kit


@lru_cache(maxsize=32)
def _new_kit(rules: Rules) -> Kit:
    start = Board(None, rules)
    return Kit(rules, start, PlainPlayer(start), rules_tag(rules))


_last = _new_kit(Rules())
