# An entry is a position's record (kernel.pxd) and then its weight: the number of lines of play that
# reach it, in 32-bit limbs with the lowest first.

cdef enum:
    SPARE_LIMBS = 4  # for a sum of fewer than 2^64 products with 64-bit counts
    MOST_LIMBS = CHECKERS_MAX_DEPTH

cdef object PRIVATE = object()  # lets this module alone make runs


cdef struct Entries:
    const Rulebook* rulebook
    int side
    int board_words
    int record_words
    int limbs
    uint32_t* words
    size_t count


cdef inline Entries no_entries(const Rulebook* rulebook, int side, int limbs) noexcept nogil:
    cdef int size = rulebook.info.size
    cdef uint32_t rules = rulebook.info.rules
    return Entries(
        rulebook, side & 1, board_words(size, rules), record_words(size, rules), limbs, NULL, 0
    )


cdef inline size_t entry_bytes(const Entries* entries) noexcept nogil:
    return (entries.record_words + entries.limbs) * sizeof(uint32_t)


cdef inline uint32_t* record_at(const Entries* entries, size_t index) noexcept nogil:
    return entries.words + index * (entries.record_words + entries.limbs)


cdef inline uint32_t* weight_at(const Entries* entries, size_t index) noexcept nogil:
    return record_at(entries, index) + entries.record_words


cdef inline void copy_words(uint32_t* target, const uint32_t* source, int count) noexcept nogil:
    """Quicker than memcpy for the few words of an entry."""
    while count >= 4:
        memcpy(target, source, 16)
        target, source, count = target + 4, source + 4, count - 4
    if count & 2:
        memcpy(target, source, 8)
    if count & 1:
        target[count - 1] = source[count - 1]


cdef inline void copy_weight(
    uint32_t* target, int limbs, const uint32_t* weight, int weight_limbs
) noexcept nogil:
    """The weight must fit."""
    cdef int limb
    target[0] = weight[0]
    if limbs > 1:
        target[1] = weight[1] if weight_limbs > 1 else 0
    for limb in range(2, limbs):
        target[limb] = weight[limb] if limb < weight_limbs else 0


cdef inline void append_entry(Entries* entries, const uint32_t* entry, int limbs) noexcept nogil:
    copy_words(record_at(entries, entries.count), entry, entries.record_words)
    copy_weight(
        weight_at(entries, entries.count), entries.limbs, entry + entries.record_words, limbs
    )
    entries.count += 1


cdef inline bint same_words(const uint32_t* a, const uint32_t* b, int count) noexcept nogil:
    cdef uint32_t difference = 0
    cdef int index
    for index in range(count):
        difference |= a[index] ^ b[index]
    return difference == 0


cdef inline uint64_t mixed(uint64_t hash, uint32_t word) noexcept nogil:
    """The high bits are the best."""
    return spread(hash ^ hash >> 29 ^ word)


cdef inline uint64_t hash_words(const uint32_t* words, int count) noexcept nogil:
    cdef uint64_t hash = 0
    cdef int index
    for index in range(count):
        hash = mixed(hash, words[index])
    return hash


cdef inline void add_product(
    uint32_t* total, const uint32_t* weight, int limbs, uint32_t factor
) noexcept nogil:
    """`total` has limbs to spare for the carry."""
    cdef uint64_t carry = 0
    cdef int limb = 0
    while limb < limbs or carry:
        carry += total[limb] + (<uint64_t>weight[limb] * factor if limb < limbs else 0)
        total[limb] = <uint32_t>carry
        carry >>= 32
        limb += 1


cdef inline int limbs_in_use(const uint32_t* weight, int limbs) noexcept nogil:
    while limbs > 1 and not weight[limbs - 1]:
        limbs -= 1
    return limbs


cdef object int_of(const uint32_t* limbs, int count):
    return int.from_bytes((<const char*>limbs)[:count * sizeof(uint32_t)], sys.byteorder)


cdef void* allocate_table(size_t nbytes) except NULL:
    cdef void* block = allocate(nbytes + 1)
    if not block:
        raise MemoryError(f"the machine cannot give {nbytes >> 20} MB more: use a smaller hash")
    prefer_huge_pages(block, nbytes)
    return block
