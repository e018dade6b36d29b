# Retrograde analysis of one material, with both sides to move, a row at a time.
#
# Captures and crownings are exits: they lead to tables that are already built, and `seed` looks
# them up once. The rest spreads backward along steps. A position is won once one step leads to a
# lost position. It is lost once all its steps lead to won positions and no exit holds it. Whatever
# is left when nothing changes any more is drawn.
#
# For distances, sweep n settles exactly the positions that end in n plies. Those are all wins or
# all losses, so a sweep never reads the sets that it changes.

# The sets that a row has for each side to move.
cdef enum Field:
    STEPPING  # steps are legal, as no capture is compulsory; only these positions are stored
    WON
    LOST
    HELD  # an exit saves it from being lost, at least so soon
    TO_WIN  # found to be won, but not yet passed on
    TO_CHECK  # perhaps lost
    FIELDS


cdef struct Solution:
    Shelf* shelf
    const Grid* grid
    StepTables* steps
    bint distances
    int limbs  # of 64 bits in a set
    uint64_t* sets
    uint8_t* pending  # by row: see `pending_flag`
    # The rest is for distances only.
    int ply
    int last_exit  # the latest ply at which an exit takes effect
    uint16_t* plies  # by position: its distance, or until that is known the distance of its exit
    uint16_t* next_exit  # by row and side; zero if there is none


cdef inline uint64_t* address(
    const Solution* solution, uint64_t row, int side, Field field
) noexcept nogil:
    return solution.sets + ((2 * row + side) * <int>FIELDS + <int>field) * solution.limbs


cdef inline Word get(const Solution* solution, uint64_t row, int side, Field field) noexcept nogil:
    cdef const uint64_t* limbs = address(solution, row, side, field)
    return word_of(checkers_bits(limbs[0], limbs[1] if solution.limbs > 1 else 0))


cdef inline void toggle(
    Solution* solution, uint64_t row, int side, Field field, Word positions
) noexcept nogil:
    cdef uint64_t* limbs = address(solution, row, side, field)
    limbs[0] ^= bits_of(positions).low
    if solution.limbs > 1:
        limbs[1] ^= bits_of(positions).high


cdef inline int pending_flag(int side, Field task) noexcept nogil:
    return (1 if task == TO_WIN else 4) << side


cdef inline void schedule(
    Solution* solution, uint64_t row, int side, Field task, Word positions
) noexcept nogil:
    toggle(solution, row, side, task, positions & ~get(solution, row, side, task))
    solution.pending[row] |= pending_flag(side, task) * any(positions)


cdef inline uint16_t* plies_at(
    const Solution* solution, uint64_t row, int side, Word position
) noexcept nogil:
    cdef const Numbering* numbering = solution.grid.numbering
    return solution.plies + (
        (2 * row + side) * numbering.squares[solution.grid.runner & 1]
        + numbering.number_of_bit[solution.grid.runner >> 1][lowest_index(position)]
    )


cdef inline Field task_of_ply(const Solution* solution) noexcept nogil:
    cdef bint giveaway = solution.shelf.rules & CHECKERS_GIVEAWAY != 0
    return TO_WIN if solution.ply & 1 != giveaway else TO_CHECK


cdef inline Word able_to_step(
    const Solution* solution, const Row* row, int side, Word positions, bint skip_won
) noexcept nogil:
    """Those of the positions that have a step, or with `skip_won` one that does not lose."""
    cdef Link[MOST_LINKS] links
    cdef Word targets, found = nowhere()
    cdef int link
    if solution.grid.runner >> 1 == side:
        targets = row.free & ~get(solution, row.number, side ^ 1, WON) if skip_won else row.free
        found = origins(solution.shelf, solution.grid.runner, targets, row.occupied)
    if any(positions & ~found):
        for link in range(find_links(solution.grid, solution.steps, FORWARD, row, side, links)):
            targets = links[link].open
            if skip_won:
                targets = targets & ~get(solution, links[link].row, side ^ 1, WON)
            found |= targets
    return positions & found


