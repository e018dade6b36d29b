# Turning a table's values into blocks of coded runs. A run takes in every unstored index it meets.

cdef enum:
    SAMPLE_LENGTH = 512
    SAMPLE_SHARE = 64  # one index in so many is read to choose the order of the groups


cdef struct Values:
    uint16_t* values
    uint64_t size
    uint64_t sizes[GROUPS]  # how many ranks each group has
    uint64_t strides[GROUPS]


cdef enum Purpose:
    ESTIMATE
    COUNT
    WRITE


cdef struct Sink:
    Purpose purpose
    bint distances
    int result  # this and `plies` are a reader's after the latest run
    int plies[WIN + 1]
    uint64_t bits  # estimated
    uint64_t* symbols  # by previous result and symbol: its count, or `code word << 8 | length`
    uint8_t* blocks
    uint64_t* starts
    uint64_t block_count
    uint32_t block_bits  # used, in the latest block
    uint64_t index


cdef inline int extra_bits(int symbol) noexcept nogil:
    return length_bits(symbol & 255) + change_bits(symbol >> 8 & 31)


cdef inline void put_bits(Sink* sink, uint64_t bits, int count) noexcept nogil:
    cdef uint8_t* byte = sink.blocks + (sink.block_count - 1) * BLOCK_BYTES + sink.block_bits // 8
    bits <<= sink.block_bits & 7
    sink.block_bits += count
    while bits:
        byte[0] |= <uint8_t>bits
        byte += 1
        bits >>= 8


cdef void put_run(Sink* sink, int value, uint32_t length) noexcept nogil:
    cdef int result = result_of(value)
    cdef int change = change_between(sink.plies[result], plies_of(value)) if sink.distances else 0
    cdef int lengths = length_class(length), changes = change_class(change)
    cdef int symbol = (sink.result - LOSS) * SYMBOLS + (result << 13 | changes << 8 | lengths)
    cdef uint64_t code, head
    if sink.purpose == ESTIMATE:
        sink.bits += 3 + highest_index64(length) + highest_index64(change + 1)
    elif sink.purpose == COUNT:
        sink.symbols[symbol] += 1
    else:
        code = sink.symbols[symbol]
        if (
            sink.block_bits + (code & 255) + extra_bits(symbol) > BLOCK_BITS
            or (sink.index + length - sink.starts[sink.block_count - 1]) >> 32
        ):
            sink.starts[sink.block_count] = sink.index
            sink.block_count += 1
            sink.block_bits = 0
            head = make_value(sink.result, sink.plies[LOSS] | sink.plies[WIN] << PLY_BITS)
            put_bits(sink, head, head_bits(sink.distances))
        put_bits(sink, code >> 8, code & 255)
        put_bits(sink, length - least_length(lengths), length_bits(lengths))
        put_bits(sink, change - least_change(changes), change_bits(changes))
        sink.index += length
    sink.result, sink.plies[result] = result, plies_of(value)


cdef inline void end_run(Sink* sink, int value, uint64_t length) noexcept nogil:
    while length > LONGEST_RUN:
        put_run(sink, value, LONGEST_RUN)
        length -= LONGEST_RUN
    put_run(sink, value, length)


