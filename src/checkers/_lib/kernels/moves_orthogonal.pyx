# Moves for any rules on all 64 squares.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/orthogonal.pxi"
include "../generator/move_kernel.pxi"
