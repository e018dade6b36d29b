# The legal moves of one position: its captures, otherwise its steps.
#
# Each function here stores at most `capacity` moves and returns how many there are, or an error.

include "reach.pxi"
include "survey.pxi"
include "position.pxi"
include "chains.pxi"
include "pick.pxi"


cdef struct Listing:
    checkers_move* moves
    int capacity
    int count


cdef inline void add_move(
    const Layout* layout, const Position* position, Word origin, Word target, Word victim,
    Listing* listing,
) noexcept nogil:
    cdef checkers_move* move
    if listing.count < listing.capacity:
        move = &listing.moves[listing.count]
        move.captured = bits_of(victim)
        move.from_bit = lowest_index(origin)
        move.to_bit = lowest_index(target)
        move.jumps = any(victim)
        move.crowns = any(crowned(layout, position.side, origin, target, position.kings))
        move.route = 0
    listing.count += 1


cdef inline void add_direction(
    const Layout* layout, const Position* position, const Word* movers, const Word* flown,
    Listing* listing, int direction,
) noexcept nogil:
    cdef Word origin, target, victim, remaining = movers[direction]
    while king_jumps(layout, direction) and any(remaining):
        origin = lowest(remaining)
        remaining ^= origin
        victim = victim_of(origin, position.enemy, direction)
        add_move(layout, position, origin, target_of(origin, victim, direction), victim, listing)
    if direction < DIAGONALS and has(layout, CHECKERS_FLYING_KINGS):
        remaining = flown[direction]
        while any(remaining):
            target = lowest(remaining)
            remaining ^= target
            origin = flight_origin(
                layout, target, vacant(layout, position.own, position.enemy), direction
            )
            add_move(layout, position, origin, target, none_like(origin), listing)


cdef inline int add_plain_moves(
    const Layout* layout, const Position* position, const Word* movers, const Word* flown,
    checkers_move* moves, int capacity, int count,
) noexcept nogil:
    """Adds moves in the form that `survey` finds them."""
    cdef Listing listing = [moves, capacity, count]
    add_direction(layout, position, movers, flown, &listing, 0)
    add_direction(layout, position, movers, flown, &listing, 1)
    add_direction(layout, position, movers, flown, &listing, 2)
    add_direction(layout, position, movers, flown, &listing, 3)
    add_direction(layout, position, movers, flown, &listing, 4)
    add_direction(layout, position, movers, flown, &listing, 5)
    add_direction(layout, position, movers, flown, &listing, 6)
    add_direction(layout, position, movers, flown, &listing, 7)
    return listing.count


cdef int search_moves(
    const Layout* layout, const Position* position, checkers_move* moves, int capacity
) noexcept nogil:
    """Serves any position, by search."""
    cdef Search search
    prepare_search(&search, layout, position, moves, capacity)
    cdef int direction, count = run_search(&search)
    if count < 0 or (count > 0 and not has(layout, CHECKERS_OPTIONAL_CAPTURE)):
        return count

    cdef Word[DIRECTIONS] movers
    cdef Word[DIAGONALS] flown
    cdef Word kings = position.kings, empty = vacant(layout, position.own, position.enemy)
    cdef Word pieces = in_play(layout, position.own, kings) & ~resting_king(layout, position)
    for direction in range(DIAGONALS):
        movers[direction] = steppers(layout, position.side, pieces, kings, empty, direction)
        movers[direction + DIAGONALS] = none_like(pieces)
        flown[direction] = flights(layout, pieces & kings, empty, direction)
    return add_plain_moves(layout, position, movers, flown, moves, capacity, count)


cdef inline int count_plain_moves(const Word* movers, const Word* flown) noexcept nogil:
    cdef int direction, count = 0
    for direction in range(DIAGONALS):
        count += popcount(movers[direction] | flown[direction])  # pieces, and empty squares
        count += popcount(movers[direction + DIAGONALS])
    return count


cdef enum Task:
    COUNT
    LIST
    PICK  # one move, chosen by `fraction`


cdef enum:
    NEEDS_SEARCH = -1


cdef inline int serve_case(
    Task task, const Layout* layout, Position position, int side, bint with_kings,
    checkers_move* moves, int capacity, uint32_t fraction,
) noexcept nogil:
    cdef Word[DIRECTIONS] movers
    cdef Word[DIAGONALS] flown
    position.side = side
    if not with_kings:
        position.kings = none_like(position.kings)
    elif any(resting_king(layout, &position)):
        return NEEDS_SEARCH
    elif task == PICK and has(layout, CHECKERS_FLYING_KINGS) and any(position.own & position.kings):
        return NEEDS_SEARCH
    cdef Word own = position.own, enemy = position.enemy
    if any(survey(layout, side, with_kings, own, enemy, position.kings, movers, flown)):
        return NEEDS_SEARCH
    if task == COUNT:
        return count_plain_moves(movers, flown)
    if task == PICK:
        return pick_plain_move(layout, &position, movers, fraction, moves)
    return add_plain_moves(layout, &position, movers, flown, moves, capacity, 0)


cdef inline int serve_plain(
    Task task, const Layout* layout, Position position, checkers_move* moves, int capacity,
    uint32_t fraction,
) noexcept nogil:
    """The number of moves, or NEEDS_SEARCH. Each case is compiled apart, to stay in registers."""
    if any(position.kings):
        if position.side == 0:
            return serve_case(task, layout, position, 0, True, moves, capacity, fraction)
        return serve_case(task, layout, position, 1, True, moves, capacity, fraction)
    if position.side == 0:
        return serve_case(task, layout, position, 0, False, moves, capacity, fraction)
    return serve_case(task, layout, position, 1, False, moves, capacity, fraction)


cdef inline int list_moves(
    const Layout* layout, const Position* position, checkers_move* moves, int capacity
) noexcept nogil:
    cdef int count = serve_plain(LIST, layout, position[0], moves, capacity, 0)
    return search_moves(layout, position, moves, capacity) if count == NEEDS_SEARCH else count
