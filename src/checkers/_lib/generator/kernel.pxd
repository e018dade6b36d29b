# What the core and the kernels share: a board's masks, and the two tables of functions.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

from checkers._lib.types cimport *


# Directions: even ones lead to higher rows, `direction ^ 1` is the opposite one, and side 0
# moves up. So a side's forward diagonals are `side` and `side + 2`.
cdef enum:
    DIAGONALS = 4  # 4 and 5 are vertical, 6 and 7 horizontal
    DIRECTIONS = 8
    MAX_STREAK = 3  # steps in a row by one king, under the Frisian limit
    ALL_RULES = (1 << 18) - 1


cdef struct Layout:
    uint32_t rules
    uint32_t low_side
    checkers_bits board
    checkers_bits far_row[2]  # by side
    checkers_bits entered[DIRECTIONS]  # squares that a step in the direction can arrive on
    checkers_bits crossed[DIRECTIONS]  # squares with a neighbour before and behind


# The rules that a kernel serves: `fixed_rules`, with any of `open_rules` added.
cdef struct Scope:
    int size
    uint32_t fixed_rules
    uint32_t open_rules


cdef struct MoveKernel:
    Scope scope
    int (*generate)(const Layout*, const checkers_position*, checkers_move*, int) noexcept nogil
    int (*count)(const Layout*, const checkers_position*) noexcept nogil
    int (*has_capture)(const Layout*, const checkers_position*) noexcept nogil
    void (*apply)(
        const Layout*, const checkers_position*, const checkers_move*, checkers_position*
    ) noexcept nogil
    int (*routes)(
        const Layout*, const checkers_position*, checkers_route_visitor, void*
    ) noexcept nogil
    int (*pick)(const Layout*, const checkers_position*, uint32_t, checkers_move*) noexcept nogil


# Perft kernels take positions as records of 32-bit words: the mover's pieces, the opponent's and
# the kings in `board_words` each, then a word of streaks if king moves are limited.
# A streak is `bit | length << 8`; the mover's is in the low half.
cdef enum:
    MAX_RECORD_WORDS = 11  # with room for the first limb of a weight
    STOPPED = -100  # an error code beside the public ones


cdef inline uint32_t pack_streaks(
    const checkers_position* position, const uint8_t* record_bits
) noexcept nogil:
    """`record_bits` translates bits for a kernel with a layout of its own, or is NULL."""
    cdef uint32_t half, color, bit, streaks = 0
    for half in range(2):
        color = (position.turn ^ half) & 1
        if position.streak_length[color]:
            bit = position.streak_bit[color]
            bit = record_bits[bit] if record_bits else bit
            streaks |= (bit | <uint32_t>position.streak_length[color] << 8) << 16 * half
    return streaks


ctypedef void (*RecordSink)(void* context, const uint32_t* record) noexcept nogil


cdef struct PerftKernel:
    Scope scope
    # A walker's calls return STOPPED soon after `stop` is no longer zero.
    void* (*new_walker)(const Layout*, const uint32_t* stop) noexcept nogil
    void (*free_walker)(void* walker) noexcept nogil
    # Starts a count of `depth` >= 1 plies, with `side` to move in every root.
    void (*begin)(void* walker, int side, int depth) noexcept nogil
    int (*add_root)(void* walker, const uint32_t* record) noexcept nogil
    # Adds to `leaves`; returns zero or an error.
    int (*walk)(void* walker, uint64_t* leaves) noexcept nogil
    int (*children)(
        void* walker, const uint32_t* record, int side, RecordSink sink, void* context
    ) noexcept nogil


cdef inline int board_words(int size) noexcept nogil:
    return size // 2 - 3


cdef inline int record_words(int size, uint32_t rules) noexcept nogil:
    return 3 * board_words(size) + (rules & CHECKERS_LIMIT_KING_MOVES != 0)


cdef inline void write_board(uint32_t* words, int size, checkers_bits bits) noexcept nogil:
    words[0] = <uint32_t>bits.low
    if board_words(size) > 1:
        words[1] = <uint32_t>(bits.low >> 32)
    if board_words(size) > 2:
        words[2] = <uint32_t>bits.high


cdef inline void write_record(
    uint32_t* record, int size, checkers_bits own, checkers_bits enemy, checkers_bits kings,
    uint32_t streaks,
) noexcept nogil:
    write_board(record, size, own)
    write_board(record + board_words(size), size, enemy)
    write_board(record + 2 * board_words(size), size, kings)
    record[3 * board_words(size)] = streaks
