# Perft for any rules on 12x12.

cdef extern from *:
    "#define WORD_BITS 128"

include "../generator/word.pxi"
include "families/any12.pxi"
include "../generator/perft_kernel.pxi"
