from typing import Self, final

from checkers import Board, Move

__all__ = ["PlainPlayer"]

@final
class PlainPlayer:
    def __new__(cls, board: Board) -> Self: ...
    def play(self, start: Board, texts: list[str]) -> tuple[list[Move], bool] | None: ...
