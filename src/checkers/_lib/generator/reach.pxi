# Where pieces can go, for whole sets of them at once.
#
# 64 and 128 bits hold the padded layout of checkers.h, where a step off the side lands on a bit
# that is no square. 32 bits hold 8x8 without padding: a step is a rotation, and needs a mask.


cdef inline int stride(int direction) noexcept nogil:
    if direction < 2:
        return 1 if WORD_BITS == 32 else SIZE // 2
    if direction < 4:
        return 7 if WORD_BITS == 32 else SIZE // 2 + 1
    if direction < 6:
        return 8 if WORD_BITS == 32 else SIZE + 1
    return 6 if WORD_BITS == 32 else 1


cdef inline bint wraps(int direction) noexcept nogil:
    """Whether a shift can carry a piece over the edge and onto another square."""
    return WORD_BITS == 32 or direction >= 6


cdef inline Bits shifted(Bits squares, int direction, int steps) noexcept nogil:
    """Moves squares without regard to the edges."""
    cdef int distance = stride(direction) * steps
    # No diagonal of stride 1 runs over the end of the word.
    if WORD_BITS == 32 and direction >= 2:
        return rotate_up(squares, (-distance if direction & 1 else distance) & 31)
    if direction & 1:
        return shift_down(squares, distance)
    return shift_up(squares, distance)


cdef inline Bits enterable(const Layout* layout, Bits squares, int direction) noexcept nogil:
    if wraps(direction):
        return squares & word_of(layout.entered[direction])
    return squares


cdef inline Bits vacant(const Layout* layout, Bits own, Bits enemy) noexcept nogil:
    if WORD_BITS == 32:
        return ~(own | enemy)
    return ~(own | enemy) & word_of(layout.board)


cdef inline bint is_forward(int side, int direction) noexcept nogil:
    return direction < 6 and direction & 1 == side


cdef inline bint is_backward(int side, int direction) noexcept nogil:
    return direction < 6 and direction & 1 != side


cdef inline bint king_jumps(const Layout* layout, int direction) noexcept nogil:
    return direction < DIAGONALS or has(layout, CHECKERS_ORTHOGONAL_CAPTURES)


cdef inline bint man_jumps(const Layout* layout, int side, int direction) noexcept nogil:
    return king_jumps(layout, direction) and (
        has(layout, CHECKERS_MEN_CAPTURE_BACKWARD) or is_forward(side, direction)
    )


cdef inline Bits prey_of_men(const Layout* layout, Bits enemy, Bits kings) noexcept nogil:
    if has(layout, CHECKERS_MEN_SPARE_KINGS):
        return enemy & ~kings
    return enemy


cdef inline Bits in_play(const Layout* layout, Bits own, Bits kings) noexcept nogil:
    """The mover's pieces, or none once a breakthrough has ended the game."""
    if has(layout, CHECKERS_BREAKTHROUGH):
        return unless_any(kings, own)
    return own


cdef inline Bits king_reach(
    const Layout* layout, Bits squares, Bits empty, int direction
) noexcept nogil:
    """The squares, and if kings fly the empty ones in line beyond them."""
    cdef int doubling
    cdef int longest = SIZE - 1 if direction < DIAGONALS else SIZE // 2 - 1
    if has(layout, CHECKERS_FLYING_KINGS):
        empty = enterable(layout, empty, direction)
        for doubling in range(4):
            if 1 << doubling <= longest:
                squares |= empty & shifted(squares, direction, 1 << doubling)
                empty &= shifted(empty, direction, 1 << doubling)
    return squares


cdef inline Bits exposed(const Layout* layout, Bits prey, Bits empty, int direction) noexcept nogil:
    """The prey with an empty square behind it."""
    if wraps(direction):
        prey = prey & word_of(layout.crossed[direction])
    return prey & shifted(empty, direction ^ 1, 1)


cdef inline Bits jump_origins(
    const Layout* layout, Bits prey, Bits empty, int direction
) noexcept nogil:
    """Where a short jump could start."""
    return shifted(exposed(layout, prey, empty, direction), direction ^ 1, 1)


cdef inline Bits king_origins(
    const Layout* layout, Bits prey, Bits empty, int direction
) noexcept nogil:
    """Where a king's jump could start."""
    cdef Bits near = jump_origins(layout, prey, empty, direction)
    if not has(layout, CHECKERS_FLYING_KINGS):
        return near
    cdef Bits run = king_reach(layout, near & empty, empty, direction ^ 1)
    return near | shifted(enterable(layout, run, direction), direction ^ 1, 1)


cdef inline Bits king_victims(
    const Layout* layout, Bits kings, Bits prey, Bits empty, int direction
) noexcept nogil:
    cdef Bits reach = king_reach(layout, kings, empty, direction)
    return shifted(reach, direction, 1) & exposed(layout, prey, empty, direction)


cdef inline Bits king_landings(
    const Layout* layout, Bits victims, Bits empty, int direction
) noexcept nogil:
    return king_reach(layout, shifted(victims, direction, 1), empty, direction)


cdef inline Bits steppers(
    const Layout* layout, int side, Bits pieces, Bits kings, Bits empty, int direction
) noexcept nogil:
    """The pieces that can go one square. Flying kings are left to `flights`."""
    pieces = enterable(layout, pieces & shifted(empty, direction ^ 1, 1), direction ^ 1)
    if not has(layout, CHECKERS_FLYING_KINGS):
        return pieces if is_forward(side, direction) else pieces & kings
    return pieces & ~kings if is_forward(side, direction) else none_like(pieces)


cdef inline Bits flights(
    const Layout* layout, Bits kings, Bits empty, int direction
) noexcept nogil:
    """Where flying kings can go. Each square belongs to one king, as kings block each other."""
    return king_reach(layout, kings, empty, direction) & empty


cdef inline Bits flight_origin(
    const Layout* layout, Bits target, Bits empty, int direction
) noexcept nogil:
    return shifted(king_reach(layout, target, empty, direction ^ 1), direction ^ 1, 1) & ~empty
