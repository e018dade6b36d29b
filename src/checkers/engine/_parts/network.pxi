# The network of the evaluation. Its inputs are the pieces as the mover sees them: four planes,
# of own men, own kings, enemy men and enemy kings, with one input for each square.

cdef extern from "network.h":
    enum:
        NETWORK_SUMS
        NETWORK_PRODUCTS
        NETWORK_HIDDEN

    ctypedef struct NetworkRow:
        int16_t lanes[NETWORK_SUMS]

    ctypedef struct NetworkHead:
        int32_t biases[NETWORK_HIDDEN]
        int32_t outputs[NETWORK_HIDDEN]

    ctypedef int32_t (*NetworkPass)(
        NetworkRow*, const NetworkRow**, int, const NetworkRow**, int, const NetworkHead*
    ) noexcept nogil

    const NetworkPass network_pass_plain
    const NetworkPass network_pass_avx2
    void network_set_weight(NetworkHead*, NetworkPass, int, int, int16_t) noexcept nogil

cdef enum:
    PLANES = 4
    NETWORK_BITS = 64  # a larger board has no network
    HIDDEN_ONE = 4096
    BIAS_SHIFT = 10  # a stored bias of the second layer has the scale of its units
    LARGEST_HEAD_WEIGHT = 4000  # so that no total overflows

NETWORK_SHAPE = (PLANES, NETWORK_SUMS, NETWORK_HIDDEN)
NETWORK_WEIGHT_LIMIT = LARGEST_HEAD_WEIGHT

cdef struct Network:
    NetworkRow rows[PLANES * NETWORK_BITS]
    NetworkRow biases
    NetworkHead head
    NetworkPass run
    uint8_t square_seen[2][NETWORK_BITS]  # by the mover's colour and by bit
    int squares

# The first layer for the last position that one colour had to move in. The next such position is
# a few moves away, so bringing it up to date is cheaper than updating it at every move.
cdef struct Accumulator:
    NetworkRow sums
    uint64_t own, enemy, kings


cdef void map_squares(Network* network, const checkers_info* info) noexcept nogil:
    cdef int color, square, bit, row, column
    network.squares = info.squares
    for color in range(2):
        for square in range(1, info.squares + 1):
            bit = info.bit_of_square[square]
            row, column = seen_by(info, color, bit)
            network.square_seen[color][bit] = (
                (row * info.size + column) // (1 if uses_all_squares(info) else 2)
            )


cdef int load_network(Network* network, const int16_t[::1] weights, bint vectors) except -1:
    """The order is the first layer's rows and biases, the second's, and the output's weights."""
    cdef int unit, product, inputs = PLANES * network.squares
    cdef Py_ssize_t index, first_layer = (inputs + 1) * NETWORK_SUMS
    cdef Py_ssize_t biases = first_layer + NETWORK_HIDDEN * NETWORK_PRODUCTS
    cdef Py_ssize_t outputs = biases + NETWORK_HIDDEN
    if weights.shape[0] != outputs + NETWORK_HIDDEN:
        raise ValueError("the network has the wrong number of weights for this board")
    for index in range(first_layer, weights.shape[0]):
        if abs(weights[index]) > LARGEST_HEAD_WEIGHT and not biases <= index < outputs:
            raise ValueError("a weight of the network is out of range")
    network.run = network_pass_plain
    if vectors:
        network.run = network_pass_avx2
    memcpy(network.rows, &weights[0], inputs * sizeof(NetworkRow))
    memcpy(&network.biases, &weights[inputs * NETWORK_SUMS], sizeof(NetworkRow))
    for unit in range(NETWORK_HIDDEN):
        for product in range(NETWORK_PRODUCTS):
            index = first_layer + unit * NETWORK_PRODUCTS + product
            network_set_weight(&network.head, network.run, unit, product, weights[index])
        network.head.biases[unit] = weights[biases + unit] * (1 << BIAS_SHIFT)
        network.head.outputs[unit] = weights[outputs + unit]
    return 0


cdef inline int input_of(
    const Network* network, int mover, int bit, uint64_t enemy, uint64_t kings
) noexcept nogil:
    cdef int plane = 2 * (enemy >> bit & 1) + (kings >> bit & 1)
    return plane * network.squares + network.square_seen[mover][bit]


cdef inline int list_rows(
    const Network* network, int mover, uint64_t squares, const Accumulator* pieces,
    const NetworkRow** rows,
) noexcept nogil:
    cdef int bit, count = 0
    squares &= pieces.own | pieces.enemy
    while squares:
        bit = lowest_index64(squares)
        squares &= squares - 1
        rows[count] = &network.rows[input_of(network, mover, bit, pieces.enemy, pieces.kings)]
        count += 1
    return count


cdef inline void empty_accumulator(const Network* network, Accumulator* last) noexcept nogil:
    last.sums = network.biases
    last.own = last.enemy = last.kings = 0


cdef inline int network_value(
    const Network* network, Accumulator* last, const checkers_position* position
) noexcept nogil:
    cdef const NetworkRow* added[NETWORK_BITS]
    cdef const NetworkRow* removed[NETWORK_BITS]
    cdef int mover = position.turn
    cdef uint64_t own = position.pieces[mover].low, enemy = position.pieces[mover ^ 1].low
    cdef uint64_t kings = position.kings.low
    cdef uint64_t changed = (own ^ last.own) | (enemy ^ last.enemy) | (kings ^ last.kings)
    cdef int removing = list_rows(network, mover, changed, last, removed)
    last.own, last.enemy, last.kings = own, enemy, kings
    cdef int adding = list_rows(network, mover, changed, last, added)
    return network.run(&last.sums, added, adding, removed, removing, &network.head) // HIDDEN_ONE
