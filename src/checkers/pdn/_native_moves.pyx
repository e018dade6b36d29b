# cython: infer_types=False
# Cython 3.3 can loop for ever while it infers the types of tuples.
"""The shortcut for a line of plainly written, legal moves. `_moves` deals with all others."""

cimport cython
from libc.string cimport memset

from checkers.capi cimport (
    CHECKERS_MAX_BITS,
    CHECKERS_MAX_TEXT,
    checkers_api,
    checkers_import,
    checkers_info,
    checkers_move,
    checkers_position,
    checkers_variant,
)

__all__ = ["PlainPlayer"]

cdef enum:
    MOST_MOVES = 256  # a position with more is left to the Board
    MOST_CAPTURES_KEPT = 20000
    NO_BIT = 255

cdef const checkers_api* api = checkers_import()


@cython.final
cdef class PlainPlayer:
    """Plays lines under the rules of `board`, making no objects for the positions on the way."""

    cdef const checkers_variant* variant
    cdef bint flying_kings
    cdef unsigned char bit_of_number[100]
    cdef unsigned char bit_of_name[8][8]
    # A Move is a value, so one object serves every game in which it is played.
    cdef list steps
    cdef dict captures

    def __cinit__(self, board):
        api.from_board(board, &self.variant, NULL, NULL)
        self.steps = [None] * (CHECKERS_MAX_BITS * CHECKERS_MAX_BITS)
        self.captures = {}
        self.flying_kings = board.rules.flying_kings
        memset(self.bit_of_number, NO_BIT, sizeof(self.bit_of_number))
        memset(self.bit_of_name, NO_BIT, sizeof(self.bit_of_name))
        cdef const checkers_info* info = api.info(self.variant)
        cdef int square, file, rank
        for square in range(1, info.squares + 1):
            self.bit_of_number[square] = info.bit_of_square[square]
            if info.size == 8:
                file, rank = board.rules.coordinates(square)
                self.bit_of_name[file][rank] = info.bit_of_square[square]

    def play(self, start, list texts not None):
        """The moves, and whether none can follow them. None unless each text names exactly one."""
        cdef const checkers_variant* variant
        cdef checkers_position position
        cdef checkers_move[MOST_MOVES] legal
        cdef const checkers_move* move
        cdef int count
        api.from_board(start, &variant, &position, NULL)
        if variant != self.variant:
            raise ValueError("the board has other rules")
        cdef list moves = []
        for text in texts:
            count = api.generate(variant, &position, legal, MOST_MOVES)
            move = self.find(&position, legal, count, <str?>text)
            if move == NULL:
                return None
            moves.append(self.as_object(&position, move))
            api.apply(variant, &position, move, &position)
        return moves, api.generate(variant, &position, legal, MOST_MOVES) == 0

    cdef const checkers_move* find(
        self, const checkers_position* position, const checkers_move* legal, int count, str text
    ) except? NULL:
        cdef Py_ssize_t length = len(text)
        if length < 3:
            return NULL
        cdef Py_ssize_t first_sign = 1 if is_sign(text[1]) else 2
        cdef Py_ssize_t last_sign = length - (2 if is_sign(text[length - 2]) else 3)
        if not (is_sign(text[first_sign]) and is_sign(text[last_sign])):
            return NULL
        cdef int origin = self.bit_of(text, 0, first_sign)
        cdef int target = self.bit_of(text, last_sign + 1, length)
        cdef const checkers_move* found = NULL
        cdef int index
        for index in range(count):
            if legal[index].from_bit != origin or legal[index].to_bit != target:
                continue
            if first_sign == last_sign or self.path(position, &legal[index]) == with_crosses(text):
                if found != NULL:
                    return NULL
                found = &legal[index]
        return found

    cdef int bit_of(self, str text, Py_ssize_t start, Py_ssize_t stop) except -1:
        """Of the square in one or two characters."""
        cdef int first = <Py_UCS4>text[start], last = <Py_UCS4>text[stop - 1]
        if c"a" <= first <= c"h" and c"1" <= last <= c"8":
            return self.bit_of_name[first - c"a"][last - c"1"]
        if c"0" <= first <= c"9" and c"0" <= last <= c"9":
            return self.bit_of_number[(first - c"0") * 10 * (stop - start - 1) + last - c"0"]
        return NO_BIT

    cdef str path(self, const checkers_position* position, const checkers_move* move):
        cdef char[CHECKERS_MAX_TEXT] letters
        cdef int length = api.move_text(self.variant, position, move, letters, sizeof(letters))
        if length < 0:
            raise ValueError(api.error_text(length).decode())
        return letters[:length].decode("ascii")

    cdef object as_object(self, const checkers_position* position, const checkers_move* move):
        cdef Py_ssize_t ends = move.from_bit * CHECKERS_MAX_BITS + move.to_bit
        if not move.jumps:
            if self.steps[ends] is None:
                self.steps[ends] = api.to_move(self.variant, position, move)
            return self.steps[ends]
        cdef object key
        if move.jumps == 1 and not self.flying_kings:  # the ends tell the victim
            key = ends
        else:
            key = self.path(position, move), move.captured.low, move.captured.high
        capture = self.captures.get(key)
        if capture is None:
            if len(self.captures) >= MOST_CAPTURES_KEPT:
                self.captures.clear()
            capture = self.captures[key] = api.to_move(self.variant, position, move)
        return capture


cdef inline bint is_sign(Py_UCS4 letter) noexcept:
    return letter in "-x:"


cdef inline str with_crosses(str text):
    return text.replace(":", "x")
