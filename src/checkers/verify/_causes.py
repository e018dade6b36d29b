"""Naming the cause: the nearest rule set under which all of the engine's answers are right."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, product
from typing import NamedTuple

from checkers._core import Board
from checkers._errors import FenError, PositionTooComplexError
from checkers._perft import divide, perft
from checkers._rules import VARIANTS, Rules
from checkers._words import PHRASES
from checkers.verify._compare import Answer
from checkers.verify._engines import Engine
from checkers.verify._positions import Probe, depth_within, standard_boards
from checkers.verify._run import EngineError
from checkers.verify._search import Finding

_CONFIRMATIONS = 2
_MOST_QUERIES = 6
_MOST_RECOUNTED = 10_000_000  # leaves, in an answer that each suspect has to repeat
_RUNAWAY = 1000  # times the engine's count

_GEOMETRY = ("size", "inverted", "low_side")


class Cause(NamedTuple):
    text: str
    rules: Rules | None = None


def find_cause(engine: Engine, finding: Finding, nodes: int) -> Cause | None:
    """Tests each explanation on the answers so far, and on a few more of up to `nodes`."""
    rules = finding.board.rules
    shown = engine.ask(finding.board, finding.depth)
    if habit := misread_query(engine, finding):
        return Cause(habit)
    suspects = [other for other in _nearby_rules(rules) if _explains(other, shown)]
    known = {answer.fen for answer in engine.answers.values()}
    unasked = [b for b in standard_boards(rules, for_any_rules=True) if b.fen() not in known]
    evidence = [answer for answer in engine.answers.values() if answer.nodes <= _MOST_RECOUNTED]
    for asked in range(_MOST_QUERIES + 1):
        evidence.sort(key=lambda answer: answer.nodes)
        suspects = [
            other for other in suspects if all(_explains(other, a) is not False for a in evidence)
        ]
        if not suspects:
            return None
        best, changes = suspects[0], _changes(rules, suspects[0])
        rivals = [
            other
            for other in suspects[1:]
            if len(_changes(rules, other)) == len(changes) or _plays_as_a_variant(other)
        ]
        probe = _telling(unasked, best, rivals + [rules] * (asked < _CONFIRMATIONS), nodes)
        if probe is None or asked == _MOST_QUERIES:
            break
        unasked.remove(probe.board)
        try:
            evidence = [engine.ask(*question) for question in engine.questions(probe)]
        except EngineError:
            break
    return Cause("; ".join(PHRASES[name][value] for name, value in changes.items()), best)


def _changes(rules: Rules, other: Rules) -> dict[str, object]:
    return {
        name: getattr(other, name)
        for name in PHRASES
        if getattr(rules, name) != getattr(other, name)
    }


def _plays_as_a_variant(rules: Rules) -> bool:
    return any(_changes(rules, other).keys() <= set(_GEOMETRY) for other in VARIANTS.values())


@lru_cache(maxsize=4)
def _nearby_rules(rules: Rules) -> list[Rules]:
    """One or two settings changed, and the other variants. The nearest come first."""
    singles = [{name: value} for name in PHRASES for value in PHRASES[name]]
    pairs = [first | second for first, second in combinations(singles, 2)]
    found: dict[Rules, None] = {}
    for changes in (*singles, *pairs, *_variant_changes()):
        with suppress(ValueError):
            found[rules.replace(**changes, **_side_effects(rules, changes))] = None
    others = [other for other in found if _changes(rules, other)]
    return sorted(others, key=lambda other: len(_changes(rules, other)))


def _variant_changes() -> Iterator[dict[str, object]]:
    for variant in VARIANTS.values():
        for names in (PHRASES, [name for name in PHRASES if name not in _GEOMETRY]):
            for merged in (False, True):
                yield {name: getattr(variant, name) for name in names} | {"merge_routes": merged}


def _side_effects(rules: Rules, changes: Mapping[str, object]) -> dict[str, object]:
    """The settings that change no move, but that would have the mix refused."""
    effects: dict[str, object] = {}
    if changes.get("size", rules.size) != rules.size:
        effects["rows"] = min(rules.rows, 3)
    if rules.giveaway and False in (changes.get("must_capture"), changes.get("must_continue")):
        effects["giveaway"] = False
    return effects


def _explains(rules: Rules, answer: Answer) -> bool | None:
    """None if these rules have no such position."""
    try:
        board = Board(answer.fen, rules)
        most = _RUNAWAY * (answer.nodes + _RUNAWAY)
        return _stays_within(board, answer.depth, most) and not answer.against(board)
    except (FenError, PositionTooComplexError):
        return None


def _stays_within(board: Board, depth: int, nodes: int) -> bool:
    """A tree that is small under the right rules can be endless under others."""
    return all(perft(board, shallow) <= nodes for shallow in range(1, depth))


def _telling(
    boards: Sequence[Board], rules: Rules, rivals: Sequence[Rules], nodes: int
) -> Probe | None:
    """A query whose answer would tell the rules from one of the rivals."""
    for rival, board in product(rivals, boards):
        with suppress(FenError, PositionTooComplexError):
            readings = [Board(board.fen(), each) for each in (rules, rival)]
            depth = min(depth_within(reading, nodes) for reading in readings)
            ours, theirs = ([*divide(reading, depth).values()] for reading in readings)
            if ours != theirs:
                return Probe(board, depth)
    return None


def misread_query(engine: Engine, finding: Finding) -> str | None:
    """Mistakes in the code around a generator, which spoil every answer."""
    rules = finding.board.rules
    answers = [engine.ask(finding.board, finding.depth), *engine.answers.values()]
    start = Board(variant=rules).fen()
    if all(_explains(rules, answer._replace(fen=start)) for answer in answers):
        return "the FEN is ignored, and the start position is used"
    deeper = (answer._replace(depth=answer.depth + 1) for answer in answers)
    if engine.has_counts and all(_explains(rules, answer) for answer in deeper):
        return "the count goes one ply too deep: the root move is the first ply of the depth"
    return None
