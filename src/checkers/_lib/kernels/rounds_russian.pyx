# Random games for Russian, Brazilian and pool.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = CHECKERS_FLYING_KINGS | CHECKERS_MEN_CAPTURE_BACKWARD
    OPEN_RULES = (
        CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY | CHECKERS_PASS_FAR_ROW | CHECKERS_CROWN_IN_CHAIN
        | CHECKERS_PREFER_MOST_PIECES
    )

include "../generator/round_kernel.pxi"
