# The line being searched: making moves, draws, and when to stop. It all lives on the heap.

cdef enum:
    LONG_CHAIN = 8  # finding chains like this can take far longer than a usual node
    NODES_PER_POLL = 512
    CLOCK_HORIZON = 16  # plies before a draw from which the counter is part of a position


cdef inline int shift_counted(int score, int plies) noexcept nogil:
    """The table counts the plies to a win from its position, the search from the root."""
    if abs(score) < COUNTED:
        return score
    return score + plies if score > 0 else score - plies


cdef void poll(Tree* tree) noexcept nogil:
    cdef Budget* budget = &tree.budget
    cdef double waited, now = steady_seconds()
    tree.next_poll = min(tree.nodes + NODES_PER_POLL, budget.nodes)
    store_word(&tree.shown_nodes, tree.nodes)
    if budget.halted and load_word(budget.halted):
        tree.stopped = tree.was_told_to_stop = True
    elif budget.should_stop and now >= tree.next_question and not tree.stopped:
        # Asking may have to wait for a lock, such as Python's. Ask less often while it does.
        tree.stopped = tree.was_told_to_stop = budget.should_stop(budget.context) != 0
        waited = steady_seconds() - now
        tree.next_question = now + waited + min(0.005 + 10 * waited, 0.05)
    if tree.nodes >= budget.nodes or now >= budget.deadline:
        tree.stopped = True


cdef inline void fail(Tree* tree, int error) noexcept nogil:
    tree.stopped, tree.error = True, error


cdef int make_ranks(Frame* frame) noexcept nogil:
    cdef void* ranks = reallocate(frame.ranks, frame.legal.capacity * sizeof(int64_t))
    if not ranks:
        return CHECKERS_ERROR_MEMORY
    frame.ranks, frame.rank_capacity = <int64_t*>ranks, frame.legal.capacity
    return 0


cdef void release_moves(Tree* tree, int kept) noexcept nogil:
    """Frees the lists that have room for more than `kept` moves."""
    cdef Frame* frame
    cdef int ply
    for ply in range(tree.frames_used):
        frame = &tree.frames[ply]
        if frame.legal.capacity > kept:
            close_list(&frame.legal)
            free(frame.ranks)
            frame.ranks = NULL
            frame.legal.capacity = frame.rank_capacity = 0


cdef inline int list_moves(Tree* tree, Frame* frame) noexcept nogil:
    """The number of legal moves, or less than zero if they cannot be listed."""
    if not frame.legal.capacity:
        open_list(&frame.legal)
        tree.frames_used = max(tree.frames_used, <int>(frame - tree.frames) + 1)
    cdef int count = list_legal(tree.variant, &frame.position, &frame.legal)
    if count > frame.rank_capacity:
        count = make_ranks(frame) or count
    if count == CHECKERS_ERROR_MEMORY:
        fail(tree, count)
    if count < 0 or count > USUAL_MOVES or (count and frame.legal.moves[0].jumps >= LONG_CHAIN):
        tree.next_poll = 0
    return count


cdef inline int move_code(int turn, const checkers_move* move) noexcept nogil:
    return (turn * CHECKERS_MAX_BITS + move.from_bit) * CHECKERS_MAX_BITS + move.to_bit


cdef inline int plies_to_draw(const Tree* tree, const Frame* frame) noexcept nogil:
    cdef int limit = tree.info.no_progress_plies
    return limit - frame.clocks.quiet if limit else INFINITE


cdef inline void set_keys(const Tree* tree, Frame* frame) noexcept nogil:
    """The table must tell apart what the rules do: king streaks, and counters near a draw."""
    cdef uint64_t extra = frame.clocks.quiet if plies_to_draw(tree, frame) < CLOCK_HORIZON else 0
    cdef size_t index
    if not is_empty(frame.position.kings):
        for index in range(sizeof(frame.clocks.endgame) // sizeof(uint16_t)):
            extra = extra << 7 ^ frame.clocks.endgame[index]
        for index in range(2):
            extra = extra << 9 ^ frame.position.streak_bit[index] << 2
            extra ^= frame.position.streak_length[index]
    frame.key = checkers_key(&frame.position)
    frame.table_key = frame.key ^ spread(extra) ^ tree.salt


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


cdef inline uint64_t* memo_slot(Tree* tree, uint64_t key) noexcept nogil:
    return &tree.memo[key & ((1 << MEMO_BITS) - 1)]


cdef inline void step_into(
    Tree* tree, Frame* frame, const checkers_move* move
) noexcept nogil:
    """Fills the next frame, but for what `set_keys` does."""
    cdef Frame* child = frame + 1
    checkers_apply(tree.variant, &frame.position, move, &child.position)
    child.memo_key = memo_key(&child.position)
    prefetch(memo_slot(tree, child.memo_key))
    child.clocks = frame.clocks
    checkers_tick(tree.variant, &frame.position, &child.position, &child.clocks)
    sums_after(&tree.evaluation.geometry, &frame.position, move, &frame.sums, &child.sums)
    child.played = move_code(frame.position.turn, move)


cdef inline void play(
    Tree* tree, Frame* frame, const checkers_move* move, bint will_look_up
) noexcept nogil:
    """Each position reached counts as one node."""
    cdef Frame* child = frame + 1
    step_into(tree, frame, move)
    if will_look_up or child.clocks.quiet:
        set_keys(tree, child)
    if will_look_up:
        prefetch(bucket_of(&tree.table, child.table_key))
    tree.nodes += 1
    if tree.nodes >= tree.next_poll:
        poll(tree)


cdef inline bint is_drawn(const Tree* tree, int ply) noexcept nogil:
    """A position met again within the search is a draw: whoever repeated it can do so again."""
    cdef const Frame* frame = &tree.frames[ply]
    cdef int back, index, quiet = frame.clocks.quiet
    if is_empty(frame.position.kings) and not quiet and all_pieces(&frame.sums) > 2:
        return False
    if checkers_clock_draw(tree.variant, &frame.clocks):
        return checkers_count(tree.variant, &frame.position) != 0
    for back in range(4, min(quiet, ply) + 1, 2):
        if tree.frames[ply - back].key == frame.key:
            return True
    if quiet >= ply:
        for index in range(tree.repeated_count):
            if tree.repeated[index] == frame.key:
                return True
    return False


cdef inline int final_score(const Tree* tree, int ply) noexcept nogil:
    """The score of a position without a legal move."""
    cdef const checkers_position* position = &tree.frames[ply].position
    cdef int winner
    checkers_verdict(tree.variant, position, &winner)
    return WIN - ply if winner == <int>position.turn else ply - WIN


cdef inline void extend_line(Frame* frame, const checkers_move* move) noexcept nogil:
    cdef const Frame* child = frame + 1
    frame.line[0] = move[0]
    memcpy(&frame.line[1], child.line, child.line_length * sizeof(checkers_move))
    frame.line_length = child.line_length + 1
