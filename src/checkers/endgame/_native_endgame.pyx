"""The native half of checkers.endgame: solving, encoding, checking and probing tables."""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetContext, PyCapsule_New, PyCapsule_SetContext
from cpython.ref cimport Py_DECREF, Py_INCREF
from libc.stdint cimport int8_t, int16_t, uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from checkers._binding.bridge cimport checked
from libcheckers.api cimport *
from libcheckers.endgame.database cimport *
from libcheckers.endgame.probe cimport *
from libcheckers.endgame.values cimport *
from libcheckers.movegen.kernel cimport MAX_STREAK, Layout
from libcheckers.rules.endgame_draws cimport ENDGAME_CLOCKS
from libcheckers.position.legal cimport list_legal
from libcheckers.platform.machine cimport (
    allocate,
    allocate_zeroed,
    prefer_huge_pages,
    prefetch,
    reallocate,
)
from libcheckers.platform.random cimport spread
from libcheckers.movegen.move_list cimport MoveList, close_list, open_list
from libcheckers.variant.rulebook cimport Rulebook, rulebook_of
from checkers._binding.batch_view cimport OFF_CHAIN, BatchView, ViewedBoard, hold_view
from checkers.capi cimport checkers_api, checkers_import

import os

from checkers._core import Board
from checkers.endgame._errors import DamagedTableError

__all__ = [
    "LISTED_BYTES_LIMIT",
    "Checker",
    "Encoder",
    "Folder",
    "Rows",
    "Solver",
    "file_name",
    "find_fault",
    "headers",
    "materials",
    "rules_in_header",
    "safe_plies",
    "streaks",
]

# Each part uses only those before it.
include "_parts/basics.pxi"
include "_parts/rows.pxi"
include "_parts/steps.pxi"
include "_parts/encoder.pxi"
include "_parts/retrograde.pxi"
include "_parts/jumps.pxi"
include "_parts/batches.pxi"
include "_parts/results.pxi"
include "_parts/lists.pxi"
include "_parts/counters.pxi"
include "_parts/solver.pxi"
include "_parts/checker.pxi"
include "_parts/probing.pxi"

LISTED_BYTES_LIMIT = MOST_LISTED_BYTES
