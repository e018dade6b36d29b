/* Counting and finding bits, and hints about memory. */
#ifndef CHECKERS_BITS_H
#define CHECKERS_BITS_H

#include <stddef.h>
#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
#define PRIMITIVE static __forceinline
#else
#define PRIMITIVE static inline __attribute__((always_inline))
#endif

PRIMITIVE int popcount64(uint64_t x)
{
#if defined(_MSC_VER) && defined(__AVX2__)
    return (int)__popcnt64(x);
#elif defined(_MSC_VER) && defined(_M_ARM64)
    return (int)_CountOneBits64(x);
#elif !defined(_MSC_VER) && (defined(__POPCNT__) || defined(__aarch64__))
    return __builtin_popcountll(x);
#else
    x -= (x >> 1) & 0x5555555555555555ULL;
    x = (x & 0x3333333333333333ULL) + ((x >> 2) & 0x3333333333333333ULL);
    x = (x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fULL;
    return (int)((x * 0x0101010101010101ULL) >> 56);
#endif
}

/* x must not be zero. */
PRIMITIVE int lowest_index64(uint64_t x)
{
#if defined(_MSC_VER) && !defined(_WIN64)
    return popcount64(~x & (x - 1)); /* _BitScanForward64 is for 64-bit targets alone */
#elif defined(_MSC_VER)
    unsigned long index;
    _BitScanForward64(&index, x);
    return (int)index;
#else
    return __builtin_ctzll(x);
#endif
}

PRIMITIVE void prefetch(const void *address)
{
#if !defined(_MSC_VER)
    __builtin_prefetch(address, 1);
    __asm__ volatile(""); /* or gcc drops the calls of a function that does nothing else */
#elif defined(_M_ARM64)
    __prefetch(address);
#else
    _mm_prefetch((const char *)address, _MM_HINT_T0);
#endif
}

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

/* Random access to gigabytes is bound by TLB misses unless the pages are large. */
PRIMITIVE void prefer_huge_pages(void *start, size_t bytes)
{
#if defined(MADV_HUGEPAGE)
    /* Whole pages that cover the block: advice on a part would split the mapping, and realloc
     * would then have to copy it. */
    uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), offset = (uintptr_t)start % page;
    if (bytes >= (size_t)1 << 25)
        madvise((char *)start - offset, bytes + offset, MADV_HUGEPAGE);
#else
    (void)start, (void)bytes;
#endif
}

#endif
