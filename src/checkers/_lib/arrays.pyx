# The calls on arrays of positions. They carry positions to and from a perft kernel's columns.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free

from checkers._lib.generator.kernel cimport *
from checkers._lib.machine cimport allocate
from checkers._lib.types cimport *
from checkers._lib.variant cimport Native, native_of


cdef extern from "libcheckers_arrays.h":
    pass


cdef enum:
    BLOCK = LARGEST_CHUNK  # positions that are handed to the kernel together
    # Perft has a layout of its own for 32 squares. Boards are translated two rows at a time.
    PUBLIC_SLICE = 9
    PERFT_SLICE = 8


cdef struct Job:
    const Native* native
    void* walker
    uint32_t never_stop
    const checkers_position* block
    uint32_t turn
    uint16_t chosen[BLOCK]  # the block's positions with that turn
    uint32_t to_perft[4][1 << PUBLIC_SLICE]
    uint64_t to_public[4][1 << PERFT_SLICE]
    uint8_t public_bit[CHECKERS_MAX_BITS]


cdef inline int words_of(const Native* native) noexcept nogil:
    return board_words(native.info.size, native.info.rules)


cdef void fill_tables(Job* job) noexcept nogil:
    cdef const Native* native = job.native
    cdef int part, bit, lower
    cdef uint64_t image
    for bit in range(CHECKERS_MAX_BITS):
        if native.info.square_of_bit[bit]:
            job.public_bit[native.perft_bit[bit]] = bit
    for part in range(4 if words_of(native) == 1 else 0):
        job.to_perft[part][0] = job.to_public[part][0] = 0
        for bit in range(PUBLIC_SLICE):
            image = native.info.square_of_bit[part * PUBLIC_SLICE + bit] != 0
            image <<= native.perft_bit[part * PUBLIC_SLICE + bit]
            for lower in range(1 << bit):
                job.to_perft[part][(1 << bit) + lower] = job.to_perft[part][lower] | <uint32_t>image
        for bit in range(PERFT_SLICE):
            image = <uint64_t>1 << job.public_bit[part * PERFT_SLICE + bit]
            for lower in range(1 << bit):
                job.to_public[part][(1 << bit) + lower] = job.to_public[part][lower] | image


cdef Job* open_job(const checkers_variant* variant) noexcept nogil:
    cdef Job* job = <Job*>allocate(sizeof(Job))
    if not job:
        return NULL
    job.native = native_of(variant)
    job.never_stop = 0
    job.walker = job.native.perft.new_walker(&job.native.perft_layout, &job.never_stop)
    if not job.walker:
        free(job)
        return NULL
    fill_tables(job)
    return job


cdef void close_job(Job* job) noexcept nogil:
    job.native.perft.free_walker(job.walker)
    free(job)


cdef inline void put_board(
    const Job* job, int words, Columns roots, Column column, size_t index, checkers_bits board
) noexcept nogil:
    cdef int part
    cdef uint32_t translated = 0
    if words == 1:
        for part in range(4):
            translated |= job.to_perft[part][board.low >> part * PUBLIC_SLICE & 511]
        board.low = translated
    set_cell(roots, words, column, index, board)


cdef inline checkers_bits get_board(
    const Job* job, int words, Columns children, Column column, size_t index
) noexcept nogil:
    cdef checkers_bits board = get_cell(children, words, column, index)
    cdef int part
    cdef uint64_t translated = 0
    if words == 1:
        for part in range(4):
            translated |= job.to_public[part][board.low >> part * PERFT_SLICE & 255]
        board.low = translated
    return board


cdef inline size_t put_roots(Job* job, int words, Columns roots) noexcept nogil:
    """Writes those of the block's positions that have the job's turn, and returns their number."""
    cdef const checkers_position* position
    cdef uint32_t streaks, turn = job.turn
    cdef size_t index, count = 0
    for index in range(roots.count):
        position = &job.block[index]
        if position.turn & 1 == turn:
            put_board(job, words, roots, OWN, count, position.pieces[turn])
            put_board(job, words, roots, ENEMY, count, position.pieces[turn ^ 1])
            if words > 1 or position.kings.low:
                put_board(job, words, roots, KINGS, count, position.kings)
            else:
                set_cell(roots, words, KINGS, count, position.kings)
            job.chosen[count] = <uint16_t>index
            count += 1
    if job.native.info.rules & CHECKERS_LIMIT_KING_MOVES:
        for index in range(count):
            streaks = pack_streaks(&job.block[job.chosen[index]], job.native.perft_bit)
            set_cell(roots, words, STREAKS, index, checkers_bits(streaks, 0))
    return count


