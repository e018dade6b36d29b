# Random games, played to their end by whole moves.

cdef enum:
    GAMES_PER_THREAD = 64  # fewer are not worth starting one
    GAMES_BETWEEN_SIGNALS = 4096  # for each thread; then Ctrl-C is heard
    PLIES = 3  # the column of the totals after the three winners


cdef struct PlayoutJob:
    const Store* store
    uint64_t games  # from each board
    uint64_t seed
    uint64_t first  # the number of the first game; those of one board are numbered together
    uint64_t* results  # for each game, its plies times four plus its winner


cdef int finish_chain(
    const Tables* tables, Parts board, uint64_t stream, MoveList* room, checkers_move* move
) noexcept nogil:
    """Chooses among the moves that go on from the board's chain, and returns their number."""
    cdef const checkers_position* position = &board.slot.game.position
    cdef int index, left = 0, count = list_legal(tables.variant, position, room)
    if count < 0:
        return count
    cdef int* actions = <int*>allocate(count * sizeof(int))
    if not actions:
        return CHECKERS_ERROR_MEMORY
    cdef int error = list_next_actions(
        tables, position, board.chain, board.slot.jumps, room.moves, count, actions
    )
    for index in range(count):
        if actions[index] != OFF_CHAIN:
            room.moves[left] = room.moves[index]
            left += 1
    free(actions)
    move[0] = room.moves[random_below(stream, 0, left)]
    return error or left


cdef inline int pick_move(
    const checkers_variant* variant, const checkers_position* position, uint64_t stream,
    uint64_t ply, MoveList* room, checkers_move* move,
) noexcept nogil:
    cdef int count = checkers_pick(variant, position, random_word(stream, ply) >> 32, move)
    if count == CHECKERS_ERROR_CAPACITY:
        count = list_legal(variant, position, room)
        if count > 0:
            move[0] = room.moves[random_below(stream, ply, count)]
    return count


cdef inline int play_one(
    const Tables* tables, Parts board, uint64_t stream, History* history, MoveList* room,
    uint64_t* result,
) noexcept nogil:
    cdef Game game = board.slot.game
    cdef checkers_move move
    cdef uint64_t plies = 0
    cdef int count, winner, error = reserve(history, game.past)
    if not error:
        copy_keys(history, board.history, game.past)
    while not error:
        if board.slot.jumps and not plies:
            count = finish_chain(tables, board, stream, room, &move)
        else:
            count = pick_move(tables.variant, &game.position, stream, plies, room, &move)
        if count < 0:
            return count
        if game_ending(tables.variant, &game, history, count > 0, &winner):
            result[0] = plies << 2 | winner
            return 0
        error = play(tables.variant, &game, history, &move)
        plies += 1
    return error


cdef void play_portion(Portion* portion) noexcept nogil:
    cdef const PlayoutJob* job = <const PlayoutJob*>portion.job
    cdef History history = History(NULL, 0)
    cdef MoveList room
    cdef Py_ssize_t index
    cdef uint64_t number
    open_list(&room)
    for index in range(portion.start, portion.stop):
        number = job.first + index
        portion.error = play_one(
            job.store.tables, parts_at(job.store, number // job.games),
            random_word(job.seed, number), &history, &room, &job.results[index],
        )
        if portion.error:
            break
    close_list(&room)
    free(history.keys)


def play_out(Games boards not None, uint64_t games, uint64_t seed, Py_ssize_t threads):
    """For each board, a column of Black's wins, White's wins, draws and plies."""
    cdef uint64_t index, board, count, boards_count = boards.store.count
    if boards_count and games > INT64_MAX // boards_count:
        raise ValueError(f"{games} games from each of {boards_count} boards are too many")
    totals = zeros((4, boards_count), INT64)
    cdef uint64_t all_games = games * boards_count
    cdef uint64_t at_once = min(all_games, <uint64_t>(GAMES_BETWEEN_SIGNALS * threads))
    results = empty(at_once, INT64)
    cdef int64_t* sums = <int64_t*>memory_of(totals)
    cdef PlayoutJob job = PlayoutJob(&boards.store, games, seed, 0, <uint64_t*>memory_of(results))
    while job.first < all_games:
        PyErr_CheckSignals()
        count = min(at_once, all_games - job.first)
        check(run_in_portions(
            play_portion, &job, count, min(threads, <Py_ssize_t>(count // GAMES_PER_THREAD))
        ).error)
        for index in range(count):
            board = (job.first + index) // games
            sums[(job.results[index] & 3) * boards_count + board] += 1
            sums[PLIES * boards_count + board] += job.results[index] >> 2
        job.first += count
    return totals
