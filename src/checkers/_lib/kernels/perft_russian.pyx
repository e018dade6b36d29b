# Perft for Russian, Brazilian and pool.

cdef extern from *:
    "#define WORD_BITS 32"

include "../generator/word.pxi"
include "families/russian.pxi"
include "../generator/perft_kernel.pxi"
