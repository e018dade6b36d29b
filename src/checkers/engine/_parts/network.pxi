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
    HIDDEN_ONE = 4096
    BIAS_SHIFT = 10  # a stored bias of the second layer has the scale of its units
    LARGEST_HEAD_WEIGHT = 4000  # so that no total overflows

NETWORK_SHAPE = (PLANES, NETWORK_SUMS, NETWORK_HIDDEN)
NETWORK_WEIGHT_LIMIT = LARGEST_HEAD_WEIGHT

cdef struct Network:
    NetworkRow rows[PLANES * CHECKERS_MAX_BITS]
    NetworkRow biases
    NetworkHead head
    NetworkPass run
    uint8_t square_seen[2][CHECKERS_MAX_BITS]  # by the mover's colour and by bit
    int squares
    bint is_wide  # the board takes a second word

cdef struct PieceWords:
    uint64_t own, enemy, kings

cdef struct RowList:
    const NetworkRow* rows[CHECKERS_MAX_BITS]
    int count

# The first layer for the last position that one colour had to move in. The next such position is
# a few moves away, so bringing it up to date is cheaper than updating it at every move.
cdef struct Accumulator:
    NetworkRow sums
    PieceWords words[2]


cdef void map_squares(Network* network, const checkers_info* info) noexcept nogil:
    cdef int color, square, bit, row, column
    network.squares, network.is_wide = info.squares, info.board.high != 0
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
    const Network* network, int mover, int bit, bint is_enemy, bint is_king
) noexcept nogil:
    return (2 * is_enemy + is_king) * network.squares + network.square_seen[mover][bit]


cdef inline void list_rows(
    const Network* network, int mover, int first_bit, uint64_t squares, PieceWords pieces,
    RowList* listed,
) noexcept nogil:
    cdef int bit
    squares &= pieces.own | pieces.enemy
    while squares:
        bit = lowest_index64(squares)
        squares &= squares - 1
        listed.rows[listed.count] = &network.rows[
            input_of(network, mover, first_bit + bit, pieces.enemy >> bit & 1,
                     pieces.kings >> bit & 1)
        ]
        listed.count += 1


cdef inline void list_changes(
    const Network* network, int mover, int word, PieceWords now, Accumulator* last,
    RowList* added, RowList* removed,
) noexcept nogil:
    cdef PieceWords was = last.words[word]
    cdef uint64_t changed = (now.own ^ was.own) | (now.enemy ^ was.enemy) | (now.kings ^ was.kings)
    list_rows(network, mover, 64 * word, changed, was, removed)
    list_rows(network, mover, 64 * word, changed, now, added)
    last.words[word] = now


cdef inline void empty_accumulator(const Network* network, Accumulator* last) noexcept nogil:
    last.sums = network.biases
    memset(last.words, 0, sizeof(last.words))


cdef inline int network_value(
    const Network* network, Accumulator* last, const checkers_position* position
) noexcept nogil:
    cdef RowList added, removed
    cdef int mover = position.turn
    cdef const checkers_bits* own = &position.pieces[mover]
    cdef const checkers_bits* enemy = &position.pieces[mover ^ 1]
    cdef PieceWords now = PieceWords(own.low, enemy.low, position.kings.low)
    added.count = removed.count = 0
    list_changes(network, mover, 0, now, last, &added, &removed)
    if network.is_wide:
        now = PieceWords(own.high, enemy.high, position.kings.high)
        list_changes(network, mover, 1, now, last, &added, &removed)
    return network.run(
        &last.sums, added.rows, added.count, removed.rows, removed.count, &network.head
    ) // HIDDEN_ONE
