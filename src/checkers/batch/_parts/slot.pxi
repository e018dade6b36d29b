# One board of a batch, and what an action does to it.


cdef struct Slot:
    Game game  # its position changes only when a move ends
    uint16_t hop_count  # zero once the game is over
    uint8_t jumps  # of the chain in progress
    uint8_t ending
    uint8_t winner
    uint8_t news  # what the call in progress did to it


cdef enum:
    NO_NEWS = 0
    CHANGED = 1
    STUCK = 2  # its action leads to a position that is too complex


# Where the parts of a board are. A batch has an array of each, so that a step reads little.
cdef struct Parts:
    Slot* slot
    Hop* hops
    History* history
    checkers_route* chain


# What one thread needs for its work.
cdef struct Scratch:
    MoveList room
    Hop hops[MAX_ACTIONS]


cdef int search_hops(const Tables* tables, Parts board, Scratch* scratch) noexcept nogil:
    """Leaves them in the scratch."""
    cdef const checkers_position* position = &board.slot.game.position
    cdef int count = list_legal(tables.variant, position, &scratch.room)
    return list_hops(
        tables, position, board.chain, board.slot.jumps, scratch.room.moves, count, scratch.hops
    )


cdef inline int64_t legal_hop(
    const Tables* tables, Parts board, int64_t action, Scratch* scratch
) noexcept nogil:
    """The hop that the action stands for, or an error."""
    cdef const Hop* hops = board.hops
    cdef int count = board.slot.hop_count
    if count > tables.kept_hops:
        hops = scratch.hops
        count = search_hops(tables, board, scratch)
        if count < 0:
            return count
    cdef int64_t hop = find_hop(hops, count, action)
    return hop if hop else <int64_t>CHECKERS_ERROR_ILLEGAL_MOVE


cdef inline int begin_move(const Tables* tables, Parts board, Scratch* scratch) noexcept nogil:
    """Finds the hops and the ending of a board's new position."""
    cdef Slot* slot = board.slot
    cdef const checkers_position* position = &slot.game.position
    cdef int winner, count = list_legal(tables.variant, position, &scratch.room)
    cdef const checkers_move* moves = scratch.room.moves
    if not 0 < count <= tables.kept_hops or not list_plain_hops(
        tables, position.turn, moves, count, board.hops
    ):
        count = list_hops(tables, position, NULL, 0, moves, count, scratch.hops)
        if count < 0:
            return count
        keep_hops(tables, scratch.hops, count, board.hops)
    slot.jumps = 0
    slot.ending = game_ending(tables.variant, &slot.game, board.history, count > 0, &winner)
    slot.winner = winner
    slot.hop_count = 0 if slot.ending else count
    return 0


cdef int go_on_jumping(const Tables* tables, Parts board, Hop hop, Scratch* scratch) noexcept nogil:
    cdef Slot* slot = board.slot
    cdef const uint8_t* ends = tables.ends[slot.game.position.turn][hop & ACTION_MASK]
    board.chain.path[slot.jumps] = ends[0]
    board.chain.path[slot.jumps + 1] = ends[1]
    board.chain.victims[slot.jumps] = victim_of(hop)
    slot.jumps += 1
    cdef int count = search_hops(tables, board, scratch)
    if count < 0:
        return count
    slot.hop_count = count
    keep_hops(tables, scratch.hops, count, board.hops)
    return 0


cdef inline int take_hop(
    const Tables* tables, Parts board, Hop hop, Scratch* scratch
) noexcept nogil:
    """It only adds to the history and the chain, so a copy of the old slot stays valid."""
    if not hop & ENDS_MOVE:
        return go_on_jumping(tables, board, hop, scratch)
    cdef Slot* slot = board.slot
    cdef const uint8_t* ends = tables.ends[slot.game.position.turn][hop & ACTION_MASK]
    cdef checkers_move move
    cdef int jump
    move.captured = checkers_bits(0, 0)
    if victim_of(hop) != NO_VICTIM:
        add_bit(&move.captured, victim_of(hop))
    move.from_bit = ends[0]
    move.to_bit = ends[1]
    move.jumps = slot.jumps + (victim_of(hop) != NO_VICTIM)
    move.crowns = hop & CROWNS != 0
    move.route = 0
    if slot.jumps:
        for jump in range(slot.jumps):
            add_bit(&move.captured, board.chain.victims[jump])
        move.from_bit = board.chain.path[0]
        if move.jumps == slot.jumps:  # the stop
            move.to_bit = board.chain.path[slot.jumps]
    return (
        play(tables.variant, &slot.game, board.history, &move) or begin_move(tables, board, scratch)
    )


cdef inline void copy_board(const Tables* tables, Parts target, Parts source) noexcept nogil:
    """The target's history has room."""
    target.slot[0] = source.slot[0]
    copy_kept(tables, target.hops, source.hops)
    copy_keys(target.history, source.history, source.slot.game.past)
    if source.slot.jumps:
        target.chain[0] = source.chain[0]
