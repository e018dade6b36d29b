# Block: slices of several runs, which one worker reads group by group.

cdef enum:
    NO_GROUP = 1 << KEY_BITS


cdef struct Slice:
    const uint32_t* entry  # the next
    const uint32_t* end
    int limbs
    uint32_t group  # of the next


cdef struct Reader:
    Grouping grouping
    int record_words
    Slice* slices
    size_t count
    size_t current
    uint32_t group


cdef inline void note_group(const Reader* reader, Slice* part) noexcept nogil:
    part.group = NO_GROUP if part.entry == part.end else group_of(&reader.grouping, part.entry)


cdef inline Slice* next_in_group(Reader* reader) noexcept nogil:
    """The slice that holds the group's next entry, or NULL."""
    while reader.current < reader.count:
        if reader.slices[reader.current].group == reader.group:
            return &reader.slices[reader.current]
        reader.current += 1
        if reader.current + 2 < reader.count:
            prefetch(reader.slices[reader.current + 2].entry + 16)
    return NULL


cdef inline void step_over(const Reader* reader, Slice* part) noexcept nogil:
    part.entry += reader.record_words + part.limbs
    note_group(reader, part)


cdef inline void begin_next_group(Reader* reader) noexcept nogil:
    cdef size_t index
    reader.current, reader.group = 0, NO_GROUP
    for index in range(reader.count):
        reader.group = min(reader.group, reader.slices[index].group)


@cython.final
cdef class Block:
    """`slices` has a (run, start, stop) for each run. The block shrinks as it is read."""

    cdef Reader reader
    cdef list runs

    def __cinit__(self, slices):
        slices = list(slices)
        self.runs = [run for run, _, _ in slices]
        cdef Entries form = common_form(self.runs, 2 * MOST_LIMBS)
        cdef Reader* reader = &self.reader
        cdef const Entries* entries
        cdef size_t start, stop
        reader.grouping, reader.record_words = grouping_of(&form), form.record_words
        reader.slices = <Slice*>allocate_table(len(slices) * sizeof(Slice))
        for run, (_, first, last) in zip(self.runs, slices):
            entries = &(<Run>run).entries
            stop = check_integer("stop", last, 0, entries.count)
            start = check_integer("start", first, 0, stop)
            reader.slices[reader.count] = Slice(
                record_at(entries, start), record_at(entries, stop), entries.limbs, 0
            )
            note_group(reader, &reader.slices[reader.count])
            reader.count += 1
        begin_next_group(reader)

    def __dealloc__(self):
        free(self.reader.slices)

    def __bool__(self):
        return self.reader.group != NO_GROUP
