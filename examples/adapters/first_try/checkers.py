"""A first try at a move generator, with three faults left in it for `checkers verify` to find.

A board is eight rows of eight numbers: 1 and -1 for men, 2 and -2 for kings, and 0 for no piece.
"""

from itertools import pairwise


def legal_moves(board, player):
    """Each move is a list of (row, column)."""
    pieces = [(r, c) for r in range(8) for c in range(8) if board[r][c] * player > 0]
    return [move for piece in pieces for move in jumps(board, [piece]) + steps(board, *piece)]


def directions(piece):
    downs = (1, -1) if abs(piece) == 2 else (piece,)
    return [(down, right) for down in downs for right in (1, -1)]


def steps(board, row, column):
    targets = [(row + down, column + right) for down, right in directions(board[row][column])]
    free = [(r, c) for r, c in targets if 0 <= r < 8 and 0 <= c < 8 and board[r][c] == 0]
    return [[(row, column), target] for target in free]


def jumps(board, path):
    (row, column), found = path[-1], []
    for down, right in directions(board[row][column]):
        r, c = row + 2 * down, column + 2 * right
        is_free = 0 <= r < 8 and 0 < c < 8 and board[r][c] == 0
        if is_free and board[row + down][column + right] * board[row][column] < 0:
            longer = [*path, (r, c)]
            found += jumps(make_move(board, longer[-2:]), longer) or [longer]
    return found


def make_move(board, move):
    board = [list(row) for row in board]
    for (row, column), (r, c) in pairwise(move):
        board[r][c], board[row][column] = board[row][column], 0
        if abs(r - row) == 2:
            board[(row + r) // 2][(column + c) // 2] = 0
        if r in (0, 7) and abs(board[r][c]) == 1:
            board[r][c] *= 2
    return board
