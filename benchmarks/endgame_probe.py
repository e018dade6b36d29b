"""Random probes of a database that has been built, from C and from Python.

Positions are drawn evenly from all those with so many pieces. The first round maps and checks
each page, so it is shown apart from the median of the later ones.
"""

import argparse
import random
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from checkers import Board, Color, Piece, Rules
from checkers.endgame import Database

PIECES = [Piece(color, king) for color in Color for king in (False, True)]
ROUNDS = 6


def sample(rules: Rules, pieces: int, count: int, wanted: Callable[[Board], bool]) -> list[Board]:
    rng, boards = random.Random(0), list[Board]()
    while len(boards) < count:
        squares = rng.sample(range(1, rules.squares + 1), pieces)
        placed = dict(zip(squares, rng.choices(PIECES, k=pieces), strict=True))
        try:
            board = Board.from_pieces(placed, rng.choice(PIECES).color, variant=rules)
        except ValueError:  # a man on its far row
            continue
        if board.black and board.white and wanted(board):
            boards.append(board)
    return boards


def has_even_sides(board: Board) -> bool:
    return abs(board.black.bit_count() - board.white.bit_count()) < 2


def is_close(board: Board) -> bool:
    """Lopsided tables hold almost nothing, so leaving them out gives the harder test."""
    return not board.has_capture() and has_even_sides(board)


def compile_prober(program: Path) -> None:
    config = [sys.executable, "-m", "checkers", "config", "--cflags", "--libs"]
    flags = shlex.split(subprocess.check_output(config, text=True))
    source = Path(__file__).with_suffix(".c")
    subprocess.run(["cc", "-O2", source, "-o", program, *flags], check=True)


def from_c(program: Path, folder: Path, boards: list[Board]) -> list[tuple[int, float]]:
    command = [str(program), str(boards[0].rules), str(folder), str(ROUNDS)]
    fens = "\n".join(board.fen() for board in boards)
    lines = subprocess.check_output(command, input=fens, text=True).splitlines()
    return [(int(total), float(rate)) for total, rate in map(str.split, lines)]


def from_python(folder: Path, boards: list[Board]) -> list[tuple[int, float]]:
    database, rounds = Database(folder), []
    for _ in range(ROUNDS):
        began, total = time.process_time(), 0
        for board in boards:
            total += database.probe_wdl(board)
        rounds.append((total, len(boards) / (time.process_time() - began)))
    return rounds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dir", help="the default folder by default")
    parser.add_argument("--variant", default="american")
    parser.add_argument("--pieces", type=int, default=6)
    parser.add_argument("--positions", type=int, default=500_000)
    arguments = parser.parse_args()
    rules, folder = Rules.parse(arguments.variant), Database(arguments.dir).directory
    kinds: dict[str, Callable[[Board], bool]] = {
        "no capture pending": lambda board: not board.has_capture(),
        "no capture pending, and even sides": is_close,
        "any position": lambda board: True,
    }
    with tempfile.TemporaryDirectory() as scratch:
        compile_prober(program := Path(scratch, "probe"))
        for kind, wanted in kinds.items():
            boards = sample(rules, arguments.pieces, arguments.positions, wanted)
            results = {"C": from_c(program, folder, boards), "Python": from_python(folder, boards)}
            assert len({total for rounds in results.values() for total, _ in rounds}) == 1
            print(f"{arguments.variant}, {arguments.pieces} pieces, {kind}")
            for name, ((_, first), *later) in results.items():
                median = statistics.median(rate for _, rate in later)
                print(
                    f"  {name:<8}{median:>12,.0f} probes/s   first round {first:,.0f}", flush=True
                )


if __name__ == "__main__":
    main()
