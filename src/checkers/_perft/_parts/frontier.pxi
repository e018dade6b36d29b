# Frontier: the weighted positions of one ply. checkers._perft drives it from its threads.

cdef enum:
    MOST_ENTRIES = 1 << 30
    MOVE_COUNT_BITS = 20  # of CHECKERS_MAX_MOVES
    SPARE_LIMBS = 4  # a sum of fewer than 2^32 products with 64-bit counts


@cython.final
cdef class StopFlag:
    """Once set, it makes every native call that was given it raise InterruptedError."""

    cdef uint32_t raised

    def set(self):
        replace_shared(&self.raised, 0, 1)


@cython.final
@cython.internal
cdef class Walk:
    """What one native call needs: a walker, and limbs for its total."""

    cdef const PerftKernel* kernel
    cdef void* walker
    cdef uint32_t* total
    cdef size_t total_bytes

    def __cinit__(self, Frontier frontier not None, start, stop, StopFlag flag not None):
        cdef const Entries* entries = &frontier.table.entries
        check_integer("stop", stop, 0, len(frontier))
        check_integer("start", start, 0, stop)
        self.kernel = &entries.native.perft
        self.walker = self.kernel.new_walker(&entries.native.perft_layout, &flag.raised)
        self.total_bytes = (entries.limbs + SPARE_LIMBS) * sizeof(uint32_t)
        self.total = <uint32_t*>allocate_zeroed(self.total_bytes)
        if not self.walker or not self.total:
            raise MemoryError()

    def __dealloc__(self):
        if self.walker:
            self.kernel.free_walker(self.walker)
        free(self.total)

    cdef object result(self, int code):
        if code == STOPPED:
            raise InterruptedError("the count was stopped")
        checked(code)
        return int.from_bytes((<char*>self.total)[:self.total_bytes], sys.byteorder)


