# Playing every move of a batch. Steps and single jumps are played a vector at a time.

cdef enum:
    # Each square is reached from each direction by at most one step or single jump.
    MOST_PLAIN_MOVES = DIRECTIONS * SIZE * SIZE // 2


cdef struct Workspace:
    MoveList room
    const uint32_t* stop


cdef int list_all_moves(
    const Layout* layout, const Position* position, Workspace* space, bint surveyed
) noexcept nogil:
    """Grows the list until it holds the moves. `surveyed` skips a survey known to fail."""
    cdef MoveList* room = &space.room
    cdef int count
    while not load_shared(space.stop):
        if surveyed:
            count = search_moves(layout, position, room.moves, room.capacity)
        else:
            count = list_moves(layout, position, room.moves, room.capacity)
        if count <= room.capacity:
            return count
        count = grow_list(room)
        if count < 0:
            return count
    return STOPPED


cdef int expand_by_search(
    const Layout* layout, const Batch* parents, int side, Batch* children, Workspace* space
) noexcept nogil:
    """Takes parents from the end until the children fill a batch. Returns how many are left."""
    cdef Position parent, child
    cdef int index, count
    cdef size_t left = parents.count
    while left and children.count < 2 * BATCH_SIZE:
        left -= 1
        parent = get_position(layout, parents, left, side)
        count = list_all_moves(layout, &parent, space, True)
        if count < 0:
            return count
        if reserve(children, count) < 0:
            return CHECKERS_ERROR_MEMORY
        for index in range(count):
            child = play(layout, &parent, &space.room.moves[index])
            put_position(layout, children, children.count + index, &child)
        children.count += count
    return <int>left


cdef inline void append_children(
    const Layout* layout, int side, bint with_kings, const Group* parents, Lanes origin,
    Lanes target, Lanes victim, Batch* children,
) noexcept nogil:
    cdef Lanes kings = parents.kings if with_kings else none_like(origin)
    cdef Group group
    group.own = parents.enemy ^ victim
    group.enemy = parents.own ^ origin ^ target
    if with_kings:
        group.kings = kings_after(
            kings, origin, target, victim, crowned(layout, side, origin, target, kings)
        )
    else:
        group.kings = target & word_of(layout.far_row[side])
    group.streaks = none_like(origin)
    append_lanes(layout, children, &group, occupied_lanes(origin))


cdef inline void expand_direction(
    const Layout* layout, int side, bint with_kings, const Group* group, const Lanes* movers,
    const Lanes* flown, Batch* children, int direction,
) noexcept nogil:
    cdef Lanes origin, target, victim, remaining = movers[direction]
    cdef Lanes empty = vacant(layout, group.own, group.enemy)
    while is_live(layout, side, with_kings, direction) and any(remaining):
        origin = lowest(remaining)
        remaining ^= origin
        victim = victim_of(origin, group.enemy, direction)
        target = target_of(origin, victim, direction)
        append_children(layout, side, with_kings, group, origin, target, victim, children)
    if with_kings and direction < DIAGONALS and has(layout, CHECKERS_FLYING_KINGS):
        remaining = flown[direction]
        while any(remaining):
            target = lowest(remaining)
            remaining ^= target
            origin = flight_origin(layout, target, empty, direction)
            append_children(layout, side, True, group, origin, target, none_like(origin), children)


cdef inline Lanes expand_group(
    const Layout* layout, int side, bint with_kings, const Group* group, Batch* children
) noexcept nogil:
    """Returns any bit in the lanes that it leaves to the search."""
    cdef Lanes[DIRECTIONS] movers
    cdef Lanes[DIAGONALS] flown
    cdef Lanes own = group.own, on_streak = none_like(group.own)
    if with_kings and has(layout, CHECKERS_LIMIT_KING_MOVES):
        on_streak = group.streaks | if_any(own & group.kings, own & ~group.kings)
        own = unless_any(on_streak, own)
    cdef Lanes tangled = survey(
        layout, side, with_kings, own, group.enemy, group.kings, movers, flown
    )
    expand_direction(layout, side, with_kings, group, movers, flown, children, 0)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 1)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 2)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 3)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 4)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 5)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 6)
    expand_direction(layout, side, with_kings, group, movers, flown, children, 7)
    return tangled | on_streak


cdef inline void expand_side(
    const Layout* shared, int side, Batch* parents, Batch* children, Batch* tangled
) noexcept nogil:
    # Local copies cannot be changed by the vector stores, so they stay in registers.
    cdef Layout layout = shared[0]
    cdef Batch source = parents[0], plain = children[0], rest = tangled[0]
    cdef Group group
    cdef Lanes left
    while source.done < source.count and plain.count < BATCH_SIZE and rest.count < BATCH_SIZE:
        group = get_group(&layout, &source, source.done)
        source.done += LANE_COUNT
        if any(group.kings):
            left = expand_group(&layout, side, True, &group, &plain)
        else:
            left = expand_group(&layout, side, False, &group, &plain)
        append_lanes(&layout, &rest, &group, occupied_lanes(left))
    parents.done = source.done
    children.count = plain.count
    tangled.count = rest.count


cdef int expand_batch(
    const Layout* layout, int side, Batch* parents, Batch* tangled, Batch* children,
    Workspace* space,
) noexcept nogil:
    """Fills `children` from some of the parents. Those that need the search wait in `tangled`."""
    if reserve(children, BATCH_SIZE + LANE_COUNT * MOST_PLAIN_MOVES) < 0:
        return CHECKERS_ERROR_MEMORY
    if reserve(tangled, BATCH_SIZE + LANE_COUNT) < 0:
        return CHECKERS_ERROR_MEMORY
    if side == 0:
        expand_side(layout, 0, parents, children, tangled)
    else:
        expand_side(layout, 1, parents, children, tangled)
    cdef int left = expand_by_search(layout, tangled, side, children, space)
    if left < 0:
        return left
    tangled.count = left
    seal(layout, children)
    return 0
