"""Naming the faults in the evidence, and finding the smallest example of each."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from checkers._core import Board
from checkers._words import PHRASES
from checkers.verify._compare import Difference
from checkers.verify._engines import Engine
from checkers.verify._evidence import UNEXPLAINED, Evidence, failure_kind
from checkers.verify._faults import Fault, Sighting, find_faults
from checkers.verify._hops import absence
from checkers.verify._notation import square_names_in
from checkers.verify._search import Finding, shrink
from checkers.verify._symptoms import Kind, Level, Symptom

_EXAMPLES_OF_A_COMMAND, _EXAMPLES_OF_AN_ADAPTER = 2, 8  # that are shrunk for each fault


class Example(NamedTuple):
    kind: Kind
    found: Board
    small: Finding
    move: str
    failure: str | None


def kinds_in(evidence: Evidence, board: Board) -> list[Kind]:
    """The faults that this position was seen to show."""
    own = [sighting.symptom for sighting in evidence.sightings if sighting.board == board]
    kinds = [fault.kind for fault in _faults(evidence) if any(map(fault.shows, own))]
    return list(dict.fromkeys(kinds or [symptom.kinds[0] for symptom in own] or [UNEXPLAINED]))


def examples(evidence: Evidence, within: Collection[str] | None) -> list[Example]:
    """One for each fault, the most basic first. `within` keeps to the faults of those FENs."""
    faults, best = _faults(evidence), dict[str, tuple[tuple[int, ...], Example]]()
    for fault in faults:
        for sighting in _promising(evidence, fault, within):
            example = _shrunk(evidence, sighting, fault, faults)
            board = example.small.board
            others = sum(not fault.shows(symptom) for symptom in evidence.symptoms(board, 1))
            size = len(board.piece_map()), others, example.small.depth, board.kings.bit_count()
            if fault.kind.words not in best or size < best[fault.kind.words][0]:
                best[fault.kind.words] = size, example
    ordered = sorted(best.values(), key=lambda each: (each[0][0], each[1].kind.level, each[0]))
    return [example for _, example in ordered]


def _faults(evidence: Evidence) -> list[Fault]:
    words = partial(absence, grid=evidence.engine.grid, name=partial(_place_name, evidence.engine))
    return _with_one_ranking(evidence, find_faults(*evidence.credible(), words))


def _place_name(engine: Engine, place: str, number: int) -> str:
    """In our numbers, and in the engine's own where they differ."""
    grid = engine.grid
    if place == "square":
        on_edge = not {0, grid.size - 1}.isdisjoint(grid.cells[number])
        name, own = grid.name(number), engine.convention.written(grid, number)
        return f"{'the edge ' * on_edge}square {name}" + f" [its {own}]" * (own != name)
    axis = int(place == "column")
    squares = [square for square, cell in grid.cells.items() if cell[axis] == number]
    ours = f"the edge from {grid.name(squares[0])} to {grid.name(squares[-1])}"
    if engine.only_fen:
        return ours
    axis ^= engine.convention.view.symmetry.transposes
    index = engine.convention.view.cell(grid, squares[0])[axis]
    return f"{('row', 'column')[axis]} {index} of the grid ({ours})"


def _with_one_ranking(evidence: Evidence, faults: list[Fault]) -> list[Fault]:
    """Another variant's ranking of captures shows as several faults, but is one rule."""
    changes = dict(fault.kind.change for fault in faults if fault.kind.change)
    ranking = [
        fault
        for fault in faults
        if fault.kind.level is Level.CHOICE and "merge_routes" not in (fault.kind.change or ())
    ]
    sightings = [sighting for fault in ranking for sighting in fault.sightings]
    answers = [evidence.answers.get(sighting.board.fen()) for sighting in sightings]
    for priority in PHRASES["capture_priority"] if ranking else ():
        with suppress(ValueError):
            rules = evidence.engine.rules.replace(**changes | {"capture_priority": priority})
            if rules.capture_priority != evidence.engine.rules.capture_priority and not any(
                answer and answer.against(Board(answer.fen, rules)).in_moves
                for answer in [*answers, *evidence.answers.values()]
            ):
                kind = Kind.of_rule("capture_priority", priority, Level.CHOICE)
                merged = Fault(kind, sightings, lambda s: any(f.shows(s) for f in ranking))
                return [*(fault for fault in faults if fault not in ranking), merged]
    return faults


def _promising(evidence: Evidence, fault: Fault, within: Collection[str] | None) -> list[Sighting]:
    sightings = fault.sightings
    if within is not None:
        shared = [each for each in evidence.sightings if fault.shows(each.symptom)]
        sightings = [each for each in sightings if each.board.fen() in within]
        sightings = sightings or [each for each in shared if each.board.fen() in within]

    def size(sighting: Sighting) -> tuple[int, ...]:
        board, depth, symptom = sighting
        return len(square_names_in(symptom.move)), len(board.piece_map()), depth

    by_move: dict[str, Sighting] = {}
    for sighting in sorted(sightings, key=size):
        by_move.setdefault(sighting.symptom.move or sighting.board.fen(), sighting)
    most = _EXAMPLES_OF_A_COMMAND if evidence.engine.has_counts else _EXAMPLES_OF_AN_ADAPTER
    return list(by_move.values())[:most]


def _shrunk(
    evidence: Evidence, sighting: Sighting, fault: Fault, faults: Sequence[Fault]
) -> Example:
    found, depth, symptom = sighting
    behind = [other.shows(symptom) for other in faults]
    move = next((move for move in found.legal_moves if str(move) == symptom.move), None)

    def shown(board: Board) -> Symptom | None:
        if depth > 1 and move:
            return symptom if evidence.recount(board, depth, move) else None
        symptoms = evidence.symptoms(board, depth)
        return next((s for s in symptoms if [f.shows(s) for f in faults] == behind), None)

    small = shrink(found, (*move.path, *move.captured) if move else (), shown)
    symptom, difference = shown(small) or symptom, Difference()
    if depth > 1 and move and (wrong := evidence.recount(small, depth, move)):
        difference.wrong.append(wrong)
    elif depth == 1 and (answer := evidence.ask(small, 1)):
        difference = answer.against(Board(answer.fen, small.rules))
        if difference.in_moves and not symptom.in_result:
            difference.wrong.clear()
        difference.wrong.sort(key=lambda wrong: str(wrong.move) != symptom.move)
    finding = Finding(small, depth, difference)
    if failure := evidence.failures.get((small.fen(), depth)):
        return Example(failure_kind(failure), found, finding, "", str(failure))
    return Example(fault.kind, found, finding, symptom.move, None)
