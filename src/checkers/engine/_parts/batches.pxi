# A search for each board of a Batch.

cdef struct BatchJob:
    const BatchView* view
    double seconds
    int depth
    uint64_t nodes
    int* actions  # the next one of each legal move
    int capacity


cdef int allow_chain(Search* search, BatchJob* job, Py_ssize_t index) noexcept nogil:
    """Allows only the moves that begin with the hops played so far."""
    cdef const Frame* root = &search.tree.frames[0]
    cdef int place, error = list_candidates(search)
    cdef void* larger
    if error < 0:
        return error
    if search.count > job.capacity:
        larger = reallocate(job.actions, root.legal.capacity * sizeof(int))
        if not larger:
            return CHECKERS_ERROR_MEMORY
        job.actions, job.capacity = <int*>larger, root.legal.capacity
    error = job.view.next_actions(job.view, index, root.legal.moves, search.count, job.actions)
    for place in range(search.count if error == 0 else 0):
        search.candidates[place].allowed = job.actions[place] != OFF_CHAIN
    return error


cdef int choose_action(
    Search* search, BatchJob* job, Py_ssize_t index, int64_t* action, int32_t* score
) noexcept nogil:
    cdef Tree* tree = &search.tree
    cdef ViewedBoard board
    action[0], score[0] = -1, 0
    job.view.read(job.view, index, &board)
    if board.ending != CHECKERS_NOT_OVER:
        return 0
    tree.frames[0].position, tree.frames[0].clocks = board.position, board.clocks
    note_repeated(tree, board.earlier_keys, board.earlier_count)
    set_limits(tree, job.seconds, job.nodes)
    memset(tree.table.slots, 0, tree.table.buckets * BUCKET_SLOTS * sizeof(Slot))
    forget_ordering(search)
    cdef int error = allow_chain(search, job, index)
    if error < 0:
        return error
    begin(search, 1)
    while deepen(search, job.depth):
        pass
    if search.line_count:
        action[0] = job.actions[search.lines[0].place]
        score[0] = reported_score(search, &search.lines[0])
    return tree.error


def choose_actions(
    Searcher searcher not None, batch, Py_ssize_t first, Py_ssize_t stride, double seconds,
    int depth, uint64_t nodes, int64_t[::1] actions not None, int32_t[::1] scores not None,
):
    """Fills in every `stride`-th board from `first`."""
    cdef Search* search = searcher.search
    cdef BatchJob job = BatchJob(NULL, seconds, depth, nodes, NULL, 0)
    cdef Py_ssize_t index = first
    cdef int error = 0
    _held = hold_view(batch, &job.view)
    if job.view.variant != search.tree.variant:
        raise ValueError("the batch has other rules than the searcher")
    if not (actions.shape[0] == scores.shape[0] == job.view.count and 0 <= first < stride):
        raise ValueError("the arrays do not fit the batch")
    search.tree.table = searcher.table.table
    searcher.listen(None, first == 0)
    with nogil:
        while index < job.view.count and error >= 0 and not load_word(&search.tree.halted):
            error = choose_action(search, &job, index, &actions[index], &scores[index])
            index += stride
    free(job.actions)
    searcher.raise_failure()
    checked(error)
