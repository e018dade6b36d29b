"""How much sooner several threads reach a depth than one does."""

import argparse
import random
from functools import partial

from interleave import compare

from checkers import Board
from checkers.engine import Engine

HASH_MB = 64
GAMES = 3
RANDOM_PLIES = 3
SAMPLED_PLIES = range(6, 46, 5)


def tasks(variant: str, nodes: int) -> list[tuple[Board, int]]:
    """Positions from the engine's own games, each with the depth that so many nodes reach."""
    found = []
    for seed in range(GAMES):
        board, dice, engine = Board(variant=variant), random.Random(seed), Engine(HASH_MB)
        for ply in range(SAMPLED_PLIES.stop):
            if board.is_game_over():
                break
            if ply in SAMPLED_PLIES:
                found.append((board.copy(), Engine(HASH_MB).search(board, nodes=nodes).depth))
            is_random = ply < RANDOM_PLIES
            board.push(dice.choice(board.legal_moves) if is_random else engine.play(board, depth=8))
    return found


def searches_a_minute(threads: int, searches: list[tuple[Board, int]]) -> float:
    engine, seconds = Engine(HASH_MB, threads), 0.0
    for board, depth in searches:
        engine.clear()
        result = engine.search(board, depth=depth)
        assert result.depth == depth or result.win_in, (board.fen(), result)
        seconds += result.seconds
    return 60 * len(searches) / seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", action="append", help="american and international by default")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--nodes", type=int, default=1_000_000, help="they set each search's depth")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    for variant in options.variant or ("american", "international"):
        searches = tasks(variant, options.nodes)
        rivals = {
            f"threads={threads}": partial(searches_a_minute, threads, searches)
            for threads in (options.threads, 1)
        }
        compare(f"Time to depth, {variant}", "searches/min", rivals, options.rounds)


if __name__ == "__main__":
    main()
