"""Nodes a second in Engine.actions on a batch, against Engine.search on the same boards."""

import argparse

from interleave import compare, timed

from checkers.batch import Batch
from checkers.engine import Engine

RANDOM_STEPS = 6
LONG_NODES = 500_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="american")
    parser.add_argument("--nodes", type=int, default=1000, help="for each board")
    parser.add_argument("--boards", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    batch = Batch(options.boards, options.variant, seed=1)
    for _ in range(RANDOM_STEPS):
        batch.step(batch.random_actions())
    boards = [batch.board(index) for index in range(len(batch))]
    batch.reset(boards)

    def actions(threads: int) -> float:
        found, seconds = timed(lambda: Engine(threads=threads).actions(batch, nodes=options.nodes))
        assert (abs(found.scores) < 1000).all(), "a forced result ends a search before its nodes"
        return len(batch) * options.nodes / seconds

    def searches(count: int, nodes: int) -> float:
        engine = Engine()
        results, seconds = timed(lambda: [engine.search(b, nodes=nodes) for b in boards[:count]])
        assert all(result.nodes == nodes for result in results)
        return count * nodes / seconds

    rivals = {
        "actions": lambda: actions(1),
        "search, board by board": lambda: searches(len(boards), options.nodes),
        "search, two long ones": lambda: searches(2, LONG_NODES),
        "actions on two threads": lambda: actions(2),
    }
    compare(f"{options.nodes:,} nodes a board, {batch.rules}", "nodes/s", rivals, options.rounds)


if __name__ == "__main__":
    main()
