# Making the Native of a rule set, once, and what a C caller can ask of it.

from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy

from checkers._lib.api cimport *
from checkers._lib.bit_sets cimport add_bit
from checkers._lib.endgame_draws cimport list_endgame_draws
from checkers._lib.geometry cimport *
from checkers._lib.layouts cimport describe_layout, perft_bit, public_bit
from checkers._lib.machine cimport allocate_zeroed, load_pointer, replace_pointer
from checkers._lib.reading cimport span_of
from checkers._lib.rule_set cimport *
from checkers._lib.variant cimport Native, choose_kernels, handle_of, native_of
from checkers._lib.writing cimport *

cdef void* newest_native


cdef inline int setting(const Native* native, Field field) noexcept nogil:
    return <int>native.rules.of[<int>field]


cdef void describe_square(Native* native, int square) noexcept nogil:
    cdef Cell cell = cell_of(&native.geometry, square)
    cdef int bit = public_bit(&native.geometry, cell)
    cdef Text name
    native.info.bit_of_square[square] = bit
    native.info.square_of_bit[bit] = square
    native.info.row_of_bit[bit] = cell.row
    native.info.column_of_bit[bit] = cell.column
    native.perft_bit[bit] = perft_bit(&native.geometry, cell)
    if cell.row == cell.column or cell.row + cell.column == native.info.size - 1:
        add_bit(&native.long_diagonal, bit)
    put_square(blank(&name), &native.geometry, square)
    memcpy(native.square_name[square], name.letters, name.length)


cdef void set_up(Native* native) noexcept nogil:
    cdef const checkers_info* info = &native.info
    cdef int square, in_row = squares_in_row(&native.geometry)
    cdef int skipped = in_row if native.geometry.all_squares else 0
    native.start.turn = info.first_mover
    for square in range(skipped + 1, skipped + setting(native, ROWS) * in_row + 1):
        add_bit(&native.start.pieces[info.low_side], info.bit_of_square[square])
        add_bit(
            &native.start.pieces[info.low_side ^ 1], info.bit_of_square[info.squares + 1 - square]
        )


cdef void describe(Native* native) noexcept nogil:
    cdef checkers_info* info = &native.info
    cdef int square, color
    info.rules = rule_flags(&native.rules)
    info.size = setting(native, BOARD_SIZE)
    info.first_mover = setting(native, FIRST_MOVER)
    info.low_side = setting(native, LOW_SIDE)
    info.no_progress_plies = setting(native, NO_PROGRESS_PLIES)
    info.repetitions_to_draw = setting(native, REPETITIONS_TO_DRAW)
    native.geometry = Geometry(
        info.size, setting(native, ORTHOGONAL_MOVES), setting(native, INVERTED),
        info.first_mover == info.low_side, setting(native, ALGEBRAIC),
    )
    info.squares = square_count(&native.geometry)
    describe_layout(&native.layout, &native.geometry, public_bit, info.rules, info.low_side)
    describe_layout(&native.perft_layout, &native.geometry, perft_bit, info.rules, info.low_side)
    info.board = native.layout.board
    for color in range(2):
        info.far_row[color] = native.layout.far_row[color ^ info.low_side]
    for square in range(1, info.squares + 1):
        describe_square(native, square)
    set_up(native)
    list_endgame_draws(setting(native, ENDGAME_DRAWS), &native.endgame_draws)
    native.men_make_progress = not (
        native.geometry.all_squares or setting(native, ENDGAME_DRAWS) == TURKISH_ENDINGS
    )


cdef Native* made_before(const RuleSet* rules, Native* native) noexcept nogil:
    while native and memcmp(&native.rules, rules, sizeof(RuleSet)):
        native = native.older
    return native


cdef public int find_or_make "checkers_private_native_for"(
    const RuleSet* rules, const Native** result
) noexcept nogil:
    cdef Native* newest = <Native*>load_pointer(&newest_native)
    result[0] = made_before(rules, newest)
    if result[0]:
        return 0
    cdef Native* native = <Native*>allocate_zeroed(sizeof(Native))
    if not native:
        return CHECKERS_ERROR_MEMORY
    native.rules = rules[0]
    native.older = newest
    describe(native)
    if not choose_kernels(native):
        free(native)
        return CHECKERS_ERROR_VARIANT
    # Another thread may add one meanwhile, perhaps for the same rules.
    while not replace_pointer(&newest_native, native.older, native):
        native.older = <Native*>load_pointer(&newest_native)
        result[0] = made_before(rules, native.older)
        if result[0]:
            free(native)
            return 0
    result[0] = native
    return 0


cdef public int find_variant "checkers_find_variant"(
    const char* name, const checkers_variant** variant, char* message, size_t capacity
) noexcept nogil:
    cdef RuleSet rules
    cdef Text cause
    cdef const Native* native
    if not name or not variant:
        return refuse_argument("an argument is NULL", message, capacity)
    if not parse_rules(span_of(name), &rules, blank(&cause)):
        return report(CHECKERS_ERROR_VARIANT, &cause, message, capacity)
    cdef int error = find_or_make(&rules, &native)
    if error:
        put(&cause, checkers_error_text(error))
    else:
        variant[0] = handle_of(native)
    return report(error, &cause, message, capacity)


cdef public const checkers_info* variant_info "checkers_variant_info"(
    const checkers_variant* variant
) noexcept nogil:
    return &native_of(variant).info


cdef public int variant_text "checkers_variant_text"(
    const checkers_variant* variant, char* buffer, size_t capacity
) noexcept nogil:
    cdef Text text
    put_rules(blank(&text), &native_of(variant).rules)
    return copy_out(&text, buffer, capacity)


cdef public const char* square_name "checkers_square_name"(
    const checkers_variant* variant, int square
) noexcept nogil:
    if not 1 <= square <= native_of(variant).info.squares:
        return NULL
    return native_of(variant).square_name[square]


cdef public int read_square "checkers_parse_square"(
    const checkers_variant* variant, const char* name
) noexcept nogil:
    cdef Text cause
    cdef int square = 0
    if variant and name:
        square = parse_square(&native_of(variant).geometry, span_of(name), blank(&cause))
    return square if square else <int>CHECKERS_ERROR_ARGUMENT


cdef public int coordinates "checkers_coordinates"(
    const checkers_variant* variant, int square, int* file, int* rank
) noexcept nogil:
    cdef const Geometry* geometry = &native_of(variant).geometry
    if not 1 <= square <= square_count(geometry):
        return CHECKERS_ERROR_ARGUMENT
    cdef Cell seen = as_seen(geometry, cell_of(geometry, square))
    file[0], rank[0] = seen.column, seen.row
    return 0


cdef public int square_by_coordinates "checkers_square_at"(
    const checkers_variant* variant, int file, int rank
) noexcept nogil:
    return square_at(&native_of(variant).geometry, file, rank)
