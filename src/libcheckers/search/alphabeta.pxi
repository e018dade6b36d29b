# Principal variation search. Once `tree.stopped` is set, the scores returned mean nothing.

cdef int alphabeta(Tree* tree, int ply, int depth, int alpha, int beta) noexcept nogil:
    if tree.stopped:
        return 0
    if depth <= 0 or ply >= MAX_PLY:
        return search_horizon(tree, ply, alpha, beta)
    cdef Frame* frame = &tree.frames[ply]
    cdef bint on_line = beta - alpha > 1
    cdef int score, known = UNKNOWN
    frame.line_length = 0
    if is_drawn(tree, ply):
        return 0
    if alpha >= WIN - ply:  # a quicker win is known
        return alpha
    if beta <= ply - WIN:
        return beta

    cdef int count = list_moves(tree, frame)
    if count == 0:
        return final_score(tree, ply)
    if count < 0:
        return static_score(tree, frame)
    if count == 1 and frame.legal.moves[0].jumps:
        return take_only_capture(tree, ply, depth, alpha, beta)

    cdef Entry entry = as_it_holds(frame, look_up(&tree.table, frame.table_key))
    if not on_line and settles(tree, ply, entry, depth, beta):
        return shift_counted(entry.score, -ply)
    if is_probed(tree, frame) and not frame.legal.moves[0].jumps and not proves(tree, frame, entry):
        known = endgame_score(tree, ply)
        if known != UNKNOWN and needs_no_search(tree, ply, known, depth, alpha, beta):
            return known

    if count > 1 and may_prune(frame):
        if not on_line and abs(beta) < COUNTED:
            score = shortcut(tree, ply, depth, beta, count, known)
            if score != UNKNOWN:
                return score
            if depth >= HIGH_PROBE_DEPTH:
                entry = look_up(&tree.table, frame.table_key)
        depth -= depth >= UNGUIDED_DEPTH and entry.move == NO_MOVE
    cdef bint extends = on_line and is_singular(tree, ply, depth, count, entry)
    rank_moves(tree, frame, count, entry.move)
    return 0 if tree.stopped else try_moves(tree, ply, depth, alpha, beta, count, extends)


cdef inline int take_only_capture(
    Tree* tree, int ply, int depth, int alpha, int beta
) noexcept nogil:
    """The next position is in the table, so this one is worth a slot only as part of a proof."""
    cdef Frame* frame = &tree.frames[ply]
    play(tree, frame, &frame.legal.moves[0], True)
    cdef int score = -alphabeta(tree, ply + 1, depth, -beta, -alpha)
    cdef int bounds = LOWER_BOUND * (score > alpha) | UPPER_BOUND * (score < beta)
    if tree.stopped:
        return 0
    if score > alpha and beta - alpha > 1:
        extend_line(frame, &frame.legal.moves[0])
    if is_proof(score, bounds):
        store(&tree.table, frame, depth, shift_counted(score, ply), bounds, 0)
    return score


cdef inline int try_move(
    Tree* tree, int ply, const checkers_move* move, int tried, int below, int less, int alpha,
    int beta,
) noexcept nogil:
    """The first move gets the whole window. A later one must first show that it is better."""
    cdef int score = 0
    cdef uint64_t* claim = NULL
    if is_shared(tree, below + 1):
        claim = claim_move(tree, &tree.frames[ply], move)
    play(tree, &tree.frames[ply], move, below > 0)
    if tried:
        score = -alphabeta(tree, ply + 1, below - less, -alpha - 1, -alpha)
        if score > alpha and less:
            score = -alphabeta(tree, ply + 1, below, -alpha - 1, -alpha)
    if not tried or (beta - alpha > 1 and score > alpha):
        score = -alphabeta(tree, ply + 1, below, -beta, -alpha)
    if claim:
        store_word(claim, 0)
    return score


cdef inline int try_moves(
    Tree* tree, int ply, int depth, int alpha, int beta, int count, bint extends
) noexcept nogil:
    cdef Frame* frame = &tree.frames[ply]
    cdef const checkers_move* move
    cdef bint on_line = beta - alpha > 1
    cdef int tried, place, less, score, best = -INFINITE, best_place = NO_MOVE
    cdef int bounds = UPPER_BOUND
    cdef int below = depth if count == 1 else depth - 1  # a forced move is free
    cdef Turns turns = Turns(0, 0)
    while (tried := next_turn(tree, frame, &turns, count, depth)) >= 0:
        place = place_of(frame.ranks[tried])
        move = &frame.legal.moves[place]
        if not on_line and best > -KNOWN and is_skipped(tree, frame, move, depth, tried):
            continue
        less = reduction(frame, move, depth, tried, on_line)
        score = try_move(tree, ply, move, tried, below + (extends and not tried), less, alpha, beta)
        if tree.stopped:
            return 0
        best = max(best, score)
        if score > alpha:
            alpha, best_place, bounds = score, place, EXACT
            if on_line:
                extend_line(frame, move)
            if score >= beta:
                bounds = LOWER_BOUND
                if count > 1:
                    reward(tree, frame, tried, depth)
                break
    store(&tree.table, frame, depth, shift_counted(best, ply), bounds, best_place)
    return best
