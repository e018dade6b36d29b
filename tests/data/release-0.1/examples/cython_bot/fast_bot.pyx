# cython: language_level=3, freethreading_compatible=True
"""The bot of ../python_bot in Cython: the same moves and scores, searched without the GIL."""

from libc.stdint cimport uint64_t

from checkers.capi cimport *

cdef const checkers_api* api = checkers_import()

cdef enum:
    MAN = 100
    KING = 150
    WIN = 100_000
    MAX_MOVES = 256


cdef int ones(uint64_t word) noexcept nogil:
    cdef int count = 0
    while word:
        word &= word - 1
        count += 1
    return count


cdef int material(checkers_bits pieces, checkers_bits kings) noexcept nogil:
    cdef int crowned = ones(pieces.low & kings.low) + ones(pieces.high & kings.high)
    return MAN * (ones(pieces.low) + ones(pieces.high) - crowned) + KING * crowned


cdef int evaluate(
    const checkers_variant* variant, const checkers_position* position
) noexcept nogil:
    cdef int score = material(position.pieces[position.turn], position.kings)
    score -= material(position.pieces[position.turn ^ 1], position.kings)
    return -score if api.info(variant).rules & CHECKERS_GIVEAWAY else score


cdef int search(
    const checkers_variant* variant, const checkers_position* position, int depth, int alpha,
    int beta,
) except? -1 nogil:
    cdef checkers_move[MAX_MOVES] moves
    cdef checkers_position child
    cdef int index, winner
    cdef int count = api.generate(variant, position, moves, MAX_MOVES)
    cdef bint must_capture = not api.info(variant).rules & CHECKERS_OPTIONAL_CAPTURE
    if count < 0:
        with gil:
            raise RuntimeError(api.error_text(count).decode())
    if count == 0:
        api.verdict(variant, position, &winner)
        return WIN + depth if winner == <int>position.turn else -WIN - depth
    if depth <= 0 and not (must_capture and api.has_capture(variant, position)):
        return evaluate(variant, position)
    for index in range(count):
        api.apply(variant, position, &moves[index], &child)
        alpha = max(alpha, -search(variant, &child, depth - 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha


def best_move(board, int depth):
    """The first of the best moves, and its score."""
    cdef const checkers_variant* variant
    cdef checkers_position position, child
    cdef checkers_move raw
    cdef int score, alpha = -2 * WIN
    best = None
    api.from_board(board, &variant, &position, NULL)
    for move in board.legal_moves:
        api.from_move(variant, &position, move, &raw)
        with nogil:
            api.apply(variant, &position, &raw, &child)
            score = -search(variant, &child, depth - 1, -2 * WIN, -alpha)
        if score > alpha:
            best, alpha = move, score
    return best, alpha
