# Counting the replies to steps without playing them.
#
# A man's step changes the opponent's moves only beside its two squares. The square that it
# leaves becomes one to step to or to land on, and on the square that it enters it blocks a step or
# can be taken. So the replies to all the steps of one direction are a few sums of bits.
#
# That holds while the replies are simple moves. A piece with a step that may allow a chain, or
# that a king of the opponent sees, stays in the quiet queue, and its steps are played.


# The opponent's side of a position, before the step.
cdef struct Outlook:
    Lanes faced[DIRECTIONS]  # the squares next to its men
    Lanes taken_on[DIRECTIONS]  # a man that enters one of these can be taken
    Lanes opened_by[DIRECTIONS]  # a man that leaves one of these lets its neighbour be taken
    Lanes unsure  # `unsure_squares`
    Lanes unsure_to_enter  # the replies to a step onto one of these cannot be counted
    Lanes unsure_to_leave  # nor those to a step from one of these
    Lanes threats  # the pieces that it could take already
    BitCount jumps
    BitCount steps


cdef inline Lanes with_room_behind(const Layout* layout, Lanes empty, int direction) noexcept nogil:
    return exposed(layout, ~each_lane(0), empty, direction)


cdef inline void look_at_men(
    const Layout* layout, int opponent, Boards boards, Outlook* outlook
) noexcept nogil:
    cdef Lanes none = each_lane(0), empty = vacant(layout, boards.own, boards.enemy)
    cdef Lanes men = boards.enemy & ~boards.kings
    cdef Lanes prey = prey_of_men(layout, boards.own, boards.kings)
    cdef Lanes[DIRECTIONS] origins
    cdef Lanes faced, victims, near, openings = none, to_enter = none, to_leave = none
    cdef int direction
    outlook.threats = none
    outlook.jumps = outlook.steps = no_bits()
    for direction in range(DIRECTIONS):
        if not man_jumps(layout, opponent, direction):
            continue
        origins[direction] = jump_origins(layout, prey, empty, direction)
        faced = outlook.faced[direction] = enterable(layout, shifted(men, direction, 1), direction)
        outlook.taken_on[direction] = faced & with_room_behind(layout, empty, direction)
        outlook.opened_by[direction] = enterable(
            layout, shifted(faced & prey, direction, 1), direction
        )
        openings |= outlook.opened_by[direction]
        victims = outlook.taken_on[direction] & prey
        outlook.threats |= victims
        outlook.jumps = outlook.jumps + count_bits(victims)
        if man_steps(layout, opponent, direction):
            outlook.steps = outlook.steps + count_bits(faced & empty)

    outlook.unsure = unsure_squares(layout, opponent, origins)
    for direction in range(DIRECTIONS):
        if man_jumps(layout, opponent, direction):
            to_enter |= outlook.taken_on[direction] & shifted(outlook.unsure, direction ^ 1, 1)
            # A jump that is threatened already may be blocked, or be given a second hop.
            near = shifted(openings & empty, direction, 1)
            to_enter |= near
            to_leave |= shifted(near & prey, direction, 1)
    outlook.unsure_to_enter = to_enter | (openings & empty)
    # Where a chain is threatened, any step may change it.
    outlook.unsure_to_leave = (
        to_leave | outlook.threats | (openings & outlook.unsure)
        | if_any(openings & empty & chain_squares(layout, opponent, origins), boards.own)
    )


cdef inline void look_at_kings(
    const Layout* layout, Boards boards, Outlook* outlook
) noexcept nogil:
    cdef Lanes empty = vacant(layout, boards.own, boards.enemy)
    cdef Lanes reach, seen, behind
    cdef int direction
    for direction in range(DIRECTIONS):
        if not king_jumps(layout, direction):
            continue
        reach = king_reach(layout, boards.enemy & boards.kings, empty, direction)
        seen = enterable(layout, shifted(reach, direction, 1), direction)
        behind = enterable(layout, shifted(seen & boards.own, direction, 1), direction)
        outlook.unsure_to_enter |= seen
        outlook.unsure_to_leave |= seen | behind | if_any(behind & empty, boards.own)
        if king_steps(layout, direction):
            outlook.steps = outlook.steps + count_bits(seen & empty)


cdef inline Lanes unsure_steppers(
    const Layout* layout, int side, const Outlook* outlook, Lanes empty, int step
) noexcept nogil:
    """The squares from which a step has replies that cannot be counted."""
    cdef Lanes openings = each_lane(0), to_enter = outlook.unsure_to_enter
    cdef int direction
    if has(layout, CHECKERS_BREAKTHROUGH | CHECKERS_MEN_SPARE_KINGS | KING_PRIORITIES):
        to_enter |= ~each_lane(0) & word_of(layout.far_row[side])
    cdef Lanes unsure = shifted(to_enter & empty, step ^ 1, 1)
    # The man is taken from straight ahead, and its taker lands where it came from.
    unsure |= shifted(outlook.faced[step ^ 1], step ^ 1, 1) & outlook.unsure
    if man_jumps(layout, side ^ 1, step):  # or it is the second victim of one that lands there
        for direction in range(DIRECTIONS):
            if man_jumps(layout, side ^ 1, direction):
                openings |= outlook.opened_by[direction]
        unsure |= openings & jump_origins(layout, empty, empty, step)
    return unsure


