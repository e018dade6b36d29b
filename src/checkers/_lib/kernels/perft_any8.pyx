# Perft for any rules on 8x8.

cdef extern from *:
    "#define WORD_BITS 32"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = 0
    OPEN_RULES = ALL_RULES

include "../generator/perft_kernel.pxi"
