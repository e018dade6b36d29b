# What a `checkers_variant*` points to: a rule set with all that follows from it.

from libc.stdint cimport uint8_t, uint32_t

from checkers._lib.bit_sets cimport translated
from checkers._lib.endgame_draws cimport EndgameDraws
from checkers._lib.generator.kernel cimport *
from checkers._lib.geometry cimport Geometry
from checkers._lib.rule_set cimport RuleSet
from checkers._lib.types cimport *


cdef struct Native:
    Layout layout
    MoveKernel moves
    checkers_info info
    bint men_make_progress  # so no draw counter runs until there is a king
    checkers_bits long_diagonal
    EndgameDraws endgame_draws
    checkers_position start
    Layout perft_layout
    PerftKernel perft
    uint8_t perft_bit[CHECKERS_MAX_BITS]
    Geometry geometry
    char square_name[CHECKERS_MAX_SQUARES + 1][3]
    RuleSet rules
    Native* older  # in the list of all that have been made


cdef inline const Native* native_of(const checkers_variant* variant) noexcept nogil:
    return <const Native*>variant


cdef inline const checkers_variant* handle_of(const Native* native) noexcept nogil:
    return <const checkers_variant*>native


cdef inline int side_to_move(
    const Native* native, const checkers_position* position
) noexcept nogil:
    """As the generator counts sides."""
    return (position.turn & 1) ^ native.layout.low_side


cdef inline void make_record(
    const Native* native, const checkers_position* position, uint32_t* record
) noexcept nogil:
    cdef uint32_t turn = position.turn & 1
    write_record(
        record,
        board_words(native.info.size, native.info.rules),
        translated(position.pieces[turn], native.perft_bit),
        translated(position.pieces[turn ^ 1], native.perft_bit),
        translated(position.kings, native.perft_bit),
        pack_streaks(position, native.perft_bit),
    )


# The one Native of rules that have been checked. Returns zero or an error.
cdef extern int native_for "checkers_private_native_for"(
    const RuleSet* rules, const Native** native
) noexcept nogil
# Fills in `moves` and `perft` from `info`. Returns whether the generator serves the rules.
cdef extern bint choose_kernels "checkers_private_choose_kernels"(Native* native) noexcept nogil
