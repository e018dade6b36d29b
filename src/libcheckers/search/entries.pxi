# What an entry of the table says of a position, given the draw counters there.

cdef inline bint ends_in_time(const Tree* tree, const Frame* frame, Entry entry) noexcept nogil:
    """Whether a forced result comes before the draw counter runs out."""
    cdef int plies = WIN - abs(entry.score)
    return frame.clocks.quiet <= entry.quiet or plies <= plies_to_draw(tree, frame)


cdef inline bint proves(const Tree* tree, const Frame* frame, Entry entry) noexcept nogil:
    return is_proof(entry.score, entry.bounds) and ends_in_time(tree, frame, entry)


cdef inline Entry as_it_holds(const Frame* frame, Entry entry) noexcept nogil:
    """A database's win that was certain need not be so nearer to a draw."""
    if CERTAIN <= abs(entry.score) < PROVEN and frame.clocks.quiet > entry.quiet:
        entry.bounds &= LOWER_BOUND if entry.score > 0 else UPPER_BOUND
        entry.score -= (CERTAIN_WIN - COUNTED_WIN) * (1 if entry.score > 0 else -1)
    return entry


cdef inline bint settles(
    const Tree* tree, int ply, Entry entry, int depth, int beta
) noexcept nogil:
    """Whether a stored score answers a search with the null window below `beta`."""
    cdef int score = shift_counted(entry.score, -ply)
    if not entry.bounds & (LOWER_BOUND if score >= beta else UPPER_BOUND):
        return False
    if is_proof(entry.score, entry.bounds) and (score > 0) == (score >= beta):
        return proves(tree, &tree.frames[ply], entry)
    return entry.depth >= depth and (
        abs(score) < PROVEN or ends_in_time(tree, &tree.frames[ply], entry)
    )
