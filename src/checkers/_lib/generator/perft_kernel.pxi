# The tree walk of perft: the functions of a PerftKernel.
#
# Positions wait in one batch per ply. The walk fills the next batch from the deepest one that has
# work left, so memory is bounded by the depth.

include "moves.pxi"

cdef enum:
    BATCH_SIZE = 1024

include "batch.pxi"
include "expand.pxi"
include "count.pxi"


cdef struct Ply:
    Batch waiting
    Batch tangled


cdef struct Walker:
    Layout layout
    Workspace space
    int side  # at the root
    int depth
    int ply
    Ply plies[CHECKERS_MAX_DEPTH]


cdef void* new_walker(const Layout* layout, const uint32_t* stop) noexcept nogil:
    cdef Walker* walker = <Walker*>allocate_zeroed(sizeof(Walker))
    if walker:
        walker.layout = layout[0]
        walker.space.stop = stop
        open_list(&walker.space.room)
    return walker


cdef void free_walker(void* handle) noexcept nogil:
    cdef Walker* walker = <Walker*>handle
    cdef int ply
    for ply in range(CHECKERS_MAX_DEPTH):
        free(walker.plies[ply].waiting.limbs)
        free(walker.plies[ply].tangled.limbs)
    close_list(&walker.space.room)
    free(walker)


cdef void begin(void* handle, int side, int depth) noexcept nogil:
    cdef Walker* walker = <Walker*>handle
    cdef int ply
    walker.side = side
    walker.depth = depth
    walker.ply = 0
    for ply in range(depth):
        walker.plies[ply].waiting.count = walker.plies[ply].waiting.done = 0
        walker.plies[ply].tangled.count = 0


cdef inline Word read_board(const uint32_t* words) noexcept nogil:
    cdef checkers_bits bits = [words[0], 0]
    if board_words(SIZE) > 1:
        bits.low |= <uint64_t>words[1] << 32
    if board_words(SIZE) > 2:
        bits.high = words[2]
    return word_of(bits)


cdef inline Position read_record(
    const Layout* layout, const uint32_t* record, int side
) noexcept nogil:
    cdef Position position
    position.own = read_board(record)
    position.enemy = read_board(record + board_words(SIZE))
    position.kings = read_board(record + 2 * board_words(SIZE))
    position.streaks = 0
    if has(layout, CHECKERS_LIMIT_KING_MOVES):
        position.streaks = record[3 * board_words(SIZE)]
    position.side = side
    return position


cdef int add_root(void* handle, const uint32_t* record) noexcept nogil:
    cdef Walker* walker = <Walker*>handle
    cdef Batch* roots = &walker.plies[0].waiting
    cdef Position position = read_record(&walker.layout, record, walker.side)
    if reserve(roots, 1) < 0:
        return CHECKERS_ERROR_MEMORY
    put_position(&walker.layout, roots, roots.count, &position)
    roots.count += 1
    return 0


cdef int walk(void* handle, uint64_t* leaves) noexcept nogil:
    cdef Walker* walker = <Walker*>handle
    cdef const Layout* layout = &walker.layout
    cdef Ply* ply = &walker.plies[0]
    cdef int side, error
    if ply.waiting.count:
        seal(layout, &ply.waiting)
    while not load_shared(walker.space.stop):
        ply = &walker.plies[walker.ply]
        side = (walker.side ^ walker.ply) & 1
        error = 0
        if ply.waiting.done >= ply.waiting.count and not ply.tangled.count:
            ply.waiting.count = ply.waiting.done = 0
            if walker.ply == 0:
                return 0
            walker.ply -= 1
        elif walker.ply == walker.depth - 1:
            error = count_batch(layout, side, &ply.waiting, &walker.space, leaves)
        else:
            error = expand_batch(
                layout, side, &ply.waiting, &ply.tangled, &ply[1].waiting, &walker.space
            )
            walker.ply += 1
        if error < 0:
            return error
    return STOPPED


cdef int children(
    void* handle, const uint32_t* record, int side, RecordSink sink, void* context
) noexcept nogil:
    cdef Walker* walker = <Walker*>handle
    cdef Position child, parent = read_record(&walker.layout, record, side)
    cdef uint32_t[MAX_RECORD_WORDS] words
    cdef int index, count = list_all_moves(&walker.layout, &parent, &walker.space, False)
    for index in range(count):
        child = play(&walker.layout, &parent, &walker.space.room.moves[index])
        write_record(
            words, SIZE, bits_of(child.own), bits_of(child.enemy), bits_of(child.kings),
            child.streaks,
        )
        sink(context, words)
    return count


cdef public void describe_kernel "KERNEL_ENTRY"(void* table) noexcept nogil:
    (<PerftKernel*>table)[0] = PerftKernel(
        kernel_scope(), new_walker, free_walker, begin, add_root, walk, children
    )
