"""The extension's front door: Board, Move, the native API and the frontiers of perft."""

cimport cython
from cpython.pycapsule cimport PyCapsule_GetPointer, PyCapsule_New
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy, memset

from checkers._lib.generator.kernel cimport *
from checkers.capi cimport *

from checkers._errors import (
    IllegalMoveError,
    PositionTooComplexError,
    check_format,
    check_integer,
    quoted,
)
from checkers._rules import Rules
from checkers._types import Color, Outcome, Piece, Termination

__all__ = ["MAX_DEPTH", "Board", "Frontier", "Move", "StopFlag", "cpu_path"]

include "_binding/bits.pxi"
include "_binding/kernels.pxi"
include "_binding/variant.pxi"
include "_binding/native.pxi"
include "_binding/draws.pxi"
include "_binding/text.pxi"
include "_binding/move.pxi"
include "_binding/legal.pxi"
include "_binding/state.pxi"
include "_binding/board.pxi"
include "_binding/walk.pxi"
include "_binding/merge.pxi"
include "_binding/frontier.pxi"
include "_binding/capi.pxi"
