"""Our own engine behind Hub, with its parameters."""

import threading
from collections.abc import Callable, Iterator, Mapping

from checkers import Board, Rules, __version__
from checkers._bots.functions import Answer, read_answer
from checkers._bots.limits import Limits
from checkers._errors import check_integer
from checkers.engine import Engine
from checkers.hub import _protocol as protocol
from checkers.hub._search import Search

_MOST_HASH_MB = 65_536
_FORCED_MOVE_DEPTH = 2  # enough to name a reply to ponder on


class EngineBackend:
    identity: Mapping[str, object] = {"name": protocol.ENGINE_NAME, "version": __version__}
    only_rules: Rules | None = None
    can_stop = True

    def __init__(self, hash_mb: int) -> None:
        self._engine, self._hash_mb = Engine(hash_mb=hash_mb), hash_mb

    def declarations(self) -> Iterator[Mapping[str, object]]:
        yield {"name": "hash", "value": self._hash_mb, "type": "int", "min": 1, "max": 65_536}

    def set_param(self, name: str, value: str) -> None:
        if name == "hash":
            hash_mb = int(protocol.read_number({name: value}, name) or 0)
            check_integer("hash", hash_mb, 1, _MOST_HASH_MB)
            self._engine, self._hash_mb = Engine(hash_mb=hash_mb), hash_mb

    def new_game(self) -> None:
        self._engine.clear()

    def search(self, board: Board, search: Search, on_progress: Callable[[Answer], None]) -> Answer:
        return self.find_move(board, search.limits, search.stop, on_progress, search.analysing)

    def find_move(
        self,
        board: Board,
        limits: Limits,
        stop: threading.Event,
        on_progress: Callable[[Answer], None] = lambda answer: None,
        analysing: bool = False,
    ) -> Answer:
        time, depth, nodes, *_ = limits
        if not analysing and len(board.legal_moves) == 1:
            depth = _FORCED_MOVE_DEPTH
        result = self._engine.search(
            board,
            time=time,
            depth=depth,
            nodes=nodes,
            on_progress=lambda found: on_progress(read_answer(board, found)),
            stop=stop,
        )
        return read_answer(board, result)