cdef void scan(
    const Values* table, const uint8_t* order, uint64_t start, uint64_t stop, Sink* sink
) noexcept nogil:
    """Gives the sink the runs between two indices, with the groups in that order."""
    cdef uint64_t width = table.sizes[order[GROUPS - 1]], stride = table.strides[order[GROUPS - 1]]
    cdef uint64_t line, column, last, rest, began = start
    cdef int turn
    cdef uint32_t value, current = UNSTORED, mask = 0xffff if sink.distances else RESULT_MASK
    cdef const uint16_t* values
    for line in range(start // width, (stop + width - 1) // width):
        values, rest = table.values, line
        for turn in range(GROUPS - 2, -1, -1):
            values += rest % table.sizes[order[turn]] * table.strides[order[turn]]
            rest //= table.sizes[order[turn]]
        last = min(width, stop - line * width)
        for column in range(max(start, line * width) - line * width, last):
            value = values[column * stride] & mask
            if value * (value ^ current):  # one branch for "stored, and different"
                if current != UNSTORED:
                    end_run(sink, current, line * width + column - began)
                    began = line * width + column
                current = value
    if sink.purpose != ESTIMATE:
        end_run(sink, current or DRAW, stop - began)


cdef bytes packed32(const uint64_t* numbers, uint64_t count):
    cdef bytearray packed = bytearray(4 * count)
    cdef uint8_t* target = packed
    cdef uint64_t byte
    for byte in range(4 * count):
        target[byte] = <uint8_t>(numbers[byte // 4] >> 8 * (byte & 3))
    return bytes(packed)


@cython.final
cdef class Encoder:
    """The values of one table. Without `distances`, its methods see only their results."""

    cdef Values table
    cdef bint giveaway
    cdef uint8_t order[GROUPS]

    cdef int allocate(self, const Shelf* shelf, const int* counts, list order) except -1:
        cdef int group
        self.order = order
        self.giveaway = shelf.info.rules & CHECKERS_GIVEAWAY != 0
        for group in range(GROUPS):
            self.table.sizes[group] = rank_count(&shelf.numbering, group, counts[group])
        self.table.size = lay_out(&shelf.numbering, counts, self.order, self.table.strides)
        self.table.values = <uint16_t*>zeroed(self.table.size, sizeof(uint16_t))
        return 0

    def __dealloc__(self):
        free(self.table.values)

    cdef Sink new_sink(self, Purpose purpose, order, bint distances) except *:
        cdef Sink sink
        if not self.table.values or sorted(order) != list(range(GROUPS)):
            raise ValueError("an encoder needs a solver's values, and an order of the four groups")
        self.order = list(order)
        memset(&sink, 0, sizeof(sink))
        sink.purpose, sink.distances, sink.result = purpose, distances, DRAW
        if distances:
            sink.plies[LOSS if self.giveaway else WIN] = 1
        return sink

    def estimate(self, order, bint distances):
        """A number that grows with the size that the table would have."""
        cdef Sink sink = self.new_sink(ESTIMATE, order, distances)
        cdef uint64_t start = 0, size = self.table.size
        cdef uint64_t gap = min(size // 128 + SAMPLE_LENGTH, <uint64_t>SAMPLE_SHARE * SAMPLE_LENGTH)
        with nogil:
            while start < size:
                scan(&self.table, self.order, start, min(start + SAMPLE_LENGTH, size), &sink)
                start += gap
        return sink.bits

    def count_symbols(self, order, bint distances):
        """How often each symbol follows a loss, a draw and a win."""
        cdef Sink sink = self.new_sink(COUNT, order, distances)
        cdef int symbol
        counts = [{}, {}, {}]
        sink.symbols = <uint64_t*>zeroed(3 * SYMBOLS, sizeof(uint64_t))
        try:
            with nogil:
                scan(&self.table, self.order, 0, self.table.size, &sink)
            for symbol in range(3 * SYMBOLS):
                if sink.symbols[symbol]:
                    counts[symbol // SYMBOLS][symbol % SYMBOLS] = sink.symbols[symbol]
        finally:
            free(sink.symbols)
        return counts

    def write(self, order, bint distances, counts, codes):
        """The guide's shift, the guide, the starts and the blocks.

        `counts` are those of `count_symbols`, and `codes` give each symbol's word and length.
        """
        cdef Sink sink = self.new_sink(WRITE, order, distances)
        cdef uint64_t room, bits = 0
        cdef int symbol
        try:
            sink.symbols = <uint64_t*>zeroed(3 * SYMBOLS, sizeof(uint64_t))
            for context in range(3):
                for symbol, (word, length) in codes[context].items():
                    sink.symbols[context * SYMBOLS + symbol] = word << 8 | length
                    bits += (length + extra_bits(symbol)) * counts[context][symbol]
            # A block that is closed for want of room is at least three quarters full of runs.
            room = bits // (BLOCK_BITS * 3 // 4) + (self.table.size >> 31) + 2
            sink.blocks = <uint8_t*>zeroed(room, BLOCK_BYTES)
            sink.starts = <uint64_t*>zeroed(room, sizeof(uint64_t))
            sink.block_bits = BLOCK_BITS
            with nogil:
                scan(&self.table, self.order, 0, self.table.size, &sink)
            return (
                *self.guide(&sink),
                packed32(sink.starts, sink.block_count),
                sink.blocks[:sink.block_count * BLOCK_BYTES],
            )
        finally:
            free(sink.symbols)
            free(sink.blocks)
            free(sink.starts)

    cdef tuple guide(self, const Sink* sink):
        """For every multiple of a power of two, the last block that starts no later."""
        cdef int shift = 0
        while shift < MOST_GUIDE_SHIFT and self.table.size >> shift > sink.block_count // 4:
            shift += 1
        cdef uint64_t step, block = 0, steps = ((self.table.size - 1) >> shift) + 2
        cdef uint64_t* blocks = <uint64_t*>zeroed(steps, sizeof(uint64_t))
        for step in range(steps):
            while block + 1 < sink.block_count and sink.starts[block + 1] <= step << shift:
                block += 1
            blocks[step] = block
        try:
            return shift, packed32(blocks, steps)
        finally:
            free(blocks)
