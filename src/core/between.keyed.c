// Comparisons of keys with two bounds, or with their neighbours.
#include "core/key.h"

enum { GROUP = 16 };

INLINE v128_t outside_bounds(const key *keys, key lo, key hi) {
  const quad four = quad_load(keys);
  return quad_above(quad_splat(lo), four) | quad_above(four, quad_splat(hi));
}

static __attribute__((noinline)) void widen_within(key *ends, const key *keys, size_t count,
                                                   const key *bounds) {
  // Distances from a bound wrap around for keys beyond it, so the smallest distance skips those.
  // The offset makes a signed minimum do for an unsigned one.
  const v128_t from_lo = KEYS(splat)(bounds[0] ^ KEY_MIN);
  const v128_t from_hi = KEYS(splat)(bounds[1] ^ KEY_MIN);
  v128_t rise = KEYS(sub)(KEYS(splat)(ends[0]), from_lo);
  v128_t fall = KEYS(sub)(from_hi, KEYS(splat)(ends[1]));
  size_t i = 0;
  for (; i + 2 * LANES <= count; i += 2 * LANES) {
    const v128_t a = wasm_v128_load(keys + i);
    const v128_t b = wasm_v128_load(keys + i + LANES);
    rise = keys_min(rise, keys_min(KEYS(sub)(a, from_lo), KEYS(sub)(b, from_lo)));
    fall = keys_min(fall, keys_min(KEYS(sub)(from_hi, a), KEYS(sub)(from_hi, b)));
  }
  for (; i < count; i++) {
    rise = keys_min(rise, KEYS(sub)(KEYS(splat)(keys[i]), from_lo));
    fall = keys_min(fall, KEYS(sub)(from_hi, KEYS(splat)(keys[i])));
  }
  ends[0] = first_lane(KEYS(add)(KEYS(splat)(lowest_lane(rise)), from_lo));
  ends[1] = first_lane(KEYS(sub)(from_hi, KEYS(splat)(lowest_lane(fall))));
}

// The keys of the least and the greatest of some floats, whose number is a multiple of GROUP.
static void real_extent(key *ends, const key *wide, size_t count) {
  v128_t least[2] = {REALS(splat)(INFINITY), REALS(splat)(INFINITY)};
  v128_t most[2] = {REALS(splat)(-INFINITY), REALS(splat)(-INFINITY)};
  for (size_t i = 0; i < count; i += GROUP) {
    UNROLL for (size_t j = 0; j < GROUP / LANES; j++) {
      // In this order of operands, NaN is passed over.
      const v128_t lanes = wasm_v128_load(wide + i + j * LANES);
      least[j % 2] = REALS(pmin)(least[j % 2], lanes);
      most[j % 2] = REALS(pmax)(most[j % 2], lanes);
    }
  }
  ends[0] = lowest_lane(reals_to_keys(REALS(pmin)(least[0], least[1])));
  ends[1] = highest_lane(reals_to_keys(REALS(pmax)(most[0], most[1])));
}

static void widen_extent(key *ends, key *buffer, const void *values, size_t count, dtype type,
                         const key *bounds) {
  if (type == WIDE_TYPE(true) && count % GROUP == 0) {
    // Usually the bounds leave nothing out, and then no keys are needed.
    key own[2];
    real_extent(own, values, count);
    if (own[0] > own[1]) return;
    if (own[0] >= bounds[0] && own[1] <= bounds[1]) {
      widen_within(ends, own, 2, bounds);
      return;
    }
  }
  if (type != WIDE_TYPE(false)) KEYED(to_keys)(buffer, values, count, type);
  widen_within(ends, type == WIDE_TYPE(false) ? values : buffer, count, bounds);
}

static void between_bits(uint8_t *bits, const key *keys, size_t count, const key *bounds) {
  const key lo = bounds[0];
  const key hi = bounds[1];
  for (size_t i = 0; i < count; i += GROUP) {
    const key *at = keys + i;
    const v128_t outside =
        mask_bytes(outside_bounds(at, lo, hi), outside_bounds(at + 4, lo, hi),
                   outside_bounds(at + 8, lo, hi), outside_bounds(at + 12, lo, hi));
    const uint16_t word = (uint16_t)~wasm_i8x16_bitmask(outside);
    memcpy(bits + i / 8, &word, sizeof word);
  }
}

interval KEYED(extent_within)(const void *values, size_t count, dtype type, interval bounds) {
  if (bounds.lo > bounds.hi) return NO_KEYS;
  const key limits[2] = {(key)bounds.lo, (key)bounds.hi};
  // The ends start just outside the bounds, where they may wrap around, so that they show if no
  // key was within.
  key ends[2] = {(key)((unsigned_key)limits[1] + 1), (key)((unsigned_key)limits[0] - 1)};
  const bool holds_all = limits[0] == KEY_MIN && limits[1] == KEY_MAX;
  if (holds_all) ends[0] = KEY_MAX, ends[1] = KEY_MIN;
  const key none = ends[0];
  key buffer[BATCH + 16];
  for (size_t start = 0; start < count; start += BATCH) {
    const size_t length = min_size(BATCH, count - start);
    widen_extent(ends, buffer, element_at(values, start, type), length, type, limits);
  }
  return !holds_all && ends[0] == none ? NO_KEYS : (interval){ends[0], ends[1]};
}

void KEYED(bits_within)(uint8_t *bits, const void *values, size_t count, dtype type,
                        interval bounds) {
  const bool empty = bounds.lo > bounds.hi;
  const key limits[2] = {empty ? 1 : (key)bounds.lo, empty ? 0 : (key)bounds.hi};
  key keys[PADDED_BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t length = min_size(BLOCK, count - start);
    KEYED(to_keys)(keys, element_at(values, start, type), length, type);
    between_bits(bits + start / 8, keys, length, limits);
  }
}

size_t KEYED(first_disorder)(const key *keys, size_t count, size_t first_break, size_t width,
                             bool rising) {
  for (size_t i = 1; i < count; i += 4) {
    const quad before = quad_load(keys + i - 1);
    const quad after = quad_load(keys + i);
    unsigned wrong =
        wasm_i32x4_bitmask(rising ? quad_above(after, before) : quad_above(before, after));
    for (; wrong; wrong &= wrong - 1) {
      const size_t at = i + (size_t)__builtin_ctz(wrong);
      if (at >= count) return count;
      if (at < first_break || (at - first_break) % width != 0) return at;
    }
  }
  return count;
}
