# The lists of needs that a solver has met, each stored once.
#
# A list is known by its offset in `words`. The first word holds its length, and in its upper half
# the number that the list has in a table. The needs follow. The empty list has the offset 0.

cdef enum:
    OFFSET_BITS = 32 - ENDGAME_CLOCKS
    FIRST_CAPACITY = 1 << 8


cdef struct Lists:
    uint64_t* words
    uint32_t used
    uint32_t capacity  # of both arrays; a list takes two words or more, so half the slots are free
    uint32_t* slots  # offsets, by the hash of their lists


cdef inline int length_at(const Lists* lists, uint32_t offset) noexcept nogil:
    return <uint32_t>lists.words[offset]


cdef inline bint is_listed_at(
    const Lists* lists, uint32_t offset, const Plies* needs, int count
) noexcept nogil:
    cdef int place = 0
    if length_at(lists, offset) != count:
        return False
    while place < count and lists.words[offset + 1 + place] == needs[place]:
        place += 1
    return place == count


cdef inline uint32_t* slot_for(const Lists* lists, const Plies* needs, int count) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int place
    for place in range(count):
        mixed = spread(mixed ^ needs[place] ^ needs[place] >> 32)
    cdef uint32_t slot = mixed >> 32 & (lists.capacity - 1)
    while lists.slots[slot] and not is_listed_at(lists, lists.slots[slot], needs, count):
        slot = (slot + 1) & (lists.capacity - 1)
    return &lists.slots[slot]


cdef bint grow_lists(Lists* lists) noexcept nogil:
    cdef uint32_t offset = 1, capacity = max(2 * lists.capacity, <uint32_t>FIRST_CAPACITY)
    if capacity > 1 << OFFSET_BITS:
        return False
    cdef void* words = reallocate(lists.words, capacity * sizeof(uint64_t))
    if not words:
        return False
    lists.words = <uint64_t*>words
    cdef void* slots = allocate_zeroed(capacity * sizeof(uint32_t))
    if not slots:
        return False
    free(lists.slots)
    lists.slots, lists.capacity, lists.used = <uint32_t*>slots, capacity, max(lists.used, offset)
    lists.words[0] = 0
    while offset < lists.used:
        slot_for(lists, &lists.words[offset + 1], length_at(lists, offset))[0] = offset
        offset += 1 + length_at(lists, offset)
    return True


cdef inline int offset_of(Lists* lists, const Needs* needs) noexcept nogil:
    """Stores a list that is not empty, if it is new. Returns its offset or an error."""
    if lists.used + 1 + needs.count > lists.capacity and not grow_lists(lists):
        return CHECKERS_ERROR_MEMORY
    cdef uint32_t* slot = slot_for(lists, needs.of, needs.count)
    if not slot[0]:
        slot[0] = lists.used
        lists.words[lists.used] = needs.count
        memcpy(&lists.words[lists.used + 1], needs.of, needs.count * sizeof(Plies))
        lists.used += 1 + needs.count
    return slot[0]


cdef inline void set_number(Lists* lists, uint32_t offset, uint64_t number) noexcept nogil:
    lists.words[offset] = number << 32 | length_at(lists, offset)


cdef list number_marked(Lists* lists):
    """Numbers from 0 the lists that have a number, so that near ones are alike. Returns them."""
    cdef uint32_t offset = 1
    cdef int place
    marked = []
    while offset < lists.used:
        if lists.words[offset] >> 32:
            needs = [lists.words[offset + 1 + place] for place in range(length_at(lists, offset))]
            marked.append((needs, offset))
        offset += 1 + length_at(lists, offset)
    if len(marked) > MOST_LISTS:
        raise ValueError("a table has too many ways to use the draw counters: give less memory")
    marked.sort()
    for number, (_, offset) in enumerate(marked):
        set_number(lists, offset, number)
    return [needs for needs, _ in marked]


cdef void forget_numbers(Lists* lists) noexcept nogil:
    cdef uint32_t offset = 1
    while offset < lists.used:
        set_number(lists, offset, 0)
        offset += 1 + length_at(lists, offset)