cdef int load_block(Job* job, size_t size) noexcept nogil:
    """Makes roots of the block's positions with the job's turn. Returns how many, or an error."""
    cdef const PerftKernel* kernel = &job.native.perft
    cdef Columns roots
    kernel.begin(job.walker, job.turn ^ job.native.layout.low_side, 1)
    if kernel.set_roots(job.walker, size, &roots) < 0:
        return CHECKERS_ERROR_MEMORY
    if words_of(job.native) == 1:
        size = put_roots(job, 1, roots)
    elif words_of(job.native) == 2:
        size = put_roots(job, 2, roots)
    else:
        size = put_roots(job, 3, roots)
    kernel.set_roots(job.walker, size, &roots)  # there is room, as they are no more than before
    return <int>size


cdef struct Output:
    checkers_position* children  # NULL if the moves are only counted
    size_t* parents
    size_t capacity
    uint64_t count


cdef inline void get_children(
    const Job* job, int words, Columns columns, checkers_position* children
) noexcept nogil:
    cdef checkers_position* child
    cdef uint32_t turn = job.turn ^ 1
    cdef size_t index
    for index in range(columns.count):
        child = &children[index]
        child.pieces[turn] = get_board(job, words, columns, OWN, index)
        child.pieces[turn ^ 1] = get_board(job, words, columns, ENEMY, index)
        child.kings = get_cell(columns, words, KINGS, index)
        if words == 1 and child.kings.low:
            child.kings = get_board(job, words, columns, KINGS, index)
        child.turn = turn
        unpack_streaks(child, 0, NULL)
    if job.native.info.rules & CHECKERS_LIMIT_KING_MOVES:
        for index in range(columns.count):
            unpack_streaks(
                &children[index], <uint32_t>get_cell(columns, words, STREAKS, index).low,
                job.public_bit,
            )


cdef int write_children(Job* job, size_t first, Output* output) noexcept nogil:
    """Goes on counting the children that have no room. `first` is the block's place."""
    cdef int more, words = words_of(job.native)
    cdef Columns columns
    cdef size_t index, place
    while True:
        more = job.native.perft.next_children(job.walker, &columns)
        if more <= 0:
            return more
        place = <size_t>output.count
        output.count += columns.count
        if output.count > output.capacity:
            continue
        if words == 1:
            get_children(job, 1, columns, output.children + place)
        elif words == 2:
            get_children(job, 2, columns, output.children + place)
        else:
            get_children(job, 3, columns, output.children + place)
        for index in range(columns.count if output.parents else 0):
            output.parents[place + index] = first + job.chosen[parent_root(columns, words, index)]


cdef int run(
    const checkers_variant* variant, const checkers_position* positions, size_t count,
    Output* output,
) noexcept nogil:
    cdef Job* job = open_job(variant)
    cdef size_t size, left, first = 0
    cdef int result = 0
    if not job:
        return CHECKERS_ERROR_MEMORY
    while first < count and result >= 0:
        size = left = min(count - first, <size_t>BLOCK)
        job.block = positions + first
        job.turn = job.block.turn & 1
        while left and result >= 0:  # once for each side that is to move in the block
            result = load_block(job, size)
            if result > 0:
                left -= result
                if output.children and output.count <= output.capacity:
                    result = write_children(job, first, output)
                else:
                    result = job.native.perft.walk(job.walker, &output.count)
            job.turn ^= 1
        first += size
    close_job(job)
    return result


cdef public int count_array "checkers_count_array"(
    const checkers_variant* variant, const checkers_position* positions, size_t count,
    uint64_t* total,
) noexcept nogil:
    cdef Output output = Output(NULL, NULL, 0, 0)
    cdef int error = run(variant, positions, count, &output)
    total[0] = 0 if error else output.count
    return error


cdef public int expand_array "checkers_expand_array"(
    const checkers_variant* variant, const checkers_position* positions, size_t count,
    checkers_position* children, size_t* parents, size_t capacity, size_t* written,
) noexcept nogil:
    cdef Output output = Output(children, parents, capacity if children else 0, 0)
    cdef int error = run(variant, positions, count, &output)
    written[0] = 0 if error else <size_t>min(output.count, <uint64_t><size_t>-1)
    if error:
        return error
    return CHECKERS_ERROR_CAPACITY if output.count > output.capacity else 0
