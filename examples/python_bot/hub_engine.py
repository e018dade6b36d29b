"""The bot as a Hub engine. Give a GUI, or `checkers match`, the command `python hub_engine.py`."""

import threading
from collections.abc import Callable
from time import perf_counter
from types import SimpleNamespace

from bot import best_move

from checkers import Board
from checkers.hub import serve

GROWTH = 5  # about how much longer each depth takes than the one before


def search(
    board: Board,
    stop: threading.Event,
    on_progress: Callable[[SimpleNamespace], None],
    time: float = float("inf"),
    depth: int = 30,
) -> SimpleNamespace:
    """Searches one ply deeper for as long as the next depth is likely to fit."""
    started = perf_counter()
    for reached in range(1, depth + 1):
        move, score = best_move(board, reached)
        found = SimpleNamespace(move=move, score=score, depth=reached)
        on_progress(found)
        if stop.is_set() or (perf_counter() - started) * GROWTH > time:
            break
    return found


if __name__ == "__main__":
    serve(search, name="Example bot")
