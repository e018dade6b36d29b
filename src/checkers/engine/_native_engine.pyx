# cython: boundscheck=False, wraparound=False, initializedcheck=False
"""The binding of libcheckers' engine and books."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.math cimport INFINITY, fabs, pow, tanh
from libc.stdint cimport UINT64_MAX, int16_t, int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memset

from checkers._binding.batch_view cimport OFF_CHAIN, BatchView, ViewedBoard, hold_view
from checkers._binding.bridge cimport checked, decoded, error_for
from checkers.capi cimport checkers_api, checkers_import
from libcheckers.api cimport *
from libcheckers.book.store cimport *
from libcheckers.endgame.probe cimport checkers_endgames, checkers_endgames_verify
from libcheckers.eval.evaluator cimport *
from libcheckers.eval.piece_sums cimport pieces_of
from libcheckers.platform.aligned cimport free_aligned
from libcheckers.platform.bit_sets cimport add_bit, holds, is_empty, remove_bit, take_bit
from libcheckers.platform.machine cimport reallocate
from libcheckers.platform.random cimport scrambled
from libcheckers.platform.threads cimport drop_lock, steady_seconds, take_lock
from libcheckers.search.api cimport *
from libcheckers.search.binding cimport judge, open_engine, think, use_rules
from libcheckers.search.state cimport *
from libcheckers.text.writing cimport Text, blank

__all__ = [
    "CERTAIN_SCORE", "HELD_OUT_KEYS", "HELD_OUT_PLY", "KNOWN_SCORE", "MAX_BOOK_BYTES",
    "MAX_BOOK_WEIGHT", "MAX_DEPTH", "MAX_HASH_MB", "MAX_LEVEL", "MAX_LINES", "MAX_THREADS",
    "MAX_WEIGHTS_BYTES", "NETWORK_SHAPE", "NETWORK_WEIGHT_LIMIT", "PROVEN_SCORE", "SAMPLE_BYTES",
    "TERM_NAMES", "WEIGHT_GRAIN", "WHOLE_SHARE", "WIN_SCORE", "BookEntries", "CEngine", "Searcher",
    "choose_actions", "seconds_for", "self_play", "shipped_weights_for", "weights_name",
]

WIN_SCORE, PROVEN_SCORE = CHECKERS_WIN_SCORE, CHECKERS_PROVEN_SCORE
CERTAIN_SCORE, KNOWN_SCORE = CHECKERS_CERTAIN_SCORE, CHECKERS_KNOWN_SCORE
MAX_DEPTH, MAX_LINES = CHECKERS_ENGINE_MAX_DEPTH, CHECKERS_ENGINE_MAX_LINES
MAX_THREADS, MAX_HASH_MB = CHECKERS_ENGINE_MAX_THREADS, CHECKERS_ENGINE_MAX_HASH_MB
MAX_LEVEL, MAX_WEIGHTS_BYTES = CHECKERS_ENGINE_MAX_LEVEL, LARGEST_WEIGHTS_FILE
MAX_BOOK_BYTES, MAX_BOOK_WEIGHT = LARGEST_BOOK_FILE, <uint64_t>1 << WEIGHT_BITS

cdef const checkers_api* api = checkers_import()

# Each part uses only those above it.
include "_parts/arguments.pxi"
include "_parts/book.pxi"
include "_parts/engine.pxi"
include "_parts/searcher.pxi"
include "_parts/batches.pxi"
include "_parts/self_play.pxi"
