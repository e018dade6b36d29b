# The boards of a batch in memory, and the passes that threads make over them.
#
# A step has two passes. The first works out each board's next slot and hops beside its present
# ones. It may fail, and changes nothing that can be seen. Then the two sets swap places, and the
# second pass, which cannot fail, writes the outputs. So either every board has moved, or none.

cdef enum:
    BOARDS_IN_CACHE = 2048
    LOOKAHEAD = 4  # boards
    CACHE_LINE = 64


cdef struct Store:
    const Tables* tables
    ExtraPlanes extra_planes
    Py_ssize_t count
    Block block  # for all of the arrays
    Slot* slots
    Slot* next_slots
    History* histories
    void** starts  # each a Start, or NULL without auto_reset. Its board's history has room for it
    Hop* hops  # tables.kept_hops for each board
    Hop* next_hops
    checkers_route* chains


cdef int open_store(Store* store, Py_ssize_t count) noexcept:
    cdef size_t hops = store.tables.kept_hops
    cdef uint64_t size = <uint64_t>count * (
        2 * sizeof(Slot) + sizeof(History) + sizeof(void*) + 2 * hops * sizeof(Hop)
        + sizeof(checkers_route)
    ) + 1
    store.block = new_block(size)
    if not store.block.memory:
        return CHECKERS_ERROR_MEMORY
    store.count = count
    store.slots = <Slot*>store.block.memory
    store.next_slots = store.slots + count
    store.histories = <History*>(store.next_slots + count)
    store.starts = <void**>(store.histories + count)
    store.hops = <Hop*>(store.starts + count)
    store.next_hops = store.hops + count * hops
    store.chains = <checkers_route*>(store.next_hops + count * hops)
    memset(store.histories, 0, count * (sizeof(History) + sizeof(void*)))
    return 0


cdef void close_store(Store* store) noexcept:
    cdef Py_ssize_t index
    for index in range(store.count):
        free(store.histories[index].keys)
        Py_XDECREF(<PyObject*>store.starts[index])
    drop_block(store.block)


cdef inline Parts parts_at(const Store* store, Py_ssize_t index) noexcept nogil:
    return Parts(
        store.slots + index, store.hops + index * store.tables.kept_hops, store.histories + index,
        store.chains + index,
    )


cdef inline void set_start(Store* store, Py_ssize_t index, void* start) noexcept:
    Py_XINCREF(<PyObject*>start)
    Py_XDECREF(<PyObject*>store.starts[index])
    store.starts[index] = start


