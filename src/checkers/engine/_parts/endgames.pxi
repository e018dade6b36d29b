# Endgame databases in the search. Their values ignore the draw counters, so a win is only scored
# as proven where its length is known and no counter can run out first.

cdef enum:
    UNKNOWN = -INFINITE - 1
    LONGEST_COUNTED = 800  # plies
    PROGRESS_RANGE = 900


cdef inline bint is_probed(const Tree* tree, const Frame* frame) noexcept nogil:
    return all_pieces(&frame.sums) <= tree.probed_pieces


cdef int endgame_score(Tree* tree, int ply) noexcept nogil:
    return UNKNOWN


cdef inline bint needs_no_search(
    const Tree* tree, int ply, int known, int depth, int alpha, int beta
) noexcept nogil:
    """Inside a won ending the search goes on wherever that could show the way or a draw rule."""
    if known == 0 or abs(known) >= PROVEN:
        return True
    if beta <= KNOWN if known > 0 else alpha >= -KNOWN:
        return True
    if abs(known) < COUNTED:
        return False
    return depth < min(COUNTED_WIN - abs(known) - ply, plies_to_draw(tree, &tree.frames[ply]))
