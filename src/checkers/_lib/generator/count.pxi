# Counting the moves of a batch without making them, in three sieves: steps and single jumps,
# then short chains, both a vector at a time, and the search for the few positions that remain.

cdef enum:
    # Up to three jumps, a chain on the diagonals cannot close a circuit. So it meets neither its
    # own first square nor an earlier victim, unless it turns straight back.
    SHORT_CHAIN = 3


cdef inline Lanes at_limit(const Layout* layout, const Group* group) noexcept nogil:
    """Any bit where a king has used up its steps in a row."""
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        return group.streaks & shift_down(group.streaks, 1) & only_bit(8)
    return none_like(group.own)


cdef inline Lanes count_plain(
    const Layout* layout, int side, bint with_kings, const Group* group, Tally* tally
) noexcept nogil:
    """Returns any bit in the lanes that it has not counted."""
    cdef Lanes[DIRECTIONS] movers
    cdef Lanes[DIAGONALS] flown
    cdef Lanes moves, own = group.own, resting = none_like(group.own)
    cdef int direction
    if with_kings and has(layout, CHECKERS_LIMIT_KING_MOVES):
        resting = at_limit(layout, group)
        own = unless_any(resting, own)
    cdef Lanes tangled = survey(
        layout, side, with_kings, own, group.enemy, group.kings, movers, flown
    )
    for direction in range(DIRECTIONS):
        if is_live(layout, side, with_kings, direction):
            moves = movers[direction]
            if with_kings and direction < DIAGONALS and has(layout, CHECKERS_FLYING_KINGS):
                moves |= flown[direction]  # pieces and empty squares: the sets are disjoint
            tally[0] = add_bits(tally[0], moves)
    return tangled | resting


cdef inline Lanes arrivals(
    const Layout* layout, const Lanes* landings, int departure
) noexcept nogil:
    """The landings from which a jump in the direction does not turn straight back."""
    cdef int direction
    cdef Lanes squares = none_like(landings[0])
    for direction in range(DIRECTIONS):
        if king_jumps(layout, direction) and direction != departure ^ 1:
            squares |= landings[direction]
    return squares


cdef inline Lanes kings_jump_on(
    const Layout* layout, const Lanes* landings, Lanes where, Lanes enemy, Lanes empty
) noexcept nogil:
    """Any bit where a king could jump again from one of the landings among `where`."""
    cdef int direction
    cdef Lanes again = none_like(empty)
    for direction in range(DIRECTIONS):
        if king_jumps(layout, direction):
            again |= king_victims(
                layout, arrivals(layout, landings, direction) & where, enemy, empty, direction
            )
    return again


