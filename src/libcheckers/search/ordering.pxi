# Move ordering. A rank holds a move's priority above its place in the list, which stays as it is.

cdef enum:
    PLACE_BITS = 24
    HISTORY_RANGE = 16384
    SORTED_MOVES = 48  # the rest come as listed, so that a huge list is not quadratic


cdef inline void rank_moves(
    const Tree* tree, Frame* frame, int count, int first
) noexcept nogil:
    cdef int place, code, priority
    cdef const checkers_move* move
    for place in range(count):
        move = &frame.legal.moves[place]
        code = move_code(frame.position.turn, move)
        priority = tree.history[code] + HISTORY_RANGE * (1 + 4 * move.jumps + 2 * move.crowns)
        if code == frame.killer:
            priority += HISTORY_RANGE // 4
        if code == tree.replies[frame.played]:
            priority += HISTORY_RANGE // 4
        if place == first and first != NO_MOVE:
            priority = 1 << 30
        frame.ranks[place] = <int64_t>priority << PLACE_BITS | place


cdef inline int place_of(int64_t rank) noexcept nogil:
    return rank & ((1 << PLACE_BITS) - 1)


cdef inline int take_best(Frame* frame, int tried, int count) noexcept nogil:
    """The place of the best move that has not been tried."""
    cdef int64_t* ranks = frame.ranks
    cdef int64_t other, best = ranks[tried]
    cdef int index
    for index in range(tried + 1, count):
        other = ranks[index]
        ranks[index] = min(other, best)
        best = max(other, best)
    ranks[tried] = best
    return place_of(best)


cdef inline int next_move(Frame* frame, int tried, int count) noexcept nogil:
    return take_best(frame, tried, count) if tried < SORTED_MOVES else place_of(frame.ranks[tried])


cdef inline void nudge(int16_t* history, int change) noexcept nogil:
    history[0] += change - history[0] * abs(change) // HISTORY_RANGE


cdef inline void reward(Tree* tree, Frame* frame, int tried, int depth) noexcept nogil:
    """The move that was tried last refuted the opponent's; those before it did not."""
    cdef int index, code = 0, bonus = min(32 * depth * depth + 64, 2048)
    for index in range(tried + 1):
        code = move_code(frame.position.turn, &frame.legal.moves[place_of(frame.ranks[index])])
        nudge(&tree.history[code], bonus if index == tried else -bonus)
    frame.killer = tree.replies[frame.played] = code
