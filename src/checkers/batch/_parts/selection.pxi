# Which action a simulation takes, and which one a search ends with.
#
# PUCT is that of AlphaZero (Silver et al., Science, 2018). Gumbel search is that of "Policy
# improvement by planning with Gumbel" (Danihelka et al., ICLR 2022). To both, an action that is
# proven to lose is as if it were not legal.

cdef enum:
    EXPLORATION_BASE = 19652  # AlphaZero's c_base
    VISIT_OFFSET = 50  # Gumbel search's c_visit


cdef struct Method:
    bint is_gumbel
    uint32_t simulations
    double exploration  # c_init
    double unvisited_value
    double noise_share
    int candidates  # m
    double value_scale  # c_scale


# A root's random numbers, by action.
cdef struct Chance:
    const float* dirichlet
    const float* gumbel  # times the temperature


# What the simulations have shown of one action.
cdef struct Record:
    double visits
    double value  # zero before the first visit
    double is_new  # 1 or 0
    bint is_lost


# The actions of one node that are not proven to lose.
cdef struct Options:
    int count
    double all_visits
    double sigma  # what Gumbel search multiplies a value by
    double mixed_value  # what it takes an action without a visit to be worth
    double best_value
    uint16_t edge[MAX_ACTIONS]
    Record record[MAX_ACTIONS]
    double weight[MAX_ACTIONS]  # the prior, until it is made a policy
    double score[MAX_ACTIONS]


cdef struct Best:
    int index
    double score


# The loops over a node's actions are few and hold no branch, as none could be predicted.

cdef inline Record record_of(const Tree* tree, const Node* node, int edge) noexcept nogil:
    cdef uint32_t place = edges_of(node)[edge].child
    cdef const Node* child = node_at(tree, place)
    cdef int is_visited = place != NO_CHILD_YET
    cdef double value = child.mean * (is_visited * (1 - 2 * (node.turn ^ child.turn)))
    return Record(child.visits * is_visited, value, 1 - is_visited, child.is_proven & (value < 0))


cdef inline void consider(Best* best, int index, double score) noexcept nogil:
    best.index += (index - best.index) & -<int>(score > best.score)
    best.score = max(best.score, score)


cdef int best_option(const Options* options) noexcept nogil:
    cdef Best best = Best(0, -INFINITY)
    cdef int index
    for index in range(options.count):
        consider(&best, index, options.score[index])
    return best.index


cdef inline int action_of(const Node* node, int edge) noexcept nogil:
    return edges_of(node)[edge].hop & ACTION_MASK


cdef inline int select_by_puct(
    const Method* method, const Tree* tree, const Node* node, const float* noise
) noexcept nogil:
    cdef double prior, score, share = method.noise_share if node == node_at(tree, 0) else 0
    cdef double growth = (node.visits + 1.0) / <int>EXPLORATION_BASE
    cdef double urge = sqrt(node.visits) * (method.exploration + log(1 + growth))
    cdef Best best = Best(0, -INFINITY)
    cdef Record record
    cdef int edge
    for edge in range(edges_to_consider(tree, node)):
        record, prior = record_of(tree, node, edge), edges_of(node)[edge].prior
        if share:
            prior += share * (noise[action_of(node, edge)] - prior)
        score = record.value + record.is_new * method.unvisited_value
        consider(&best, edge, score + urge * prior / (1 + record.visits) - 1e30 * record.is_lost)
    return best.index


cdef void list_options(
    const Method* method, const Tree* tree, const Node* node, Options* options
) noexcept nogil:
    cdef double weight, weights = 1e-300, weighted = 0, visits = 0, most_visits = 0, best = -1
    cdef double any_new = 0
    cdef Record record
    cdef int edge, is_open, count = 0
    for edge in range(edges_to_consider(tree, node)):
        record, weight = record_of(tree, node, edge), edges_of(node)[edge].prior
        options.edge[count], options.record[count], options.weight[count] = edge, record, weight
        is_open = not record.is_lost
        count += is_open
        weight *= is_open - record.is_new
        weights += weight
        weighted += weight * record.value
        visits += record.visits * is_open
        most_visits = max(most_visits, record.visits * is_open)
        best = max(best, record.value - record.is_new)
        any_new = max(any_new, record.is_new)
    options.count, options.all_visits = count, visits
    options.mixed_value = (node.estimate + visits * weighted / weights) / (1 + visits)
    options.best_value = max(best, options.mixed_value + 2 * any_new - 2)
    # The paper scales values to run from 0 to 1.
    options.sigma = (VISIT_OFFSET + most_visits) * method.value_scale / 2


cdef inline double completed_value(const Options* options, int index) noexcept nogil:
    return options.record[index].value + options.record[index].is_new * options.mixed_value


