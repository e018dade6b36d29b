# Moves for any rules on 10x10.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/any10.pxi"
include "../generator/move_kernel.pxi"
