"""In this folder, run: checkers verify --all --engine adapter.py"""

from checkers import legal_moves, make_move

PIECES = {".": 0, "b": 1, "B": 2, "w": -1, "W": -2}


def moves(grid, turn):
    return legal_moves(grid, turn)


def play(grid, turn, move):
    return make_move(grid, move)
