# Random games for any rules on 8x8.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = 0
    OPEN_RULES = ALL_RULES

include "../generator/round_kernel.pxi"
