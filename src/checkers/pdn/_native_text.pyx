# cython: infer_types=False
# Cython 3.3 can loop for ever while it infers the types of tuples.
"""The shortcut for a game of simple tags, plain moves and an ending. `_parser` reads all others."""

cimport cython
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_KIND, PyUnicode_READ
from libc.stdint cimport uint64_t

__all__ = ["PlainReader"]

cdef enum:
    WORD_BITS = 12
    WORDS = 1 << WORD_BITS

cdef tuple ENDINGS = ("*", "1-0", "0-1", "1/2-1/2", "2-0", "1-1", "0-2", "0-0")


@cython.final
cdef class PlainReader:
    """Each method that reads something moves past it, and says whether it was there."""

    cdef str text
    cdef unsigned int kind
    cdef void* data
    cdef Py_ssize_t at, stop, lines
    # The same few moves and tag names fill a file, so one string serves each of them.
    cdef list words
    cdef uint64_t letters_of_word[WORDS]

    def __cinit__(self):
        self.words = [None] * WORDS

    def game(self, str text not None, Py_ssize_t start, Py_ssize_t stop):
        """None unless the game at `start` is plain, and ends a line before `stop`.

        Otherwise its text, its number of line feeds, the first tag's offset in that text, the tags,
        their offsets, the moves, the first move's offset, and the ending.
        """
        if not 0 <= start <= stop <= len(text):
            return None
        self.text, self.at, self.stop, self.lines = text, start, stop, 0
        self.kind, self.data = PyUnicode_KIND(text), PyUnicode_DATA(text)
        cdef Py_ssize_t word, end, first_move = 0, numbered_at = 0
        cdef int number, last_number = -1
        cdef dict tags = {}, offsets = {}
        cdef list moves = []
        self.skip_space()
        cdef Py_ssize_t first_tag = self.at - start
        while self.letter() == "[":
            word = self.at
            name = self.tag_name()
            value = None if name is None or name in tags else self.tag_value()
            if value is None:
                return None
            tags[name], offsets[name] = value, word - start
            self.skip_space()
        while True:
            word = self.at
            number = self.move_number()
            if number >= 0:
                if last_number >= 0 and (number != last_number + 1 or len(moves) == numbered_at):
                    return None
                last_number, numbered_at = number, len(moves)
            else:
                self.at = word
                if not self.move():
                    break
                first_move = first_move if moves else word - start
                moves.append(self.word_from(word))
            self.skip_space()
        self.at = word
        while self.letter() > " ":
            self.at += 1
        ending, end = text[word:self.at], self.at
        while self.letter() == " ":
            self.at += 1
        if not tags or ending not in ENDINGS or self.letter() != "\n":
            return None
        return text[start:end], self.lines, first_tag, tags, offsets, moves, first_move, ending

    cdef str word_from(self, Py_ssize_t first):
        """What has been read since `first`, which is ASCII and not empty."""
        cdef uint64_t letters = 0
        cdef Py_ssize_t index
        if self.at - first > <Py_ssize_t>sizeof(letters):
            return self.text[first:self.at]
        for index in range(first, self.at):
            letters = letters << 8 | <uint64_t>PyUnicode_READ(self.kind, self.data, index)
        index = letters * <uint64_t>0x9E3779B97F4A7C15ULL >> (64 - WORD_BITS)
        if self.letters_of_word[index] != letters:
            self.words[index] = self.text[first:self.at]
            self.letters_of_word[index] = letters
        return self.words[index]

    cdef inline Py_UCS4 letter(self) noexcept:
        if self.at < self.stop:
            return PyUnicode_READ(self.kind, self.data, self.at)
        return 0

    cdef inline bint take(self, Py_UCS4 wanted) noexcept:
        return self.take_from(wanted, wanted)

    cdef inline bint take_from(self, Py_UCS4 lowest, Py_UCS4 highest) noexcept:
        cdef bint fits = lowest <= self.letter() <= highest
        self.at += fits
        return fits

    cdef inline bint at_space(self) noexcept:
        return self.letter() in " \n\t"

    cdef inline void skip_space(self) noexcept:
        while self.at_space():
            self.lines += self.letter() == "\n"
            self.at += 1

    cdef str tag_name(self):
        self.at += 1
        cdef Py_ssize_t first = self.at
        while self.take_from("a", "z") or self.take_from("A", "Z") or self.take_from("0", "9"):
            pass
        name = self.word_from(first) if self.at > first else None
        return name if self.take(" ") and self.take('"') else None

    cdef str tag_value(self):
        cdef Py_ssize_t first = self.at
        while self.letter() not in '"\\&\n\0':
            self.at += 1
        value = self.text[first:self.at]
        return value if self.take('"') and self.take("]") else None

    cdef int move_number(self) noexcept:
        """The number, or -1."""
        cdef int digits = 0, number = 0
        while digits < 4 and "0" <= self.letter() <= "9":
            number = number * 10 + <int>self.letter() - c"0"
            self.at += 1
            digits += 1
        return number if digits and self.take(".") else -1

    cdef inline bint square(self) noexcept:
        if self.take_from("a", "h"):
            return self.take_from("1", "8")
        if not self.take_from("1", "9"):
            return False
        self.take_from("0", "9")
        return True

    cdef bint move(self) noexcept:
        cdef Py_ssize_t first = self.at
        if self.take("1") and (self.take("-") or self.take(":")) and self.take("1"):
            if self.at_space():  # a draw
                return False
        self.at = first
        if not (self.square() and (self.take("-") or self.take("x") or self.take(":"))):
            return False
        while self.square():
            if not (self.take("x") or self.take(":")):
                return self.at_space()
        return False
