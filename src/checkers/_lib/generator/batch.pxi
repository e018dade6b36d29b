# A batch: positions with the same side to move, stored column by column for vector loads.

from libc.stdlib cimport free
from libc.string cimport memcpy


cdef extern from "lanes.h" nogil:
    ctypedef uint64_t Limb  # or 32 bits: Cython leaves the width to the compiler

    Lanes load_lanes(const Limb* at, size_t span)
    Word load_word(const Limb* at, size_t span)
    void store_word(Limb* at, size_t span, Word x)
    void store_lanes(Limb* at, size_t span, Lanes x, unsigned lanes)
    unsigned occupied_lanes(Lanes x)
    int count_lanes(unsigned lanes)

    cppclass Tally:
        pass

    Tally empty_tally()
    Tally add_bits(Tally tally, Lanes x)
    uint64_t tally_total(Tally tally)


cdef enum Column:
    OWN
    ENEMY
    KINGS
    STREAKS
    COLUMNS


cdef enum:
    LIMBS_PER_WORD = (WORD_BITS + 63) // 64


cdef struct Batch:
    Limb* limbs
    size_t span  # positions that there is room for
    size_t count
    size_t done


# One vector of positions.
cdef struct Group:
    Lanes own
    Lanes enemy
    Lanes kings
    Lanes streaks


cdef inline Limb* cell(const Batch* batch, Column column, size_t index) noexcept nogil:
    return batch.limbs + <size_t>column * LIMBS_PER_WORD * batch.span + index


cdef int enlarge(Batch* batch, size_t span) noexcept nogil:
    cdef size_t row, rows = <size_t>COLUMNS * LIMBS_PER_WORD
    cdef Limb* limbs = <Limb*>allocate(rows * span * sizeof(Limb))
    if not limbs:
        return CHECKERS_ERROR_MEMORY
    if batch.count:
        for row in range(rows):
            memcpy(limbs + row * span, batch.limbs + row * batch.span, batch.count * sizeof(Limb))
    free(batch.limbs)
    batch.limbs = limbs
    batch.span = span
    return 0


cdef inline int reserve(Batch* batch, size_t more) noexcept nogil:
    """Makes room for `more` positions, and for the whole vector that a store or `seal` writes."""
    cdef size_t needed = batch.count + more + LANE_COUNT
    if needed <= batch.span:
        return 0
    # An odd number of cache lines keeps the columns out of each other's cache sets.
    return enlarge(batch, (needed + needed // 2) // 32 * 32 + 48)


cdef inline void put_position(
    const Layout* layout, Batch* batch, size_t index, const Position* position
) noexcept nogil:
    store_word(cell(batch, OWN, index), batch.span, position.own)
    store_word(cell(batch, ENEMY, index), batch.span, position.enemy)
    store_word(cell(batch, KINGS, index), batch.span, position.kings)
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        store_word(cell(batch, STREAKS, index), batch.span, word_of([position.streaks, 0]))


cdef inline Position get_position(
    const Layout* layout, const Batch* batch, size_t index, int side
) noexcept nogil:
    cdef Position position
    position.own = load_word(cell(batch, OWN, index), batch.span)
    position.enemy = load_word(cell(batch, ENEMY, index), batch.span)
    position.kings = load_word(cell(batch, KINGS, index), batch.span)
    position.streaks = 0
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        position.streaks = <uint32_t>cell(batch, STREAKS, index)[0]
    position.side = side
    return position


cdef inline void seal(const Layout* layout, Batch* batch) noexcept nogil:
    """Fills the last vector with empty boards, which have no moves."""
    cdef int lane
    cdef Position nothing
    nothing.own = nothing.enemy = nothing.kings = word_of([0, 0])
    nothing.streaks = 0
    for lane in range(LANE_COUNT):
        put_position(layout, batch, batch.count + lane, &nothing)


cdef inline Group get_group(const Layout* layout, const Batch* batch, size_t index) noexcept nogil:
    cdef Group group
    group.own = load_lanes(cell(batch, OWN, index), batch.span)
    group.enemy = load_lanes(cell(batch, ENEMY, index), batch.span)
    group.kings = load_lanes(cell(batch, KINGS, index), batch.span)
    group.streaks = none_like(group.own)
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        group.streaks = load_lanes(cell(batch, STREAKS, index), batch.span)
    return group


cdef inline void append_lanes(
    const Layout* layout, Batch* batch, const Group* group, unsigned lanes
) noexcept nogil:
    store_lanes(cell(batch, OWN, batch.count), batch.span, group.own, lanes)
    store_lanes(cell(batch, ENEMY, batch.count), batch.span, group.enemy, lanes)
    store_lanes(cell(batch, KINGS, batch.count), batch.span, group.kings, lanes)
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        store_lanes(cell(batch, STREAKS, batch.count), batch.span, group.streaks, lanes)
    batch.count += count_lanes(lanes)
