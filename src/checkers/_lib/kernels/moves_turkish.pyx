# Moves for Turkish draughts.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/turkish.pxi"
include "../generator/move_kernel.pxi"
