# Each game draws from a stream of its own, so the number of threads changes no result.

cdef uint64_t GOLDEN_STEP = 0x9e3779b97f4a7c15ULL


cdef inline uint64_t random_word(uint64_t stream, uint64_t index) noexcept nogil:
    """A word of the SplitMix64 sequence that starts at `stream`."""
    cdef uint64_t word = stream + (index + 1) * GOLDEN_STEP
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9ULL
    word = (word ^ word >> 27) * 0x94d049bb133111ebULL
    return word ^ word >> 31


cdef inline uint64_t shifted_stream(uint64_t stream, uint64_t words) noexcept nogil:
    """The stream in which each of this one's words comes so many later."""
    return stream - words * GOLDEN_STEP


cdef inline uint32_t random_fraction(uint64_t stream, uint64_t index) noexcept nogil:
    return random_word(stream, index) >> 32


cdef inline int random_below(uint64_t stream, uint64_t index, int limit) noexcept nogil:
    return <int>(random_fraction(stream, index) * <uint64_t>limit >> 32)


# Where a batch's random actions come from.
cdef struct Randomness:
    uint64_t seed
    uint64_t draws
    uint64_t branches


cdef inline uint64_t next_stream(Randomness* source) noexcept nogil:
    source.draws += 1
    return random_word(source.seed, source.draws - 1)


cdef inline Randomness next_branch(Randomness* source) noexcept nogil:
    """For another batch. Branches count down the seed's sequence, where draws count up."""
    source.branches += 1
    return Randomness(random_word(source.seed, ~source.branches), 0, 0)