cdef inline void notify(
    Solution* solution, uint64_t row, int side, Field task, Word positions
) noexcept nogil:
    positions = positions & get(solution, row, side, STEPPING) & ~get(solution, row, side, WON)
    if task == TO_CHECK:
        positions = positions & ~get(solution, row, side, HELD)
    schedule(solution, row, side, task, positions)


cdef inline void settle(Solution* solution, const Row* row, int side, Field task) noexcept nogil:
    """Records a row's new wins or new losses, and tells the positions one step before them."""
    cdef Link[MOST_LINKS] links
    cdef Word position, stepping, settled = get(solution, row.number, side, task)
    cdef Field consequence = TO_CHECK if task == TO_WIN else TO_WIN
    cdef int link
    toggle(solution, row.number, side, task, settled)
    solution.pending[row.number] &= ~pending_flag(side, task)
    settled = settled & ~get(solution, row.number, side, WON)
    settled = settled & ~get(solution, row.number, side, LOST)
    if task == TO_CHECK:
        stepping = settled & get(solution, row.number, side, STEPPING)
        settled ^= able_to_step(solution, row, side, stepping, True)
    if not any(settled):
        return
    toggle(solution, row.number, side, WON if task == TO_WIN else LOST, settled)

    for link in range(find_links(solution.grid, solution.steps, BACKWARD, row, side ^ 1, links)):
        notify(solution, links[link].row, side ^ 1, consequence, settled & links[link].open)
    if solution.grid.runner >> 1 != side:
        notify(
            solution, row.number, side ^ 1, consequence,
            origins(solution.shelf, solution.grid.runner, settled, row.occupied),
        )
    while solution.distances and any(settled):
        position = lowest(settled)
        settled ^= position
        plies_at(solution, row.number, side, position)[0] = solution.ply


cdef inline void expect_exit(Solution* solution, uint64_t row, int side, int ply) noexcept nogil:
    cdef uint16_t* next_exit = &solution.next_exit[2 * row + side]
    if not 0 < next_exit[0] <= ply:
        next_exit[0] = ply


cdef void release_exits(Solution* solution, uint64_t row, int side) noexcept nogil:
    """Schedules the positions whose best exit ends the game at the present ply."""
    cdef Word position, due = nowhere()
    cdef Word waiting = get(solution, row, side, HELD) & ~get(solution, row, side, WON)
    cdef int ply
    solution.next_exit[2 * row + side] = 0
    while any(waiting):
        position = lowest(waiting)
        waiting ^= position
        ply = plies_at(solution, row, side, position)[0]
        if ply == solution.ply:
            due |= position
        elif ply > solution.ply:
            expect_exit(solution, row, side, ply)
    toggle(solution, row, side, HELD, due)
    schedule(solution, row, side, task_of_ply(solution), due)


cdef void settle_row(Solution* solution, uint64_t number, int wanted) noexcept nogil:
    cdef Row row
    cdef int side
    read_row(solution.grid, number, &row)
    for side in range(2):
        if solution.pending[number] & wanted & pending_flag(side, TO_WIN):
            settle(solution, &row, side, TO_WIN)
    for side in range(2):
        if solution.pending[number] & wanted & pending_flag(side, TO_CHECK):
            settle(solution, &row, side, TO_CHECK)


cdef bint sweep_one_ply(Solution* solution, uint64_t start, uint64_t stop) noexcept nogil:
    cdef Field task = task_of_ply(solution)
    cdef int side, wanted = pending_flag(0, task) | pending_flag(1, task)
    cdef bint busy = solution.ply <= solution.last_exit
    cdef uint64_t row
    for row in range(start, stop):
        for side in range(2):
            if solution.next_exit[2 * row + side] == solution.ply and solution.ply:
                release_exits(solution, row, side)
        if solution.pending[row] & wanted:
            settle_row(solution, row, wanted)
            busy = True
    return busy


