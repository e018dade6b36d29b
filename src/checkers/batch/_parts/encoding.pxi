# The numbering of _actions.py, as tables by bit.

cdef enum:
    MAX_ACTIONS = 2048  # the largest board, with flying kings and orthogonal captures, has 1,492
    MAX_SIZE = 12
    BAND_PATTERNS = 512  # a band has up to nine bits
    HALF_BLOCK = 8
    HOP_BLOCK = 2 * HALF_BLOCK
    ACTIONS_IN_BLOCK = 32 * HOP_BLOCK  # where a block holds one bit for each action
    MAX_KEPT_HOPS = MAX_ACTIONS // 32


# One band of a plane: as many rows as fit.
cdef struct Pattern:
    uint8_t cells[16]


cdef inline int band_rows(int size, bint every_square) noexcept nogil:
    return 2 if size == 8 and not every_square else 1


cdef inline int band_bits(int size, bint every_square) noexcept nogil:
    """Two rows have a spare bit after them, or on a mirrored board between them."""
    if every_square:
        return size
    return size + 1 if band_rows(size, every_square) == 2 else size // 2


# An encoding as tables.
cdef struct Tables:
    const checkers_variant* variant
    int actions
    int stop  # the action that ends a chain early, where there is one
    int size
    int cells  # of one plane
    bint every_square  # is played on, and not only the dark ones
    int kept_hops  # how many a board has room for
    # By the colour of the mover:
    uint8_t cell_of_bit[2][CHECKERS_MAX_BITS]
    uint8_t first_bit[2][MAX_SIZE]  # of a band, by its first row
    Pattern patterns[2][2][BAND_PATTERNS]  # by the parity of that row, and by the band's bits
    uint8_t ends[2][MAX_ACTIONS][2]
    uint16_t action_of[2][CHECKERS_MAX_BITS][CHECKERS_MAX_BITS]


@cython.final
cdef class Encoding:
    """`hops` holds, for each colour, the two squares of each action."""

    cdef Tables tables

    def __cinit__(self, rules, hops, bint can_stop):
        cdef Tables* tables = &self.tables
        api.from_board(Board(variant=rules), &tables.variant, NULL, NULL)
        cdef const checkers_info* info = checkers_variant_info(tables.variant)
        cdef int color, action, origin, target
        tables.stop = len(hops[0])
        tables.actions = len(hops[0]) + can_stop
        tables.size = info.size
        tables.cells = info.size * info.size
        tables.every_square = info.squares == tables.cells
        tables.kept_hops = HOP_BLOCK * max(
            2 if info.rules & CHECKERS_FLYING_KINGS else 1, tables.actions // ACTIONS_IN_BLOCK + 1
        )
        for color in range(2):
            for action, (origin, target) in enumerate(hops[color]):
                if action >= MAX_ACTIONS - HOP_BLOCK - 1 or not (
                    0 < origin <= info.squares and 0 < target <= info.squares
                ):
                    raise ValueError("the hops do not fit the variant")
                origin, target = info.bit_of_square[origin], info.bit_of_square[target]
                tables.ends[color][action][0] = origin
                tables.ends[color][action][1] = target
                tables.action_of[color][origin][target] = action
            describe_planes(tables, info, color)


cdef void describe_planes(Tables* tables, const checkers_info* info, int color) noexcept:
    """The board is turned for the side on the low squares, so that both sides move up."""
    cdef int square, bit, cell, row, place, bits
    cdef int rows = band_rows(info.size, tables.every_square), span = rows * info.size
    cdef int squares_in_band = rows * info.squares // info.size
    for square in range(info.squares):
        bit = info.bit_of_square[square + 1]
        cell = info.row_of_bit[bit] * info.size + info.column_of_bit[bit]
        if color == info.low_side:
            cell = tables.cells - 1 - cell
        tables.cell_of_bit[color][bit] = cell
        row = cell // span * rows
        tables.first_bit[color][row] = info.bit_of_square[square - square % squares_in_band + 1]
        place = bit - tables.first_bit[color][row]
        for bits in range(1 << band_bits(info.size, tables.every_square)):
            tables.patterns[color][row & 1][bits].cells[cell % span] = bits >> place & 1
