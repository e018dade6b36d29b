# The native side of TreeSearch: a tree for each board, grown in rounds.
#
# In a round every tree takes in the evaluation of its leaf, and then simulates until it needs the
# next. The arrays come from _search.py, which has checked them.

cdef enum:
    TREES_PER_THREAD = 128  # fewer are not worth starting one
    TREES_IN_TURN = 8
    NO_LEGAL_LOGIT = -101  # an error code beside the library's


cdef struct ForestJob:
    const Tables* tables
    ExtraPlanes extra_planes
    Method method
    Tree* trees
    Chance chance  # a row for each tree
    # A row for each leaf:
    const float* logits
    const float* values
    Observations observations
    uint8_t* masks


cdef inline Chance chance_of(const ForestJob* job, Py_ssize_t index) noexcept nogil:
    cdef Py_ssize_t first = index * job.tables.actions
    return Chance(job.chance.dirichlet + first, job.chance.gumbel + first)


cdef int take_evaluation(const ForestJob* job, Tree* tree) noexcept nogil:
    if not tree.is_waiting:
        return 0
    cdef Node* leaf = node_at(tree, tree.leaf_place)
    cdef Edge* edges = edges_of(leaf)
    cdef const float* logits = job.logits + tree.row * job.tables.actions
    cdef float highest = -INFINITY, total = 0
    cdef int index
    for index in range(leaf.edge_count):
        highest = max(highest, logits[action_of(leaf, index)])
    if highest == -INFINITY:
        return NO_LEGAL_LOGIT
    for index in range(leaf.edge_count):  # no prior is zero, so each has a logarithm
        edges[index].prior = expf(max(logits[action_of(leaf, index)] - highest, <float>-75))
        total += edges[index].prior
    for index in range(leaf.edge_count):
        edges[index].prior /= total
    consider_next_edge(leaf)
    leaf.estimate, tree.is_waiting = job.values[tree.row], False
    back_up(tree, tree.leaf_place, leaf.estimate)
    return 0


cdef int begin_simulation(const ForestJob* job, Tree* tree, Scratch* scratch) noexcept nogil:
    """Returns whether one is under way at the root, or an error."""
    if tree.is_waiting or (tree.size and (not tree.simulations_left or node_at(tree, 0).is_proven)):
        return False
    if reserve(&tree.leaf.history, tree.root.state.game.past):
        return CHECKERS_ERROR_MEMORY
    copy_board(job.tables, parts_of(&tree.leaf), parts_of(&tree.root))
    tree.leaf_place = tree.depth = 0
    if not tree.size:
        return grow(job.tables, tree, 0, 0, scratch) or begin_simulation(job, tree, scratch)
    fetch_children(tree, node_at(tree, 0))
    return True


cdef inline int descend(
    const ForestJob* job, Py_ssize_t index, Options* options, Scratch* scratch
) noexcept nogil:
    """Takes a tree's simulation one action further. Returns whether it goes on, or an error."""
    cdef Tree* tree = job.trees + index
    cdef uint32_t place = tree.leaf_place
    cdef int choice = select_edge(&job.method, tree, place, chance_of(job, index), options)
    cdef Edge edge = edges_of(node_at(tree, place))[choice]
    cdef const Node* child = node_at(tree, edge.child)
    tree.simulations_left -= not place
    tree.line[tree.depth % REMEMBERED_LINE] = place
    tree.depth += 1
    cdef int error = advance_board(job.tables, parts_of(&tree.leaf), edge.hop)
    if error:
        return error
    if edge.child == NO_CHILD_YET:
        error = grow(job.tables, tree, place, choice, scratch)
    elif child.is_proven:
        back_up(tree, edge.child, child.mean)
    else:
        tree.leaf_place = edge.child
        fetch_children(tree, child)
        return True
    return error or begin_simulation(job, tree, scratch)


cdef inline void fetch_children(const Tree* tree, const Node* node) noexcept nogil:
    cdef int index
    for index in range(edges_to_consider(tree, node)):
        fetch_range(node_at(tree, edges_of(node)[index].child), 2 * CACHE_LINE)


cdef inline void fetch_line(const Tree* tree) noexcept nogil:
    cdef uint32_t depth
    fetch_range(node_at(tree, tree.leaf_place), 3 * CACHE_LINE)
    for depth in range(min(tree.depth, <uint32_t>REMEMBERED_LINE)):
        prefetch(node_at(tree, tree.line[depth]))