cdef struct StepCounts:
    BitCount all  # each of them is followed by the jumps that were threatened
    BitCount peaceful  # each of them is followed by the opponent's steps
    # The new jumps. And for each peaceful step, the change in the opponent's steps of each
    # direction, plus one to keep it from being negative.
    BitCount changes


cdef inline void count_direction(
    const Layout* layout, int side, const Outlook* outlook, Lanes men, Lanes empty,
    StepCounts* counts, int step,
) noexcept nogil:
    if not man_steps(layout, side, step):
        return
    cdef Lanes origins = steppers(layout, side, men, each_lane(0), empty, step)
    cdef Lanes targets = shifted(origins, step, 1)
    cdef Lanes[DIRECTIONS] jumps
    cdef Lanes allowing = each_lane(0), changes
    cdef int direction, opponent = side ^ 1
    for direction in range(DIRECTIONS):
        if man_jumps(layout, opponent, direction):
            if direction == step ^ 1:  # the step itself makes the room to land
                jumps[direction] = targets & outlook.faced[direction]
            else:
                jumps[direction] = (
                    targets & outlook.taken_on[direction] | origins & outlook.opened_by[direction]
                )
            allowing |= jumps[direction]
    counts.all = counts.all + count_bits(origins)
    if not has(layout, CHECKERS_OPTIONAL_CAPTURE):
        allowing |= shifted(allowing & targets, step ^ 1, 1)
        origins = unless_any(outlook.threats, origins & ~allowing)
        targets = shifted(origins, step, 1)
    counts.peaceful = counts.peaceful + count_bits(origins)
    for direction in range(DIRECTIONS):
        if man_jumps(layout, opponent, direction):
            changes = jumps[direction]
            if has(layout, CHECKERS_OPTIONAL_CAPTURE):  # only then can the sets overlap
                counts.changes = counts.changes + count_bits(changes)
                changes = each_lane(0)
            if man_steps(layout, opponent, direction):
                changes |= origins & outlook.faced[direction] | targets & ~outlook.faced[direction]
            counts.changes = counts.changes + count_bits(changes)


cdef inline bint is_worth_counting(const Layout* layout, Boards boards) noexcept nogil:
    """Not if no lane has a man to step, or only against a flying king, which sees most steps."""
    if not has(layout, CHECKERS_FLYING_KINGS):
        return True
    return any(unless_any(boards.enemy & boards.kings, boards.own & ~boards.kings))


cdef inline void count_replies_of(Workspace* work, int side) noexcept nogil:
    cdef Layout rules = work.layout
    cdef const Layout* layout = &rules
    cdef Queue quiet = work.quiet
    cdef size_t index = 0, stop = quiet.count
    cdef int step, first = first_direction()
    cdef Outlook outlook
    cdef Boards boards
    cdef Lanes empty, played, men
    cdef StepCounts counts
    cdef Sums total = sums_of(no_bits()), surplus = total
    quiet.count = 0
    while index < stop:
        boards = get_boards(&quiet, index)
        index += LANE_COUNT
        if not is_worth_counting(layout, boards):
            append_movers(&quiet, boards, boards.own, occupied_lanes(boards.own))
            continue
        empty = vacant(layout, boards.own, boards.enemy)
        look_at_men(layout, side ^ 1, boards, &outlook)
        if any(boards.enemy & boards.kings):
            look_at_kings(layout, boards, &outlook)
        played = boards.kings | outlook.unsure_to_leave
        if has(layout, KING_PRIORITIES):
            played |= if_any(boards.own & boards.kings, boards.own)
        for step in range(DIRECTIONS):
            if man_steps(layout, side, step):
                played |= unsure_steppers(layout, side, &outlook, empty, step)
        men = boards.own & ~played
        append_movers(&quiet, boards, boards.own ^ men, occupied_lanes(boards.own ^ men))

        counts.all = counts.peaceful = counts.changes = no_bits()
        count_direction(layout, side, &outlook, men, empty, &counts, first)
        count_direction(layout, side, &outlook, men, empty, &counts, first + 1)
        count_direction(layout, side, &outlook, men, empty, &counts, first + 2)
        count_direction(layout, side, &outlook, men, empty, &counts, first + 3)
        total = (
            total + sums_of(counts.changes) + sums_of(counts.peaceful) * sums_of(outlook.steps)
            + sums_of(counts.all) * sums_of(outlook.jumps)
        )
        surplus = surplus + sums_of(counts.peaceful)
    work.quiet.count = quiet.count
    cdef int directions = 3 if on_all_squares() else 2  # in which a man steps
    work.counted += total_of(total) - total_of(surplus) * directions


cdef void count_replies(Workspace* work) noexcept nogil:
    seal(&work.quiet)
    if work.side == 0:
        count_replies_of(work, 0)
    else:
        count_replies_of(work, 1)
