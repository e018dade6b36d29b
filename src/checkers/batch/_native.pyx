"""The native half of checkers.batch. It is a client of the native API like any other."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.ref cimport Py_XDECREF, Py_XINCREF, PyObject
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc, realloc
from libc.string cimport memcpy, memset, strchr

from checkers._util.batch_view cimport OFF_CHAIN, BatchView, ViewedBoard
from checkers.capi cimport *

from checkers import Board, IllegalMoveError, PositionTooComplexError
from checkers._errors import check_format

__all__ = [
    "EXTRA_PLANES", "MOST_BOARDS", "MOST_THREADS", "Encoding", "Games", "Start", "play_out",
    "view_of",
]


cdef extern from "bits.h" nogil:
    int lowest_index64(uint64_t word)
    void prefetch(const void* address)
    void prefer_huge_pages(void* start, size_t size)


cdef const checkers_api* api = checkers_import()

# Each part uses only those above it.
include "_parts/errors.pxi"
include "_parts/random.pxi"
include "_parts/threads.pxi"
include "_parts/blocks.pxi"
include "_parts/arrays.pxi"
include "_parts/game.pxi"
include "_parts/encoding.pxi"
include "_parts/hops.pxi"
include "_parts/slot.pxi"
include "_parts/planes.pxi"
include "_parts/rows.pxi"
include "_parts/start.pxi"
include "_parts/outputs.pxi"
include "_parts/store.pxi"
include "_parts/games.pxi"
include "_parts/view.pxi"
include "_parts/playouts.pxi"
