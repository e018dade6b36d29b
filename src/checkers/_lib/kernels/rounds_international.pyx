# Random games for international draughts, antidraughts and breakthrough.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/international.pxi"
include "../generator/round_kernel.pxi"
