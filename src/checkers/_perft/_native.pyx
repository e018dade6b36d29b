"""The native half of perft: the positions of one ply, merged and counted."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t, uintptr_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from checkers._binding.bridge cimport checked
from checkers._lib.generator.kernel cimport *
from checkers._lib.machine cimport *
from checkers._lib.variant cimport Native, make_record, native_of, side_to_move
from checkers.capi cimport *

import sys

from checkers._core import Board
from checkers._errors import check_integer

__all__ = ["Frontier", "StopFlag"]

cdef const checkers_api* api = checkers_import()
cdef object PRIVATE = object()  # lets this module alone make frontiers

include "_parts/walk.pxi"
include "_parts/merge.pxi"
include "_parts/frontier.pxi"
