# Random games for American checkers and giveaway.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = 0
    OPEN_RULES = CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY

include "../generator/round_kernel.pxi"