cdef bint sweep_until_still(Solution* solution, uint64_t start, uint64_t stop) noexcept nogil:
    """Finishes the rows that share their men before it goes on to less advanced men."""
    cdef uint64_t row, first, kings_rows = solution.grid.strides[2]
    cdef bint again, busy = False
    while stop > start:
        first = max(start, (stop - 1) // kings_rows * kings_rows)
        again = False
        for row in range(stop, first, -1):
            if solution.pending[row - 1]:
                settle_row(solution, row - 1, 255)
                again = busy = True
        if not again:
            stop = first
    return busy


cdef inline int best_crowning(
    Solution* solution, const Row* row, const checkers_position* position, Word runner, int side
) noexcept nogil:
    """The value of the best step that crowns, UNSTORED if there is none, or an error."""
    cdef checkers_move move = [[0, 0], 0, 0, 0, True, 0]
    cdef Word men = word_of(position.pieces[position.turn]) & ~word_of(position.kings)
    cdef const Steps* steps
    cdef int number, step, value, best = UNSTORED
    while any(men) and best != WIN:
        move.from_bit = lowest_index(men)
        men ^= lowest(men)
        number = solution.grid.numbering.number_of_bit[side][move.from_bit]
        steps = &solution.steps.ways[CROWNING][2 * side][number]
        for step in range(steps.count):
            if best != WIN and not any(steps.steps[step].path & (row.occupied | runner)):
                move.to_bit = solution.grid.bit_of_number[side][steps.steps[step].end]
                value = move_value(solution.shelf, position, &move, solution.distances)
                if value < 0:
                    return value
                best = better(best, value)
    return best


cdef int seed_row(Solution* solution, const Row* row, int side) noexcept nogil:
    cdef Shelf* shelf = solution.shelf
    cdef const Grid* grid = solution.grid
    cdef checkers_position position
    cdef Word runner, remaining = row.free, stepping = row.free, no_exit = row.free
    cdef Word held = nowhere(), to_win = nowhere(), to_check = nowhere()
    cdef Word far_row = word_of(shelf.info.far_row[side ^ shelf.numbering.low_side])
    cdef Word last_row = origins(shelf, 2 * side, far_row & ~row.occupied, nowhere())
    cdef Word crowning = last_row if grid.runner == 2 * side else nowhere()
    cdef int value, crowned
    if any(last_row & row.groups[2 * side]):
        crowning = row.free
    while any(remaining):
        runner = lowest(remaining)
        remaining ^= runner
        set_position(grid, row, runner, side, &position)
        value = UNSTORED
        if not is_stored(shelf, &position):
            stepping ^= runner
            value = best_move_value(shelf, &position, solution.distances, False)
        elif shelf.rules & CHECKERS_OPTIONAL_CAPTURE:
            value = best_move_value(shelf, &position, solution.distances, True)
        if value >= 0 and any(runner & crowning & stepping):
            crowned = best_crowning(solution, row, &position, runner, side)
            value = crowned if crowned < 0 else better(value, crowned)
        if value == UNSTORED:
            continue
        if value < 0:
            return value
        no_exit ^= runner
        to_win |= runner if value == WIN else nowhere()
        to_check |= runner if value == LOSS else nowhere()
        held |= nowhere() if value == LOSS else runner
        if plies_of(value):
            if plies_of(value) >= MOST_PLIES:
                return TOO_LONG
            plies_at(solution, row.number, side, runner)[0] = plies_of(value)
            expect_exit(solution, row.number, side, plies_of(value))
            solution.last_exit = max(solution.last_exit, plies_of(value))

    toggle(solution, row.number, side, STEPPING, stepping)
    toggle(solution, row.number, side, HELD, held)
    schedule(solution, row.number, side, TO_WIN, to_win)
    schedule(solution, row.number, side, TO_CHECK, to_check)
    cdef Word blocked = no_exit ^ able_to_step(solution, row, side, no_exit, False)
    schedule(solution, row.number, side, task_of_ply(solution), blocked)
    return 0


cdef void collect_row(
    const Solution* solution, const Row* row, int side, Values* values, Totals* totals
) noexcept nogil:
    cdef const Grid* grid = solution.grid
    cdef const uint8_t* number_of_bit = grid.numbering.number_of_bit[grid.runner >> 1]
    cdef const uint64_t* runner_rank = grid.numbering.choose[grid.counts[grid.runner]]
    cdef Word won = get(solution, row.number, side, WON)
    cdef Word lost = get(solution, row.number, side, LOST)
    cdef Word stepping = get(solution, row.number, side, STEPPING)
    cdef Word position, remaining = without_repeats(grid, row)
    cdef uint16_t* line = values.values
    cdef int group, value
    for group in range(GROUPS):
        line += row.ranks[group] * values.strides[group ^ 2 * side]
    while any(remaining):
        position = lowest(remaining)
        remaining ^= position
        value = DRAW + any(position & won) - any(position & lost)
        if solution.distances and value != DRAW:
            value = make_value(value, plies_at(solution, row.number, side, position)[0])
        add_to_totals(totals, value)
        line[runner_rank[number_of_bit[lowest_index(position)]]] = value * any(position & stepping)


@cython.final
cdef class Solver(Rows):
    """Seed every row, then sweep them all until no sweep finds work, then take the values."""

    cdef Solution solution

    def __cinit__(self, rules, material, files, bint distances):
        cdef Solution* solution = &self.solution
        cdef uint64_t rows = self.grid.row_count
        solution.shelf, solution.grid, solution.distances = self.shelf, &self.grid, distances
        solution.limbs = 2 if self.shelf.info.board.high else 1
        solution.steps = <StepTables*>zeroed(1, sizeof(StepTables))
        tabulate_steps(solution.steps, self.shelf, &self.grid)
        solution.sets = <uint64_t*>zeroed(rows, 2 * <int>FIELDS * solution.limbs * sizeof(uint64_t))
        solution.pending = <uint8_t*>zeroed(rows, 1)
        if distances:
            squares = self.shelf.numbering.squares[self.grid.runner & 1]
            solution.plies = <uint16_t*>zeroed(rows, 2 * squares * sizeof(uint16_t))
            solution.next_exit = <uint16_t*>zeroed(rows, 2 * sizeof(uint16_t))

    def __dealloc__(self):
        free(self.solution.steps)
        free(self.solution.sets)
        free(self.solution.pending)
        free(self.solution.plies)
        free(self.solution.next_exit)

    def seed(self, uint64_t start, uint64_t stop):
        cdef Row row
        cdef uint64_t number
        cdef int error = 0
        with nogil:
            for number in range(start, min(stop, self.grid.row_count)):
                if not error and read_row(&self.grid, number, &row):
                    error = seed_row(&self.solution, &row, 0) or seed_row(&self.solution, &row, 1)
        raise_for(error)

    def sweep(self, uint64_t start, uint64_t stop):
        """Returns whether another sweep is needed."""
        cdef bint busy
        stop = min(stop, self.grid.row_count)
        with nogil:
            if self.solution.distances:
                busy = sweep_one_ply(&self.solution, start, stop)
            else:
                busy = sweep_until_still(&self.solution, start, stop)
        return busy

    def end_sweep(self):
        self.solution.ply += self.solution.distances
        if self.solution.ply >= MOST_PLIES:
            raise_for(TOO_LONG)

    def values(self, bint side):
        """An Encoder of the table with that side to move, and the table's totals."""
        cdef Encoder encoder = Encoder.__new__(Encoder)
        cdef int[GROUPS] counts
        cdef int group
        cdef uint64_t number
        cdef Row row
        cdef Totals totals
        memset(&totals, 0, sizeof(totals))
        for group in range(GROUPS):
            counts[group ^ 2 * side] = self.grid.counts[group]
        order = [group for group in ROW_ORDER if group != self.grid.runner] + [self.grid.runner]
        encoder.allocate(self.shelf, counts, [other ^ 2 * side for other in order])
        with nogil:
            for number in range(self.grid.row_count):
                if read_row(&self.grid, number, &row):
                    collect_row(&self.solution, &row, side, &encoder.table, &totals)
        return encoder, totals_tuple(&totals)
