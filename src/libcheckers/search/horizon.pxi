# The score where the depth has run out.

cdef inline int leaf_score(Tree* tree, int ply, bint at_horizon) noexcept nogil:
    """For a position without a capture. UNKNOWN if a threat must be answered first."""
    cdef Frame* frame = &tree.frames[ply]
    cdef uint64_t word = recall(tree, frame)
    cdef int score, count = 1 if word else checkers_count(tree.variant, &frame.position)
    cdef bint threatened
    if count == 0:
        return final_score(tree, ply)
    if is_probed(tree, frame):
        score = endgame_score(tree, ply)
        if score != UNKNOWN:
            return score
    threatened = word & MEMO_THREATENED if word else is_threatened(tree.variant, &frame.position)
    if threatened and at_horizon:
        return UNKNOWN
    return value_of(word or memorise(tree, frame, count, threatened))


cdef int quiesce(Tree* tree, int ply, int alpha, int beta, bint at_horizon) noexcept nogil:
    """Plays out the captures. At the horizon, a side under threat also gets to answer it."""
    cdef Frame* frame = &tree.frames[ply]
    cdef const checkers_move* move
    cdef int count, tried, score, best = -INFINITE
    cdef bint captures_only = False
    frame.line_length = 0
    if is_drawn(tree, ply):
        return 0
    if not checkers_has_capture(tree.variant, &frame.position):
        score = leaf_score(tree, ply, at_horizon)
        if score != UNKNOWN:
            return score

    count = list_moves(tree, frame)
    if count == 0:
        return final_score(tree, ply)
    if count < 0 or ply >= MAX_PLY:
        return static_score(tree, frame)
    if tree.info.rules & CHECKERS_OPTIONAL_CAPTURE and not at_horizon:
        best = endgame_score(tree, ply) if is_probed(tree, frame) else UNKNOWN
        if best != UNKNOWN:
            return best
        best = static_score(tree, frame)
        captures_only = True
    rank_moves(tree, frame, count, NO_MOVE)
    for tried in range(count):
        if best >= beta:
            break
        move = &frame.legal.moves[next_move(frame, tried, count)]
        if captures_only and not move.jumps:
            continue
        play(tree, frame, move, False)
        if tree.stopped:
            return 0
        score = -quiesce(tree, ply + 1, -beta, -max(alpha, best), False)
        if tree.stopped:
            return 0
        if score > best:
            best = score
            if alpha < score < beta:
                extend_line(frame, move)
    return best


cdef inline int search_horizon(Tree* tree, int ply, int alpha, int beta) noexcept nogil:
    """The main line keeps a win that is in the table, however far off, or it could never end."""
    cdef Frame* frame = &tree.frames[ply]
    cdef Entry entry
    if beta - alpha > 1 or abs(beta) >= PROVEN:
        set_keys(tree, frame)
        entry = look_up(&tree.table, frame.table_key)
        if proves(tree, frame, entry) and not is_drawn(tree, ply):
            frame.line_length = 0
            return shift_counted(entry.score, -ply)
    return quiesce(tree, ply, alpha, beta, True)
