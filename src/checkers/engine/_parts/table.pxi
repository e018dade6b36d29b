# The hash table. Threads share it without locks: a slot holds its entry, and that word mixed with
# the key, so a slot that two threads have half written matches no key.

cdef enum:
    LOWER_BOUND = 1
    UPPER_BOUND = 2
    EXACT = LOWER_BOUND | UPPER_BOUND
    BUCKET_SLOTS = 4
    NO_MOVE = 0xffff
    CLAIM_SLOTS = 4096
    HUGE_PAGE = 2 << 20
    LARGEST_ON_HUGE_PAGES = 256 << 20  # they are all cleared before the first search

cdef struct Entry:
    int16_t score
    uint16_t move  # its place among the legal moves, or NO_MOVE
    uint8_t depth
    uint8_t bounds  # none in an empty entry
    uint8_t age
    uint8_t spare

cdef struct Slot:
    uint64_t check
    uint64_t word

cdef struct Table:
    Slot* slots
    uint64_t buckets  # fewer than 2**32
    uint8_t age
    uint64_t* claims  # of sharing.pxi; NULL if one thread has the table to itself


cdef inline Entry unpacked(uint64_t word) noexcept nogil:
    cdef Entry entry
    memcpy(&entry, &word, sizeof(word))
    return entry


cdef inline void write_slot(Slot* slot, uint64_t key, Entry entry) noexcept nogil:
    cdef uint64_t word
    memcpy(&word, &entry, sizeof(word))
    store_word(&slot.check, key ^ word)
    store_word(&slot.word, word)


cdef inline Slot* bucket_of(const Table* table, uint64_t key) noexcept nogil:
    return table.slots + ((key >> 32) * table.buckets >> 32) * BUCKET_SLOTS


cdef inline Entry look_up(const Table* table, uint64_t key) noexcept nogil:
    cdef const Slot* bucket = bucket_of(table, key)
    cdef uint64_t word
    cdef int index
    for index in range(BUCKET_SLOTS):
        word = load_word(&bucket[index].word)
        if load_word(&bucket[index].check) ^ word == key and word:
            return unpacked(word)
    return Entry(0, NO_MOVE, 0, 0, 0, 0)


cdef inline int worth(const Table* table, Entry entry) noexcept nogil:
    return entry.depth - 4 * <uint8_t>(table.age - entry.age) if entry.bounds else -2000


cdef inline bint is_proof(int score, int bounds) noexcept nogil:
    """Whether the result is a forced win or loss, which holds at any depth."""
    return abs(score) >= PROVEN and bounds & (LOWER_BOUND if score > 0 else UPPER_BOUND)


cdef inline bint is_outdone(int depth, int score, int bounds, Entry entry) noexcept nogil:
    if is_proof(score, bounds):
        return is_proof(entry.score, entry.bounds) and abs(score) < abs(entry.score)
    if is_proof(entry.score, entry.bounds):
        return True
    return depth < entry.depth and bounds != EXACT


cdef inline void store(
    const Table* table, uint64_t key, int depth, int score, int bounds, int move
) noexcept nogil:
    cdef Slot* bucket = bucket_of(table, key)
    cdef Slot* slot = bucket
    cdef Entry entry
    cdef uint64_t word
    cdef int index, least = INFINITE
    for index in range(BUCKET_SLOTS):
        word = load_word(&bucket[index].word)
        entry = unpacked(word)
        if load_word(&bucket[index].check) ^ word == key and word:
            slot = &bucket[index]
            if is_outdone(depth, score, bounds, entry):
                entry.age = table.age
                write_slot(slot, key, entry)
                return
            if move == NO_MOVE:
                move = entry.move
            break
        if worth(table, entry) < least:
            slot, least = &bucket[index], worth(table, entry)
    write_slot(slot, key, Entry(score, min(move, NO_MOVE), depth, bounds, table.age, 0))


cdef void take_huge_pages(void* memory, size_t size) noexcept nogil:
    """Left to itself, a search would touch them all before its first look at the clock."""
    cdef size_t page
    prefer_huge_pages(memory, size)
    for page in range(size // HUGE_PAGE):
        store_word(<uint64_t*>(<char*>memory + page * HUGE_PAGE), 0)


@cython.final
cdef class HashTable:
    """An empty table. One that several threads search together is `shared`."""

    cdef void* memory
    cdef Table table

    def __cinit__(self, size_t size, bint shared=False):
        cdef size_t claim_bytes = CLAIM_SLOTS * sizeof(uint64_t) if shared else 0
        self.table.buckets = size // (BUCKET_SLOTS * sizeof(Slot)) or 1
        self.table.slots = <Slot*>allocate_aligned(&self.memory, self.size() + claim_bytes)
        if shared:
            self.table.claims = <uint64_t*>(<char*>self.table.slots + self.size())
        if size <= LARGEST_ON_HUGE_PAGES:
            with nogil:
                take_huge_pages(self.memory, self.size())

    def __dealloc__(self):
        free(self.memory)

    def grow_older(self):
        """From now on, what earlier searches stored is the first to be replaced."""
        self.table.age += 1

    cdef size_t size(self) noexcept nogil:
        return self.table.buckets * BUCKET_SLOTS * sizeof(Slot)
