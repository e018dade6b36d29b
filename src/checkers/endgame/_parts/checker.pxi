# Confirming each value from its successors. This goes forward, by the legal moves, and shares
# neither the solver's un-moves nor its sets.

cdef int confirmed_value(
    Shelf* shelf, const checkers_position* position, bint distances
) noexcept nogil:
    """The value, UNSTORED if the tables disagree with it, or an error."""
    cdef int value = searched_value(shelf, position, distances)
    if value < 0 or not is_stored(shelf, position):
        return value
    cdef int stored = position_value(shelf, position, distances)
    if stored == value and distances:
        stored = position_value(shelf, position, False)
        if stored == result_of(value):
            return value
    return stored if stored < 0 or stored == value and not distances else UNSTORED


@cython.final
cdef class Checker(Rows):
    """The files must include the material's own."""

    cdef bint distances
    cdef Totals counted[2]

    def __cinit__(self, rules, material, files, bint distances):
        self.distances = distances

    def check(self, uint64_t start, uint64_t stop, bint side):
        """A board whose value is wrong, or None."""
        cdef Row row
        cdef checkers_position position
        cdef Word runner, remaining
        cdef uint64_t number
        cdef int value = DRAW
        with nogil:
            for number in range(start, min(stop, self.grid.row_count)):
                if value <= UNSTORED or not read_row(&self.grid, number, &row):
                    continue
                remaining = without_repeats(&self.grid, &row)
                while any(remaining) and value > UNSTORED:
                    runner = lowest(remaining)
                    remaining ^= runner
                    set_position(&self.grid, &row, runner, side, &position)
                    value = confirmed_value(self.shelf, &position, self.distances)
                    add_to_totals(&self.counted[side], max(value, UNSTORED))
        raise_for(value)
        return None if value else api.to_board(self.shelf.variant, &position)

    def totals(self, bint side):
        return totals_tuple(&self.counted[side])
