# Perft for any rules on 8x8.

cdef extern from *:
    "#define WORD_BITS 32"

include "../generator/word.pxi"
include "families/any8.pxi"
include "../generator/perft_kernel.pxi"
