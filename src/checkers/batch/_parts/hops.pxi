# The legal actions of a board: the next hops of those legal moves that go on from its chain.
#
# A list of hops is padded to whole blocks with copies of its first, and is read a block at a
# time: a loop of the list's own length would end in a mispredicted branch.

# The action is in the low half, then comes the bit of the victim, then the flags.
ctypedef uint32_t Hop

cdef enum:
    ACTION_MASK = 0xffff
    VICTIM_SHIFT = 16
    NO_VICTIM = 0xff
    ENDS_MOVE = 1 << 24
    CROWNS = 1 << 25


cdef struct HopSearch:
    const Tables* tables
    int turn
    const checkers_route* chain  # the hops played so far
    int jumps  # and their number
    const checkers_move* moves  # the legal ones
    int move_count
    int met  # how many of them the search has passed
    # It fills one of these two:
    Hop* hops  # the different next hops
    int* actions  # the next action of each move
    int hop_count


cdef inline uint8_t victim_of(Hop hop) noexcept nogil:
    return <uint8_t>(hop >> VICTIM_SHIFT)


cdef inline Hop only_hop(const Tables* tables, int turn, const checkers_move* move) noexcept nogil:
    """A step or a single jump."""
    cdef uint32_t victim = lowest_index64(move.captured.low | <uint64_t>1 << 63)
    if move.captured.high:
        victim = 64 + lowest_index64(move.captured.high)
    victim |= NO_VICTIM * (move.jumps == 0)
    return (
        tables.action_of[turn][move.from_bit][move.to_bit]
        | victim << VICTIM_SHIFT | ENDS_MOVE | move.crowns * CROWNS
    )


