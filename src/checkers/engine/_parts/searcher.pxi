# One thread's search, and its dealings with Python.

cdef enum:
    QUIESCENCE_NODES = 100_000

cdef Selectivity USUAL_SELECTIVITY = Selectivity(40, 2, 10)


cdef bint ask_searcher(void* searcher) noexcept with gil:
    return (<Searcher>searcher).wants_stop()


@cython.final
cdef class Searcher:
    """It searches under the evaluator's rules, one position at a time: `prepare`, then `run`."""

    cdef void* memory
    cdef Search* search
    cdef Evaluator evaluator
    cdef HashTable table
    cdef object endgames, stop, error

    def __cinit__(self, Evaluator evaluator not None, HashTable table not None):
        self.search = <Search*>allocate_aligned(&self.memory, sizeof(Search))
        self.evaluator, self.table = evaluator, table
        self.search.tree.owner_wants_stop = ask_searcher
        self.search.tree.selectivity = USUAL_SELECTIVITY
        use_evaluation(self.search, evaluator.evaluation)

    def __dealloc__(self):
        if self.search:
            release_moves(&self.search.tree, 0)
            free(self.search.candidates)
        free(self.memory)

    @property
    def selectivity(self):
        return self.search.tree.selectivity

    @selectivity.setter
    def selectivity(self, Selectivity selectivity):
        self.search.tree.selectivity = selectivity

    def use_endgames(self, capsule, bint has_endgame_limits):
        """The capsule must be that of the evaluator's rules."""
        cdef Tree* tree = &self.search.tree
        tree.endgames = <checkers_endgames*>PyCapsule_GetPointer(capsule, "checkers.endgames")
        self.endgames = capsule
        tree.endgame_pieces = checkers_endgames_pieces(tree.endgames, False)
        tree.counted_pieces = checkers_endgames_pieces(tree.endgames, True)
        tree.has_endgame_limits = has_endgame_limits

    def evaluate(self, board):
        """The score of a board once its captures are played out."""
        cdef Tree* tree = &self.search.tree
        cdef int score
        self.set_root(board, (), INFINITY, QUIESCENCE_NODES)
        tree.probed_pieces = 0
        with nogil:
            score = quiesce(tree, 0, -INFINITE, INFINITE, False)
        self.raise_failure()
        return static_score(tree, &tree.frames[0]) if tree.stopped else score

    def prepare(self, board, earlier_keys, root_moves, int lines, double seconds, uint64_t nodes):
        """`earlier_keys` are those since the last progress. `root_moves` may be None for all."""
        cdef Search* search = self.search
        self.set_root(board, earlier_keys, seconds, nodes)
        if root_moves is not None:
            self.allow_only(root_moves)
        begin(search, max(lines, 1))
        self.raise_failure()
        if not search.line_count:
            raise ValueError("there is no move to find")

    def run(self, int depth, on_depth=None, stop=None, bint leads=True):
        """Only the search that `leads` takes the GIL, to look for Ctrl-C and for `stop`."""
        cdef Search* search = self.search
        cdef bint reports = on_depth is not None
        self.listen(stop, leads)
        with nogil:
            poll(&search.tree)
            while deepen(search, depth):
                if reports:
                    store_word(&search.tree.shown_nodes, search.tree.nodes)
                    with gil:
                        on_depth()
                        search.tree.stopped |= self.wants_stop()
        store_word(&search.tree.shown_nodes, search.tree.nodes)
        self.raise_failure()

    def halt(self):
        """Any thread may end the work in hand, and all later work until `wake` or `prepare`."""
        store_word(&self.search.tree.halted, True)

    def wake(self):
        store_word(&self.search.tree.halted, False)

    @property
    def depth(self):
        return self.search.depth

    @property
    def progress(self):
        """Greatest for the thread whose answer to give.

        A proven win comes first, then the depth. Each saw other moves of the unfinished depth.
        """
        cdef int score = self.search.lines[0].score
        return score >= PROVEN, self.search.depth, score if self.search.salvaged else -INFINITE

    @property
    def nodes(self):
        """Any thread may ask."""
        return load_word(&self.search.tree.shown_nodes)

    def lines(self):
        """The score and the moves of each line, the best first."""
        cdef Search* search = self.search
        cdef int index
        return [
            (reported_score(search, &search.lines[index]), self.moves_of(&search.lines[index]))
            for index in range(search.line_count)
        ]

    cdef tuple moves_of(self, const Variation* line):
        cdef const checkers_variant* variant = self.search.tree.variant
        cdef checkers_position position = self.search.tree.frames[0].position
        cdef int ply
        moves = []
        for ply in range(line.length):
            moves.append(api.to_move(variant, &position, &line.moves[ply]))
            checkers_apply(variant, &position, &line.moves[ply], &position)
        return tuple(moves)

    cdef int set_root(self, board, earlier_keys, double seconds, uint64_t nodes) except -1:
        cdef Tree* tree = &self.search.tree
        cdef Frame* root = &tree.frames[0]
        cdef uint64_t earlier[REMEMBERED]
        cdef int count = 0
        self.search.line_count = 0
        self.listen(None, False)
        self.evaluator.read(board, &root.position, &root.clocks)
        for key in earlier_keys[-REMEMBERED:]:
            earlier[count] = key
            count += 1
        note_repeated(tree, earlier, count)
        tree.table = self.table.table
        self.wake()
        set_limits(tree, seconds, nodes)
        release_moves(tree, USUAL_MOVES)
        checked(list_candidates(self.search))
        set_keys(tree, root)
        return 0

    cdef int allow_only(self, moves) except -1:
        cdef Search* search = self.search
        cdef const Frame* root = &search.tree.frames[0]
        cdef checkers_move wanted
        cdef int place
        for place in range(search.count):
            search.candidates[place].allowed = False
        for move in moves:
            api.from_move(search.tree.variant, &root.position, move, &wanted)
            for place in range(search.count):
                if counts_as(search.tree.info, &wanted, &root.legal.moves[place]):
                    search.candidates[place].allowed = True
        return 0

    cdef int raise_failure(self) except -1:
        error, self.error = self.error, None
        if error is not None:
            raise error
        if self.search.tree.error == CHECKERS_ERROR_DAMAGED_TABLE:
            from checkers.endgame import DamagedTableError
            raise DamagedTableError("an endgame table is damaged: run `checkers endgame check`")
        return checked(self.search.tree.error)

    cdef void listen(self, stop, bint leads) noexcept:
        self.stop, self.error = stop, None
        self.search.tree.owner = <void*>self if leads else NULL
        self.search.tree.next_question = 0

    cdef bint wants_stop(self) noexcept:
        try:
            PyErr_CheckSignals()
            return self.stop is not None and self.stop.is_set()
        except BaseException as error:
            self.error = error
            store_word(&self.search.tree.halted, True)
            return True
