# A position that boards are reset to. All its work is done in advance, so a reset is a copy.


@cython.final
cdef class Start:
    """`source` is a Board, or a row of a state as bytes. `number` names it in errors."""

    cdef Encoding encoding
    cdef Slot slot
    cdef Hop hops[MAX_KEPT_HOPS]
    cdef History history
    cdef checkers_route chain

    def __cinit__(self, Encoding encoding not None, source, Py_ssize_t number=-1):
        cdef const Tables* tables = &encoding.tables
        cdef const checkers_variant* variant
        cdef Scratch scratch
        self.encoding = encoding
        open_list(&scratch.room)
        try:
            if type(source) is bytes:
                read_row(tables, <bytes>source, len(source), number, start_parts(self), &scratch)
                return
            read_game(source, &variant, &self.slot.game, &self.history)
            if variant != tables.variant:
                raise ValueError("the Board has other rules than the batch")
            check(begin_move(tables, start_parts(self), &scratch), number)
        finally:
            close_list(&scratch.room)

    def __dealloc__(self):
        free(self.history.keys)

    def row(self):
        """What `Start` makes this one again from."""
        row = bytearray(KEYS_AT + 8 * <Py_ssize_t>self.slot.game.past)
        write_row(&self.encoding.tables, start_parts(self), row)
        return bytes(row)


cdef inline Parts start_parts(Start start) noexcept nogil:
    return Parts(&start.slot, &start.hops[0], &start.history, &start.chain)
