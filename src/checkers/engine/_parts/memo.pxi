# The evaluation of a frame. Most quiet positions come up again and again, so each thread keeps
# their values: a word holds a key's upper bits above the value and a flag.

cdef enum:
    MEMO_THREATENED = 1 << 16
    MEMO_KEY_SHIFT = 17


cdef inline uint64_t memo_key(const checkers_position* position) noexcept nogil:
    """Cheaper than the position's own key, which most leaves never need."""
    cdef uint64_t streaks = 0
    memcpy(&streaks, position.streak_bit, 2)
    memcpy(<char*>&streaks + 2, position.streak_length, 2)
    cdef uint64_t key = stirred(position.pieces[0].low)
    key = stirred(key ^ position.pieces[1].low)
    key = stirred(key ^ position.kings.low)
    return stirred(
        key ^ position.turn ^ streaks << 1 ^ position.pieces[0].high << 48
        ^ stirred(position.pieces[1].high << 16 | position.kings.high)
    )


cdef inline uint64_t stirred(uint64_t word) noexcept nogil:
    word = (word ^ word >> 29) * 0xbf58476d1ce4e5b9ULL
    return word ^ word >> 32


cdef inline uint64_t recall(const Tree* tree, uint64_t key) noexcept nogil:
    """The word of a position with moves and no capture, or zero."""
    cdef uint64_t word = tree.memo[key & ((1 << MEMO_BITS) - 1)]
    return 0 if (word ^ key) >> MEMO_KEY_SHIFT else word


cdef inline uint64_t memorise(
    Tree* tree, Frame* frame, uint64_t key, int moves, bint threatened
) noexcept nogil:
    cdef uint16_t value = evaluate(
        tree.evaluation, tree.accumulators, &frame.position, &frame.sums, moves, threatened
    )
    cdef uint64_t word = key >> MEMO_KEY_SHIFT << MEMO_KEY_SHIFT | value
    word |= MEMO_THREATENED if threatened else 0
    tree.memo[key & ((1 << MEMO_BITS) - 1)] = word
    return word


cdef inline int value_of(uint64_t word) noexcept nogil:
    return <int16_t>word


cdef inline int calm_score(Tree* tree, Frame* frame, int moves) noexcept nogil:
    """For a position with moves and no capture: its value, or -INFINITE if it is under threat."""
    cdef uint64_t key = memo_key(&frame.position), word = recall(tree, key)
    if not word:
        if is_threatened(tree.variant, &frame.position):
            return -INFINITE
        word = memorise(tree, frame, key, moves, False)
    return -INFINITE if word & MEMO_THREATENED else value_of(word)


cdef int static_score(Tree* tree, Frame* frame) noexcept nogil:
    """For any position."""
    return evaluate(
        tree.evaluation, tree.accumulators, &frame.position, &frame.sums,
        max(checkers_count(tree.variant, &frame.position), 0),
        is_threatened(tree.variant, &frame.position),
    )