cdef inline void fetch_range(const void* start, size_t size) noexcept nogil:
    """A large batch does not fit the cache, so its memory is asked for in good time."""
    cdef size_t line
    for line in range((size + CACHE_LINE - 1) // CACHE_LINE):
        prefetch(<const char*>start + line * CACHE_LINE)


cdef inline void fetch_board(const Store* store, Py_ssize_t index) noexcept nogil:
    cdef size_t hops = store.tables.kept_hops
    fetch_range(store.slots + index, sizeof(Slot))
    fetch_range(store.hops + index * hops, hops * sizeof(Hop))


cdef struct ActionJob:
    const Store* store
    void* actions  # an Array
    const uint8_t* acting  # a flag for each board, or NULL for all of them
    uint64_t stream  # of random numbers


cdef inline int prepare_board(
    const ActionJob* job, Py_ssize_t index, Scratch* scratch
) noexcept nogil:
    cdef const Store* store = job.store
    cdef const Tables* tables = store.tables
    cdef Parts board = parts_at(store, index)
    cdef Parts moved = Parts(
        store.next_slots + index, store.next_hops + index * tables.kept_hops, board.history,
        board.chain,
    )
    cdef int64_t hop
    cdef int error = 0
    if board.slot.hop_count and (not job.acting or job.acting[index]):
        hop = legal_hop(tables, board, integer_at(<Array>job.actions, index), scratch)
        if hop < 0:
            return hop
        moved.slot[0] = board.slot[0]
        moved.slot.news = CHANGED
        error = take_hop(tables, moved, hop, scratch)
        if error != CHECKERS_ERROR_TOO_COMPLEX:
            return error
    moved.slot[0] = board.slot[0]
    moved.slot.news = STUCK if error else NO_NEWS
    copy_kept(tables, moved.hops, board.hops)
    return 0


cdef void prepare_portion(Portion* portion) noexcept nogil:
    cdef ActionJob job = (<const ActionJob*>portion.job)[0]
    cdef Scratch scratch
    cdef Py_ssize_t index, ahead
    cdef bint is_large = portion.stop - portion.start > BOARDS_IN_CACHE
    open_list(&scratch.room)
    for index in range(portion.start, portion.stop):
        ahead = index + LOOKAHEAD
        if is_large and ahead + LOOKAHEAD < portion.stop:
            fetch_board(job.store, ahead + LOOKAHEAD)
            fetch_range(job.store.next_slots + ahead, sizeof(Slot))
            prefetch(job.store.next_hops + ahead * job.store.tables.kept_hops)
            prefetch(job.store.histories[ahead].keys + job.store.slots[ahead].game.past)
        portion.error = prepare_board(&job, index, &scratch)
        if portion.error:
            portion.culprit = index
            break
    close_list(&scratch.room)


cdef inline void commit_step(Store* store) noexcept nogil:
    store.slots, store.next_slots = store.next_slots, store.slots
    store.hops, store.next_hops = store.next_hops, store.hops


cdef struct ReportJob:
    const Store* store
    Outputs out


cdef inline void report_board(
    const Store* store, Py_ssize_t index, const Outputs* out
) noexcept nogil:
    cdef const Tables* tables = store.tables
    cdef Parts board = parts_at(store, index)
    write_ending(out, index, board.slot)
    if board.slot.ending and board.slot.news == CHANGED:
        if out.final_observations.cells:
            write_observation(out.final_observations, index, tables, &store.extra_planes, board)
        if store.starts[index]:
            copy_board(tables, board, start_parts(<Start>store.starts[index]))
    board.slot.news = NO_NEWS
    out.turns[index] = board.slot.game.position.turn
    write_observation(out.observations, index, tables, &store.extra_planes, board)
    write_mask(tables, board.hops, board.slot.hop_count, out.masks + index * tables.actions)


cdef void report_portion(Portion* portion) noexcept nogil:
    """Its only error is the news of a board that is stuck."""
    cdef const Store* store = (<const ReportJob*>portion.job).store
    cdef Outputs out = (<const ReportJob*>portion.job).out
    cdef Py_ssize_t index, ahead, actions = store.tables.actions
    cdef size_t planes = (PIECE_PLANES + store.extra_planes.count) * store.tables.cells
    cdef bint is_large = portion.stop - portion.start > BOARDS_IN_CACHE
    if out.observations.as_floats:
        planes *= sizeof(float)
    for index in range(portion.start, portion.stop):
        ahead = index + LOOKAHEAD
        if is_large and ahead < portion.stop:
            fetch_board(store, ahead)
            fetch_range(<char*>out.observations.cells + ahead * planes, planes)
            fetch_range(out.masks + ahead * actions, actions)
        if store.slots[index].news == STUCK and not portion.error:
            portion.error, portion.culprit = CHECKERS_ERROR_TOO_COMPLEX, index
        report_board(store, index, &out)


cdef void sample_portion(Portion* portion) noexcept nogil:
    cdef const ActionJob* job = <const ActionJob*>portion.job
    cdef int64_t* actions = <int64_t*>(<Array>job.actions).view.buf
    cdef Py_ssize_t index
    cdef Parts board
    cdef int count
    for index in range(portion.start, portion.stop):
        if index + 4 * LOOKAHEAD < portion.stop:
            fetch_board(job.store, index + 4 * LOOKAHEAD)
        board = parts_at(job.store, index)
        count = board.slot.hop_count
        actions[index] = -1 if not count else nth_action(
            job.store.tables, board.hops, count, random_below(job.stream, index, count)
        )
