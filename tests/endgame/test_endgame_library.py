"""A C program without Python probes the files, as the benchmark does."""

import random
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from endgames import random_ending
from native import COMPILER, needs_compiler, run

from checkers import VARIANTS
from checkers.endgame import Database

SOURCE = Path(__file__).parents[2] / "benchmarks" / "endgame_probe.c"


@needs_compiler
@pytest.mark.skipif(sys.platform == "win32", reason="the flags are those of gcc and clang")
def test_a_c_program_gets_the_same_results_and_errors(folder, tmp_path):
    flags = shlex.split(run(sys.executable, "-m", "checkers", "config", "--cflags", "--libs"))
    run(COMPILER, "-std=c99", "-Wall", "-Werror", SOURCE, "-o", tmp_path / "probe", *flags)
    rng, command = random.Random(8), [tmp_path / "probe", "american", folder, "1"]
    boards = [random_ending(rng, VARIANTS["american"], 3) for _ in range(500)]
    with Database(folder) as database:
        wins = [board.fen() for board in boards if database.probe_wdl(board) > 0]
    assert run(*command, input="\n".join(wins)).split()[0] == str(len(wins))

    def error(fen):
        return subprocess.run(command, input=fen, capture_output=True, text=True).stderr

    assert "no endgame table" in error("W:W21,22:B1,2")
    next(folder.glob("*/1k0m-1k0m.wdl")).write_bytes(b"CHECK")
    assert "1k0m-1k0m.wdl has been cut" in error(wins[0])