@cython.final
cdef class Frontier:
    cdef Table table
    cdef readonly object weight  # at least the sum of the weights

    def __cinit__(self, key, uintptr_t native, int side, weight, capacity):
        if key is not PRIVATE:
            raise TypeError("a frontier comes from a board or from another frontier")
        check_integer("capacity", capacity, 0, MOST_ENTRIES)
        cdef Entries* entries = &self.table.entries
        entries.native = <const Native*>native
        entries.side = side & 1
        entries.record_words = record_words(entries.native.info.size, entries.native.info.rules)
        entries.limbs = limbs_for(weight)
        self.weight = weight
        self.table.capacity = capacity
        entries.words = <uint32_t*>allocate_table(self.table.capacity * self.entry_bytes())

    def __dealloc__(self):
        free(self.table.entries.words)
        free(self.table.index)

    def __len__(self):
        return min(self.table.entries.count, self.table.capacity)

    cdef size_t entry_bytes(self) noexcept:
        return (self.table.entries.record_words + self.table.entries.limbs) * sizeof(uint32_t)

    @staticmethod
    def of(board):
        cdef checkers_position position
        cdef const Native* native = native_of_board(board, &position)
        cdef Frontier frontier = Frontier(
            PRIVATE, <uintptr_t>native, side_to_move(native, &position), 1, 1
        )
        cdef uint32_t[MAX_RECORD_WORDS] record
        make_record(native, &position, record)
        record[frontier.table.entries.record_words] = 1
        memcpy(frontier.table.entries.words, record, frontier.entry_bytes())
        frontier.table.entries.count = 1
        return frontier

    @property
    def nbytes(self):
        return len(self) * self.entry_bytes()

    @property
    def room(self):
        """Entries that can still be added."""
        return self.table.capacity - len(self)

    def successors_within(self, nbytes):
        """How many entries of the next ply fit in so many bytes, with their index."""
        words = self.table.entries.record_words + limbs_for(self.weight << MOVE_COUNT_BITS)
        return min(nbytes // (4 * words + 6), MOST_ENTRIES)

    def successor(self, capacity, bint merge):
        """An empty frontier for the next ply."""
        cdef Frontier frontier = Frontier(
            PRIVATE,
            <uintptr_t>self.table.entries.native,
            self.table.entries.side ^ 1,
            self.weight << MOVE_COUNT_BITS,
            capacity,
        )
        cdef Table* table = &frontier.table
        if merge:
            table.slots = table.capacity + table.capacity // 2 + 1
            table.number_mask = (1 << capacity.bit_length()) - 1
            table.index = <uint32_t*>allocate_table(table.slots * sizeof(uint32_t))
        return frontier

    def seal(self, weight):
        """Ends the filling, when no call is running. `weight` is the sum of what `expand` gave."""
        free(self.table.index)
        self.table.index = NULL
        self.table.capacity = self.table.entries.count = len(self)
        self.weight = weight
        cdef void* smaller = reallocate(self.table.entries.words, self.nbytes + 1)
        if smaller:
            self.table.entries.words = <uint32_t*>smaller

    def room_needed(self, uint32_t start, uint32_t stop, StopFlag flag not None):
        """The most entries that `expand` can take for these parents."""
        cdef Walk walk = Walk(self, start, stop, flag)
        cdef uint64_t children = 0
        cdef int code
        with nogil:
            code = count_children(&self.table.entries, start, stop, walk.walker, &children)
        walk.result(code)
        return children + CLAIM

    def expand(self, uint32_t start, uint32_t stop, StopFlag flag not None, Frontier into not None):
        """Adds the children of some entries to a successor, and returns their weight."""
        if into is self or into.table.entries.native != self.table.entries.native:
            raise ValueError("children go into a successor of their frontier")
        cdef Walk walk = Walk(self, start, stop, flag)
        cdef int code
        with nogil:
            code = merge_children(
                &self.table.entries, start, stop, walk.walker, &into.table, walk.total
            )
        return walk.result(code)

    def count(self, uint32_t start, uint32_t stop, StopFlag flag not None, int depth):
        """The weighted leaves `depth` plies below some entries."""
        check_integer("depth", depth, 1, CHECKERS_MAX_DEPTH)
        cdef Walk walk = Walk(self, start, stop, flag)
        cdef int code
        with nogil:
            code = count_weighted(&self.table.entries, start, stop, depth, walk.walker, walk.total)
        return walk.result(code)

    def dump(self):
        """The entries as (side, limbs, bytes). Checkpoints store this form."""
        cdef const Entries* entries = &self.table.entries
        return entries.side, entries.limbs, (<const char*>entries.words)[:self.nbytes]

    @staticmethod
    def load(rules, int side, int limbs, bytes data not None):
        check_integer("limbs", limbs, 1, CHECKERS_MAX_DEPTH)
        cdef const Native* native = native_of_board(Board(None, rules), NULL)
        cdef int words = record_words(native.info.size, native.info.rules) + limbs
        count, rest = divmod(len(data), 4 * words)
        largest_weight = (<object>1 << 32 * limbs) - 1
        cdef Frontier frontier = Frontier(PRIVATE, <uintptr_t>native, side, largest_weight, count)
        cdef Entries* entries = &frontier.table.entries
        entries.count = count
        memcpy(entries.words, <const char*>data, frontier.nbytes)
        if rest or not all([is_sound_record(entries, index) for index in range(count)]):
            raise ValueError("the stored positions are damaged")
        frontier.weight = frontier.total_weight()
        return frontier

    cdef object total_weight(self):
        cdef Walk walk = Walk(self, 0, 0, StopFlag())
        cdef const Entries* entries = &self.table.entries
        cdef uint32_t index
        for index in range(entries.count):
            add_product(walk.total, weight_at(entries, index), entries.limbs, 1)
        return walk.result(0)


cdef const Native* native_of_board(board, checkers_position* position) except NULL:
    cdef const checkers_variant* variant
    api.from_board(board, &variant, position, NULL)
    return native_of(variant)


cdef int limbs_for(weight) except -1:
    return max(1, (weight.bit_length() + 31) // 32)


cdef void* allocate_table(size_t nbytes) except NULL:
    cdef void* block = allocate_zeroed(nbytes + 1)
    if not block:
        raise MemoryError(f"the machine cannot give {nbytes >> 20} MB more: use a smaller hash")
    prefer_huge_pages(block, nbytes)
    return block


cdef bint is_sound_record(const Entries* entries, uint32_t index) noexcept:
    """Whether the pieces stand on distinct squares of the board, as the generator relies on."""
    cdef int word, words = board_words(entries.native.info.size, entries.native.info.rules)
    cdef const uint32_t* record = record_at(entries, index)
    cdef uint32_t[3] board
    cdef uint32_t own, enemy
    write_board(board, words, entries.native.perft_layout.board)
    for word in range(words):
        own, enemy = record[word], record[words + word]
        if own & enemy or (own | enemy) & ~board[word] or record[2 * words + word] & ~(own | enemy):
            return False
    return True
