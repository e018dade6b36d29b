# Random games for international draughts, antidraughts and breakthrough.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 10
    FIXED_RULES = (
        CHECKERS_FLYING_KINGS | CHECKERS_MEN_CAPTURE_BACKWARD | CHECKERS_PASS_FAR_ROW
        | CHECKERS_PREFER_MOST_PIECES
    )
    OPEN_RULES = CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY | CHECKERS_BREAKTHROUGH

include "../generator/round_kernel.pxi"
