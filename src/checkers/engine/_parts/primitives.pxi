# A clock that needs no GIL, words that threads share, and aligned memory.

cdef extern from *:
    """
    #include <atomic>
    #include <chrono>

    static double steady_seconds()
    {
        auto now = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(now).count();
    }

    static inline uint64_t load_word(const uint64_t *word)
    {
        return reinterpret_cast<const std::atomic<uint64_t> *>(word)->load(
            std::memory_order_relaxed);
    }

    static inline void store_word(uint64_t *word, uint64_t value)
    {
        reinterpret_cast<std::atomic<uint64_t> *>(word)->store(value, std::memory_order_relaxed);
    }
    """
    double steady_seconds() noexcept nogil
    uint64_t load_word(const uint64_t* word) noexcept nogil
    void store_word(uint64_t* word, uint64_t value) noexcept nogil

cdef enum:
    CACHE_LINE = 64


cdef void* allocate_aligned(void** memory, size_t size) except NULL:
    """Zeroed memory that starts on a cache line. `memory` gets the block to free."""
    cdef void* fresh = allocate_zeroed(size + CACHE_LINE)
    if not fresh:
        raise MemoryError(f"there is no room for the engine's {size >> 20 or 1} MB")
    memory[0] = fresh
    return <char*>fresh + CACHE_LINE - <size_t>fresh % CACHE_LINE