cdef inline Lanes count_chains(
    const Layout* layout, int side, const Group* group, Tally* tally
) noexcept nogil:
    """Counts short chains by men and single jumps by kings. Returns any bit where that is not all.

    All the chains of a position advance together, so each square stands for one chain.
    """
    cdef Lanes[DIRECTIONS] origins, landings, jumpers, king_ends
    cdef Lanes[SHORT_CHAIN][DIRECTIONS] ends
    cdef Lanes none = none_like(group.own), empty = vacant(layout, group.own, group.enemy)
    cdef Lanes men = group.own & ~group.kings, prey = prey_of_men(layout, group.enemy, group.kings)
    cdef Lanes landed, shared, going, longer = none, tangled = at_limit(layout, group)
    cdef Lanes victims, own_kings = group.own & group.kings
    cdef int jump, direction
    # With orthogonal jumps, three can close a circuit.
    cdef int longest = 2 if has(layout, CHECKERS_ORTHOGONAL_CAPTURES) else SHORT_CHAIN
    cdef bint only_longest = has(layout, CHECKERS_PREFER_MOST_PIECES | CHECKERS_PREFER_MOST_VALUE)
    cdef bint with_kings = any(own_kings)

    if has(layout, KING_PRIORITIES):
        tangled |= group.kings
    for direction in range(DIRECTIONS):
        king_ends[direction] = none
    if with_kings:
        for direction in range(DIRECTIONS):
            if king_jumps(layout, direction):
                victims = king_victims(layout, own_kings, group.enemy, empty, direction)
                king_ends[direction] = king_landings(layout, victims, empty, direction)
        tangled |= kings_jump_on(layout, king_ends, empty, group.enemy, empty)
    for direction in range(DIRECTIONS):
        origins[direction] = none
        if man_jumps(layout, side, direction):
            origins[direction] = jump_origins(layout, prey, empty, direction)
        jumpers[direction] = men & origins[direction]

    for jump in range(longest):
        landed = shared = going = none
        for direction in range(DIRECTIONS):
            landings[direction] = none
            if man_jumps(layout, side, direction):
                landings[direction] = shifted(jumpers[direction], direction, 2)
                shared |= landed & landings[direction]
                landed |= landings[direction]
        for direction in range(DIRECTIONS):
            if man_jumps(layout, side, direction):
                if jump == longest - 1:  # the next jump might land where the chain began
                    origins[direction] = jump_origins(layout, prey, empty | men, direction)
                jumpers[direction] = arrivals(layout, landings, direction) & origins[direction]
                going |= jumpers[direction]
        tangled |= shared & going
        if has(layout, CHECKERS_CROWN_IN_CHAIN):
            landed = landed & word_of(layout.far_row[side])
            if any(landed):  # from the second jump on, the man's first square may be in line
                tangled |= kings_jump_on(
                    layout, landings, landed, group.enemy, empty | men if jump else empty
                )
        elif not has(layout, CHECKERS_PASS_FAR_ROW):
            tangled |= going & word_of(layout.far_row[side])
        for direction in range(DIRECTIONS):
            if not man_jumps(layout, side, direction):
                continue
            if only_longest:
                ends[0][direction] = (
                    unless_any(going, landings[direction]) | (ends[0][direction] if jump else none)
                )
            elif has(layout, CHECKERS_OPTIONAL_CONTINUE):
                ends[jump][direction] = landings[direction]
            else:
                ends[jump][direction] = landings[direction] & ~going
        longer |= going
    tangled |= going

    for jump in range(1 if only_longest else longest):
        for direction in range(DIRECTIONS):
            if man_jumps(layout, side, direction):
                tally[0] = add_bits(tally[0], unless_any(tangled, ends[jump][direction]))
    if with_kings:
        longer = tangled | longer if only_longest else tangled
        for direction in range(DIRECTIONS):
            if king_jumps(layout, direction):
                tally[0] = add_bits(tally[0], unless_any(longer, king_ends[direction]))
    if has(layout, CHECKERS_OPTIONAL_CAPTURE):
        count_steps(layout, side, group, unless_any(tangled, group.own), tally)
    return tangled


cdef inline void count_steps(
    const Layout* layout, int side, const Group* group, Lanes pieces, Tally* tally
) noexcept nogil:
    cdef int direction
    cdef Lanes empty = vacant(layout, group.own, group.enemy)
    for direction in range(DIAGONALS):
        tally[0] = add_bits(
            tally[0],
            steppers(layout, side, pieces, group.kings, empty, direction)
            | flights(layout, pieces & group.kings, empty, direction),
        )


cdef inline uint64_t sieve(
    const Layout* shared, int side, bint chains, Batch* positions
) noexcept nogil:
    """Counts what it can, and leaves the other positions in the batch."""
    cdef Layout layout = shared[0]
    cdef Batch batch = positions[0]
    cdef Tally tally = empty_tally()
    cdef Group group
    cdef Lanes left
    cdef size_t index = 0, count = batch.count
    batch.count = 0
    while index < count:
        group = get_group(&layout, &batch, index)
        index += LANE_COUNT
        if chains:
            left = count_chains(&layout, side, &group, &tally)
        elif any(group.kings):
            left = count_plain(&layout, side, True, &group, &tally)
        else:
            left = count_plain(&layout, side, False, &group, &tally)
        append_lanes(&layout, &batch, &group, occupied_lanes(left))
    positions.count = batch.count
    seal(&layout, positions)
    return tally_total(tally)


cdef int count_batch(
    const Layout* layout, int side, Batch* batch, Workspace* space, uint64_t* leaves
) noexcept nogil:
    """Adds to `leaves`, and empties the batch."""
    cdef Position position
    cdef int count
    if side == 0:
        leaves[0] += sieve(layout, 0, False, batch)
        leaves[0] += sieve(layout, 0, True, batch)
    else:
        leaves[0] += sieve(layout, 1, False, batch)
        leaves[0] += sieve(layout, 1, True, batch)
    while batch.count:
        batch.count -= 1
        position = get_position(layout, batch, batch.count, side)
        count = list_all_moves(layout, &position, space, True)
        if count < 0:
            return count
        leaves[0] += count
    return 0
