# SplitMix64. Position keys and the results of seeds depend on it, so it never changes.

from libc.stdint cimport uint64_t


cdef inline uint64_t spread(uint64_t word) noexcept nogil:
    """A multiple of the golden ratio, whose high bits serve as a hash."""
    return word * 0x9e3779b97f4a7c15ULL


cdef inline uint64_t stream_after(uint64_t stream, uint64_t words) noexcept nogil:
    """The stream that is left once so many words have been drawn."""
    return stream + spread(words)


cdef inline uint64_t scrambled(uint64_t word) noexcept nogil:
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9ULL
    word = (word ^ word >> 27) * 0x94d049bb133111ebULL
    return word ^ word >> 31


cdef inline uint64_t random_word(uint64_t stream, uint64_t index) noexcept nogil:
    """A word of the sequence that starts at `stream`, counted from zero."""
    return scrambled(stream_after(stream, index + 1))