cdef void grow_portion(Portion* portion) noexcept nogil:
    """The trees do not fit the cache. So several take turns, while their next nodes are fetched."""
    cdef const ForestJob* job = <const ForestJob*>portion.job
    cdef Options* options = <Options*>allocate(sizeof(Options))
    cdef Scratch scratch
    cdef Py_ssize_t[TREES_IN_TURN] descending
    cdef Py_ssize_t index = portion.start, untouched = portion.start
    cdef int turn = 0, count = 0, status = 0 if options else CHECKERS_ERROR_MEMORY
    open_list(&scratch.room)
    while status >= 0 and (count or untouched < portion.stop):
        if count < TREES_IN_TURN and untouched < portion.stop:
            index, untouched = untouched, untouched + 1
            if index + 2 < portion.stop:
                fetch_range(job.trees + index + 2, sizeof(Tree))
                fetch_line(job.trees + index + 1)
            status = take_evaluation(job, job.trees + index)
            status = status or begin_simulation(job, job.trees + index, &scratch)
            descending[count] = index
            count += status > 0
        else:
            turn = (turn if turn > 0 else count) - 1
            index = descending[turn]
            status = descend(job, index, options, &scratch)
            if not status:
                count -= 1
                descending[turn] = descending[count]
    if status < 0:
        portion.error, portion.culprit = status, index
    close_list(&scratch.room)
    free(options)


cdef void show_portion(Portion* portion) noexcept nogil:
    cdef const ForestJob* job = <const ForestJob*>portion.job
    cdef Tree* tree
    cdef BoardParts leaf
    cdef uint8_t* mask
    cdef Py_ssize_t index
    for index in range(portion.start, portion.stop):
        tree = job.trees + index
        if tree.is_waiting:
            leaf = parts_of(&tree.leaf)
            write_observation(job.observations, tree.row, job.tables, &job.extra_planes, &leaf)
            mask = job.masks + tree.row * job.tables.actions
            memset(mask, 0, job.tables.actions)
            mark_actions(job.tables, tree.leaf.hops, tree.leaf.state.hop_count, mask)


cdef struct Verdicts:
    int64_t* actions
    float* policies
    float* values
    int64_t* visits
    uint8_t* proven


cdef void write_verdict(
    const ForestJob* job, Py_ssize_t index, Verdicts out, Options* options
) noexcept nogil:
    """The arrays hold zeros."""
    cdef Tree* tree = job.trees + index
    cdef const Node* root = node_at(tree, 0)
    cdef Py_ssize_t place, row = index * job.tables.actions
    cdef double share, total = 0, value = 0
    out.actions[index], out.values[index], out.proven[index] = -1, root.mean, root.is_proven
    if not root.edge_count:
        return
    out.actions[index] = action_of(
        root, conclude(&job.method, tree, chance_of(job, index).gumbel, options)
    )
    for place in range(options.count):
        total += options.weight[place]
    for place in range(options.count):
        share = options.weight[place] / total
        out.policies[row + action_of(root, options.edge[place])] = share
        value += share * completed_value(options, place)
    out.values[index] = value
    for place in range(root.edge_count):
        if edges_of(root)[place].child != NO_CHILD_YET:
            out.visits[row + action_of(root, place)] = node_at(
                tree, edges_of(root)[place].child
            ).visits


