# One search tree in memory, and what the rules of the game say about its nodes.
#
# A node holds no position: each simulation plays its way down from the root, which also gives it
# the draw counters and the history of its own line. A node is followed by its edges, and comes
# after its parent. Its place is counted in 32-bit words, and the root's is zero.

cdef enum:
    NO_CHILD_YET = 0
    KEPT = 1 << 30  # marks a parent's new place while a tree is pruned
    FARTHEST = 0xffff
    # So many forced actions in a row can only be a cycle, in which nobody ever wins.
    LONGEST_FORCED_LINE = 2048
    MAX_CANDIDATES = 64
    REMEMBERED_LINE = 32


cdef struct Edge:
    float prior
    uint32_t child
    Hop hop


# Values are for the side to act.
cdef struct Node:
    uint32_t parent
    uint32_t visits
    float mean  # exact if it is proven
    float estimate  # the network's
    # Below the root, both methods try new actions in the order of their priors. So they look only
    # at the first edges: those with a child, and the likeliest of the others.
    float prior_of_rest
    uint16_t considered
    uint16_t edge_count
    uint16_t distance  # if it is proven, the actions to the end of the game
    uint8_t turn
    uint8_t is_proven


# The state of sequential halving at the root.
cdef struct Halving:
    uint32_t budget  # simulations for each phase
    uint32_t step, steps  # of this phase
    int count
    uint16_t candidates[MAX_CANDIDATES]  # edges, the best first


cdef struct Tree:
    uint32_t* words
    uint32_t size, capacity  # in words
    uint32_t nodes
    uint32_t simulations_left
    bint is_waiting  # for the evaluation of its leaf
    uint32_t leaf_place  # or that of the node which the simulation has reached
    Py_ssize_t row  # of that leaf in the arrays
    uint32_t depth
    uint32_t line[REMEMBERED_LINE]  # the places of some of the nodes above it
    Halving halving
    LoneBoard root, leaf


cdef inline Node* node_at(const Tree* tree, uint32_t place) noexcept nogil:
    return <Node*>(tree.words + place)


cdef inline Edge* edges_of(const Node* node) noexcept nogil:
    return <Edge*>(node + 1)


cdef inline uint32_t words_for(uint32_t edges) noexcept nogil:
    return (sizeof(Node) + edges * sizeof(Edge)) // 4


cdef inline int edges_to_consider(const Tree* tree, const Node* node) noexcept nogil:
    return node.edge_count if node == node_at(tree, 0) else node.considered


cdef void consider_next_edge(Node* node) noexcept nogil:
    cdef Edge* edges = edges_of(node)
    cdef int index, first = node.considered, best = first
    cdef float highest = edges[first].prior, rest = 0
    for index in range(first + 1, node.edge_count):
        best += (index - best) & -<int>(edges[index].prior > highest)
        rest += min(highest, edges[index].prior)
        highest = max(highest, edges[index].prior)
    edges[first], edges[best] = edges[best], edges[first]
    node.considered, node.prior_of_rest = first + 1, rest


cdef inline float value_for(const Node* parent, const Node* child) noexcept nogil:
    """Inside a chain of jumps, the same side acts again."""
    return child.mean * (1 - 2 * (parent.turn ^ child.turn))


cdef inline const Node* proven_child(const Tree* tree, const Edge* edge) noexcept nogil:
    cdef const Node* child = node_at(tree, edge.child)
    return child if edge.child != NO_CHILD_YET and child.is_proven else NULL


cdef inline int merit_of(const Node* parent, const Node* proven) noexcept nogil:
    """Quick wins come first, and slow losses before quick ones."""
    return <int>value_for(parent, proven) * (FARTHEST + 1 - proven.distance)


cdef bint prove(const Tree* tree, Node* node) noexcept nogil:
    """A node is proven by one action that wins, or once all of its actions are."""
    cdef const Node* best = NULL
    cdef const Node* child
    cdef bint all_proven = True
    cdef int index
    for index in range(node.edge_count):
        child = proven_child(tree, edges_of(node) + index)
        if not child:
            all_proven = False
        elif not best or merit_of(node, child) > merit_of(node, best):
            best = child
    if all_proven or merit_of(node, best) > 0:
        node.mean, node.is_proven = value_for(node, best), True
        node.distance = min(best.distance + 1, <int>FARTHEST)
    return node.is_proven


cdef void back_up(Tree* tree, uint32_t place, float value) noexcept nogil:
    cdef Node* node = node_at(tree, place)
    cdef Node* parent
    while True:
        node.visits += 1
        if not node.is_proven:
            node.mean += (value - node.mean) / node.visits
        if node == node_at(tree, 0):
            return
        parent = node_at(tree, node.parent)
        value *= 1 - 2 * (parent.turn ^ node.turn)
        if node.is_proven and prove(tree, parent):
            value = parent.mean
        node = parent


