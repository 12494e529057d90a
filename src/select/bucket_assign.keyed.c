// Floats get buckets of equal width. So do integers, but by the high half of 64 bits, since SIMD128
// has no minimum or maximum of those.
#include "select/bucket_assign.h"

#include "core/key.h"
#include "sort/sort.h"

// Where `b` is NaN, these two give `a`.
INLINE v128_t lesser(v128_t a, v128_t b, bool floating) {
  return floating ? REALS(pmin)(a, b) : wasm_i32x4_min(a, b);
}

INLINE v128_t greater(v128_t a, v128_t b, bool floating) {
  return floating ? REALS(pmax)(a, b) : wasm_i32x4_max(a, b);
}

INLINE v128_t high_halves(quad four) {
  return KEY_BITS == 32 ? four.part[0]
                        : wasm_i32x4_shuffle(four.part[0], four.part[QUAD_VECTORS - 1], 1, 3, 5, 7);
}

// Two values, each in every lane.
typedef struct {
  v128_t lo;
  v128_t hi;
} ends;

INLINE ends widened(ends so_far, v128_t lo, v128_t hi, bool floating) {
  return (ends){lesser(so_far.lo, lo, floating), greater(so_far.hi, hi, floating)};
}

// Values that probably enclose a rank, from a sample of twenty that leaves NaN out.
INLINE ends sample_ends(const key *wide, size_t count, size_t rank, bool floating) {
  // In 256ths, spread unevenly so that short periods do not line up with them.
  static const uint16_t places[] = {0, 53, 131, 181, 256};
  ends seen = {floating ? REALS(splat)(INFINITY) : wasm_i32x4_splat(INT32_MAX),
               floating ? REALS(splat)(-INFINITY) : wasm_i32x4_splat(INT32_MIN)};
  for (size_t i = 0; i < 5; i++) {
    const quad four = quad_load(wide + (size_t)((uint64_t)(count - 4) * places[i] >> 8));
    EACH_PART(p) {
      const v128_t some = floating ? four.part[p] : high_halves(four);
      if (floating || p == 0) seen = widened(seen, some, some, floating);
    }
  }
  if (KEY_BITS == 32 || !floating) {
    seen = widened(seen, wasm_i32x4_shuffle(seen.lo, seen.lo, 1, 0, 3, 2),
                   wasm_i32x4_shuffle(seen.hi, seen.hi, 1, 0, 3, 2), floating);
  }
  const ends other = {wasm_i64x2_shuffle(seen.lo, seen.lo, 1, 0),
                      wasm_i64x2_shuffle(seen.hi, seen.hi, 1, 0)};
  const ends outer = widened(seen, other.lo, other.hi, floating);
  // Of the two halves' extremes, the nearer is enough on a side that is far from the rank. That
  // keeps a heavy tail from widening the buckets.
  const v128_t lo = rank > count / 3 ? greater(seen.lo, other.lo, floating) : outer.lo;
  const v128_t hi = rank < count / 3 * 2 ? lesser(seen.hi, other.hi, floating) : outer.hi;
  return (ends){lo, greater(lo, hi, floating)};
}

INLINE v128_t clamped(v128_t values, ends to, bool floating) {
  return greater(to.lo, lesser(to.hi, values, floating), floating);
}

INLINE bool assign_as(int8_t *buckets, const key *wide, size_t count, size_t rank, bool floating) {
  ends range = sample_ends(wide, count, rank, floating);
  const uint32_t span = wasm_u32x4_extract_lane(wasm_i32x4_sub(range.hi, range.lo), 0);
  const uint32_t shift = (uint32_t)bit_length(span / BYTE_BUCKETS);
  v128_t offset = range.lo;
  if (floating) {
    // One addition moves the range to just above a power of two where floats are a bucket apart, so
    // the sum's low bits are the bucket. Rounding never reverses an order, which is all that
    // counts.
    const v128_t power = REALS(sub)(range.hi, range.lo) & KEYS(splat)(INFINITY_KEY);
    const v128_t base = REALS(mul)(power, REALS(splat)(KEY_BITS == 32 ? 0x1p16F : 0x1p45F));
    offset = REALS(sub)(base, range.lo);
    if (!isfinite(REALS(extract_lane)(offset, 0))) return false;
    range = (ends){base, base | KEYS(splat)(BYTE_BUCKETS - 1)};
  } else if (KEY_BITS == 64 && span == 0) {
    return false;
  }
  for (size_t i = 0; i < count; i += 16) {
    v128_t fours[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      quad four = quad_load(wide + i + 4 * j);
      if (floating) {
        EACH_PART(p) four.part[p] = clamped(REALS(add)(four.part[p], offset), range, true);
        fours[j] = KEY_BITS == 32 ? wasm_i32x4_sub(four.part[0], range.lo)
                                  : low_halves(four.part[0], four.part[QUAD_VECTORS - 1]);
      } else {
        fours[j] =
            wasm_u32x4_shr(wasm_i32x4_sub(clamped(high_halves(four), range, false), offset), shift);
      }
    }
    const v128_t bytes = wasm_u8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(fours[0], fours[1]),
                                                 wasm_i16x8_narrow_i32x4(fours[2], fours[3]));
    wasm_v128_store(buckets + i, bytes ^ wasm_i8x16_splat(INT8_MIN));
  }
  return true;
}

bool KEYED(assign_buckets)(int8_t *buckets, const key *wide, size_t count, size_t rank,
                           bool floating) {
  return floating ? assign_as(buckets, wide, count, rank, true)
                  : assign_as(buckets, wide, count, rank, false);
}

bool KEYED(has_ranks)(const key *value, const key *wide, size_t count, size_t start, size_t end,
                      bool floating) {
  const v128_t pivot = KEYS(splat)(*value);
  v128_t below = KEYS(splat)(0);
  v128_t equal = below;
  for (const key *last = wide + count - LANES; wide <= last; wide += LANES) {
    const v128_t some = wasm_v128_load(wide);
    below = KEYS(sub)(below, floating ? REALS(lt)(some, pivot) : KEYS(lt)(some, pivot));
    equal = KEYS(sub)(equal, floating ? REALS(eq)(some, pivot) : KEYS(eq)(some, pivot));
  }
  // The last few values were not looked at, and may lie on either side.
  return sum_lanes(below) + count % LANES <= start && sum_lanes(below) + sum_lanes(equal) >= end;
}