cdef inline double improve_policy(Options* options) noexcept nogil:
    """The weights become exp(logit + sigma(completed value)), up to a factor. Returns their sum."""
    cdef double gain, total = 0
    cdef int index
    for index in range(options.count):
        gain = options.sigma * (completed_value(options, index) - options.best_value)
        options.weight[index] *= exp(max(gain, -500.0))
        total += options.weight[index]
    return total


cdef int select_by_improved_policy(
    const Method* method, const Tree* tree, const Node* node, Options* options
) noexcept nogil:
    list_options(method, tree, node, options)
    # If any edge is not considered, the last option is new too, and has the same gain.
    cdef int last = options.count - 1
    cdef double rest = node.prior_of_rest / options.weight[last]
    cdef double total = improve_policy(options)
    cdef double share = (total + rest * options.weight[last]) / (1 + options.all_visits)
    cdef Best best = Best(0, -INFINITY)
    cdef int index
    for index in range(options.count):
        consider(&best, index, options.weight[index] - options.record[index].visits * share)
    return options.edge[best.index]


cdef void keep_candidates(
    const Method* method, Tree* tree, const float* gumbel, int wanted, Options* options
) noexcept nogil:
    """Keeps the best few. If none is left, as at first, it draws them without replacement."""
    cdef const Node* root = node_at(tree, 0)
    cdef Halving* halving = &tree.halving
    cdef int index, place, phases = 1, left = 0
    list_options(method, tree, root, options)
    for index in range(options.count):
        options.score[index] = -INFINITY
        for place in range(halving.count):
            if halving.candidates[place] == options.edge[index]:
                options.score[index] = options.sigma * completed_value(options, index)
                left += 1
    if not left:
        left = options.count
        wanted = min(left, method.candidates, <int>max(tree.simulations_left, 1))
        while 1 << phases < wanted:
            phases += 1
        halving.budget = tree.simulations_left // phases
        memset(options.score, 0, left * sizeof(double))
    for index in range(options.count):
        options.score[index] += gumbel[action_of(root, options.edge[index])]
        options.score[index] += log(options.weight[index])
    halving.count = min(wanted, left)
    for place in range(halving.count):
        index = best_option(options)
        halving.candidates[place], options.score[index] = options.edge[index], -INFINITY
    halving.step, halving.steps = 0, halving.count * max(1, halving.budget // halving.count)


cdef int select_by_halving(
    const Method* method, Tree* tree, const float* gumbel, Options* options
) noexcept nogil:
    cdef const Node* root = node_at(tree, 0)
    cdef const Node* proven
    cdef Halving* halving = &tree.halving
    cdef int edge
    while True:
        if halving.step == halving.steps:
            keep_candidates(method, tree, gumbel, max(2, halving.count // 2), options)
        edge = halving.candidates[halving.step % halving.count]
        halving.step += 1
        proven = proven_child(tree, edges_of(root) + edge)
        if not proven or merit_of(root, proven) >= 0:
            return edge


cdef inline int select_edge(
    const Method* method, Tree* tree, uint32_t place, Chance chance, Options* options
) noexcept nogil:
    """The node is not proven, so it has an action that is not proven to lose."""
    cdef const Node* node = node_at(tree, place)
    if edges_to_consider(tree, node) == 1:
        return 0
    if not method.is_gumbel:
        return select_by_puct(method, tree, node, chance.dirichlet)
    if place:
        return select_by_improved_policy(method, tree, node, options)
    return select_by_halving(method, tree, chance.gumbel, options)


cdef void list_best_proven(const Tree* tree, Options* options) noexcept nogil:
    cdef const Node* root = node_at(tree, 0)
    cdef const Node* child
    cdef int index, best = -FARTHEST - 2
    options.count = options.mixed_value = 0
    for index in range(root.edge_count):
        child = proven_child(tree, edges_of(root) + index)
        if child and merit_of(root, child) > best:
            best, options.count = merit_of(root, child), 0
        if child and merit_of(root, child) == best:
            options.edge[options.count] = index
            options.record[options.count] = Record(0, root.mean, 0, False)
            options.weight[options.count] = 1
            options.count += 1


cdef int conclude(
    const Method* method, Tree* tree, const float* gumbel, Options* options
) noexcept nogil:
    """Returns the edge to play, and leaves the policy, up to a factor, in the options' weights."""
    cdef const Node* root = node_at(tree, 0)
    cdef int index
    if root.is_proven:
        list_best_proven(tree, options)
    elif method.is_gumbel:
        keep_candidates(method, tree, gumbel, 1, options)
        improve_policy(options)
        return tree.halving.candidates[0]
    else:
        list_options(method, tree, root, options)
        for index in range(options.count if options.all_visits else 0):
            options.weight[index] = options.record[index].visits
    for index in range(options.count):  # of actions with equal visits, the better one
        options.score[index] = log(options.weight[index]) + 1e-9 * options.record[index].value
        options.score[index] += gumbel[action_of(root, options.edge[index])]
    return options.edge[best_option(options)]
