# Which lines are searched less deeply, or more. The numbers were chosen by matches.
#
# What keeps it honest: a winning score above alpha and a losing score below beta are always
# backed by a whole proof. Pruning only ever returns a bound that claims neither.

cdef enum:
    LAST_PIECES = 4
    FUTILITY_MOVES = 4  # a side with fewer may be about to run out
    FUTILITY_DEPTH = 3
    FUTILITY_MARGIN = 22  # for each ply
    HIGH_PROBE_DEPTH = 4
    LOW_PROBE_DEPTH = 5  # nearer the horizon, it would miss too many sacrifices
    SKIPPING_DEPTH = 2
    UNSKIPPED_MOVES = 3  # for each ply
    UNGUIDED_DEPTH = 6  # from here, a position without a move in the table loses a ply
    SINGULAR_DEPTH = 6
    SINGULAR_MARGIN = 20


cdef inline bint may_prune(const Frame* frame) noexcept nogil:
    """The last few pieces win by waiting moves, which look no better than any other."""
    return all_pieces(&frame.sums) > LAST_PIECES


cdef inline bint may_slight(const Frame* frame, const checkers_move* move) noexcept nogil:
    return not (move.jumps or move.crowns) and may_prune(frame)


cdef inline bint offers_capture(
    const Tree* tree, const Frame* frame, const checkers_move* move
) noexcept nogil:
    cdef checkers_position after
    checkers_apply(tree.variant, &frame.position, move, &after)
    return checkers_has_capture(tree.variant, &after)


cdef inline bint is_skipped(
    const Tree* tree, const Frame* frame, const checkers_move* move, int depth, int tried
) noexcept nogil:
    """A late move near the horizon that starts no combination. Not on 8x8: it hurts American."""
    if depth > SKIPPING_DEPTH or tried < UNSKIPPED_MOVES * depth or tree.info.size == 8:
        return False
    return may_slight(frame, move) and not offers_capture(tree, frame, move)


cdef inline int reduction(
    const Frame* frame, const checkers_move* move, int depth, int tried, bint on_line
) noexcept nogil:
    """The plies taken off a late, quiet move."""
    if depth < 2 or tried < (5 if on_line else 1) or not may_slight(frame, move):
        return 0
    if on_line:
        return 1
    cdef int for_depth = (depth >= 5) + (depth >= 8)
    return 1 + (tried >= 2) * for_depth + (tried >= 3 and depth >= 3) + (tried >= 4)


cdef inline int shortcut(
    Tree* tree, int ply, int depth, int beta, int count, int known
) noexcept nogil:
    """A guess that is far enough from the null window below `beta` to stand, or UNKNOWN."""
    cdef Frame* frame = &tree.frames[ply]
    cdef int score, margin, alpha = beta - 1
    if depth <= FUTILITY_DEPTH and count >= FUTILITY_MOVES and not frame.legal.moves[0].jumps:
        score = calm_score(tree, frame, count) if known == UNKNOWN else known
        margin = FUTILITY_MARGIN * depth
        if score - margin >= beta and abs(score) < COUNTED:
            return score - margin
    if depth >= HIGH_PROBE_DEPTH:
        margin = 5 + 7 * depth
        score = alphabeta(tree, ply, depth // 3, alpha + margin, beta + margin)
        if score >= beta + margin:
            return score if score >= KNOWN else score - margin
    if depth >= LOW_PROBE_DEPTH and abs(alpha) < KNOWN:
        margin = 20 + 8 * depth
        score = alphabeta(tree, ply, depth * 2 // 5, alpha - margin, beta - margin)
        if score <= alpha - margin:
            return score if score <= -KNOWN else score + margin
    return UNKNOWN


cdef inline bint is_singular(Tree* tree, int ply, int depth, int count, Entry entry) noexcept nogil:
    """Whether the table's move is far better than any other, and so deserves another ply."""
    cdef Frame* frame = &tree.frames[ply]
    cdef int place, rival = entry.score - SINGULAR_MARGIN
    if depth < SINGULAR_DEPTH or count == 1 or ply >= MAX_PLY // 2 or abs(entry.score) >= KNOWN:
        return False
    if entry.move == NO_MOVE or not entry.bounds & LOWER_BOUND or entry.depth < depth - 3:
        return False
    for place in range(count):
        if place != entry.move:
            play(tree, frame, &frame.legal.moves[place], True)
            if -alphabeta(tree, ply + 1, depth // 2 - 1, -rival, 1 - rival) >= rival:
                return False
    return True
