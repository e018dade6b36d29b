# The terms of the evaluation that are sums over pieces, so that a move can update them.
# Each side sees the board from its own home row, which lets both use the same weights.

cdef enum:
    RUNAWAY_ROWS = 4

cdef enum:
    MEN
    KINGS
    ADVANCE
    HOME_ROW
    HOME_CENTRE
    SECOND_ROW
    ONE_STEP_TO_GO
    TWO_STEPS_TO_GO
    THREE_STEPS_TO_GO
    EDGE
    CENTRE
    SKEW
    KING_CENTRE
    KING_EDGE
    KING_LONG_DIAGONAL
    KING_DOUBLE_CORNER
    SUMS

cdef struct PieceSums:
    int16_t of[2][SUMS]  # by colour

cdef struct Geometry:
    const checkers_variant* variant
    const checkers_info* info
    int full_board  # the pieces of a usual start
    PieceSums piece[2][2][CHECKERS_MAX_BITS]  # by colour, then man or king
    checkers_bits runway[2]  # the rows from which a man may run for the far row
    checkers_bits cone[2][CHECKERS_MAX_BITS]  # where an enemy could stop it
    uint8_t steps_to_go[2][CHECKERS_MAX_BITS]


cdef inline bint uses_all_squares(const checkers_info* info) noexcept nogil:
    return info.squares == info.size * info.size


cdef (int, int) seen_by(const checkers_info* info, int color, int bit) noexcept nogil:
    """The row and column from one side, mirrored so that every board has the same corners."""
    cdef int last = info.size - 1, row = info.row_of_bit[bit], column = info.column_of_bit[bit]
    if (row + column) % 2 == 0 and not uses_all_squares(info):
        column = last - column
    return (row, column) if color == info.low_side else (last - row, last - column)


cdef inline int from_edge(int line, int size) noexcept nogil:
    return min(line, size - 1 - line)


cdef void describe_man(int16_t* sums, int size, int row, int column) noexcept nogil:
    sums[MEN] = 1
    sums[ADVANCE] = row
    sums[HOME_ROW] = row == 0
    sums[HOME_CENTRE] = row == 0 and from_edge(column, size) >= 2
    sums[SECOND_ROW] = row == 1
    sums[ONE_STEP_TO_GO] = row == size - 2
    sums[TWO_STEPS_TO_GO] = row == size - 3
    sums[THREE_STEPS_TO_GO] = row == size - 4
    sums[EDGE] = from_edge(column, size) == 0
    sums[CENTRE] = min(from_edge(column, size), from_edge(row, size))
    sums[SKEW] = 2 * column - (size - 1)


cdef void describe_king(int16_t* sums, int size, int row, int column) noexcept nogil:
    sums[KINGS] = 1
    sums[KING_CENTRE] = min(from_edge(column, size), from_edge(row, size))
    sums[KING_EDGE] = sums[KING_CENTRE] == 0
    sums[KING_LONG_DIAGONAL] = row + column == size - 1
    sums[KING_DOUBLE_CORNER] = from_edge(row + column, 2 * size - 1) == 1


cdef void lay_out(Geometry* geometry, const checkers_variant* variant) noexcept nogil:
    cdef const checkers_info* info = checkers_variant_info(variant)
    cdef int color, bit, other, row, column, other_row, other_column, size = info.size
    cdef checkers_bits squares, others
    memset(geometry, 0, sizeof(Geometry))
    geometry.variant, geometry.info = variant, info
    geometry.full_board = 4 * size if uses_all_squares(info) else info.squares - size
    for color in range(2):
        squares = info.board
        while not is_empty(squares):
            bit = take_bit(&squares)
            row, column = seen_by(info, color, bit)
            describe_man(geometry.piece[color][0][bit].of[color], size, row, column)
            describe_king(geometry.piece[color][1][bit].of[color], size, row, column)

            geometry.steps_to_go[color][bit] = size - 1 - row
            if size - 1 - row <= RUNAWAY_ROWS:
                add_bit(&geometry.runway[color], bit)
            others = info.board
            while not is_empty(others):
                other = take_bit(&others)
                other_row, other_column = seen_by(info, color, other)
                if other_row > row and abs(other_column - column) <= other_row - row:
                    add_bit(&geometry.cone[color][bit], other)


cdef inline void add_piece(PieceSums* sums, const PieceSums* piece, int sign) noexcept nogil:
    cdef size_t lane
    for lane in range(sizeof(PieceSums) // sizeof(int16_t)):
        (<int16_t*>sums)[lane] += sign * (<const int16_t*>piece)[lane]


cdef inline void add_pieces(
    PieceSums* sums, const Geometry* geometry, const checkers_position* position, int color,
    checkers_bits squares, int sign,
) noexcept nogil:
    cdef int bit
    while not is_empty(squares):
        bit = take_bit(&squares)
        add_piece(sums, &geometry.piece[color][holds(position.kings, bit)][bit], sign)


cdef PieceSums sums_of(const Geometry* geometry, const checkers_position* position) noexcept nogil:
    cdef PieceSums sums
    cdef int color
    memset(&sums, 0, sizeof(PieceSums))
    for color in range(2):
        add_pieces(&sums, geometry, position, color, position.pieces[color], 1)
    return sums


cdef inline void sums_after(
    const Geometry* geometry, const checkers_position* position, const checkers_move* move,
    const PieceSums* before, PieceSums* after,
) noexcept nogil:
    cdef int mover = position.turn, king = holds(position.kings, move.from_bit)
    cdef PieceSums sums = before[0]
    add_piece(&sums, &geometry.piece[mover][king][move.from_bit], -1)
    add_piece(&sums, &geometry.piece[mover][king | move.crowns][move.to_bit], 1)
    add_pieces(&sums, geometry, position, mover ^ 1, move.captured, -1)
    after[0] = sums
