# Moves for any rules on 10x10.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 10
    FIXED_RULES = 0
    OPEN_RULES = ALL_RULES

include "../generator/move_kernel.pxi"
