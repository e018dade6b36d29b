"""Searches for the positions with the most moves, the longest chain or the slowest search.

    python tools/find_extremes.py moves canadian frisian --seconds 60

Each result is printed as a row of tests/data/extremes.tsv. The search is simulated annealing, so
a result is a record and no proof. It ends early at a position that the generator refuses.
"""

import argparse
import math
import random
import time
from collections.abc import Callable, Iterator

from checkers import VARIANTS, Board, PositionTooComplexError, Rules, perft

# White is to move with kings alone, as a king can do whatever a man can.
Position = dict[int, str]
JUMPER, PREY, EMPTY = "W", "B", ""
STARTS = 30  # lattices that are tried before the best is varied


def most_moves(board: Board) -> int:
    return perft(board, 1)


def longest_chain(board: Board) -> int:
    return max((len(move.captured) for move in board.legal_moves), default=0)


def slowest_search(board: Board) -> int:
    """In microseconds. It finds routes that a capture priority searches and then drops."""
    start = time.process_time_ns()
    perft(board, 1)
    return (time.process_time_ns() - start) // 1000


GOALS = {"moves": most_moves, "chain": longest_chain, "time": slowest_search}


def fen_of(position: Position) -> str:
    lists = (
        side + ",".join(f"K{square}" for square in sorted(position) if position[square] == side)
        for side in (JUMPER, PREY)
    )
    return "W:" + ":".join(lists)


def lattice(rules: Rules, parity: int, density: float, rng: random.Random) -> Position:
    """Prey on every other row, or on all squares like a chessboard, and one king between them."""
    position = {}
    for square in range(1, rules.squares + 1):
        file, rank = rules.coordinates(square)
        inside = min(file, rank) > 0 and max(file, rank) < rules.size - 1
        line = rank + file if rules.orthogonal_moves else rank
        is_prey = (inside or rules.orthogonal_moves) and line % 2 == parity
        is_prey = is_prey and rng.random() < density
        position[square] = PREY if is_prey else EMPTY
    position[rng.choice([square for square in position if not position[square]])] = JUMPER
    return position


def neighbour(position: Position, rng: random.Random) -> Position:
    first, second = rng.sample(sorted(position), 2)
    if rng.random() < 0.5:
        return position | {first: position[second], second: position[first]}
    return position | {first: rng.choice((JUMPER, PREY, EMPTY))}


def anneal(
    rules: Rules, goal: Callable[[Board], int], seconds: float, rng: random.Random
) -> Iterator[tuple[float, str]]:
    """Yields each position tried, with its score. A refused position scores infinity."""
    start, score = time.process_time(), 0.0
    starts = [lattice(rules, rng.randrange(2), rng.choice((0.7, 1.0)), rng) for _ in range(STARTS)]
    position = starts[0]
    while (left := 1 - (time.process_time() - start) / seconds) > 0:
        candidate = starts.pop() if starts else neighbour(position, rng)
        fen = fen_of(candidate)
        try:
            found: float = goal(Board(fen, rules))
        except PositionTooComplexError:
            found = math.inf
        yield found, fen
        # Scores span orders of magnitude, so a loss is measured as a ratio.
        if found >= score * rng.random() ** (0.05 * left):
            position, score = candidate, found


def search(rules: Rules, goal: str, seconds: float, rounds: int, seed: int) -> tuple[str, str]:
    rng, best = random.Random(seed), (-1.0, "")
    for _ in range(rounds):
        for found, fen in anneal(rules, GOALS[goal], seconds / rounds, rng):
            if found == math.inf:
                return "refused", fen
            best = max(best, (found, fen))
    return str(best[0]), best[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("goal", choices=GOALS)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), metavar="VARIANT")
    parser.add_argument("--seconds", type=float, default=10, help="of processor time a variant")
    parser.add_argument("--rounds", type=int, default=4, help="fresh starts in that time")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for variant in options.variants:
        rules = Rules.parse(variant)
        result = search(rules, options.goal, options.seconds, options.rounds, options.seed)
        print(variant, options.goal, *result, sep="\t", flush=True)


if __name__ == "__main__":
    main()
