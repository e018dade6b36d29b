# Random games in seats, where a kernel plays one ply of them all at once.
#
# All seated games have the same side to move. A game stands up to play alone what the kernel
# cannot, and takes the same course either way.

cdef enum:
    LONGEST_LOG = 80


cdef struct PlayoutJob:
    const Store* store
    uint64_t games  # from each board
    uint64_t seed
    uint64_t first  # the number of the first game; those of one board are numbered together
    uint64_t* results  # for each game, its plies times four plus its winner


cdef struct Logged:
    uint64_t own
    uint64_t enemy
    uint64_t kings


cdef struct Seats:
    const PlayoutJob* job
    const checkers_variant* variant
    RoundKernel kernel  # its `play` is NULL where games are played alone
    Py_ssize_t next_game, last_game  # counted from job.first
    uint32_t turn
    uint64_t rounds
    RoundPositions* now
    RoundPositions* next
    # Sets of seats:
    uint64_t seated  # its position is in `now`, and its RandomGame is out of date
    uint64_t counting  # the draw counters in its RandomGame hold
    uint64_t logging  # its log holds the positions since they were zero. In neither set, they are
    # By seat:
    Py_ssize_t numbers[ROUND_GAMES]
    uint64_t first_round[ROUND_GAMES]  # in which its game's ply 0 would have been played
    uint64_t streams[ROUND_GAMES]  # its game's, shifted so that a round is its index
    int log_lengths[ROUND_GAMES]
    Logged* logs  # LONGEST_LOG for each
    RandomGame games[ROUND_GAMES]
    RoundPositions positions[2]
    MoveList room


cdef inline Logged pieces_at(const RoundPositions* positions, int seat) noexcept nogil:
    return Logged(positions.own[seat], positions.enemy[seat], positions.kings[seat])


cdef inline void set_pieces(
    checkers_position* position, Logged pieces, uint32_t turn
) noexcept nogil:
    """Leaves the streaks, as the kernel plays no move that would change them."""
    position.pieces[turn] = checkers_bits(pieces.own, 0)
    position.pieces[turn ^ 1] = checkers_bits(pieces.enemy, 0)
    position.kings = checkers_bits(pieces.kings, 0)
    position.turn = turn


cdef inline int note_ply(
    const Seats* seats, RandomGame* playing, Logged before, Logged after, uint32_t turn
) noexcept nogil:
    cdef checkers_position earlier
    set_pieces(&earlier, before, turn)
    set_pieces(&playing.game.position, after, turn ^ 1)
    return note_move(seats.variant, &playing.game, &playing.history, &earlier)


cdef inline void sit_down(Seats* seats, int seat) noexcept nogil:
    """Its game goes on in the next round."""
    cdef const RandomGame* playing = &seats.games[seat]
    cdef const checkers_position* position = &playing.game.position
    seats.next.own[seat] = position.pieces[position.turn].low
    seats.next.enemy[seat] = position.pieces[position.turn ^ 1].low
    seats.next.kings[seat] = position.kings.low
    seats.first_round[seat] = seats.rounds + 1 - playing.plies
    seats.streams[seat] = shifted_stream(playing.stream, seats.first_round[seat])
    seats.seated |= <uint64_t>1 << seat
    cdef const checkers_clocks* clocks = &playing.game.clocks
    if clocks.quiet or endgame_plies_left(seats.variant, clocks) != CLOCK_CEILING:
        seats.counting |= <uint64_t>1 << seat


cdef int stand_up(Seats* seats, int seat) noexcept nogil:
    """Brings a seat's RandomGame to this round's start. Returns zero or an error."""
    cdef RandomGame* playing = &seats.games[seat]
    cdef const Logged* log = seats.logs + seat * LONGEST_LOG
    cdef Logged now = pieces_at(seats.now, seat)
    cdef int ply, error = 0, length = seats.log_lengths[seat] if seats.logging >> seat & 1 else 0
    playing.plies = seats.rounds - seats.first_round[seat]
    if not seats.counting >> seat & 1:
        memset(&playing.game.clocks, 0, sizeof(checkers_clocks))
        playing.game.past = 0
    for ply in range(length):
        error = error or note_ply(
            seats, playing, log[ply], log[ply + 1] if ply + 1 < length else now,
            (seats.turn ^ length ^ ply) & 1,
        )
    set_pieces(&playing.game.position, now, seats.turn)
    return error


cdef int settle(Seats* seats, int seat, int status) noexcept nogil:
    """Puts a game that has been played alone back in its seat, or the next if that one is over."""
    cdef const PlayoutJob* job = seats.job
    cdef RandomGame* playing = &seats.games[seat]
    cdef uint64_t number
    seats.seated &= ~(<uint64_t>1 << seat)
    seats.counting &= ~(<uint64_t>1 << seat)
    while status >= 0:
        if status == OVER:
            if seats.numbers[seat] >= 0:
                job.results[seats.numbers[seat]] = playing.plies << 2 | playing.winner
            if seats.next_game == seats.last_game:
                return 0
            seats.numbers[seat] = seats.next_game
            seats.next_game += 1
            number = job.first + seats.numbers[seat]
            status = begin_game(
                job.store.tables, parts_at(job.store, number // job.games),
                random_word(job.seed, number), playing, &seats.room,
            )
        elif not seats.kernel.play or seems_drawn(seats.variant, playing):
            status = play_to_end(seats.variant, playing, &seats.room)
        elif playing.game.position.turn == seats.turn:
            status = play_ply(seats.variant, playing, &seats.room)
        else:
            sit_down(seats, seat)
            return 0
    return status
