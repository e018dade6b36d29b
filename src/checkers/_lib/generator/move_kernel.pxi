# The generator behind the native API: the functions of a MoveKernel.

include "moves.pxi"

cdef enum:
    MERGE_ROOM = 512  # counting merged routes has to store them, and so has picking a chain


cdef inline Position from_public(
    const Layout* layout, const checkers_position* public
) noexcept nogil:
    cdef uint32_t turn = public.turn & 1
    cdef Position position
    position.own = word_of(public.pieces[turn])
    position.enemy = word_of(public.pieces[turn ^ 1])
    position.kings = word_of(public.kings)
    position.side = turn ^ layout.low_side
    position.streaks = 0
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        position.streaks = pack_streaks(public, NULL)
    return position


cdef inline int within(int count, int capacity) noexcept nogil:
    if count > capacity:
        if capacity >= CHECKERS_MAX_MOVES:
            return CHECKERS_ERROR_TOO_COMPLEX
        return CHECKERS_ERROR_CAPACITY
    return count


cdef int generate(
    const Layout* layout, const checkers_position* public, checkers_move* moves, int capacity
) noexcept nogil:
    cdef Position position = from_public(layout, public)
    capacity = max(0, min(capacity, CHECKERS_MAX_MOVES))
    return within(list_moves(layout, &position, moves, capacity), capacity)


cdef int count_by_search(const Layout* layout, const checkers_position* public) noexcept nogil:
    cdef Position position = from_public(layout, public)
    cdef checkers_move[MERGE_ROOM] moves
    if has(layout, CHECKERS_MERGE_ROUTES):
        return within(search_moves(layout, &position, moves, MERGE_ROOM), MERGE_ROOM)
    return within(search_moves(layout, &position, NULL, 0), CHECKERS_MAX_MOVES)


cdef int count(const Layout* layout, const checkers_position* public) noexcept nogil:
    cdef int total = serve_plain(COUNT, layout, from_public(layout, public), NULL, 0, 0)
    return count_by_search(layout, public) if total == NEEDS_SEARCH else total


cdef int pick_from_list(
    const Layout* layout, const checkers_position* public, uint32_t fraction, checkers_move* move
) noexcept nogil:
    cdef checkers_move[MERGE_ROOM] moves
    cdef int count = generate(layout, public, moves, MERGE_ROOM)
    if count > 0:
        move[0] = moves[scaled(fraction, count)]
    return count


cdef int pick(
    const Layout* layout, const checkers_position* public, uint32_t fraction, checkers_move* move
) noexcept nogil:
    cdef int total = serve_plain(PICK, layout, from_public(layout, public), move, 1, fraction)
    return pick_from_list(layout, public, fraction, move) if total == NEEDS_SEARCH else total


cdef int has_capture(const Layout* layout, const checkers_position* public) noexcept nogil:
    cdef Position position = from_public(layout, public)
    return any(find_jumpers(layout, &position))


cdef void apply(
    const Layout* layout, const checkers_position* public, const checkers_move* move,
    checkers_position* result,
) noexcept nogil:
    cdef Position position = from_public(layout, public)
    cdef Position after = play(layout, &position, move)
    cdef uint32_t turn = ~public.turn & 1
    result.pieces[turn] = bits_of(after.own)
    result.pieces[turn ^ 1] = bits_of(after.enemy)
    result.kings = bits_of(after.kings)
    result.turn = turn
    cdef uint32_t color, streak
    for color in range(2):
        streak = after.streaks >> 16 * (color ^ turn)
        result.streak_bit[color] = <uint8_t>streak
        result.streak_length[color] = <uint8_t>(streak >> 8)


cdef int routes(
    const Layout* layout, const checkers_position* public, checkers_route_visitor visit,
    void* context,
) noexcept nogil:
    cdef Position position = from_public(layout, public)
    cdef Search search
    prepare_search(&search, layout, &position, NULL, 0)
    # The first pass finds the highest priority, so that the second meets only legal routes.
    cdef int found = run_search(&search)
    if found <= 0 or not visit:
        return found
    search.visit = visit
    search.context = context
    return run_search(&search)


cdef public void describe_kernel "KERNEL_ENTRY"(void* table) noexcept nogil:
    (<MoveKernel*>table)[0] = MoveKernel(
        kernel_scope(), generate, count, has_capture, apply, routes, pick
    )
