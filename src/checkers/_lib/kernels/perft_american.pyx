# Perft for American checkers and giveaway.

cdef extern from *:
    "#define WORD_BITS 32"

include "../generator/word.pxi"
include "families/american.pxi"
include "../generator/perft_kernel.pxi"
