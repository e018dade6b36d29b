# Playing one ply from weighted positions, and merging the children that are equal.
#
# Entries lie in the order of their arrival, so that neighbours come from related lines of play.
# An open-addressed index finds them, and whole records are compared. Threads share both without
# locks: each writes an entry in a block of its own, and then publishes it in the index.

cdef enum:
    CLAIM = 64  # entries that a thread takes at a time
    QUEUE = 128  # children whose cache misses overlap


cdef struct Table:
    Entries entries
    uint32_t capacity
    uint32_t* index  # NULL where nothing is merged
    uint32_t slots
    # A slot holds an entry's number plus one. The bits that those leave free hold more hash.
    uint32_t number_mask


cdef struct Child:
    uint32_t record[MAX_RECORD_WORDS]
    const uint32_t* weight
    uint64_t hash


cdef struct Merger:
    Table* shared
    Table table  # a copy, as the shared count makes its cache line slow
    const uint32_t* weight  # of the parent at hand
    int weight_limbs
    uint32_t next_entry
    uint32_t claim_end
    int error
    int queued
    Child queue[QUEUE]


cdef inline uint32_t home_slot(const Table* table, uint64_t hash) noexcept nogil:
    return (hash >> 32) * table.slots >> 32


cdef inline uint32_t tag_of(const Table* table, uint64_t hash) noexcept nogil:
    return <uint32_t>hash & ~table.number_mask


cdef inline void add_weight(uint32_t* total, const uint32_t* weight, int limbs) noexcept nogil:
    """Each carry is an addition of its own, so threads may interleave freely."""
    cdef uint32_t amount
    cdef int limb, place
    for limb in range(limbs):
        amount, place = weight[limb], limb
        while amount:
            amount = add_shared(total + place, amount) > <uint32_t>~amount
            place += 1


cdef inline bint draft_entry(Merger* merger, const Child* child) noexcept nogil:
    """Writes the child in the thread's next entry, which no other thread can see yet."""
    cdef const Entries* entries = &merger.table.entries
    cdef int word
    if merger.next_entry == merger.claim_end:
        merger.next_entry = merger.claim_end = add_shared(&merger.shared.entries.count, CLAIM)
        if merger.claim_end + CLAIM > merger.table.capacity:
            merger.error = CHECKERS_ERROR_CAPACITY
            return False
        merger.claim_end += CLAIM
    cdef uint32_t* entry = record_at(entries, merger.next_entry)
    for word in range(entries.record_words):
        entry[word] = child.record[word]
    for word in range(entries.limbs):
        entry[entries.record_words + word] = child.weight[word] if word < merger.weight_limbs else 0
    return True


cdef inline void insert(Merger* merger, const Child* child) noexcept nogil:
    cdef const Table* table = &merger.table
    cdef const Entries* entries = &table.entries
    cdef uint32_t slot = home_slot(table, child.hash), tag = tag_of(table, child.hash)
    cdef uint32_t found, number
    while True:
        found = load_shared(&table.index[slot])
        if not found:
            if not draft_entry(merger, child):
                return
            if replace_shared(&table.index[slot], 0, tag | merger.next_entry + 1):
                merger.next_entry += 1
                return
            continue
        if found & ~table.number_mask == tag:
            number = (found & table.number_mask) - 1
            if same_words(record_at(entries, number), child.record, entries.record_words):
                add_weight(weight_at(entries, number), child.weight, merger.weight_limbs)
                return
        slot = slot + 1 if slot + 1 < table.slots else 0


cdef void flush(Merger* merger) noexcept nogil:
    cdef const Table* table = &merger.table
    cdef uint32_t found
    cdef int index
    for index in range(merger.queued if table.index else 0):
        found = load_shared(&table.index[home_slot(table, merger.queue[index].hash)])
        if found and found & ~table.number_mask == tag_of(table, merger.queue[index].hash):
            prefetch(record_at(&table.entries, (found & table.number_mask) - 1))
    for index in range(merger.queued):
        if merger.error:
            break
        if table.index:
            insert(merger, &merger.queue[index])
        elif draft_entry(merger, &merger.queue[index]):
            merger.next_entry += 1
    merger.queued = 0


cdef void enqueue(void* context, const uint32_t* record) noexcept nogil:
    cdef Merger* merger = <Merger*>context
    cdef Child* child = &merger.queue[merger.queued]
    cdef int word
    for word in range(merger.table.entries.record_words):
        child.record[word] = record[word]
    child.weight = merger.weight
    if merger.table.index:
        child.hash = hash_words(record, merger.table.entries.record_words)
        prefetch(&merger.table.index[home_slot(&merger.table, child.hash)])
    merger.queued += 1
    if merger.queued == QUEUE:
        flush(merger)


cdef int merge_children(
    const Entries* parents, uint32_t start, uint32_t stop, void* walker, Table* table,
    uint32_t* total,
) noexcept nogil:
    """Adds the children to `table`, and their weights to `total`."""
    cdef Merger merger
    cdef uint32_t index
    cdef int count
    memset(&merger, 0, sizeof(merger))
    merger.shared = table
    merger.table = table[0]
    merger.weight_limbs = min(parents.limbs, table.entries.limbs)  # any further ones are zero
    for index in range(start, stop):
        if is_gap(parents, index):
            continue
        merger.weight = weight_at(parents, index)
        count = parents.native.perft.children(
            walker, record_at(parents, index), parents.side, enqueue, &merger
        )
        if count < 0 or merger.error:
            return merger.error or count
        add_product(total, merger.weight, parents.limbs, count)
    flush(&merger)
    if merger.next_entry < merger.claim_end:
        # A draft that lost its race must not count. The last claim's rest is given back.
        memset(weight_at(&merger.table.entries, merger.next_entry), 0, 4 * table.entries.limbs)
        replace_shared(&table.entries.count, merger.claim_end, merger.next_entry)
    return merger.error
