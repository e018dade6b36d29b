# cython: infer_types=False
# Cython 3.3 can loop for ever while it infers the types of tuples.
"""The inner loops of reading: cutting plain tags and moves out of text, and playing such moves."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_AsUTF8AndSize
from libc.stdint cimport uint64_t
from libc.string cimport memchr, memcmp, memcpy, strcspn

from checkers._binding.bridge cimport checked
from libcheckers.api cimport *
from libcheckers.movegen.move_list cimport close_list
from libcheckers.notation.notation cimport Choice, match_text, open_choice
from libcheckers.platform.random cimport spread
from libcheckers.text.reading cimport Span
from libcheckers.variant.rulebook cimport rulebook_of
from libcheckers.text.writing cimport Text, blank
from checkers.capi cimport checkers_api, checkers_import

__all__ = ["Lexer", "PlainPlayer", "first_visit"]

cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(object)

cdef enum:
    MOST_CAPTURES_KEPT = 20000
    PLACEMENT = 52  # the bytes at the start of a position that hold its pieces and its turn
    LONGEST_ENDING = 7
    WORD_BITS = 12
    WORDS = 1 << WORD_BITS

cdef const checkers_api* boards = checkers_import()
cdef tuple ENDINGS = ("*", "1-0", "0-1", "1/2-1/2", "2-0", "1-1", "0-2", "0-0")


cdef inline bint is_digit(char letter) noexcept:
    return c"0" <= letter <= c"9"


cdef inline const char* after_space(const char* at) noexcept:
    while at[0] in b" \n\t":
        at += 1
    return at


cdef inline const char* after_square(const char* at) noexcept:
    """NULL if there is none, as below."""
    if c"1" <= at[0] <= c"9":
        return at + 1 + is_digit(at[1])
    if c"a" <= at[0] <= c"h" and c"1" <= at[1] <= c"8":
        return at + 2
    return NULL


cdef inline const char* after_move(const char* first) noexcept:
    cdef const char* end = after_square(first)
    if not end or end[0] not in b"-x:":
        return NULL
    end = after_square(end + 1)
    while end and end[0] in b"x:":
        end = after_square(end + 1)
    if not end or (end - first == 3 and first[0] == c"1" and first[2] == c"1"):  # 1-1 is a draw
        return NULL
    cdef const char* following = after_space(end)
    if following == end and end[0] not in b"(){!":
        return NULL
    if following[0] in b"xX:?\0":  # a capture may go on after a space
        return NULL
    if following[0] >= c"a" and following[1] >= c"a":  # a word: the move may start a sentence
        return NULL
    return end


@cython.final
cdef class Lexer:
    """Takes many tokens at once where they need no judgement, and leaves the rest to the parser.

    Each method reads from `at`, in a game that begins at `start`.
    """

    cdef str text
    cdef bytes letters  # the text in ASCII, with ? for other characters; its final zero stops all
    cdef object proper_name
    # The same few moves and tag names fill a file, so one string serves each of them.
    cdef list words
    cdef uint64_t letters_of_word[WORDS]

    def __cinit__(self, proper_name):
        self.text, self.letters = "", b""
        self.proper_name, self.words = proper_name, [None] * WORDS

    def open(self, str text not None, Py_ssize_t stop):
        self.text, self.letters = text, text[:stop].encode("ascii", "replace")

    def tags(self, record, Py_ssize_t start, Py_ssize_t at):
        """Adds tags up to one that is repeated, escaped or loosely written. Returns their end."""
        cdef dict tags = <dict?>record.tags, offsets = <dict?>record.tag_offsets
        cdef const char* base = self.letters
        cdef const char* first
        cdef const char* gap
        cdef const char* end
        while (first := self.word_at(at))[0] == c"[" and c"A" <= first[1] <= c"Z":
            gap = first + 1
            while c"a" <= gap[0] | 0x20 <= c"z" or is_digit(gap[0]):
                gap += 1
            if gap[0] != c" " or gap[1] != c'"':
                break
            end = gap + 2 + strcspn(gap + 2, b'"\\&\n')
            name = self.word(first + 1, gap)
            if end[0] != c'"' or end[1] != c"]" or name in tags:
                break
            tags[name] = self.text[gap + 2 - base:end - base]
            offsets[name], at = first - base - start, end + 2 - base
        return at

    def moves(self, line, Py_ssize_t start, Py_ssize_t at):
        """Adds plain moves while each number follows the last after one or two. Returns the end."""
        cdef list moves = <list?>line.moves
        cdef Py_ssize_t before = len(moves), last = -1, numbered_at = 0, number, digits
        cdef const char* base = self.letters
        cdef const char* first
        cdef const char* end
        if line.number is not None:
            last, numbered_at = line.number
        while True:
            first, number, digits = self.word_at(at), 0, 0
            while digits < 4 and is_digit(first[digits]):
                number, digits = number * 10 + first[digits] - c"0", digits + 1
            if not digits or first[digits] != c".":
                number = -1
                if last >= 0 and len(moves) - numbered_at == 2:  # a number was due
                    break
            elif last < 0 or (number == last + 1 and 0 < len(moves) - numbered_at <= 2):
                first = after_space(first + digits + 1)
            if not (end := after_move(first)):
                break
            if number >= 0:
                if last < 0:
                    line.first_number = number
                last, numbered_at = number, len(moves)
            if len(moves) == before:
                line.runs.append((before, first - base - start))
            moves.append(self.word(first, end))
            at = end - base
        if last >= 0:
            line.number = last, numbered_at
        return at

    def line_feeds(self, Py_ssize_t start, Py_ssize_t stop):
        """As `str.count` gives them, but quicker."""
        if not 0 <= start <= stop <= len(self.letters):
            return self.text.count("\n", start, stop)
        cdef const char* at = <const char*>self.letters + start
        cdef const char* end = <const char*>self.letters + stop
        cdef Py_ssize_t count = 0
        while at := <const char*>memchr(at, c"\n", end - at):
            at, count = at + 1, count + 1
        return count

    def ending(self, Py_ssize_t at):
        """A star or a result, and where it ends, if the next game's tags are below it."""
        cdef const char* first = self.word_at(at)
        cdef const char* end = first
        while end[0] > c" " and end - first < LONGEST_ENDING:
            end += 1
        cdef const char* following = after_space(end)
        if first == end or following[0] != c"[" or following[-1] != c"\n":
            return None
        word = self.text[first - <const char*>self.letters:end - <const char*>self.letters]
        return (word, end - <const char*>self.letters) if word in ENDINGS else None

    cdef inline const char* word_at(self, Py_ssize_t at) noexcept:
        cdef size_t length = len(self.letters)
        return after_space(<const char*>self.letters + min(<size_t>at, length))

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef inline str word(self, const char* first, const char* end):
        """A move, or a tag's name in its proper spelling. Only a name starts with a capital."""
        cdef uint64_t letters = 0
        cdef Py_ssize_t index, length = end - first
        for index in range(length if length <= <Py_ssize_t>sizeof(letters) else 0):
            letters = letters << 8 | <uint64_t>first[index]
        index = spread(letters) >> (64 - WORD_BITS)
        if not letters or self.letters_of_word[index] != letters:
            word = first[:length].decode("ascii")
            self.words[index] = self.proper_name(word) if c"A" <= first[0] <= c"Z" else word
            self.letters_of_word[index] = letters
        return self.words[index]


