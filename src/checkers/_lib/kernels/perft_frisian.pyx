# Perft for Frisian draughts and Frysk.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"
include "families/frisian.pxi"
include "../generator/perft_kernel.pxi"
