"""Where the games of a match start."""

import csv
import random
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from checkers import Board, Rules, pdn

_MOST_MISSES = 1000  # in a row; then there are hardly any positions left to find


class Opening(NamedTuple):
    name: str | None
    board: Board


def ballot_openings(seed: int) -> list[Opening]:
    """Shuffled, so that a short match does not play 9-13 only."""
    lines = (files("checkers") / "data/three_move_ballot.tsv").read_text("utf-8").splitlines()
    openings = []
    for row in csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"):
        if row["status"] == "playable":
            board = Board()
            for move in row["moves"].split():
                board.push(move)
            openings.append(Opening(f"ACF {row['number']}", board))
    random.Random(seed).shuffle(openings)
    return openings


def random_openings(rules: Rules, count: int, plies: int, seed: int) -> list[Opening]:
    """Up to `count` different positions, with equal material and no capture on the board."""
    chance = random.Random(seed)
    found: dict[int, Opening] = {}
    misses = 0
    while len(found) < count and misses < _MOST_MISSES:
        board = Board(variant=rules)
        for _ in range(plies):
            if board.is_game_over():
                break
            board.push(chance.choice(board.legal_moves))
        if board.key in found or not _is_level(board):
            misses += 1
        else:
            found[board.key], misses = Opening(None, board), 0
    if not found:
        raise ValueError(f"found no level position after {plies} plies: lower --opening-plies")
    return list(found.values())


def _is_level(board: Board) -> bool:
    equal = board.black.bit_count() == board.white.bit_count()
    return equal and not board.has_capture() and not board.is_game_over()


def file_openings(path: Path, rules: Rules | None, plies: int | None) -> list[Opening]:
    """The end of each game's main line, or the position after `plies` of it."""
    openings: list[Opening] = []
    for number, game in enumerate(pdn.read(path, variant=rules), start=1):
        place = f"game {number} of {path}"
        if game.errors:
            raise ValueError(f"{place}: {game.errors[0]}")
        board = game.board()
        for move in list(game.mainline_moves())[:plies]:
            board.push(move)
        rules = rules or board.rules
        if board.rules != rules:
            raise ValueError(f"{place} is {board.rules}, and the match is {rules}")
        if board.is_game_over():
            raise ValueError(f"{place} is over: cut the games short with --opening-plies")
        openings.append(Opening(game.headers.get("Opening"), board))
    if not openings:
        raise ValueError(f"{path} holds no game")
    return openings
