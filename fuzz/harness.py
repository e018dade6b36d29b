"""What the harnesses for the core share. Run one with libFuzzer's options:

    python fuzz/fuzz_fen.py -max_total_time=60 [CORPUS FOLDER]

Coverage comes from the Python code alone; library.py fuzzes the C library with its own.
`.ci/sanitize --fuzz SECONDS` runs them all while the sanitizers watch the native code.
"""

import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["checkers"]):
    from checkers import VARIANTS, Board, PositionTooComplexError, perft

RULES = list(dict.fromkeys(VARIANTS.values()))


def split(data: bytes) -> tuple[int, str]:
    """The first byte chooses the rules, and the rest is text."""
    return sum(data[:1]) % len(RULES), data[1:].decode("utf-8", "surrogateescape")


def exercise(board: Board) -> None:
    """Whatever a reader accepts must be written back, and played on, like any other board."""
    fen = board.fen(counters=True)
    assert Board(fen, board.rules).fen(counters=True) == fen
    try:
        assert perft(board, 1) == len(board.legal_moves)
        for move in board.legal_moves[:3]:
            assert board.push(board.format_move(move)) == move
            board.outcome()
            board.pop()
    except PositionTooComplexError:
        return
    assert board.fen(counters=True) == fen


def fuzz(check: Callable[[bytes], None], seeds: Iterable[bytes]) -> None:
    """New inputs go to the corpus folder that is named, or else beside the seeds."""
    folder = Path(tempfile.mkdtemp(prefix="checkers-fuzz-"))
    for number, seed in enumerate(seeds):
        (folder / f"seed-{number}").write_bytes(seed)
    replays = any(Path(argument).is_file() for argument in sys.argv[1:])
    atheris.Setup(sys.argv if replays else [*sys.argv, str(folder)], check)
    atheris.Fuzz()
