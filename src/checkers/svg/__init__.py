"""Diagrams as SVG.

A diagram has no ids, style sheets, fonts or outside references, so any number can share a page
and every renderer draws the same picture.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Any, TypeVar

from checkers import Board, Color, Move, Rules
from checkers._errors import check_integer, quoted
from checkers.svg._colors import checked_color, palette
from checkers.svg._view import View

__all__ = ["board"]

_SMALLEST, _LARGEST = 16, 16_384
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_Square = int | str
_Route = Move | str | Sequence[_Square]
_Mark = TypeVar("_Mark")


class _Svg(str):
    """Text that Jupyter shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def board(
    board: Board,
    *,
    move: Move | str | None = None,
    last_move: bool = True,
    highlight: Iterable[_Square] | Mapping[Any, str | None] = (),
    arrows: Iterable[_Route] | Mapping[Any, str | None] = (),
    colors: Mapping[str, str] | None = None,
    bottom: Color | None = None,
    coordinates: bool = True,
    size: int | None = None,
    title: str | None = None,
) -> str:
    """A diagram of the position, with the path and the captures of one move.

    That is `move`, a legal move or the one just played, or else the last move if `last_move` is
    true. `highlight` lists squares and `arrows` lists moves or rows of squares; a dict gives each
    its own colour. `colors` changes the colours of the board's parts. `bottom` is by default the
    side that moves first. `size` is in pixels.
    """
    if not isinstance(board, Board):
        raise TypeError(f"a diagram shows a Board, not {quoted(board)}")
    if not isinstance(bottom, Color | None):
        raise TypeError(f"bottom is Color.BLACK or Color.WHITE, not {quoted(bottom)}")
    rules, paints = board.rules, palette(colors)
    if size is None:
        size = 80 + 40 * rules.size
    size = check_integer("size", size, _SMALLEST, _LARGEST)
    view = View(rules, bottom or rules.first_mover, paints)
    shown, before = _shown_move(board, move, last_move)
    pieces = board.piece_map()
    name = f"{rules}: {board.fen()}" if title is None else _NOT_XML.sub("\ufffd", title)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {view.side} {view.side}" '
        f'width="{size}" height="{size}" role="img">',
        f"<title>{escape(name)}</title>",
        *view.ground(shown.path if shown else ()),
        *(
            view.highlight(_square(rules, square), color)
            for square, color in _colored("highlight", highlight, paints["highlight"])
        ),
        view.turn_marker(board.turn),
        *(view.piece(square, piece) for square, piece in pieces.items()),
        '<g pointer-events="none">',  # a click reaches the square or the piece below
    ]
    if shown:
        victims = {square: before.piece_map()[square] for square in shown.captured}
        parts += view.move(shown.path, victims, pieces, played=before is not board)
    for route, color in _colored("arrows", arrows, paints["arrow"]):
        parts.append(view.arrow(_route(rules, route), color, pieces))
    if coordinates:
        parts += view.labels(shown.path if shown else ())
    return _Svg("\n".join([*parts, "</g>", "</svg>"]))


def _shown_move(board: Board, move: Move | str | None, last: bool) -> tuple[Move | None, Board]:
    """The move to draw, and the position in which it is played."""
    before = board.copy()
    played = before.pop() if board.move_stack else None
    if move is None:
        return played if last else None, before
    if move == played or (played and move in (str(played), before.format_move(played))):
        return played, before
    legal = board.copy().push(move)
    return move if isinstance(move, Move) else legal, board


def _colored(
    option: str, marks: Iterable[_Mark] | Mapping[_Mark, str | None], usual: str
) -> list[tuple[_Mark, str]]:
    if isinstance(marks, Mapping):
        return [
            (mark, usual if color is None else checked_color(color))
            for mark, color in marks.items()
        ]
    if isinstance(marks, str) or not isinstance(marks, Iterable):
        raise TypeError(f"{option} takes a list, or a dict that gives colours, not {quoted(marks)}")
    return [(mark, usual) for mark in marks]


def _square(rules: Rules, square: _Square) -> int:
    if isinstance(square, str):
        return rules.parse_square(square)
    return check_integer("a square", square, 1, rules.squares)


def _route(rules: Rules, route: _Route) -> list[int]:
    """An arrow need not be a legal move."""
    if isinstance(route, Move):
        route = route.path
    elif isinstance(route, str):
        route = re.split("[-x:]", route)
    if not isinstance(route, Iterable):
        raise TypeError(f"an arrow is a move or a row of squares, not {quoted(route)}")
    squares = [square for square, _ in groupby(_square(rules, each) for each in route)]
    if not squares:
        raise ValueError("an arrow needs at least one square")
    return squares
