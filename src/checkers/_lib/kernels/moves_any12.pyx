# Moves for any rules on 12x12.

cdef extern from *:
    "#define WORD_BITS 128"

include "../generator/word.pxi"

cdef enum:
    SIZE = 12
    FIXED_RULES = 0
    OPEN_RULES = ALL_RULES

include "../generator/move_kernel.pxi"
