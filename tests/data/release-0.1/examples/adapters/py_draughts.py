"""Lets `checkers verify` check py-draughts (pip install py-draughts).

checkers verify --engine 'python py_draughts.py american {fen} {depth}'
checkers verify --engine 'python py_draughts.py frisian {fen} {depth}' --variant frisian
"""

import sys

import draughts

BOARDS = {
    "american": draughts.AmericanBoard,
    "antidraughts": draughts.AntidraughtsBoard,
    "brazilian": draughts.BrazilianBoard,
    "breakthrough": draughts.BreakthroughBoard,
    "frisian": draughts.FrisianBoard,
    "frysk": draughts.FryskBoard,
    "international": draughts.StandardBoard,
    "russian": draughts.RussianBoard,
}


def count_after(board, move, depth):
    """The leaves below a move, which is the first ply of the depth."""
    if depth == 1:
        return 1
    board.push(move)
    nodes = sum(count_after(board, reply, depth - 1) for reply in board.legal_moves)
    board.pop()
    return nodes


def main(variant, fen, depth):
    # Its American game is opened by White from 21-32, where the standard has Black on 1-12. A FEN
    # names the side to move, so the swapped colours need no translation.
    board = BOARDS[variant].from_fen(fen)
    for move in board.legal_moves:
        print(move, count_after(board, move, int(depth)))


if __name__ == "__main__":
    main(*sys.argv[1:])
