# Most positions offer only steps and single jumps. Those are found without a search or a branch.

cdef enum:
    KING_PRIORITIES = (
        CHECKERS_PREFER_MOST_VALUE | CHECKERS_PREFER_WITH_KING | CHECKERS_PREFER_MOST_KINGS
        | CHECKERS_PREFER_KINGS_FIRST
    )


cdef inline bint is_live(
    const Layout* layout, int side, bint with_kings, int direction
) noexcept nogil:
    """Whether `survey` can find a move in the direction."""
    return king_jumps(layout, direction) if with_kings else man_jumps(layout, side, direction)


cdef inline Bits survey(
    const Layout* layout, int side, bint with_kings, Bits own, Bits enemy, Bits kings,
    Bits* movers, Bits* flown,
) noexcept nogil:
    """Finds, by direction, the pieces that step or jump once and the squares that kings fly to.

    Returns any bit for a position that needs the search of chains.pxi, and then finds no move.
    `with_kings` may be false if there is no king on the board.
    """
    cdef int direction
    cdef Bits none = none_like(own)
    cdef Bits empty = vacant(layout, own, enemy)
    cdef Bits origins, jumps
    cdef Bits jumpers = none, choice = none, landings = none, onward = none
    if with_kings:
        own = in_play(layout, own, kings)
    else:
        kings = none

    # The jumper still stands on its square, so jumping back over the victim never shows as onward.
    cdef Bits prey = prey_of_men(layout, enemy, kings)
    for direction in range(DIRECTIONS):
        movers[direction] = none
        if man_jumps(layout, side, direction):
            origins = jump_origins(layout, prey, empty, direction)
            movers[direction] = own & ~kings & origins
            choice |= jumpers & movers[direction]
            jumpers |= movers[direction]
            landings |= shifted(movers[direction], direction, 2)
            onward |= origins
    cdef Bits tangled = landings & onward
    if has(layout, CHECKERS_CROWN_IN_CHAIN):
        tangled |= landings & word_of(layout.far_row[side])

    if with_kings:
        landings = onward = none
        for direction in range(DIRECTIONS):
            if not king_jumps(layout, direction):
                continue
            if has(layout, CHECKERS_FLYING_KINGS):
                tangled |= king_victims(layout, own & kings, enemy, empty, direction)
            else:
                origins = jump_origins(layout, enemy, empty, direction)
                jumps = own & kings & origins
                movers[direction] |= jumps
                choice |= jumpers & jumps
                jumpers |= jumps
                landings |= shifted(jumps, direction, 2)
                onward |= origins
        tangled |= landings & onward
        if has(layout, KING_PRIORITIES):
            tangled |= if_any(choice | (jumpers ^ lowest(jumpers)), kings)

    if Bits is Word and any(tangled):
        return tangled
    cdef Bits held = tangled if has(layout, CHECKERS_OPTIONAL_CAPTURE) else tangled | jumpers
    for direction in range(DIRECTIONS):
        movers[direction] = unless_any(tangled, movers[direction])
    for direction in range(DIAGONALS):
        movers[direction] |= steppers(layout, side, unless_any(held, own), kings, empty, direction)
        flown[direction] = unless_any(held, flights(layout, own & kings, empty, direction))
    return tangled


cdef inline Bits victim_of(Bits mover, Bits enemy, int direction) noexcept nogil:
    """What one of the survey's movers captures, if anything."""
    return shifted(mover, direction, 1) & enemy


cdef inline Bits target_of(Bits mover, Bits victim, int direction) noexcept nogil:
    return (shifted(mover, direction, 1) ^ victim) | shifted(victim, direction, 1)
