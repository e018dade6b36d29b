/* Lanes: one Word of each of LANE_COUNT positions, with Word's operations.
 *
 * A back end defines Vector, a register of Limbs, with its operators and:
 *   load_vector(limbs)                     reads LANE_COUNT limbs
 *   occupied_lanes(x)                      a bit for each lane that is not zero
 *   store_lanes(limbs, x, lanes)           packs the chosen lanes; may write LANE_COUNT limbs
 *   add_bits(tally, x), tally_total(tally) count bits, fewer than 2^32 in a tally
 */
#ifndef CHECKERS_LANES_H
#define CHECKERS_LANES_H

#include <string.h>

#include "word.h"

#if defined(LANES_AVX2)
#include "lanes_avx2.h"
#else
#include "lanes_baseline.h"
#endif

namespace {

PRIMITIVE void operator&=(Vector &a, const Vector &b) { a = a & b; }
PRIMITIVE void operator|=(Vector &a, const Vector &b) { a = a | b; }
PRIMITIVE void operator^=(Vector &a, const Vector &b) { a = a ^ b; }
PRIMITIVE Vector operator&(const Vector &a, Limb b) { return a & broadcast(b); }

typedef Vector Tally;
PRIMITIVE Tally empty_tally() { return broadcast(0); }

/* A column is an array of Words, with the high halves of wide ones `span` limbs after the low. */
#if WORD_BITS == 128
typedef Pair<Vector> Lanes;
PRIMITIVE Lanes load_lanes(const Limb *at, size_t span) { return {load_vector(at), load_vector(at + span)}; }
PRIMITIVE Word load_word(const Limb *at, size_t span) { return {at[0], at[span]}; }
PRIMITIVE void store_word(Limb *at, size_t span, const Word &x) { at[0] = x.low, at[span] = x.high; }
PRIMITIVE void store_lanes(Limb *at, size_t span, const Lanes &x, unsigned lanes)
{
    store_lanes(at, x.low, lanes);
    store_lanes(at + span, x.high, lanes);
}
PRIMITIVE unsigned occupied_lanes(const Lanes &x) { return occupied_lanes(x.low | x.high); }
PRIMITIVE Tally add_bits(const Tally &tally, const Lanes &x)
{
    return add_bits(add_bits(tally, x.low), x.high);
}
#else
typedef Vector Lanes;
PRIMITIVE Lanes load_lanes(const Limb *at, size_t) { return load_vector(at); }
PRIMITIVE Word load_word(const Limb *at, size_t) { return *at; }
PRIMITIVE void store_word(Limb *at, size_t, Word x) { *at = x; }
PRIMITIVE void store_lanes(Limb *at, size_t, const Lanes &x, unsigned lanes) { store_lanes(at, x, lanes); }
#endif

}  // namespace

#endif
