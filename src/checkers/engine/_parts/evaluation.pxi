# The value of a quiet position for the side to move: the terms, each weighted for the opening and
# for the ending, plus the network. tools/tune_model.py mirrors it.

cdef enum:
    GRAIN = 8  # weights to a point of score

WEIGHT_GRAIN = GRAIN

cdef struct Evaluation:
    Network network
    bint has_network
    int hunt  # the one weight that is not fitted
    int16_t opening[TERMS]
    int16_t ending[TERMS]
    int64_t packed[TERMS]  # both, so that one multiplication serves the two
    Geometry geometry


cdef inline int hunt_progress(
    const PieceSums* sums, int mover, int pursuit, int size
) noexcept nogil:
    """How far the mover has closed in on a lone king; below zero if that king is its own."""
    cdef int prey = pieces_of(sums, 1) == 1, hunter = prey ^ 1
    if pieces_of(sums, prey) != 1 or not sums.of[prey][KINGS] or pieces_of(sums, hunter) < 2:
        return 0
    # A hunting king always counts for something, or its man would put off being crowned.
    cdef int credit = sums.of[hunter][KINGS] * (size // 2)
    return pursuit + (credit if hunter == mover else -credit)


cdef inline int weigh_terms(const Evaluation* evaluation, const Features* features) noexcept nogil:
    cdef int term, opening = 0, ending = 0
    cdef int64_t packed = 0
    for term in range(SUMS):  # the compiler makes vector code of this
        opening += features.terms[term] * evaluation.opening[term]
        ending += features.terms[term] * evaluation.ending[term]
    for term in range(SUMS, TERMS):
        packed += features.terms[term] * evaluation.packed[term]
    opening += <int>((packed + (1LL << 31)) >> 32)
    ending += <int>packed
    return <int>(<int64_t>(opening - ending) * features.opening_share // WHOLE) + ending


cdef int evaluate(
    const Evaluation* evaluation, Accumulator* by_mover, checkers_position* position,
    const PieceSums* sums, int moves, bint threatened,
) noexcept nogil:
    cdef Features features
    cdef int64_t value = 0
    if evaluation.has_network:
        value = network_value(&evaluation.network, &by_mover[position.turn], position)
    find_features(&evaluation.geometry, position, sums, moves, threatened, &features)
    value += weigh_terms(evaluation, &features)
    if evaluation.hunt:
        value += evaluation.hunt * hunt_progress(
            sums, position.turn, features.terms[PURSUIT], evaluation.geometry.info.size
        )
    value = value * features.winning_share // (WHOLE * GRAIN)
    return <int>max(-HIGHEST_VALUE, min(value, HIGHEST_VALUE))


@cython.final
cdef class Evaluator:
    """Weights, laid out for the rules of a board. It never changes, so threads may share it."""

    cdef void* memory
    cdef Evaluation* evaluation

    def __cinit__(self, board, opening, ending, network, int16_t hunt):
        cdef const checkers_variant* variant
        cdef int term
        api.from_board(board, &variant, NULL, NULL)
        self.evaluation = <Evaluation*>allocate_aligned(&self.memory, sizeof(Evaluation))
        cdef Evaluation* evaluation = self.evaluation
        lay_out(&evaluation.geometry, variant)
        evaluation.hunt = hunt
        for term, name in enumerate(TERM_NAMES):
            evaluation.opening[term] = opening.get(name, 0)
            evaluation.ending[term] = ending.get(name, 0)
            evaluation.packed[term] = evaluation.opening[term] * (1LL << 32)
            evaluation.packed[term] += evaluation.ending[term]
        map_squares(&evaluation.network, evaluation.geometry.info)
        if network is not None:
            load_network(&evaluation.network, network, cpu_path().startswith("avx"))
            evaluation.has_network = True

    def __dealloc__(self):
        free(self.memory)

    cdef int read(self, board, checkers_position* position, checkers_clocks* clocks) except -1:
        cdef const checkers_variant* variant
        api.from_board(board, &variant, position, clocks)
        if variant != self.evaluation.geometry.variant:
            raise ValueError("the board has other rules than the evaluator")
        return 0
