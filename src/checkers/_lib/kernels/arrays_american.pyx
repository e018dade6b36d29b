# Arrays of American checkers and giveaway. They stay in the public layout, which takes 64 bits.

cdef extern from *:
    "#define WORD_BITS 64"

include "../generator/word.pxi"

cdef enum:
    SIZE = 8
    FIXED_RULES = 0
    OPEN_RULES = CHECKERS_MERGE_ROUTES | CHECKERS_GIVEAWAY

include "../generator/perft_kernel.pxi"
