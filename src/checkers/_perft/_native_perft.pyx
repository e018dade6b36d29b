"""The native half of perft: the positions of one ply, merged and counted."""

cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, qsort
from libc.string cimport memcpy, memset

from checkers._binding.bridge cimport checked
from libcheckers.api cimport checkers_apply, checkers_count, checkers_generate
from libcheckers.movegen.kernel cimport *
from libcheckers.platform.machine cimport *
from libcheckers.platform.random cimport spread
from libcheckers.variant.kernels cimport PERFT_KERNELS, find_kernel
from libcheckers.variant.rulebook cimport Rulebook, make_record, rulebook_of, side_to_move
from checkers.capi cimport *

import sys

from checkers._core import Board
from checkers._errors import check_integer

__all__ = ["Block", "Run", "StopFlag", "Worker", "bytes_per_buffered_entry", "small_count"]

cdef const checkers_api* api = checkers_import()

# Each part uses only those above it.
include "_parts/entries.pxi"
include "_parts/sorting.pxi"
include "_parts/merging.pxi"
include "_parts/run.pxi"
include "_parts/block.pxi"
include "_parts/worker.pxi"
include "_parts/small.pxi"