@cython.final
cdef class Forest:
    """Its methods are for one thread at a time. After an error it must be cleared."""

    cdef ForestJob job
    cdef Encoding encoding
    cdef Py_ssize_t count, threads, leaves
    cdef tuple chance  # the arrays that the job points to

    def __cinit__(self, Games games not None, Method method):
        self.encoding, self.job.tables = games.encoding, games.store.tables
        self.job.extra_planes, self.job.method = games.store.extra_planes, method
        self.threads = min(games.threads, games.store.count // TREES_PER_THREAD)
        if not 1 <= method.candidates <= MAX_CANDIDATES:
            check(CHECKERS_ERROR_ARGUMENT)
        self.job.trees = <Tree*>allocate_zeroed(games.store.count * sizeof(Tree) + 1)
        check(0 if self.job.trees else CHECKERS_ERROR_MEMORY)
        self.count = games.store.count

    def __dealloc__(self):
        cdef Py_ssize_t index
        for index in range(self.count):
            free(self.job.trees[index].words)
            free(self.job.trees[index].root.history.keys)
            free(self.job.trees[index].leaf.history.keys)
        free(self.job.trees)

    cdef const Store* store_of(self, Games games) except NULL:
        if games.store.count != self.count or games.store.tables.variant != self.job.tables.variant:
            raise ValueError("the batch has changed its size or its rules")
        return &games.store

    def clear(self):
        cdef Py_ssize_t index
        for index in range(self.count):
            self.job.trees[index].size = self.job.trees[index].nodes = 0
            self.job.trees[index].is_waiting = False

    def size(self):
        """The number of nodes, and the bytes that the trees hold."""
        cdef uint64_t nodes = 0, memory = self.count * sizeof(Tree)
        cdef const Tree* tree
        cdef Py_ssize_t index
        for index in range(self.count):
            tree = self.job.trees + index
            nodes += tree.nodes
            memory += 4 * <uint64_t>tree.capacity
            memory += 8 * (tree.root.history.capacity + tree.leaf.history.capacity)
        return nodes, memory

    def begin(self, Games games not None, dirichlet, gumbel):
        """A tree is kept only if its root is the board as it stands."""
        cdef const Store* store = self.store_of(games)
        cdef Py_ssize_t index, size = 4 * self.count * self.job.tables.actions
        cdef BoardParts board
        cdef Tree* tree
        self.job.chance.dirichlet = <float*>memory_of(dirichlet, size)
        self.job.chance.gumbel = <float*>memory_of(gumbel, size)
        self.chance, self.leaves = (dirichlet, gumbel), 0
        for index in range(self.count):
            tree, board = self.job.trees + index, parts_at(store, index)
            # A root that is proven without a child is where a forced cycle was cut off.
            if not tree.size or not same_board(parts_of(&tree.root), board) or (
                node_at(tree, 0).is_proven and tree.nodes == 1
            ):
                tree.size = tree.nodes = 0
            check(reserve(&tree.root.history, board.state.game.past))
            copy_board(self.job.tables, parts_of(&tree.root), board)
            tree.simulations_left = self.job.method.simulations
            memset(&tree.halving, 0, sizeof(Halving))

    def grow(self, logits, values):
        """Takes the evaluation of the last round's leaves. Returns the number of new ones."""
        cdef Py_ssize_t index
        self.job.logits = <float*>memory_of(logits, 4 * self.leaves * self.job.tables.actions)
        self.job.values = <float*>memory_of(values, 4 * self.leaves)
        cdef Portion result = run_in_portions(grow_portion, &self.job, self.count, self.threads)
        if result.error == NO_LEGAL_LOGIT:
            raise ValueError("evaluate returned a logit of -inf for every legal action of a leaf")
        check(result.error, result.culprit)
        self.leaves = 0
        for index in range(self.count):
            self.job.trees[index].row = self.leaves
            self.leaves += self.job.trees[index].is_waiting
        return self.leaves

    def show(self, observations, bint as_floats, masks):
        cdef Py_ssize_t cells = (PIECE_PLANES + self.job.extra_planes.count) * self.job.tables.cells
        self.job.observations = Observations(
            memory_of(observations, self.leaves * cells << 2 * as_floats), as_floats
        )
        self.job.masks = <uint8_t*>memory_of(masks, self.leaves * self.job.tables.actions)
        run_in_portions(show_portion, &self.job, self.count, self.threads)

    def conclude(self, actions, policies, values, visits, proven):
        cdef Py_ssize_t index, cells = self.count * self.job.tables.actions
        cdef Verdicts out = Verdicts(
            <int64_t*>memory_of(actions, 8 * self.count), <float*>memory_of(policies, 4 * cells),
            <float*>memory_of(values, 4 * self.count), <int64_t*>memory_of(visits, 8 * cells),
            <uint8_t*>memory_of(proven, self.count),
        )
        cdef Options* options = <Options*>allocate(sizeof(Options))
        check(0 if options else CHECKERS_ERROR_MEMORY)
        for index in range(self.count):
            write_verdict(&self.job, index, out, options)
            if self.job.trees[index].capacity > self.job.trees[index].size // 2 * 3 + 64:
                fit_memory(self.job.trees + index, self.job.trees[index].size)
        free(options)

    def follow(self, Games games not None, actions):
        """`games` have just played the actions, or some of them have."""
        cdef const Store* store = self.store_of(games)
        cdef const int64_t* played = <int64_t*>memory_of(actions, 8 * self.count)
        cdef Py_ssize_t index
        cdef Tree* tree
        for index in range(self.count):
            tree = self.job.trees + index
            if follow_action(self.job.tables, tree, parts_at(store, index), played[index]):
                tree.size = tree.nodes = 0  # a tree is only a saving
