"""The PDN file of a match."""

import datetime
import os
from pathlib import Path
from typing import IO

from checkers import pdn
from checkers._results import result_text
from checkers.match.referee import Played, Terms

_NOT_PLAIN_TEXT = (b"\x1f\x8b", b"BZh", b"\xff\xfe", b"\xfe\xff")


def open_record(path: Path) -> IO[bytes]:
    if path.is_file():
        with path.open("rb") as file:
            if file.read(3).startswith(_NOT_PLAIN_TEXT):
                raise ValueError(f"cannot append to {path}: it is compressed or in UTF-16")
    return path.open("ab")


def append_game(file: IO[bytes], game: Played, terms: Terms) -> None:
    """Each game goes out in one write, so an interrupted match leaves whole games."""
    gap = b"\n" if file.seekable() and file.seek(0, os.SEEK_END) else b""
    file.write(gap + str(_record(game, terms)).rstrip().encode("utf-8", "replace") + b"\n")
    file.flush()


def _record(game: Played, terms: Terms) -> pdn.Game:
    record = pdn.Game.from_board(game.board)
    headers = record.headers
    headers["Event"] = "checkers match"
    headers["Date"] = datetime.date.today().strftime("%Y.%m.%d")
    headers["Round"] = str(game.number)
    for color, player in zip(game.colors, terms.players, strict=True):
        headers[str(color)] = player.name
        headers[f"{color}Limit"] = str(player.limit)
    winner = None if game.winner is None else game.colors[game.winner]
    headers["Result"] = result_text(terms.rules, winner)
    if game.opening.name:
        headers["Opening"] = game.opening.name
    headers["Termination"] = termination(game)
    return record


def termination(game: Played) -> str:
    if forfeit := game.forfeit:
        return f"{game.colors[forfeit.player]} forfeits ({forfeit.kind}): {forfeit.reason}"
    outcome = game.board.outcome()
    return outcome.termination.name.lower().replace("_", " ") if outcome else "ply limit"
