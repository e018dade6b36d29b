from checkers import Board


def played(*moves, fen=None, variant="american"):
    board = Board(fen, variant)
    for move in moves:
        board.push(move)
    return board
