"""A board for a terminal, in a layout that suits its size and its colours."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from checkers import Board, Color, Piece

# These stay apart when they are rounded to 256 colours, and to 16.
_LIGHT, _DARK, _MOVED, _CAPTURED = "on #d7af87", "on #875f00", "on #008700", "on #af0000"
_OTHER_DARK = "on #af875f"  # where every square is played on
_NAME = "#ffffff"
_PIECE_STYLES = {Color.BLACK: "bold #ffffff on #000000", Color.WHITE: "bold #000000 on #ffffff"}
_KING_STYLES = {Color.BLACK: "bold #ffd700 on #000000", Color.WHITE: "bold #af0000 on #ffffff"}
_ROWS_FOR_TEXT = 5  # what has to fit below the board


class _Cell(NamedTuple):
    name: str
    piece: Piece | None
    ground: str

    @property
    def mark(self) -> str:
        """The last move where there is no colour."""
        return {_MOVED: "*", _CAPTURED: "x"}.get(self.ground, " ")


_Row = list[_Cell | None]  # None is a square that is not played on


def draw(board: Board, screen: Console, bottom: Color, entered: Sequence[int] = ()) -> Text:
    """`entered` is a chain of jumps that is not finished, to be shown in place of the last move."""
    size, rows = board.rules.size, list(_rows(board, bottom, entered))
    is_full = all(rows[0])
    key_pitch = 3 if is_full else 2
    colored = screen.color_system is not None and not screen.no_color
    if colored and screen.width >= 5 * size and screen.height >= 2 * size + _ROWS_FOR_TEXT:
        lines = [line for row in rows for line in _large(row)]
    elif colored and screen.width >= 3 * size:
        lines = [_small(row, min(screen.width // size, 5)) for row in rows]
    elif screen.width >= (4 + key_pitch) * size + 3:
        lines = [Text(_plain_beside_key(row, key_pitch)) for row in rows]
    elif is_full:
        lines = [Text(_plain_full(row, min(screen.width // size, 5))) for row in rows]
    else:
        lines = [Text(_plain(row, 3 if screen.width > 3 * size else 2)) for row in rows]
    return Text("\n", no_wrap=True).join(lines)


def _rows(board: Board, bottom: Color, entered: Sequence[int]) -> Iterator[_Row]:
    rules, pieces, grounds = board.rules, board.piece_map(), dict[int, str]()
    if len(entered) > 1:
        chain = board.partial(entered)
        pieces = chain.piece_map()
        grounds = dict.fromkeys(chain.captured, _CAPTURED) | dict.fromkeys(entered, _MOVED)
    elif board.move_stack:
        last = board.peek()
        grounds = dict.fromkeys(last.captured, _CAPTURED) | dict.fromkeys(last.path, _MOVED)
    alternates = rules.squares == rules.size**2

    def cell(file: int, rank: int) -> _Cell | None:
        if (square := rules.square_at(file, rank)) is None:
            return None
        ground = _OTHER_DARK if alternates and (file + rank) % 2 else _DARK
        return _Cell(rules.square_name(square), pieces.get(square), grounds.get(square, ground))

    lines = range(rules.size) if bottom is rules.first_mover else range(rules.size)[::-1]
    for rank in reversed(lines):
        yield [cell(file, rank) for file in lines]


def _token(piece: Piece | None, width: int) -> tuple[str, str]:
    if piece is None:
        return " " * width, ""
    styles = _KING_STYLES if piece.king else _PIECE_STYLES
    return piece.symbol().center(width), styles[piece.color]


def _large(row: _Row) -> tuple[Text, Text]:
    """The name above the piece."""
    names, pieces = Text(), Text()
    for cell in row:
        ground = cell.ground if cell else _LIGHT
        names.append((cell.name if cell else "").ljust(5), f"{_NAME} {ground}")
        pieces.append(Text.assemble(" ", _token(cell and cell.piece, 3), " ", style=ground))
    return names, pieces


def _small(row: _Row, width: int) -> Text:
    """The name to the left of the piece."""
    return Text().join(
        Text.assemble((cell.name.rjust(2), _NAME), _token(cell.piece, width - 2), style=cell.ground)
        if cell
        else Text(" " * width, _LIGHT)
        for cell in row
    )


def _plain_beside_key(row: _Row, key_pitch: int) -> str:
    def drawn(cell: _Cell) -> str:
        return (f"({cell.piece.symbol()})" if cell.piece else f"{cell.name:>2} ") + cell.mark

    board = "".join(drawn(cell) if cell else " " * 4 for cell in row)
    key = "".join((cell.name if cell else "").rjust(key_pitch) for cell in row)
    return f"{board} | {key}".rstrip()


def _plain_full(row: _Row, pitch: int) -> str:
    """For a board whose every square is played on. Only an empty one has room for its mark."""
    cells = (
        f"{cell.name:>2}{cell.piece.symbol() if cell.piece else cell.mark.strip() or '.'}"
        for cell in row
        if cell
    )
    return "".join(text.ljust(pitch) for text in cells).rstrip()


def _plain(row: _Row, pitch: int) -> str:
    """Each square runs over into the unplayed one on its right."""
    cells = (
        f"{cell.name:>2}{cell.piece.symbol() if cell.piece else '.'}{cell.mark}".ljust(2 * pitch)
        for cell in row
        if cell
    )
    return (" " * (0 if row[0] else pitch) + "".join(cells)).rstrip()
