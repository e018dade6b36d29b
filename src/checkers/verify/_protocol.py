"""The lines that pass between the check and a long-lived adapter. docs/verify.md defines them."""

from collections.abc import Iterable

from checkers.verify._convention import Request
from checkers.verify._notation import MOST_MOVES, Reply

END = "end"
_IGNORES = "adapter ignores "
_NO_CELL = (-1, -1)


def write_request(request: Request) -> str:
    row, column = request.jumping or _NO_CELL
    position = f"{request.size} {request.cells} {request.squares} {request.fen}"
    return f"moves {request.turn} {row} {column} {position}\n"


def read_request(line: str) -> Request:
    _, turn, row, column, size, cells, squares, fen = line.split()
    jumping = int(row), int(column)
    return Request(turn, None if jumping == _NO_CELL else jumping, int(size), cells, squares, fen)


def write_replies(replies: Iterable[Reply]) -> str:
    lines = (f"move {r.text}\n" + f"after {r.after}\n" * bool(r.after) for r in replies)
    return f"{''.join(lines)}{END}\n"


def write_error(message: str) -> str:
    return f"error {' '.join(message.split())}\n{END}\n"


def write_ignored(parts: Iterable[str]) -> str:
    """Only our own host for Python says which parts of a request its adapter does not take."""
    return "".join(f"{_IGNORES}{part}\n" for part in parts)


def read_ignored(lines: Iterable[str]) -> set[str]:
    return {line.removeprefix(_IGNORES) for line in lines if line.startswith(_IGNORES)}


def read_replies(lines: Iterable[str]) -> list[Reply]:
    """Raises ValueError with the adapter's own complaint, or with ours."""
    replies: list[Reply] = []
    for line in lines:
        word, _, text = " ".join(line.split()).partition(" ")
        if word == "error":
            raise ValueError(text if text.startswith("the engine ") else f"the engine said: {text}")
        if word == "move":
            replies.append(Reply(text))
        elif word == "after":
            if not replies or replies[-1].after:
                replies.append(Reply(""))
            replies[-1] = replies[-1]._replace(after=text)
    if len(replies) > MOST_MOVES:
        raise ValueError(f"the engine listed over {MOST_MOVES} moves")
    return replies
