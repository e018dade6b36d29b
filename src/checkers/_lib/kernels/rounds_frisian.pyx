# Random games for Frisian draughts and Frysk.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 10
    FIXED_RULES = (
        CHECKERS_FLYING_KINGS | CHECKERS_MEN_CAPTURE_BACKWARD | CHECKERS_ORTHOGONAL_CAPTURES
        | CHECKERS_PASS_FAR_ROW | CHECKERS_LIMIT_KING_MOVES | CHECKERS_PREFER_MOST_VALUE
        | CHECKERS_PREFER_WITH_KING
    )
    OPEN_RULES = CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY

include "../generator/round_kernel.pxi"