cdef inline int ends_of(const checkers_move* move) noexcept:
    return move.from_bit * CHECKERS_MAX_BITS + move.to_bit


@cython.final
cdef class PlainPlayer:
    """Plays lines under the rules of `board`, making no objects for the positions on the way."""

    cdef const checkers_variant* variant
    cdef int jumps_to_differ  # with fewer, two moves that have the same ends are the same
    # A Move is a value, so one object serves every game in which it is played.
    cdef list by_ends
    cdef dict captures
    cdef dict hops  # the ends of the steps and single jumps that have been met, by their text

    def __cinit__(self, board):
        boards.from_board(board, &self.variant, NULL, NULL)
        self.by_ends = [None] * (CHECKERS_MAX_BITS * CHECKERS_MAX_BITS * 2)
        self.captures, self.hops = {}, {}
        self.jumps_to_differ = 1 if board.rules.flying_kings else 2

    def play(self, start, list texts not None):
        """The moves, whether none can follow them, and the trail of the positions on the way.

        None unless each text names exactly one move.
        """
        cdef const checkers_variant* variant
        cdef checkers_position position
        cdef checkers_move move
        cdef Py_ssize_t ply, plies = len(texts)
        boards.from_board(start, &variant, &position, NULL)
        if variant != self.variant:
            raise ValueError("the board has other rules")
        cdef list moves = []
        cdef bytes trail = PyBytes_FromStringAndSize(NULL, (plies + 1) * PLACEMENT)
        cdef char* positions = trail
        memcpy(positions, &position, PLACEMENT)
        for ply in range(plies):
            if not self.find(&position, <str?>texts[ply], &move):
                return None
            moves.append(self.as_object(&position, &move))
            checkers_apply(variant, &position, &move, &position)
            memcpy(positions + (ply + 1) * PLACEMENT, &position, PLACEMENT)
        return moves, checkers_count(variant, &position) == 0, trail

    cdef bint find(
        self, const checkers_position* position, str text, checkers_move* move
    ) except -1:
        if text is None or not PyUnicode_IS_ASCII(text):
            return False
        cdef Choice choice
        cdef Text cause
        cdef Py_ssize_t length
        cdef const char* letters
        cdef char[CHECKERS_MAX_TEXT] usual
        cdef int index, fitting = 0, ends = self.hops.get(text, -1)
        cdef int count = open_choice(&choice, rulebook_of(self.variant), position)
        for index in range(count):
            if ends_of(&choice.legal.moves[index]) == ends:
                move[0], fitting = choice.legal.moves[index], fitting + 1
        if count > 0 and fitting != 1:
            letters = PyUnicode_AsUTF8AndSize(text, &length)
            fitting = match_text(&choice, Span(letters, letters + length), blank(&cause)) == 0
            move[0] = choice.legal.moves[0]
        close_list(&choice.legal)
        if fitting and ends < 0 and move.jumps < 2:
            checked(checkers_move_text(self.variant, position, move, usual, sizeof(usual)))
            if text == usual.decode("ascii"):
                self.hops[text] = ends_of(move)
        return fitting

    @cython.boundscheck(False)
    @cython.wraparound(False)
    cdef object as_object(self, const checkers_position* position, const checkers_move* move):
        cdef Py_ssize_t ends = ends_of(move) * 2 + move.crowns
        if move.jumps < self.jumps_to_differ:
            if self.by_ends[ends] is None:
                self.by_ends[ends] = boards.to_move(self.variant, position, move)
            return self.by_ends[ends]
        cdef char[CHECKERS_MAX_TEXT] path
        path[0] = 0
        if move.jumps > self.jumps_to_differ:  # up to there, the victims tell the path
            checked(checkers_move_text(self.variant, position, move, path, sizeof(path)))
        key = ends, <bytes>path, move.captured.low, move.captured.high
        capture = self.captures.get(key)
        if capture is None:
            if len(self.captures) >= MOST_CAPTURES_KEPT:
                self.captures.clear()
            capture = self.captures[key] = boards.to_move(self.variant, position, move)
        return capture


def first_visit(bytes trail not None, target):
    """The index of the first position in a trail with the pieces and the turn of `target`."""
    cdef checkers_position wanted
    boards.from_board(target, NULL, &wanted, NULL)
    cdef const char* positions = trail
    cdef Py_ssize_t index
    for index in range(len(trail) // PLACEMENT):
        if memcmp(positions + index * PLACEMENT, &wanted, PLACEMENT) == 0:
            return index
    return None
