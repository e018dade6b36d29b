# Perft for any rules on all 64 squares.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = CHECKERS_ORTHOGONAL_MOVES
    OPEN_RULES = ALL_RULES & ~CHECKERS_ORTHOGONAL_CAPTURES

include "../generator/perft_kernel.pxi"
