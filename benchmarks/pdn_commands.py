"""Reading, scanning and searching a PDN file: `python benchmarks/pdn_commands.py FILE`.

`--release PYTHON` names an interpreter that has another release of fast-checkers, whose reader is
then set against this one. Each run is a new process; the commands' times include its start.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Callable

from interleave import compare, timed

READ = """
import sys, time
from checkers import pdn
start = time.perf_counter()
games = sum(1 for _ in getattr(pdn, sys.argv[1])(sys.argv[2]))
print(games, time.perf_counter() - start)
"""
SEARCHES = {
    "every game": [],
    "an opening": ["--moves", "11-15 23-19 8-11 22-17"],
    "an ending": ["--fen", "W:WK1:BK32"],
    "a player": ["--player", "Tinsley"],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="American games with no faults")
    parser.add_argument("--release", metavar="PYTHON")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    def report(*arguments: str) -> dict[str, int]:
        command = [sys.executable, "-m", "checkers", "pdn", *arguments, "--json"]
        return json.loads(subprocess.check_output(command))

    games = report("check", options.file)["games"]

    def reader(python: str, function: str) -> Callable[[], float]:
        def run() -> float:
            output = subprocess.check_output([python, "-c", READ, function, options.file])
            count, seconds = map(float, output.split())
            assert count == games
            return games / seconds

        return run

    def command(action: str, *arguments: str) -> Callable[[], float]:
        def run() -> float:
            done, seconds = timed(lambda: report(action, options.file, *arguments))
            assert done["games"] == games
            return games / seconds

        return run

    readers = {name: reader(sys.executable, name) for name in ("read", "read_headers")}
    if options.release:
        readers["read, other release"] = reader(options.release, "read")
    compare(f"{games:,} games", "games/s", readers, options.rounds)
    commands = {f"find {name}": command("find", *flags) for name, flags in SEARCHES.items()}
    title = "the commands; a ratio under 1 means that find is the quicker"
    compare(title, "games/s", {"check": command("check"), **commands}, options.rounds)


if __name__ == "__main__":
    main()
