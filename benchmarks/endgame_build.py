"""What a database costs to build: CPU time, wall time, peak memory and size, beside a peer's.

Each builder runs as a whole process in an empty folder. It needs a POSIX system.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from checkers.endgame import Database


def cpu_seconds(name: str, command: list[str], folder: str) -> float:
    began = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{name} failed"
    cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - began
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"{name}: {cpu:.1f} s of CPU, {wall:.1f} s in all, {peak / 1e6:,.0f} MB", flush=True)
    return cpu


def print_sizes(folder: str, variant: str) -> None:
    positions, sizes = Counter[int](), Counter[tuple[int, str]]()
    for row in Database(folder).stats(variant):
        positions[sum(row[:4])] += row.wins + row.draws + row.losses
    for file in Path(folder).glob("*/*"):
        sizes[sum(map(int, re.findall(r"\d", file.stem))), file.suffix] += file.stat().st_size
    for pieces, count in positions.items():
        distances = f", distances {sizes[pieces, '.dtm']:,}" if sizes[pieces, ".dtm"] else ""
        print(f"  {pieces} pieces: {count:,} positions, {sizes[pieces, '.wdl']:,} bytes{distances}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", metavar="COMMAND", help="one that builds the same tables")
    parser.add_argument("--variant", default="american")
    parser.add_argument("--pieces", type=int, default=5)
    parser.add_argument("--distance", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    arguments = vars(parser.parse_args())
    peer = arguments.pop("peer")
    command = [sys.executable, "-m", "checkers", "endgame", "build", "--dir=."]
    command += [f"--{name}={value}" for name, value in arguments.items()]
    with tempfile.TemporaryDirectory() as folder:
        ours = cpu_seconds("checkers", command, folder)
        print_sizes(folder, arguments["variant"])
    if peer:
        with tempfile.TemporaryDirectory() as folder:
            print(f"ratio of CPU time: {ours / cpu_seconds('peer', shlex.split(peer), folder):.3f}")


if __name__ == "__main__":
    main()
