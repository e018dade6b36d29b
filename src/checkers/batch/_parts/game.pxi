# One game between whole moves: its position, and what the draw rules need to know of its past.

cdef enum:
    MOVES_ON_STACK = 128
    FIRST_HISTORY = 16
    NO_WINNER = 2
    # A position can come back after four plies at the soonest.
    SHORTEST_CYCLE = 4


cdef struct Game:
    checkers_position position
    checkers_clocks clocks
    uint32_t past  # how many keys of its History count
    uint32_t ply  # since the first mover's move 1


# The keys of the earlier positions since a man moved or a piece was captured.
cdef struct History:
    uint64_t* keys
    uint32_t capacity


cdef struct MoveList:
    checkers_move* moves
    int capacity
    checkers_move on_stack[MOVES_ON_STACK]


cdef inline void open_list(MoveList* room) noexcept nogil:
    room.moves = room.on_stack
    room.capacity = MOVES_ON_STACK


cdef inline void close_list(MoveList* room) noexcept nogil:
    if room.capacity > MOVES_ON_STACK:
        free(room.moves)


cdef inline int list_moves(
    const checkers_variant* variant, const checkers_position* position, MoveList* room
) noexcept nogil:
    cdef int count = api.generate(variant, position, room.moves, room.capacity)
    cdef checkers_move* larger
    while count == CHECKERS_ERROR_CAPACITY:
        larger = <checkers_move*>malloc(8 * <size_t>room.capacity * sizeof(checkers_move))
        if not larger:
            return CHECKERS_ERROR_MEMORY
        close_list(room)
        room.moves = larger
        room.capacity *= 8
        count = api.generate(variant, position, room.moves, room.capacity)
    return count


cdef int reserve(History* history, uint32_t count) noexcept nogil:
    if count <= history.capacity:
        return 0
    cdef uint32_t capacity = max(<uint32_t>FIRST_HISTORY, 2 * history.capacity, count)
    cdef uint64_t* keys = <uint64_t*>realloc(history.keys, capacity * sizeof(uint64_t))
    if not keys:
        return CHECKERS_ERROR_MEMORY
    history[0] = History(keys, capacity)
    return 0


cdef inline int copy_history(History* target, const History* source, uint32_t past) noexcept nogil:
    if past:
        if reserve(target, past):
            return CHECKERS_ERROR_MEMORY
        memcpy(target.keys, source.keys, past * sizeof(uint64_t))
    return 0


cdef inline int play(
    const checkers_variant* variant, Game* game, History* history, const checkers_move* move
) noexcept nogil:
    """The keys that counted stay as they are."""
    cdef checkers_position before = game.position
    api.apply(variant, &before, move, &game.position)
    api.tick(variant, &before, &game.position, &game.clocks)
    game.ply += 1
    if not game.clocks.quiet:
        game.past = 0
        return 0
    if game.past == history.capacity and reserve(history, game.past + 1):
        return CHECKERS_ERROR_MEMORY
    history.keys[game.past] = api.key(&before)
    game.past += 1
    return 0


cdef inline bint is_repeated(const Game* game, const History* history) noexcept nogil:
    if game.past < SHORTEST_CYCLE * (CHECKERS_REPETITIONS_TO_DRAW - 1):
        return False
    cdef uint64_t key = api.key(&game.position)
    cdef int seen = 1
    cdef Py_ssize_t earlier
    for earlier in range(<Py_ssize_t>game.past - SHORTEST_CYCLE, -1, -2):
        seen += history.keys[earlier] == key
    return seen >= CHECKERS_REPETITIONS_TO_DRAW


cdef inline int ending_of(
    const checkers_variant* variant, const Game* game, const History* history, bint can_move,
    int* winner,
) noexcept nogil:
    if not can_move:
        return api.verdict(variant, &game.position, winner)
    winner[0] = NO_WINNER
    if is_repeated(game, history):
        return CHECKERS_END_REPETITION
    return api.clock_draw(variant, &game.clocks)


cdef int read_game(
    board, const checkers_variant** variant, Game* game, History* history
) except -1:
    cdef checkers_position earlier
    api.from_board(board, variant, &game.position, &game.clocks)
    board = Board.copy(board)
    game.ply = 2 * (board.fullmove_number - 1) + (board.turn is not board.rules.first_mover)
    game.past = 0
    if not game.clocks.quiet:
        return 0
    keys = []
    for _ in range(min(game.clocks.quiet, len(board.move_stack))):
        Board.pop(board)
        api.from_board(board, NULL, &earlier, NULL)
        keys.append(api.key(&earlier))
    check(reserve(history, len(keys)))
    for key in reversed(keys):
        history.keys[game.past] = key
        game.past += 1
    return 0


cdef object board_of(const checkers_variant* variant, const Game* game):
    board = api.to_board(variant, &game.position)
    fen = board.fen(counters=True).replace(
        ":H0:F1", f":H{game.clocks.quiet}:F{game.ply // 2 + 1}"
    )
    board.__setstate__((1, board.rules, fen, [game.clocks.endgame[i] for i in range(5)], [], None))
    return board


cdef inline int repetitions(const Game* game, const History* history) noexcept nogil:
    cdef uint64_t key = api.key(&game.position)
    cdef int seen = 0
    cdef Py_ssize_t earlier
    for earlier in range(<Py_ssize_t>game.past - SHORTEST_CYCLE, -1, -2):
        seen += history.keys[earlier] == key
    return seen


cdef int plies_to_endgame_limit(
    const checkers_variant* variant, checkers_clocks clocks
) noexcept nogil:
    cdef int plies, clock
    clocks.quiet = 0
    for plies in range(128):
        if api.clock_draw(variant, &clocks):
            return plies
        for clock in range(5):
            clocks.endgame[clock] += clocks.endgame[clock] != 0
    return 0


cdef bint is_sound(const checkers_variant* variant, const checkers_position* position) except -1:
    try:
        api.to_board(variant, position)
    except ValueError:
        return False
    return True
