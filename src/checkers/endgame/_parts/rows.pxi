# The positions of one material, in rows.
#
# One piece is the runner. A row holds the positions that differ only in the runner's square, so
# any set of them is a bitboard. Here groups 0 and 1 are the men and kings of the side that starts
# on square 1, whoever is to move.
#
# A runner that has companions in its group meets each position once for each of them. That is
# cheaper than sorting the group after every move, and the runner comes from the smallest group.

cdef struct Grid:
    const Numbering* numbering
    int runner  # its group
    int counts[GROUPS]
    int fixed[GROUPS]  # the counts without the runner
    uint64_t sizes[GROUPS]
    uint64_t strides[GROUPS]
    uint64_t row_count
    uint64_t* sets[GROUPS]  # by rank: the numbers of the squares, rising from the lowest byte
    uint8_t bit_of_number[2][CHECKERS_MAX_SQUARES]
    Word runner_squares_from[CHECKERS_MAX_SQUARES + 1]  # those with this number or a higher one


cdef struct Row:
    uint64_t number
    uint64_t ranks[GROUPS]
    uint64_t sets[GROUPS]
    Word groups[GROUPS]
    Word occupied
    Word free  # where the runner can stand


# Men change slowest, and a man's step forward always raises the row's number.
cdef uint8_t[GROUPS] ROW_ORDER = [0, 2, 1, 3]
# Among groups of one size a king makes the better runner, as it has more moves.
cdef uint8_t[GROUPS] RUNNER_ORDER = [1, 3, 0, 2]


cdef inline int member(uint64_t numbers, int place) noexcept nogil:
    return numbers >> 8 * place & 255


cdef uint64_t following_set(uint64_t numbers, int count) noexcept nogil:
    """The set with the next rank."""
    cdef int place = 0
    while place + 1 < count and member(numbers, place) + 1 == member(numbers, place + 1):
        numbers -= <uint64_t>(member(numbers, place) - place) << 8 * place
        place += 1
    return numbers + (1ULL << 8 * place)


cdef void shape_grid(Grid* grid, const Shelf* shelf, int key) noexcept nogil:
    cdef int group, turn, number, fewest = MOST_PIECES, squares = shelf.info.squares
    grid.numbering = &shelf.numbering
    unpack_material(key, grid.counts)
    for turn in range(GROUPS):
        group = RUNNER_ORDER[turn]
        if 0 < grid.counts[group] < fewest:
            grid.runner, fewest = group, grid.counts[group]
    grid.row_count = 1
    for turn in range(GROUPS - 1, -1, -1):
        group = ROW_ORDER[turn]
        grid.fixed[group] = grid.counts[group] - (group == grid.runner)
        grid.sizes[group] = rank_count(grid.numbering, group, grid.fixed[group])
        grid.strides[group] = grid.row_count
        grid.row_count *= grid.sizes[group]
    for number in range(squares):
        grid.bit_of_number[0][number] = shelf.info.bit_of_square[1 + number]
        grid.bit_of_number[1][number] = shelf.info.bit_of_square[squares - number]
    for number in range(shelf.numbering.squares[grid.runner & 1] - 1, -1, -1):
        grid.runner_squares_from[number] = (
            grid.runner_squares_from[number + 1] | square_of(grid, grid.runner, number)
        )


cdef inline Word square_of(const Grid* grid, int group, int number) noexcept nogil:
    return only_bit(grid.bit_of_number[group >> 1][number])


cdef inline bint read_row(const Grid* grid, uint64_t number, Row* row) noexcept nogil:
    """False if two of its pieces share a square."""
    cdef int group, turn, place
    cdef Word squares, clashes = nowhere()
    row.number, row.occupied = number, nowhere()
    for turn in range(GROUPS):
        group = ROW_ORDER[turn]
        row.ranks[group] = number // grid.strides[group] if grid.fixed[group] else 0
        number -= row.ranks[group] * grid.strides[group]
        row.sets[group] = grid.sets[group][row.ranks[group]]
        squares = nowhere()
        for place in range(grid.fixed[group]):
            squares |= square_of(grid, group, member(row.sets[group], place))
        clashes |= row.occupied & squares
        row.occupied |= squares
        row.groups[group] = squares
    row.free = grid.runner_squares_from[0] & ~row.occupied
    return not any(clashes)


cdef inline Word without_repeats(const Grid* grid, const Row* row) noexcept nogil:
    """The positions in which the runner is the last of its group. Each occurs in just one row."""
    cdef int companions = grid.fixed[grid.runner]
    if not companions:
        return row.free
    return row.free & grid.runner_squares_from[member(row.sets[grid.runner], companions - 1)]


cdef inline void set_position(
    const Grid* grid, const Row* row, Word runner, int side, checkers_position* position
) noexcept nogil:
    cdef int low_side = grid.numbering.low_side
    cdef Word low = row.groups[0] | row.groups[1], high = row.groups[2] | row.groups[3]
    cdef Word kings = row.groups[1] | row.groups[3]
    memset(position, 0, sizeof(checkers_position))
    position.pieces[low_side] = bits_of(low | runner if grid.runner < 2 else low)
    position.pieces[low_side ^ 1] = bits_of(high if grid.runner < 2 else high | runner)
    position.kings = bits_of(kings | runner if grid.runner & 1 else kings)
    position.turn = side ^ low_side


cdef struct Totals:
    uint64_t positions[WIN + 1]  # by result
    int longest[WIN + 1]


cdef inline void add_to_totals(Totals* totals, int value) noexcept nogil:
    totals.positions[result_of(value)] += 1
    totals.longest[result_of(value)] = max(totals.longest[result_of(value)], plies_of(value))


cdef tuple totals_tuple(const Totals* totals):
    return (
        totals.positions[WIN], totals.positions[DRAW], totals.positions[LOSS],
        totals.longest[WIN], totals.longest[LOSS],
    )


cdef class Rows:
    """The rows of one material, and the tables that lie below it. For one thread at a time."""

    cdef Shelf* shelf
    cdef Grid grid
    cdef list files  # the shelf points into them

    def __cinit__(self, rules, material, files, bint distances):
        cdef int group, place, key = key_of(material)
        cdef uint64_t rank
        cdef bytes data
        cdef Fault fault
        self.shelf = new_shelf(variant_of(rules))
        if not self.shelf:
            raise MemoryError
        if not has_table(self.shelf.info, key):
            raise ValueError(f"these rules have no table of {material}")
        self.shelf.expands = True
        self.files = list(files)
        for name, other, has_distances, data in self.files:
            fault = add_file(self.shelf, key_of(other), has_distances, data, len(data))
            if fault:
                raise DamagedTableError(f"{name} {fault_text(fault).decode()}")
        shape_grid(&self.grid, self.shelf, key)
        for group in range(GROUPS):
            self.grid.sets[group] = <uint64_t*>zeroed(self.grid.sizes[group], sizeof(uint64_t))
            for place in range(self.grid.fixed[group]):
                self.grid.sets[group][0] |= <uint64_t>place << 8 * place
            for rank in range(1, self.grid.sizes[group]):
                self.grid.sets[group][rank] = following_set(
                    self.grid.sets[group][rank - 1], self.grid.fixed[group]
                )

    def __dealloc__(self):
        cdef int group
        free_shelf(self.shelf)
        for group in range(GROUPS):
            free(self.grid.sets[group])

    def __len__(self):
        return self.grid.row_count
