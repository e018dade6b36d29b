# Counting the leaves below weighted positions.
#
# An entry is a record (kernel.pxd) and then its weight: the number of lines of play that reach
# it, in 32-bit limbs with the lowest first. An entry of weight zero is a gap.

cdef enum:
    ROOTS_PER_WALK = 4096
    WEIGHT_BITS = 11
    WEIGHT_BUCKETS = 1 << WEIGHT_BITS


cdef struct Entries:
    const Native* native
    uint32_t* words
    uint32_t count
    int side
    int record_words
    int limbs


cdef inline uint32_t* record_at(const Entries* entries, size_t index) noexcept nogil:
    return entries.words + index * (entries.record_words + entries.limbs)


cdef inline uint32_t* weight_at(const Entries* entries, size_t index) noexcept nogil:
    return record_at(entries, index) + entries.record_words


cdef inline bint same_words(const uint32_t* a, const uint32_t* b, int count) noexcept nogil:
    cdef uint32_t difference = 0
    cdef int index
    for index in range(count):
        difference |= a[index] ^ b[index]
    return difference == 0


cdef inline uint64_t hash_words(const uint32_t* words, int count) noexcept nogil:
    cdef uint64_t value = 0
    cdef int index
    for index in range(count):
        value = (value ^ value >> 29 ^ words[index]) * 0x9e3779b97f4a7c15ULL
    return value


cdef inline bint is_gap(const Entries* entries, size_t index) noexcept nogil:
    cdef const uint32_t* weight = weight_at(entries, index)
    cdef int limb
    for limb in range(entries.limbs):
        if weight[limb]:
            return False
    return True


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


cdef uint32_t sort_by_weight(
    const Entries* entries, uint32_t start, uint32_t stop, uint32_t* order, uint32_t* spare
) noexcept nogil:
    """Lists the entries that are no gaps, with equal weights together as far as a hash tells."""
    cdef uint32_t[WEIGHT_BUCKETS + 1] first
    cdef uint32_t index, count = 0
    cdef int digit, bucket
    for index in range(start, stop):
        order[count] = index
        count += not is_gap(entries, index)
    for digit in range(2):
        memset(first, 0, sizeof(first))
        for index in range(count):
            first[weight_bucket(entries, order[index], digit) + 1] += 1
        for bucket in range(WEIGHT_BUCKETS):
            first[bucket + 1] += first[bucket]
        for index in range(count):
            bucket = weight_bucket(entries, order[index], digit)
            spare[first[bucket]] = order[index]
            first[bucket] += 1
        order, spare = spare, order
    return count


cdef inline uint32_t weight_bucket(const Entries* entries, size_t index, int digit) noexcept nogil:
    cdef uint64_t hash = hash_words(weight_at(entries, index), entries.limbs)
    return hash << digit * WEIGHT_BITS >> 64 - WEIGHT_BITS


cdef int count_weighted(
    const Entries* entries, uint32_t start, uint32_t stop, int depth, void* walker, uint32_t* total
) noexcept nogil:
    """Adds leaves times weights to `total`. Positions of one weight are walked as one batch."""
    cdef const PerftKernel* kernel = &entries.native.perft
    cdef uint32_t* order = <uint32_t*>allocate((2 * <size_t>(stop - start) + 1) * sizeof(uint32_t))
    if not order:
        return CHECKERS_ERROR_MEMORY
    cdef uint32_t count = sort_by_weight(entries, start, stop, order, order + (stop - start))
    cdef uint32_t last, done = 0
    cdef const uint32_t* weight
    cdef uint64_t leaves
    cdef int error = 0
    while done < count and not error:
        weight = weight_at(entries, order[done])
        last = min(count, done + ROOTS_PER_WALK)
        kernel.begin(walker, entries.side, depth)
        while (
            done < last and not error
            and same_words(weight_at(entries, order[done]), weight, entries.limbs)
        ):
            error = kernel.add_root(walker, record_at(entries, order[done]))
            done += 1
        leaves = 0
        error = error or kernel.walk(walker, &leaves)
        add_product(total, weight, entries.limbs, <uint32_t>leaves)
        add_product(total + 1, weight, entries.limbs, leaves >> 32)
    free(order)
    return error


cdef int count_children(
    const Entries* entries, uint32_t start, uint32_t stop, void* walker, uint64_t* children
) noexcept nogil:
    """Counts moves without regard to weights."""
    cdef const PerftKernel* kernel = &entries.native.perft
    cdef uint32_t index
    kernel.begin(walker, entries.side, 1)
    for index in range(start, stop):
        if not is_gap(entries, index) and kernel.add_root(walker, record_at(entries, index)):
            return CHECKERS_ERROR_MEMORY
    return kernel.walk(walker, children)
