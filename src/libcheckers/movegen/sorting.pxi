# The first look at a chunk of parents whose moves are to be played.


cdef inline Boards take_parents(
    const Layout* layout, Queue* parents, bint counting, Queue* set_aside
) noexcept nogil:
    """The next vector of parents. Those whose streaks matter are set aside, and left no piece."""
    cdef size_t index = parents.done
    cdef Boards boards = get_boards(parents, index)
    cdef Lanes streaks, on_streak
    parents.done += LANE_COUNT
    boards.own = in_play(layout, boards.own, boards.kings)
    if has(layout, CHECKERS_LIMIT_KING_MOVES) and any(boards.kings):
        streaks = get_lanes(parents, STREAKS, index)
        if counting:  # a king that must rest
            on_streak = unless_any(
                (streaks ^ each_lane(MAX_STREAK << 8)) & each_lane(255 << 8), boards.own
            )
        else:  # a streak, or a king that could begin one
            on_streak = streaks | if_any(boards.own & boards.kings, boards.own & ~boards.kings)
        put_lanes(set_aside, STREAKS, streaks, occupied_lanes(on_streak))
        append(set_aside, boards, boards.own, lane_numbers(index), occupied_lanes(on_streak))
        boards.own = unless_any(on_streak, boards.own)
    return boards


cdef inline void sort_parents_of(Workspace* work, int side) noexcept nogil:
    """Captures go to the queues of chains, and steps to the quiet queue."""
    cdef Layout rules = work.layout
    cdef const Layout* layout = &rules
    cdef Queue parents = work.parents, quiet = work.quiet, men = work.men
    cdef bint tagged = work.goal == PLAY_TAGGED
    cdef Boards boards
    cdef Lanes parent, empty, kings, prey, jumpers, may_step
    while parents.done < parents.count:
        parent = lane_numbers(parents.done)
        boards = take_parents(layout, &parents, False, work.set_aside)
        empty = vacant(layout, boards.own, boards.enemy)
        kings = boards.own & boards.kings
        prey = prey_of_men(layout, boards.enemy, boards.kings)
        jumpers = capturing_men(layout, side, boards.own ^ kings, prey, empty)
        if any(kings):
            jumpers |= capturing_kings(layout, kings, boards.enemy, empty)
        may_step = boards.own
        if not has(layout, CHECKERS_OPTIONAL_CAPTURE):
            may_step = unless_any(jumpers, may_step)
        if tagged:
            append(&men, boards, jumpers, parent, occupied_lanes(jumpers))
            append(&quiet, boards, boards.own, parent, occupied_lanes(may_step))
        else:
            append_numbered(&men, boards, jumpers, occupied_lanes(jumpers))
            append_movers(&quiet, boards, boards.own, occupied_lanes(may_step))
    work.quiet.count, work.men.count = quiet.count, men.count


cdef void sort_parents(Workspace* work) noexcept nogil:
    if work.side == 0:
        sort_parents_of(work, 0)
    else:
        sort_parents_of(work, 1)
