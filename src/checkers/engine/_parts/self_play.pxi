# Quick games against itself, from which the training learns the weights.

cdef enum:
    LONGEST_GAME = 400
    STALLED_PLIES = 24  # without progress
    OPENING_PLIES = 3
    INPUT_BYTES = PLANES * CHECKERS_MAX_BITS // 8
    HELD_OUT = 5  # one in so many positions after the opening plies is never played

# The plan of training/_games.py, which explains each field.
cdef struct Plan:
    int nodes
    int random_plies
    int winning_lead
    double blunder_rate
    double play_out_rate
    double handicap_rate
    double decisive_logits
    double foresight
    double patience
    double points_a_logit

cdef struct Sample:
    uint8_t inputs[INPUT_BYTES]  # a bit for each input of the network
    int16_t terms[TERMS]
    uint8_t opening_share, winning_share
    float advantage  # the mover's expected result, from -1 to 1

cdef struct Turn:
    double advantage  # as the search saw it
    int sample  # or -1
    bint searched, exact, played_best

cdef struct SelfPlay:
    Plan plan
    Table* table
    uint64_t dice
    Sample* samples
    int count, capacity
    Turn turns[LONGEST_GAME]

SAMPLE_BYTES = sizeof(Sample)
NETWORK_SHAPE = (PLANES, NETWORK_SUMS, NETWORK_HIDDEN)
NETWORK_WEIGHT_LIMIT, WEIGHT_GRAIN, WHOLE_SHARE = LARGEST_HEAD_WEIGHT, GRAIN, WHOLE
TERM_NAMES = (
    "men", "kings", "advance", "home_row", "home_centre", "second_row", "one_step_to_go",
    "two_steps_to_go", "three_steps_to_go", "edge", "centre", "skew", "king_centre", "king_edge",
    "king_long_diagonal", "king_double_corner", "imbalance", "few_pieces", "first_king",
    "runaways", "runaway_nearness", "mobility", "king_mobility", "cramped", "threatened", "turn",
    "pursuit", "lead_share", "lead_against_king",
)
HELD_OUT_PLY, HELD_OUT_KEYS = OPENING_PLIES, HELD_OUT


cdef int random_place(SelfPlay* games, Search* search) noexcept nogil:
    """A random move; seldom one that offers a piece, since those games teach little."""
    cdef Tree* tree = &search.tree
    cdef Frame* root = &tree.frames[0]
    cdef checkers_position after
    cdef int _, place = 0
    for _ in range(3):
        place = <int>(roll(&games.dice) * search.count)
        checkers_apply(tree.variant, &root.position, &root.legal.moves[place], &after)
        if not checkers_has_capture(tree.variant, &after):
            break
    return place


cdef double advantage_of(const Plan* plan, int score) noexcept nogil:
    if abs(score) < KNOWN:
        return tanh(score / plan.points_a_logit / 2)
    cdef int plies = STALLED_PLIES * 2
    if COUNTED <= abs(score) <= COUNTED_WIN or abs(score) >= PROVEN:
        plies = (WIN if abs(score) >= PROVEN else COUNTED_WIN) - abs(score)
    return pow(plan.patience, plies) * (1 if score > 0 else -1)