cdef bint fit_memory(Tree* tree, uint32_t size) noexcept nogil:
    """Gives the tree room for so many words, and some to spare. Returns whether it could."""
    cdef uint32_t capacity = size + size // 4 + 64
    cdef void* words = NULL
    if capacity < KEPT:
        words = reallocate(tree.words, 4 * <size_t>capacity)
    if words:
        tree.words, tree.capacity = <uint32_t*>words, capacity
    return words != NULL


cdef int add_node(
    const Tables* tables, Tree* tree, uint32_t parent, Scratch* scratch
) noexcept nogil:
    """Adds the leaf's board, and returns its place or an error."""
    cdef BoardParts leaf = parts_of(&tree.leaf)
    cdef int index, error = open_board(tables, leaf, scratch)
    if error:
        return error
    cdef const Hop* hops = leaf.hops
    if leaf.state.hop_count > tables.kept_hops:
        hops = scratch.hops
    cdef uint32_t place = tree.size, size = place + words_for(leaf.state.hop_count)
    if size > tree.capacity and not fit_memory(tree, size):
        return CHECKERS_ERROR_MEMORY
    tree.size = size
    tree.nodes += 1
    cdef Node* node = node_at(tree, place)
    memset(node, 0, sizeof(Node))
    node.parent, node.turn = parent, leaf.state.game.position.turn
    node.edge_count = leaf.state.hop_count
    for index in range(node.edge_count):
        edges_of(node)[index] = Edge(1, NO_CHILD_YET, hops[index])
    if leaf.state.ending and leaf.state.winner != DRAWN:
        node.mean = 1 if leaf.state.winner == node.turn else -1
    return place


cdef int grow(
    const Tables* tables, Tree* tree, uint32_t parent, int edge, Scratch* scratch
) noexcept nogil:
    """Adds the leaf, as the root or below an edge, and goes on while its action is forced.

    It stops at the end of the game, or where the network is needed. Returns zero or an error.
    """
    cdef int place, error, forced = 0
    cdef Node* node
    while True:
        place = add_node(tables, tree, parent, scratch)
        if place < 0:
            return place
        if place:
            node = node_at(tree, parent)
            edges_of(node)[edge].child = place
            if edges_to_consider(tree, node) < node.edge_count:
                consider_next_edge(node)
        node = node_at(tree, place)
        if node.edge_count > 1:
            tree.is_waiting, tree.leaf_place = True, place
            return 0
        if not node.edge_count or forced == LONGEST_FORCED_LINE:
            node.is_proven = True
            back_up(tree, place, node.mean)
            return 0
        error = advance_board(tables, parts_of(&tree.leaf), edges_of(node).hop)
        if error:
            return error
        parent, edge, forced = place, 0, forced + 1


cdef void keep_subtree(Tree* tree, uint32_t root) noexcept nogil:
    """Slides the nodes below a new root to the start, in one pass."""
    cdef uint32_t words, place = root, size = 0
    cdef Node* node
    cdef Edge* edge
    cdef int index
    tree.nodes = 0
    while place < tree.size:
        node = node_at(tree, place)
        words = words_for(node.edge_count)
        if place == root or node.parent & KEPT:
            node.parent &= ~<uint32_t>KEPT
            if place != root:
                edge = edges_of(node_at(tree, node.parent))
                while edge.child != place:
                    edge += 1
                edge.child = size
            for index in range(node.edge_count):
                if edges_of(node)[index].child != NO_CHILD_YET:
                    node_at(tree, edges_of(node)[index].child).parent = size | KEPT
            memmove(tree.words + size, node, words * 4)
            size += words
            tree.nodes += 1
        place += words
    tree.size = size


cdef bint same_board(BoardParts one, BoardParts other) noexcept nogil:
    """Whether the same games can follow."""
    cdef const Game* game = &one.state.game
    cdef int jumps = one.state.jumps
    return (
        checkers_same_position(&game.position, &other.state.game.position)
        and pack_streaks(&game.position, NULL) == pack_streaks(&other.state.game.position, NULL)
        and not memcmp(&game.clocks, &other.state.game.clocks, sizeof(checkers_clocks))
        and game.past == other.state.game.past and jumps == other.state.jumps
        and not (game.past and memcmp(one.history.keys, other.history.keys, 8 * game.past))
        and not (jumps and memcmp(one.chain.path, other.chain.path, jumps + 1))
    )


cdef int follow_action(
    const Tables* tables, Tree* tree, BoardParts board, int64_t action
) noexcept nogil:
    """Keeps the subtree of an action, unless the board has not played. Returns zero or an error."""
    if not tree.size or same_board(parts_of(&tree.root), board):
        return 0
    cdef const Node* root = node_at(tree, 0)
    cdef Edge edge
    cdef int index
    for index in range(root.edge_count):
        edge = edges_of(root)[index]
        if edge.hop & ACTION_MASK == action and edge.child != NO_CHILD_YET:
            keep_subtree(tree, edge.child)
            return advance_board(tables, parts_of(&tree.root), edge.hop)
    tree.size = tree.nodes = 0
    return 0
