/* Compiled as for MSVC, so that the branches that no compiler on Linux takes are checked too. */
#include <intrin.h>
#include <stdint.h>

#if !defined(_MSC_VER) || defined(__GNUC__)
#error "this is not MSVC's view of the headers"
#endif
static_assert(sizeof(long) == 4, "Windows has a 32-bit long");

#if defined(_M_ARM64)
/* From Microsoft's list of ARM64 intrinsics. An older clang lacks them. */
extern "C" unsigned int _CountOneBits64(unsigned __int64);
extern "C" void __prefetch(const void *);
#endif

/* clang would accept these even now. MSVC has none of them. */
#pragma GCC poison __attribute__ __asm__ __int128 __typeof__ __restrict__
#pragma GCC poison __builtin_popcount __builtin_popcountll __builtin_ctz __builtin_ctzll
#pragma GCC poison __builtin_clz __builtin_clzll __builtin_expect __builtin_prefetch

#include "cpu.h"
#include "lanes.h"

/* Templates are checked when they are used. */
template <class Bits> Bits use(Bits x, Word mask)
{
    x &= ~shift_up(x, 1) | shift_down(x, 1);
    x |= rotate_up(x, 1) ^ lowest(x);
    x ^= if_any(x, x & mask) & unless_any(x, none_like(x));
    return any(x) ? x : none_like(x);
}

uint64_t use_all(Limb *column)
{
    Word word = use(load_word(column, 64), only_bit(1));
    Lanes lanes = use(load_lanes(column, 64), word);
    store_lanes(column, 64, lanes, occupied_lanes(lanes));
    clear_lanes(column, 64);
    Sums sums = sums_of(no_bits() + count_bits(lanes | each_lane(1) | lane_numbers(0)));
    return total_of(sums * sums);
}
