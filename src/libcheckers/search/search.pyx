# One thread's search. state.pxd documents its calls.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.stdlib cimport abs, free
from libc.string cimport memcpy, memset

from libcheckers.api cimport *
from libcheckers.endgame.needs cimport plies_before_any_draw
from libcheckers.endgame.probe cimport *
from libcheckers.eval.evaluator cimport Evaluation, evaluate, is_threatened
from libcheckers.eval.piece_sums cimport KINGS, all_pieces, pieces_of, sums_after, sums_of
from libcheckers.movegen.move_list cimport USUAL_MOVES, close_list, open_list
from libcheckers.platform.aligned cimport allocate_aligned, free_aligned
from libcheckers.platform.bit_sets cimport is_empty
from libcheckers.platform.machine cimport lowest_index64, prefer_huge_pages, prefetch, reallocate
from libcheckers.platform.random cimport spread
from libcheckers.platform.threads cimport load_word, steady_seconds, store_word
from libcheckers.position.legal cimport list_legal, same_route
from libcheckers.search.state cimport *

# Each part uses only those above it, but for the shallow searches of selection.pxi.
include "table.pxi"
include "tree.pxi"
include "memo.pxi"
include "ordering.pxi"
include "sharing.pxi"
include "endgames.pxi"
include "entries.pxi"
include "horizon.pxi"
include "selection.pxi"
include "alphabeta.pxi"
include "strokes.pxi"
include "root_endgames.pxi"
include "root.pxi"


cdef public Search* make_search "checkers_private_new_search"(
    const Evaluation* evaluation, const checkers_endgames* endgames
) noexcept nogil:
    cdef Search* search = <Search*>allocate_aligned(sizeof(Search))
    if not search:
        return NULL
    cdef Tree* tree = &search.tree
    tree.evaluation = evaluation
    tree.variant, tree.info = evaluation.geometry.variant, evaluation.geometry.info
    tree.accumulators[0].sums = tree.accumulators[1].sums = evaluation.network.biases
    if endgames:
        tree.endgames = endgames
        tree.endgame_pieces = checkers_endgames_pieces(endgames, CHECKERS_TABLES_WDL)
        tree.counted_pieces = checkers_endgames_pieces(endgames, CHECKERS_TABLES_DTM)
    return search


cdef public void end_search "checkers_private_free_search"(Search* search) noexcept nogil:
    if search:
        release_moves(&search.tree, 0)
        free(search.candidates)
        free_aligned(search)


cdef public void forget_all "checkers_private_forget"(
    Search* search, const Table* table
) noexcept nogil:
    memset(table.slots, 0, bytes_of(table))
    memset(search.tree.history, 0, sizeof(search.tree.history))
    memset(search.tree.replies, 0, sizeof(search.tree.replies))


cdef public int take_root "checkers_private_set_root"(
    Search* search, const Root* root, const Table* table, const Budget* budget
) noexcept nogil:
    cdef Tree* tree = &search.tree
    tree.frames[0].position, tree.frames[0].clocks = root.position, root.clocks
    note_repeated(tree, root.earlier, root.earlier_count)
    tree.table, tree.budget = table[0], budget[0]
    tree.nodes = tree.shown_nodes = tree.next_poll = 0
    tree.stopped = tree.was_told_to_stop = False
    tree.error = search.line_count = 0
    release_moves(tree, USUAL_MOVES)
    return list_candidates(search)


cdef public void check_now "checkers_private_check_budget"(Search* search) noexcept nogil:
    search.tree.next_question = 0
    poll(&search.tree)


cdef public int settle "checkers_private_quiet_score"(Search* search) noexcept nogil:
    cdef Tree* tree = &search.tree
    tree.probed_pieces = 0
    set_keys(tree, &tree.frames[0])
    cdef int score = quiesce(tree, 0, -INFINITE, INFINITE, False)
    return static_score(tree, &tree.frames[0]) if tree.stopped else score