cdef inline bint list_plain_hops(
    const Tables* tables, int turn, const checkers_move* moves, int count, Hop* hops
) noexcept nogil:
    """The quick way, for at least one move and no more than are kept. False if one is a chain."""
    cdef int block, index, chains = moves[0].jumps >> 1
    cdef Hop first = only_hop(tables, turn, &moves[0])
    for block in range(tables.kept_hops // HOP_BLOCK):
        for index in range(HOP_BLOCK):
            hops[block * HOP_BLOCK + index] = first
    for index in range(1, count):
        hops[index] = only_hop(tables, turn, &moves[index])
        chains |= moves[index].jumps >> 1
    return not chains


cdef inline void offer(HopSearch* search, Hop hop) noexcept nogil:
    """`hop` is the next one of the move that was met last."""
    cdef int index
    if search.actions:
        search.actions[search.met - 1] = hop & ACTION_MASK
        return
    for index in range(search.hop_count):
        if not (search.hops[index] ^ hop) & ACTION_MASK:
            if not hop & ENDS_MOVE:  # a longer chain goes this way, so stopping is a choice
                search.hops[index] = hop
            return
    search.hops[search.hop_count] = hop
    search.hop_count += 1


cdef void meet_route(
    void* context, const checkers_move* move, const checkers_route* route
) noexcept nogil:
    cdef HopSearch* search = <HopSearch*>context
    cdef const checkers_move* wanted = search.moves + search.met
    cdef int index, jumps = search.jumps
    cdef Hop hop = search.tables.stop | NO_VICTIM << VICTIM_SHIFT
    # Of the routes of a merged move, only the one that `generate` lists is offered.
    if search.met == search.move_count or not same_route(move, wanted):
        return
    search.met += 1
    if move.jumps < jumps:
        return
    for index in range(jumps + (jumps > 0)):
        if route.path[index] != search.chain.path[index]:
            return
    if move.jumps > jumps:
        hop = search.tables.action_of[search.turn][route.path[jumps]][route.path[jumps + 1]]
        hop |= route.victims[jumps] << VICTIM_SHIFT
    if move.jumps <= jumps + 1:
        hop |= ENDS_MOVE | move.crowns * CROWNS
    offer(search, hop)


cdef int meet_moves(HopSearch* search, const checkers_position* position) noexcept nogil:
    cdef int index, chains = search.jumps
    for index in range(search.move_count):
        chains |= search.moves[index].jumps >> 1
    cdef int routes = checkers_routes(
        search.tables.variant, position, meet_route, search
    ) if chains else 0
    if routes < 0:
        return routes
    while search.met < search.move_count and not search.jumps:  # those left have one hop
        search.met += 1
        offer(search, only_hop(search.tables, search.turn, &search.moves[search.met - 1]))
    return 0


cdef int list_hops(
    const Tables* tables, const checkers_position* position, const checkers_route* chain,
    int jumps, const checkers_move* moves, int count, Hop* hops,
) noexcept nogil:
    """Takes the legal moves, or an error that it passes on. `hops` has room for MAX_ACTIONS."""
    if count <= 0:
        return count
    cdef HopSearch search = HopSearch(
        tables, position.turn, chain, jumps, moves, count, 0, hops, NULL, 0
    )
    cdef int index, error = meet_moves(&search, position)
    if error:
        return error
    for index in range(HOP_BLOCK):
        hops[search.hop_count + index] = hops[0]
    return search.hop_count


cdef int list_next_actions(
    const Tables* tables, const checkers_position* position, const checkers_route* chain,
    int jumps, const checkers_move* moves, int count, int* actions,
) noexcept nogil:
    cdef HopSearch search = HopSearch(
        tables, position.turn, chain, jumps, moves, count, 0, NULL, actions, 0
    )
    cdef int index
    for index in range(count):
        actions[index] = OFF_CHAIN
    return meet_moves(&search, position)


cdef inline int blocks_of(unsigned count) noexcept nogil:
    return (count + HOP_BLOCK - 1) // HOP_BLOCK


cdef inline Hop find_hop(const Hop* hops, int count, int64_t action) noexcept nogil:
    """Zero if the action is not legal. No hop is zero, as bit 0 is never a victim."""
    cdef Hop hop, found = 0, wanted = <Hop>min(<uint64_t>action, <uint64_t>ACTION_MASK)
    cdef Py_ssize_t index
    # One loop, as gcc would unroll an inner one instead of vectorising it.
    for index in range(<Py_ssize_t>blocks_of(count) * HOP_BLOCK):
        hop = hops[index]
        found |= hop & <Hop>-<int>(hop & ACTION_MASK == wanted)
    return found


cdef inline void mark_hops(const Hop* hops, int count, uint8_t* mask) noexcept nogil:
    cdef Hop[HALF_BLOCK] half  # read first, or each read would wait for the write before it
    cdef int part, index
    for part in range(2 * blocks_of(count)):
        for index in range(HALF_BLOCK):
            half[index] = hops[part * HALF_BLOCK + index] & ACTION_MASK
        for index in range(HALF_BLOCK):
            mask[half[index]] = 1


# A board keeps its hops in `kept_hops` words. If they are too many for that, the words hold a bit
# for each action instead, so that showing a board never needs a search, or memory.

cdef void keep_hops(const Tables* tables, const Hop* hops, int count, Hop* kept) noexcept nogil:
    cdef int index, action
    if count <= tables.kept_hops:
        memcpy(kept, hops, blocks_of(count) * HOP_BLOCK * sizeof(Hop))
        return
    memset(kept, 0, tables.kept_hops * sizeof(Hop))
    for index in range(count):
        action = hops[index] & ACTION_MASK
        kept[action >> 5] |= <Hop>1 << (action & 31)


cdef inline void copy_kept(const Tables* tables, Hop* target, const Hop* source) noexcept nogil:
    cdef int block
    for block in range(tables.kept_hops // HOP_BLOCK):
        memcpy(target + block * HOP_BLOCK, source + block * HOP_BLOCK, HOP_BLOCK * sizeof(Hop))


cdef inline void write_mask(
    const Tables* tables, const Hop* kept, int count, uint8_t* mask
) noexcept nogil:
    cdef int action
    if count <= tables.kept_hops:
        memset(mask, 0, tables.actions)
        mark_hops(kept, count, mask)
        return
    for action in range(tables.actions):
        mask[action] = kept[action >> 5] >> (action & 31) & 1


cdef inline int nth_action(
    const Tables* tables, const Hop* kept, int count, int rank
) noexcept nogil:
    if count <= tables.kept_hops:
        return kept[rank] & ACTION_MASK
    cdef int action = -1
    while rank >= 0:
        action += 1
        rank -= kept[action >> 5] >> (action & 31) & 1
    return action
