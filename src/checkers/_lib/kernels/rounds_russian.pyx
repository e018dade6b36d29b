# Random games for Russian, Brazilian and pool.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/russian.pxi"
include "../generator/round_kernel.pxi"
