# A queue of boards, stored column by column so that a vector of them is a few loads.
#
# Vector code never allocates. A queue that runs out of room stays full and loses what follows;
# the caller sees that afterwards, enlarges it and tries again.

from libc.stdlib cimport free
from libc.string cimport memcpy, memset


cdef extern from "lanes.h" nogil:
    ctypedef uint64_t Limb  # or 32 bits: Cython leaves the width to the compiler

    Lanes load_lanes(const Limb* at, size_t span)
    Word load_word(const Limb* at, size_t span)
    void store_word(Limb* at, size_t span, Word x)
    void store_lanes(Limb* at, size_t span, Lanes x, unsigned lanes)
    void store_all_lanes(Limb* at, size_t span, Lanes x)
    void clear_lanes(Limb* at, size_t span)
    unsigned occupied_lanes(Lanes x)
    int count_lanes(unsigned lanes)
    Lanes each_lane(Limb value)
    Lanes lane_numbers(size_t first)

    cppclass BitCount:
        BitCount operator+(BitCount)

    cppclass Sums:
        Sums operator+(Sums)
        Sums operator*(Sums)

    BitCount no_bits()
    BitCount count_bits(Lanes x)
    BitCount none_if(Lanes test, BitCount count)
    Sums sums_of(BitCount count)
    uint64_t total_of(Sums sums)


cdef enum:
    LIMBS_PER_WORD = (WORD_BITS + 63) // 64
    SMALLEST_ROOM = 256


cdef struct Queue:
    Limb* limbs
    size_t span  # of a column: the room, and the whole vector that a store may write beyond it
    size_t room
    size_t count
    size_t done


# One board in each lane.
cdef struct Boards:
    Lanes own
    Lanes enemy
    Lanes kings


cdef inline Limb* cell(const Queue* queue, Column column, size_t index) noexcept nogil:
    return queue.limbs + <size_t>column * LIMBS_PER_WORD * queue.span + index


cdef int reserve(Queue* queue, size_t count) noexcept nogil:
    """Makes room for `count` boards in all, without being full."""
    if count < queue.room:
        return 0
    cdef size_t room = max(queue.room, <size_t>SMALLEST_ROOM)
    while room <= count:
        room *= 2
    # An odd number of cache lines keeps the columns out of each other's cache sets.
    cdef size_t row, rows = <size_t>COLUMNS * LIMBS_PER_WORD, span = room + 320 // sizeof(Limb)
    cdef Limb* limbs = <Limb*>allocate(rows * span * sizeof(Limb))
    if not limbs:
        return CHECKERS_ERROR_MEMORY
    if queue.count:
        for row in range(rows):
            memcpy(limbs + row * span, queue.limbs + row * queue.span, queue.count * sizeof(Limb))
    free(queue.limbs)
    queue.limbs = limbs
    queue.span = span
    queue.room = room
    return 0


cdef inline bint is_full(const Queue* queue) noexcept nogil:
    return queue.count == queue.room


cdef inline void clear(Queue* queue) noexcept nogil:
    queue.count = queue.done = 0


cdef inline void seal(Queue* queue) noexcept nogil:
    """Fills the last vector with empty boards, which have no moves."""
    cdef int column
    for column in range(<int>COLUMNS):
        clear_lanes(cell(queue, <Column>column, queue.count), queue.span)


cdef inline Lanes get_lanes(const Queue* queue, Column column, size_t index) noexcept nogil:
    return load_lanes(cell(queue, column, index), queue.span)


cdef inline Boards get_boards(const Queue* queue, size_t index) noexcept nogil:
    cdef Boards boards
    boards.own = get_lanes(queue, OWN, index)
    boards.enemy = get_lanes(queue, ENEMY, index)
    boards.kings = get_lanes(queue, KINGS, index)
    return boards


cdef inline void put_lanes(Queue* queue, Column column, Lanes x, unsigned lanes) noexcept nogil:
    """Packs the chosen lanes behind the last board. `advance` then makes them part of the queue."""
    store_lanes(cell(queue, column, queue.count), queue.span, x, lanes)


cdef inline void put_boards(Queue* queue, Boards boards, unsigned lanes) noexcept nogil:
    put_lanes(queue, OWN, boards.own, lanes)
    put_lanes(queue, ENEMY, boards.enemy, lanes)
    put_lanes(queue, KINGS, boards.kings, lanes)


cdef inline void advance(Queue* queue, unsigned lanes) noexcept nogil:
    queue.count = min(queue.count + count_lanes(lanes), queue.room)


cdef inline void append(
    Queue* queue, Boards boards, Lanes movers, Lanes tag, unsigned lanes
) noexcept nogil:
    put_boards(queue, boards, lanes)
    put_lanes(queue, MOVERS, movers, lanes)
    put_lanes(queue, TAG, tag, lanes)
    advance(queue, lanes)


cdef inline void append_boards(Queue* queue, Boards boards, unsigned lanes) noexcept nogil:
    put_boards(queue, boards, lanes)
    advance(queue, lanes)


cdef inline void append_movers(
    Queue* queue, Boards boards, Lanes movers, unsigned lanes
) noexcept nogil:
    put_lanes(queue, MOVERS, movers, lanes)
    append_boards(queue, boards, lanes)


cdef inline void append_numbered(
    Queue* queue, Boards boards, Lanes movers, unsigned lanes
) noexcept nogil:
    """Tags each board with its place in the queue, which is enough to tell parents apart."""
    store_all_lanes(cell(queue, TAG, queue.count), queue.span, lane_numbers(queue.count))
    append_movers(queue, boards, movers, lanes)


cdef inline void append_children(
    const Layout* layout, Queue* children, Boards after, bint tagged, Lanes tag, unsigned lanes
) noexcept nogil:
    """Passes the turn. No move that is played in lanes leaves a streak."""
    after.own, after.enemy = after.enemy, after.own
    put_boards(children, after, lanes)
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        clear_lanes(cell(children, STREAKS, children.count), children.span)
    if tagged:
        put_lanes(children, TAG, tag, lanes)
    advance(children, lanes)


cdef inline Word get_word(const Queue* queue, Column column, size_t index) noexcept nogil:
    return load_word(cell(queue, column, index), queue.span)


cdef inline void put_word(Queue* queue, Column column, size_t index, Word x) noexcept nogil:
    store_word(cell(queue, column, index), queue.span, x)


cdef inline Position get_position(
    const Layout* layout, const Queue* queue, size_t index, int side
) noexcept nogil:
    cdef Position position
    position.own = get_word(queue, OWN, index)
    position.enemy = get_word(queue, ENEMY, index)
    position.kings = get_word(queue, KINGS, index)
    position.streaks = 0
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        position.streaks = <uint32_t>cell(queue, STREAKS, index)[0]
    position.side = side
    return position


cdef inline void append_position(
    const Layout* layout, Queue* queue, const Position* position
) noexcept nogil:
    """The room must have been reserved."""
    cdef size_t index = queue.count
    put_word(queue, OWN, index, position.own)
    put_word(queue, ENEMY, index, position.enemy)
    put_word(queue, KINGS, index, position.kings)
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        put_word(queue, STREAKS, index, word_of([position.streaks, 0]))
    queue.count = index + 1
