// The keys between two bounds: their extent, and which they are.
#include "key.h"

enum { GROUP = 16 };

INLINE v128_t outside_bounds(const key *keys, key lo, key hi) {
  const quad four = quad_load(keys);
  return quad_above(quad_splat(lo), four) | quad_above(four, quad_splat(hi));
}

void KEYED(widen_extent)(key *ends, const key *keys, size_t count, const key *bounds) {
  const v128_t lo = KEYS(splat)(bounds[0]);
  const v128_t hi = KEYS(splat)(bounds[1]);
  // Distances from a bound wrap around for keys beyond it, so the smallest distance skips those.
  // The offset makes a signed minimum do for an unsigned one.
  const v128_t from_lo = lo ^ KEYS(splat)(KEY_MIN);
  const v128_t from_hi = hi ^ KEYS(splat)(KEY_MIN);
  v128_t rise[4];
  v128_t fall[4];
  UNROLL for (size_t j = 0; j < 4; j++) {
    rise[j] = KEYS(sub)(KEYS(splat)(ends[0]), from_lo);
    fall[j] = KEYS(sub)(from_hi, KEYS(splat)(ends[1]));
  }
  size_t i = 0;
  for (; i + 4 * LANES <= count; i += 4 * LANES) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const v128_t lanes = wasm_v128_load(keys + i + j * LANES);
      rise[j] = keys_min(rise[j], KEYS(sub)(lanes, from_lo));
      fall[j] = keys_min(fall[j], KEYS(sub)(from_hi, lanes));
    }
  }
  for (; i < count; i++) {
    rise[0] = keys_min(rise[0], KEYS(sub)(KEYS(splat)(keys[i]), from_lo));
    fall[0] = keys_min(fall[0], KEYS(sub)(from_hi, KEYS(splat)(keys[i])));
  }
  UNROLL for (size_t j = 1; j < 4; j++) {
    rise[0] = keys_min(rise[0], rise[j]);
    fall[0] = keys_min(fall[0], fall[j]);
  }
  ends[0] = first_lane(KEYS(add)(KEYS(splat)(lowest_lane(rise[0])), from_lo));
  ends[1] = first_lane(KEYS(sub)(from_hi, KEYS(splat)(lowest_lane(fall[0]))));
}

void KEYED(between_bits)(uint8_t *bits, const key *keys, size_t count, const key *bounds) {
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
