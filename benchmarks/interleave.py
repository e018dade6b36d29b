"""Timing rivals in turn on a noisy machine."""

import re
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from checkers import Board

Result = TypeVar("Result")


def timed(work: Callable[[], Result]) -> tuple[Result, float]:
    start = time.perf_counter()
    result = work()
    return result, time.perf_counter() - start


def peer_command(template: str, board: Board, depth: int, expected: int) -> Callable[[], float]:
    """A rival that runs a perft command. The count must be among the numbers that it prints.

    The template may name {variant}, {fen} (with numeric squares) and {depth}.
    """
    fen = re.sub("[a-h][1-8]", lambda name: str(board.rules.parse_square(name[0])), board.fen())
    fields = {"variant": str(board.rules).split()[0], "fen": fen, "depth": depth}
    arguments = [part.format(**fields) for part in shlex.split(template)]

    def run() -> float:
        output, seconds = timed(lambda: subprocess.check_output(arguments, text=True))
        assert str(expected) in re.findall(r"\d+", output), f"{arguments} printed {output!r}"
        return expected / seconds

    return run


def compare(
    title: str, unit: str, rivals: Mapping[str, Callable[[], float]], rounds: int, ours: int = 1
) -> None:
    """Each rival runs once in each round and returns its rate. The first `ours` of them are each
    set against those that follow.

    A ratio is taken within a round, where both met the same load, and the median is printed.
    """
    results = [{name: run() for name, run in rivals.items()} for _ in range(rounds)]
    names = list(rivals)
    print(title)
    for place, name in enumerate(names):
        line = f"  {name:<28}{statistics.median(rates[name] for rates in results):>18,.0f} {unit}"
        for index, own in enumerate(names[: min(place, ours)]):
            ratios = [rates[own] / rates[name] for rates in results]
            line += f"   {own if index else 'ratio'} {statistics.median(ratios):.2f}"
            line += f" ({min(ratios):.2f} to {max(ratios):.2f})"
        print(line, flush=True)
