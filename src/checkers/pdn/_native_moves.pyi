from typing import Self, final

from checkers import Board, Move

__all__ = ["PlainPlayer", "first_visit"]

@final
class PlainPlayer:
    def __new__(cls, board: Board) -> Self: ...
    def play(
        self, start: Board, texts: list[str]
    ) -> tuple[list[Move | Board], bool, bytes] | None: ...

def first_visit(trail: bytes, target: Board) -> int | None: ...
