"""What the engine's claims are checked against."""

import random

from checkers import Board


def random_game(rules, seed):
    """The one board, after each move."""
    board, dice = Board(variant=rules), random.Random(seed)
    while not board.is_game_over() and len(board.move_stack) < 400:
        yield board
        board.push(dice.choice(board.legal_moves))


def is_forced(board, winner, plies):
    """By plain minimax: whether `winner` can force a win within so many plies."""
    if not board.legal_moves:
        return board.outcome().winner is winner
    if not plies:
        return False
    choosing = board.turn is winner
    for move in board.legal_moves:
        board.push(move)
        forced = is_forced(board, winner, plies - 1)
        board.pop()
        if forced == choosing:
            return forced
    return not choosing


def claim_holds(board, line):
    """A win must follow from the move, and so must a loss."""
    winner = board.turn if line.win_in > 0 else board.turn.opponent
    after = board.copy()
    after.push(line.move)
    return is_forced(after, winner, abs(line.win_in) - 1)
