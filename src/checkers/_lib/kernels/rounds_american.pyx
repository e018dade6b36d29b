# Random games for American checkers and giveaway.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/american.pxi"
include "../generator/round_kernel.pxi"
