# Adding children to a buffer, with equal ones merged. Records are compared whole.
#
# An open-addressed index finds the entries that were added since it was last cleared. A slot holds
# an entry's number plus one, and above that some more bits of its hash.

cdef enum:
    NUMBER_BITS = 21
    NUMBER_MASK = (1 << NUMBER_BITS) - 1
    LARGEST_BUFFER = 1 << 20
    FEWEST_SLOTS = 256
    CHILDREN_AT_ONCE = 64  # their cache misses overlap


cdef struct Index:
    uint32_t* slots
    size_t size  # a power of two, of which less than half is in use
    size_t first  # the first entry that it knows


cdef inline size_t slots_for(size_t entries) noexcept nogil:
    cdef size_t size = FEWEST_SLOTS
    while size < 2 * entries:
        size *= 2
    return size


cdef inline size_t home_slot(const Index* index, uint64_t hash) noexcept nogil:
    return (hash >> 32) * index.size >> 32


cdef inline uint32_t tag_of(uint64_t hash) noexcept nogil:
    return <uint32_t>hash & ~<uint32_t>NUMBER_MASK


cdef void rebuild(Index* index, const Entries* entries, size_t size) noexcept nogil:
    cdef size_t number, slot
    cdef uint64_t hash
    index.size = size
    memset(index.slots, 0, size * sizeof(uint32_t))
    for number in range(index.first, entries.count):
        hash = hash_words(record_at(entries, number), entries.record_words)
        slot = home_slot(index, hash)
        while index.slots[slot]:
            slot = slot + 1 & size - 1
        index.slots[slot] = tag_of(hash) | <uint32_t>(number + 1)


cdef inline void read_child(
    Columns children, size_t child, int words, int length, uint32_t* record
) noexcept nogil:
    write_record(
        record, words, get_cell(children, words, OWN, child),
        get_cell(children, words, ENEMY, child), get_cell(children, words, KINGS, child),
        <uint32_t>get_cell(children, words, STREAKS, child).low if length > 3 * words else 0,
    )


# The weights of the parents, in the buffer's number of limbs.
cdef inline const uint32_t* parents_weight(
    const uint32_t* weights, int limbs, Columns children, int words, size_t child
) noexcept nogil:
    return weights + parent_root(children, words, child) * limbs


cdef inline void add_weight(uint32_t* total, const uint32_t* weight, int limbs) noexcept nogil:
    cdef uint64_t carry = 0
    cdef int limb
    for limb in range(limbs):
        carry += <uint64_t>total[limb] + weight[limb]
        total[limb] = <uint32_t>carry
        carry >>= 32


cdef inline void merge_some(
    Entries* buffer, Index index, Columns children, size_t start, size_t stop,
    const uint32_t* weights, int words, int length, int limbs,
) noexcept nogil:
    """`length` is the record's. The last three are constants where speed matters most."""
    cdef uint32_t[CHILDREN_AT_ONCE][MAX_RECORD_WORDS] records
    cdef uint64_t[CHILDREN_AT_ONCE] hashes
    cdef uint32_t* entries = buffer.words
    cdef uint32_t* entry
    cdef const uint32_t* weight
    cdef uint32_t found, tag
    cdef size_t child, slot, count = buffer.count
    for child in range(stop - start):
        read_child(children, start + child, words, length, records[child])
        hashes[child] = hash_words(records[child], length)
        prefetch(&index.slots[home_slot(&index, hashes[child])])
    for child in range(stop - start):
        slot, tag = home_slot(&index, hashes[child]), tag_of(hashes[child])
        weight = parents_weight(weights, limbs, children, words, start + child)
        while True:
            found = index.slots[slot]
            if not found:
                entry = entries + count * (length + limbs)
                copy_words(entry, records[child], length)
                copy_words(entry + length, weight, limbs)
                count += 1
                index.slots[slot] = tag | <uint32_t>count
                break
            entry = entries + ((found & NUMBER_MASK) - 1) * <size_t>(length + limbs)
            if found ^ tag <= NUMBER_MASK and same_words(entry, records[child], length):
                add_weight(entry + length, weight, limbs)
                break
            slot = slot + 1 & index.size - 1
    buffer.count = count


cdef void merge_children(
    Entries* buffer, Index* index, Columns children, size_t start, size_t stop,
    const uint32_t* weights,
) noexcept nogil:
    """At most CHILDREN_AT_ONCE, for which the buffer has room."""
    cdef size_t needed = buffer.count - index.first + CHILDREN_AT_ONCE
    cdef int length = buffer.record_words, limbs = buffer.limbs
    if 2 * needed > index.size:
        rebuild(index, buffer, slots_for(needed))
    if length == 3 and limbs == 2:
        merge_some(buffer, index[0], children, start, stop, weights, 1, 3, 2)
    elif length == 6 and limbs == 2:
        merge_some(buffer, index[0], children, start, stop, weights, 2, 6, 2)
    else:
        merge_some(
            buffer, index[0], children, start, stop, weights, buffer.board_words, length, limbs
        )


cdef void append_children(
    Entries* buffer, Columns children, size_t start, size_t stop, const uint32_t* weights
) noexcept nogil:
    cdef uint32_t[MAX_RECORD_WORDS] record
    cdef int words = buffer.board_words, limbs = buffer.limbs
    cdef size_t child
    for child in range(start, stop):
        read_child(children, child, words, buffer.record_words, record)
        copy_words(record_at(buffer, buffer.count), record, buffer.record_words)
        copy_words(
            weight_at(buffer, buffer.count),
            parents_weight(weights, limbs, children, words, child), limbs,
        )
        buffer.count += 1
