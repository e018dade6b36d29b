# One random game, played by whole moves.


cdef struct RandomGame:
    Game game
    History history
    uint64_t stream  # the move of ply n is chosen by its word n
    uint64_t plies
    int winner  # once it is over


cdef enum:
    GOES_ON = 0
    OVER = 1


cdef int finish_chain(
    const Tables* tables, Parts board, RandomGame* playing, MoveList* room
) noexcept nogil:
    """Plays one of the moves that go on from the board's chain. Returns zero or an error."""
    cdef const checkers_position* position = &playing.game.position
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
    playing.plies = 1
    index = random_below(playing.stream, 0, left)
    return error or play(tables.variant, &playing.game, &playing.history, &room.moves[index])


cdef int begin_game(
    const Tables* tables, Parts board, uint64_t stream, RandomGame* playing, MoveList* room
) noexcept nogil:
    playing.game = board.slot.game
    playing.stream = stream
    playing.plies = 0
    if reserve(&playing.history, playing.game.past):
        return CHECKERS_ERROR_MEMORY
    copy_keys(&playing.history, board.history, playing.game.past)
    return finish_chain(tables, board, playing, room) if board.slot.jumps else 0


cdef inline int play_ply(
    const checkers_variant* variant, RandomGame* playing, MoveList* room
) noexcept nogil:
    """Returns GOES_ON after a move, OVER instead of one, or an error."""
    cdef Game* game = &playing.game
    cdef checkers_move move
    cdef int count = checkers_pick(
        variant, &game.position, random_fraction(playing.stream, playing.plies), &move
    )
    if count == CHECKERS_ERROR_CAPACITY:
        count = list_legal(variant, &game.position, room)
        if count > 0:
            move = room.moves[random_below(playing.stream, playing.plies, count)]
    if count < 0:
        return count
    if game_ending(variant, game, &playing.history, count > 0, &playing.winner):
        return OVER
    playing.plies += 1
    return play(variant, game, &playing.history, &move)


cdef int play_to_end(
    const checkers_variant* variant, RandomGame* playing, MoveList* room
) noexcept nogil:
    """Returns OVER or an error."""
    cdef int status = GOES_ON
    while status == GOES_ON:
        status = play_ply(variant, playing, room)
    return status


cdef inline bint seems_drawn(
    const checkers_variant* variant, const RandomGame* playing
) noexcept nogil:
    """Whether it is drawn, unless the side to move turns out to have no move."""
    cdef int winner
    return game_ending(variant, &playing.game, &playing.history, True, &winner)
