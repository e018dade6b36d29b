# Random games for Turkish draughts.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = (
        CHECKERS_ORTHOGONAL_MOVES | CHECKERS_FLYING_KINGS | CHECKERS_LIFT_AT_ONCE
        | CHECKERS_NO_TURNING_BACK | CHECKERS_PASS_FAR_ROW | CHECKERS_PREFER_MOST_PIECES
    )
    OPEN_RULES = CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY

include "../generator/round_kernel.pxi"
