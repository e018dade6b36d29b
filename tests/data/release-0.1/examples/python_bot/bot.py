"""An alpha-beta bot in plain Python. `python bot.py [VARIANT]` lets it play itself."""

import sys

from checkers import Board, Color, Move

MAN, KING, WIN = 100, 150, 100_000


def evaluate(board: Board) -> int:
    """The material balance for the side to move."""
    own, enemy = board.black, board.white
    if board.turn is Color.WHITE:
        own, enemy = enemy, own
    score = material(own, board.kings) - material(enemy, board.kings)
    return -score if board.rules.giveaway else score


def material(pieces: int, kings: int) -> int:
    return MAN * (pieces & ~kings).bit_count() + KING * (pieces & kings).bit_count()


def search(board: Board, depth: int, alpha: int, beta: int) -> int:
    """Negamax. It looks past its depth while there is a capture, and knows no draws."""
    if outcome := board.outcome(claim_draw=False):
        return WIN + depth if outcome.winner is board.turn else -WIN - depth
    if depth <= 0 and not (board.has_capture() and board.rules.must_capture):
        return evaluate(board)
    for move in board.legal_moves:
        board.push(move)
        alpha = max(alpha, -search(board, depth - 1, -beta, -alpha))
        board.pop()
        if alpha >= beta:
            break
    return alpha


def best_move(board: Board, depth: int) -> tuple[Move | None, int]:
    """The first of the best moves, and its score."""
    best, alpha = None, -2 * WIN
    for move in board.legal_moves:
        board.push(move)
        score = -search(board, depth - 1, -2 * WIN, -alpha)
        board.pop()
        if score > alpha:
            best, alpha = move, score
    return best, alpha


if __name__ == "__main__":
    game = Board(variant=" ".join(sys.argv[1:]) or "american")
    while not game.is_game_over():
        print(game.push(best_move(game, depth=4)[0]), end=" ", flush=True)
    print(game.result())