cdef void describe(Tree* tree, Sample* sample) noexcept nogil:
    cdef Frame* root = &tree.frames[0]
    cdef checkers_position* position = &root.position
    cdef int color, bit, index, mover = position.turn
    cdef checkers_bits pieces
    cdef Features features
    memset(sample, 0, sizeof(Sample))
    for color in range(2):
        pieces = position.pieces[color]
        while not is_empty(pieces):
            bit = take_bit(&pieces)
            index = input_of(
                &tree.evaluation.network, mover, bit, color != mover, holds(position.kings, bit)
            )
            sample.inputs[index // 8] |= 1 << index % 8
    describe_features(tree.evaluation, position, &features)
    memcpy(sample.terms, features.terms, sizeof(sample.terms))
    sample.opening_share, sample.winning_share = features.opening_share, features.winning_share


cdef int take_turn(SelfPlay* games, Search* search, Turn* turn) noexcept nogil:
    """Scores the position, keeps it if it is quiet, and returns the place of the move to play."""
    cdef Tree* tree = &search.tree
    cdef Frame* root = &tree.frames[0]
    games.table.age += 1
    tree.table.age = games.table.age
    begin(search, 1)
    turn.exact = search.candidates[search.lines[0].place].known != UNKNOWN
    while not turn.exact and tree.nodes < <uint64_t>games.plan.nodes:
        if not deepen(search, CHECKERS_ENGINE_MAX_DEPTH):
            break
    turn.searched = True
    turn.advantage = advantage_of(&games.plan, reported_score(search, &search.lines[0]))
    if not checkers_has_capture(tree.variant, &root.position) and games.count < games.capacity:
        # Positions late in a stall are much alike.
        if root.clocks.quiet < STALLED_PLIES // 4 or roll(&games.dice) < 0.4:
            describe(tree, &games.samples[games.count])
            turn.sample = games.count
            games.count += 1
    cdef int place = search.lines[0].place
    if roll(&games.dice) < (0.3 if turn.exact else games.plan.blunder_rate):
        place = random_place(games, search)
    turn.played_best = place == search.lines[0].place
    return place


cdef double stalled_advantage(const Plan* plan, const Frame* root) noexcept nogil:
    """So quick a search often fails to win a won ending, so the pieces decide it."""
    cdef int mover = root.position.turn
    cdef int lead = pieces_of(&root.sums, mover) - pieces_of(&root.sums, mover ^ 1)
    if not plan.winning_lead or abs(lead) < plan.winning_lead:
        return 0
    return (0.7 if abs(lead) == plan.winning_lead else 0.9) * (1 if lead > 0 else -1)


cdef void label(SelfPlay* games, int plies, double last, bint ended) noexcept nogil:
    """TD(lambda): walking back from the end, each score is blended with what followed it."""
    cdef const Turn* turn
    cdef double advantage = last
    cdef int ply
    for ply in range(plies - 1, -1, -1):
        turn = &games.turns[ply]
        advantage *= -games.plan.patience
        if turn.searched:
            if ended and turn.played_best and not turn.exact:
                advantage = turn.advantage + games.plan.foresight * (advantage - turn.advantage)
            else:
                advantage = turn.advantage
            ended = True
        if turn.sample >= 0:
            games.samples[turn.sample].advantage = advantage


cdef void handicap(SelfPlay* games, checkers_position* position) noexcept nogil:
    """Takes a random share of one side's men away. It spares one, and may crown it."""
    cdef int bit, color = roll(&games.dice) < 0.5
    cdef double share = roll(&games.dice)
    cdef checkers_bits men = position.pieces[color]
    cdef int spared = take_bit(&men)
    if roll(&games.dice) < 0.5:
        add_bit(&position.kings, spared)
    while not is_empty(men):
        bit = take_bit(&men)
        if roll(&games.dice) < share:
            remove_bit(&position.pieces[color], bit)


cdef int play_game(SelfPlay* games, Search* search) noexcept nogil:
    cdef Tree* tree = &search.tree
    cdef Frame* root = &tree.frames[0]
    cdef Turn* turn
    cdef Root now
    cdef Budget budget = Budget(8 * <uint64_t>games.plan.nodes, INFINITY, NULL, NULL, NULL)
    cdef int ply, place, count, winner, lopsided = 0, exact = 0
    cdef int random_plies = OPENING_PLIES + <int>(roll(&games.dice) * games.plan.random_plies)
    cdef bint plays_out = roll(&games.dice) < games.plan.play_out_rate
    cdef double decisive = tanh(games.plan.decisive_logits / 2)
    checkers_start(tree.variant, &now.position)
    if roll(&games.dice) < games.plan.handicap_rate:
        handicap(games, &now.position)
        plays_out = True
    checkers_start_clocks(tree.variant, &now.position, &now.clocks)
    now.earlier_count = 0
    for ply in range(LONGEST_GAME):
        count = set_root(search, &now, games.table, &budget)
        if count < 0:
            return count
        if ply == OPENING_PLIES and checkers_key(&root.position) % HELD_OUT == 0:
            return 0
        if count == 0:
            checkers_verdict(tree.variant, &root.position, &winner)
            label(games, ply, 1 if winner == <int>root.position.turn else -1, True)
            return 0
        if root.clocks.quiet >= STALLED_PLIES or checkers_clock_draw(tree.variant, &root.clocks):
            label(games, ply, stalled_advantage(&games.plan, root), True)
            return 0
        turn = &games.turns[ply]
        turn[0] = Turn(0, -1, False, False, True)
        place = 0
        if ply < random_plies:
            place = random_place(games, search)
        elif count > 1 or not root.legal.moves[0].jumps:
            place = take_turn(games, search, turn)
            if tree.error:
                return tree.error
            lopsided = lopsided + 1 if fabs(turn.advantage) > decisive else 0
            exact += turn.exact
        if (lopsided >= 4 and not plays_out) or exact >= 12:
            break
        checkers_apply(tree.variant, &root.position, &root.legal.moves[place], &now.position)
        checkers_tick(tree.variant, &root.position, &now.position, &now.clocks)
    label(games, ply + 1, 0, False)
    return 0


def self_play(Searcher searcher not None, Plan plan, uint64_t seed, uint8_t[::1] samples not None):
    """Fills a buffer with samples of SAMPLE_BYTES each."""
    cdef SelfPlay games
    cdef int error = 0
    games.plan, games.dice = plan, scrambled(seed)
    games.count, games.capacity = 0, samples.shape[0] // sizeof(Sample)
    games.samples = <Sample*>&samples[0]
    games.table = &searcher.table
    searcher.evaluation.hunt = 0  # the model that learns from the games has no such term
    # Tables without distances score all wins alike, so it would unlearn how to finish one.
    searcher.search.tree.endgame_pieces = searcher.search.tree.counted_pieces
    while games.count < games.capacity:
        with nogil:
            error = play_game(&games, searcher.search)
        searcher.raise_failure(error)
        PyErr_CheckSignals()
