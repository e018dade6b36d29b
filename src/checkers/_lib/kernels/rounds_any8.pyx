# Random games for any rules on 8x8.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/any8.pxi"
include "../generator/round_kernel.pxi"
