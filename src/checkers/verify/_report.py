"""What a check of an engine found, as data and as text."""

from collections.abc import Callable
from dataclasses import dataclass

from checkers._core import Board
from checkers._rules import Rules
from checkers.verify._causes import Cause
from checkers.verify._engines import Engine
from checkers.verify._grid import Position
from checkers.verify._run import shortened
from checkers.verify._search import Finding

_MOST_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class Misapplied:
    """A move that is listed rightly but has the wrong result.

    `expected` and `got` are its counts at `depth`, or the FENs after it.
    """

    move: str
    depth: int
    expected: int | str
    got: int | str


@dataclass(frozen=True, kw_only=True)
class Mismatch:
    """A small position, `fen`, in which an engine goes wrong."""

    fen: str
    missing: tuple[str, ...]
    extra: tuple[str, ...]
    misapplied: Misapplied | None
    root: str  # the FEN from which `line` leads to `found_in`
    line: tuple[str, ...]
    found_in: str  # the FEN before pieces were removed
    cause: str | None
    engine_rules: Rules | None  # those that allow what the engine does
    move: str | None = None  # the one that shows this fault
    grid: tuple[str, ...] = ()  # the rows that an adapter was given
    listed: tuple[str, ...] = ()  # its moves in its own words, if they are not ours
    failure: str | None = None  # what happened in place of an answer


@dataclass(frozen=True, kw_only=True)
class Report:
    """The result of `check_engine`. It is true if the engine passed."""

    rules: Rules
    positions: int
    queries: int
    mismatch: Mismatch | None  # the first of the findings
    findings: tuple[Mismatch, ...] = ()
    assumed: tuple[str, ...] = ()

    @property
    def ok(self) -> bool:
        return self.mismatch is None

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return describe(self, str)


def mismatch_of(
    engine: Engine,
    found: Board,
    small: Finding,
    cause: Cause,
    move: str | None = None,
    failure: str | None = None,
) -> Mismatch:
    board, depth, difference = small
    missing = tuple(map(str, difference.missing))
    extra = tuple(listed.text for listed in difference.extra)
    misapplied = [
        Misapplied(move=str(each.move), depth=depth, expected=each.expected, got=each.got)
        for each in difference.wrong
    ]
    request = engine.convention.view.request(engine.grid, Position.of(board))
    rows = (
        request.cells[at : at + request.size] for at in range(0, len(request.cells), request.size)
    )
    answer = engine.answers.get((board.fen(), depth))
    moves = answer.moves if answer else ()
    in_own_words = any(listed.said not in ("", listed.text) for listed in moves)
    return Mismatch(
        fen=board.fen(),
        missing=missing,
        extra=extra,
        misapplied=misapplied[0] if misapplied else None,
        root=found.root().fen(),
        line=tuple(map(str, found.move_stack)),
        found_in=found.fen(),
        cause=cause.text,
        engine_rules=cause.rules,
        move=move or next(iter([*missing, *extra, *(each.move for each in misapplied)]), None),
        grid=() if engine.only_fen else tuple(rows),
        listed=tuple(listed.said for listed in moves if in_own_words),
        failure=failure,
    )


def describe(report: Report, draw: Callable[[Board], str]) -> str:
    findings = report.findings or ((report.mismatch,) if report.mismatch else ())
    parts = [
        "\n".join(["Assumed about the engine:", *(f"  {each}" for each in report.assumed)])
    ] * bool(report.assumed)
    if not findings:
        parts.append(
            f"The engine agrees with {report.rules} "
            f"(positions: {report.positions:,}; queries: {report.queries:,})."
        )
    for number, mismatch in enumerate(findings, 1):
        board = Board(mismatch.fen, report.rules)
        headline = f"The engine differs from {report.rules} here, with {board.turn} to move:"
        parts += [
            f"Fault {number} of {len(findings)}. " * (len(findings) > 1) + headline,
            draw(board),
        ]
        facts = _facts(board, mismatch).items()
        parts.append("\n".join(f"{label + ':':14}{text}" for label, text in facts if text))
    if len(findings) > 1:
        causes = (f"{number:3}. {each.cause}" for number, each in enumerate(findings, 1))
        parts.append("\n".join([f"{len(findings)} faults, the most basic first:", *causes]))
    return "\n\n".join(parts)


def _facts(board: Board, mismatch: Mismatch) -> dict[str, str | None]:
    differing = len(mismatch.missing) + len(mismatch.extra)
    return {
        "FEN": mismatch.fen,
        "Its grid": f"\n{'':14}".join(" ".join(row) for row in mismatch.grid),
        "It lists": _listed(mismatch.listed, "; "),
        "Missing": _listed(mismatch.missing),
        "Extra": _listed(mismatch.extra),
        "Legal": _listed(tuple(map(str, board.legal_moves))) or "no move",
        **(_misapplied_facts(board, mismatch.misapplied) if mismatch.misapplied else {}),
        "Look at": shortened(mismatch.move or "")
        if differing > 1 and not mismatch.misapplied
        else "",
        "Failure": mismatch.failure,
        "From": mismatch.root if mismatch.line else "",
        "Line": " ".join(mismatch.line),
        "Found in": mismatch.found_in
        if mismatch.found_in != mismatch.fen and mismatch.line
        else "",
        "Likely cause": mismatch.cause,
        "Its rules": f"--variant '{mismatch.engine_rules}'" if mismatch.engine_rules else "",
    }


def _misapplied_facts(board: Board, wrong: Misapplied) -> dict[str, str]:
    after = board.copy()
    move = after.push(wrong.move)
    effects = ["crowns a man"] * (
        after.piece_map()[move.to_square] != board.piece_at(move.from_square)
    )
    if move.captured:
        effects.append(f"captures {', '.join(map(board.rules.square_name, move.captured))}")
    facts = {
        "Misapplied": f"{move}, which {' and '.join(effects)}" if effects else str(move),
        "Should give": after.fen(),
    }
    if isinstance(wrong.got, str):
        return facts | {"Gives": shortened(wrong.got)}
    counts = f"{wrong.got:,} for this move at depth {wrong.depth}, not {wrong.expected:,}"
    if wrong.depth == 1:
        return {"Miscounted": str(move), "Counts": counts}
    return facts | {"Counts": f"{counts}, which it counts when it is given that FEN"}


def _listed(moves: tuple[str, ...], separator: str = " ") -> str:
    more = f" and {len(moves) - _MOST_SHOWN} more" if len(moves) > _MOST_SHOWN else ""
    return separator.join(map(shortened, moves[:_MOST_SHOWN])) + more
