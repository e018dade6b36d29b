"""A user's plain recursive perft in C (examples/c_perft), beside a peer's command.

It is built with `cc -O2` on the static library. Both are timed as whole processes.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from interleave import compare, peer_command

from checkers import Board, perft

SOURCE = Path(__file__).parents[1] / "examples/c_perft/perft.c"


def build(source: Path, program: str) -> None:
    config = [sys.executable, "-m", "checkers", "config", "--cflags", "--libs"]
    flags = shlex.split(subprocess.check_output(config, text=True))
    subprocess.run([os.environ.get("CC", "cc"), "-O2", source, *flags, "-o", program], check=True)


def main(
    source: Path = SOURCE, label: str = "recursive perft in C", description: str | None = __doc__
) -> None:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--peer", metavar="'CMD {variant} {fen} {depth}'")
    parser.add_argument("--variant", default="american")
    parser.add_argument("--depth", type=int, default=12)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    board, depth = Board(variant=arguments.variant), arguments.depth
    expected = perft(board, depth)
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "perft"))
        build(source, program)
        commands = {label: shlex.quote(program) + " {variant} {fen} {depth}"}
        if arguments.peer:
            commands["peer"] = arguments.peer
        rivals = {
            name: peer_command(line, board, depth, expected) for name, line in commands.items()
        }
        compare(f"{arguments.variant}, depth {depth}", "nodes/s", rivals, arguments.rounds)


if __name__ == "__main__":
    main()
