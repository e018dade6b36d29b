# The results of many positions at once, from finished tables. It is `position_value` in stages:
# captures are played in vector registers, and no stage waits for memory or for a wrong guess.

cdef extern from "libcheckers_arrays.h" nogil:
    int checkers_expand_array(
        const checkers_variant* variant, const checkers_position* positions, size_t count,
        checkers_position* children, size_t* parents, size_t capacity, size_t* written,
    )


cdef enum:
    RANKED_BITS = 12


cdef struct Batch:
    size_t count
    size_t capacity
    checkers_position* positions
    size_t* parents
    const uint8_t** cells  # of the stored positions: the byte that holds the result
    uint32_t* stored  # the places of those positions
    uint32_t* pending  # and of the ones with a capture
    uint8_t* shifts  # to the result in its cell
    uint8_t* pending_results
    uint8_t* results


# A group that has been ranked lately. A batch holds the same few again and again.
cdef struct Ranked:
    uint64_t squares
    uint32_t rank
    uint8_t count
    uint8_t leader


cdef struct Lookups:
    Database* database
    Batch children[MOST_PIECES]  # by how many captures have been played
    Ranked ranked[2][1 << RANKED_BITS]  # by side and by hash


cdef uint8_t[WIN + 1] PLAIN_CELLS = [UNSTORED, LOSS, DRAW, WIN]


cdef int make_room(Batch* batch, size_t capacity) noexcept nogil:
    """What the batch held is lost. Free its `positions`."""
    cdef size_t each = sizeof(checkers_position) + sizeof(size_t) + sizeof(void*) + 2 * 4 + 3
    free(batch.positions)
    batch.capacity = 0
    batch.positions = <checkers_position*>allocate(capacity * each)
    if not batch.positions:
        return CHECKERS_ERROR_MEMORY
    batch.capacity = capacity
    batch.parents = <size_t*>(batch.positions + capacity)
    batch.cells = <const uint8_t**>(batch.parents + capacity)
    batch.stored = <uint32_t*>(batch.cells + capacity)
    batch.pending = batch.stored + capacity
    batch.shifts = <uint8_t*>(batch.pending + capacity)
    batch.pending_results = batch.shifts + capacity
    batch.results = batch.pending_results + capacity
    return 0


cdef void rank_anew(
    const Numbering* numbering, int side, uint64_t squares, Ranked* ranked
) noexcept nogil:
    cdef Place place
    rank_group(numbering, side, squares, 0, &place, 0)
    ranked[0] = Ranked(squares, place.ranks[0], place.counts[0], place.leaders[0])


cdef inline void recall_group(
    Lookups* lookups, int side, uint64_t squares, Place* place, int group
) noexcept nogil:
    cdef Ranked* known = &lookups.ranked[side][spread(squares) >> 64 - RANKED_BITS]
    if known.squares != squares:
        rank_anew(&lookups.database.numbering, side, squares, known)
    place.ranks[group], place.counts[group] = known.rank, known.count
    place.leaders[group] = known.leader


cdef int find_cells(Lookups* lookups, Batch* batch, size_t count) noexcept nogil:
    cdef Database* database = lookups.database
    cdef const Numbering* numbering = &database.numbering
    cdef bint is_plain = not numbering.is_wide and not numbering.has_streaks
    cdef uint32_t turn = batch.positions.turn if count else 0
    cdef int result, side = turn ^ numbering.low_side
    cdef const checkers_position* position
    cdef const Table* table
    cdef uint64_t own, other, kings, index
    cdef Place place, located
    cdef size_t number
    for number in range(count):
        position = &batch.positions[batch.stored[number]]
        if is_plain:
            own, other = position.pieces[turn].low, position.pieces[turn ^ 1].low
            kings = position.kings.low
            recall_group(lookups, side, own & ~kings, &place, 0)
            recall_group(lookups, side, own & kings, &place, 1)
            recall_group(lookups, side ^ 1, other & ~kings, &place, 2)
            recall_group(lookups, side ^ 1, other & kings, &place, 3)
        else:
            locate(numbering, position, &located)
            place = located
        table = table_for(database, &place, RESULTS)
        if table and table.expanded:
            index = index_of(&table.indexing, place.ranks)
            batch.cells[number] = <const uint8_t*>table.expanded + index // 4
            batch.shifts[number] = 2 * (index & 3)
            prefetch(batch.cells[number])
        else:
            result = position_value(database, position, RESULTS)
            if result < 0:
                return result
            batch.cells[number], batch.shifts[number] = &PLAIN_CELLS[result], 0
    return 0


cdef int look_up_all(Lookups* lookups, Batch* batch, int depth) noexcept nogil:
    """Fills in the results, and spoils the positions. All must have the same side to move."""
    cdef const Database* database = lookups.database
    cdef const Rulebook* rulebook = rulebook_of(database.variant)
    cdef checkers_position* positions = batch.positions
    cdef size_t number, stored = 0, pending = 0
    cdef bint must_capture = not database.rules & CHECKERS_OPTIONAL_CAPTURE, is_pending
    for number in range(batch.count):
        is_pending = must_capture and not is_dead_draw(database, &positions[number]) and (
            rulebook.moves.has_capture(&rulebook.layout, &positions[number])
        )
        batch.stored[stored] = batch.pending[pending] = number
        pending += is_pending
        stored += 1 - is_pending
    cdef int error = find_cells(lookups, batch, stored)
    if error:
        return error
    for number in range(pending):
        positions[number] = positions[batch.pending[number]]
    error = back_up_captures(lookups, positions, pending, batch.pending_results, depth)
    for number in range(pending):
        batch.results[batch.pending[number]] = batch.pending_results[number]
    for number in range(stored):
        batch.results[batch.stored[number]] = (
            batch.cells[number][0] >> batch.shifts[number] & RESULT_MASK
        )
    return error


cdef int back_up_captures(
    Lookups* lookups, const checkers_position* positions, size_t count, uint8_t* results, int depth
) noexcept nogil:
    """The results of positions in which one side is to move, and must capture."""
    if not count:
        return 0
    cdef Batch* children = &lookups.children[depth]
    cdef int error = 0 if children.capacity > count else make_room(children, 2 * count)
    cdef size_t number, parent
    while not error:
        error = checkers_expand_array(
            lookups.database.variant, positions, count, children.positions, children.parents,
            children.capacity, &children.count,
        )
        if error != CHECKERS_ERROR_CAPACITY:
            break
        error = make_room(children, 2 * children.count)
    error = error or look_up_all(lookups, children, depth + 1)
    memset(results, LOSS, count)
    for number in range(0 if error else children.count):
        parent = children.parents[number]
        results[parent] = max(<int>results[parent], WIN + LOSS - children.results[number])
    return error
