// A counting pass with many key ranges, or with groups: each value looks up its own range.
#include "select/bucket_index.h"

static void look_up_slots(const counting_pass *self, uint32_t *slots, const key *keys,
                          size_t count) {
  const key lo = (key)self->ranges[0].keys.lo;
  const quad his = quad_splat((key)self->ranges[self->range_count - 1].keys.hi);
  const int shift = self->bucket_shift;
  const uint16_t *table = self->slot_of_bucket;
  for (size_t i = 0; i < count; i += 4) {
    const quad four = quad_load(keys + i);
    const v128_t above = quad_above(four, his);
    const v128_t outside = above | quad_above(quad_splat(lo), four);
    const v128_t ends = wasm_i32x4_sub(wasm_u32x4_splat(MAX_BUCKETS), above);
    wasm_v128_store(slots + i, wasm_v128_bitselect(ends, buckets_of(four, lo, shift), outside));
  }
  for (size_t i = 0; i < count; i += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) slots[i + j] = table[slots[i + j]];
  }
}

// Bisects each row's own group's key ranges. Rows in none get the last slot.
static void find_in_groups(const counting_pass *self, uint32_t *slots, const key *keys,
                           const uint32_t *groups, size_t count) {
  const key_range *ranges = self->ranges;
  for (size_t i = 0; i < count; i++) {
    uint32_t first = self->first_range[groups[i]];
    uint32_t span = self->first_range[groups[i] + 1] - first;
    slots[i] = 2 * (uint32_t)self->range_count;
    if (span == 0) continue;
    for (; span > 1; span -= span / 2) {
      first += ranges[first + span / 2].keys.lo <= keys[i] ? span / 2 : 0;
    }
    const interval nearest = ranges[first].keys;
    if ((nearest.lo <= keys[i]) & (keys[i] <= nearest.hi)) slots[i] = 2 * first + 1;
  }
}

void KEYED(route_each)(const counting_pass *self, const key *wide, const uint32_t *groups,
                       const double *weights, size_t count) {
  uint32_t slots[PASS_BLOCK + 16];
  key keys[PASS_BLOCK + 16];
  KEYED(to_keys)(keys, wide, count, wide_type(self->type));
  if (groups) {
    find_in_groups(self, slots, keys, groups, count);
  } else if (self->finder) {
    KEYED(locate)(self->finder, slots, wide, count);
  } else {
    look_up_slots(self, slots, keys, count);
  }
  // Slots alternate between gaps and key ranges, so the odd ones are ranges.
  uint32_t hits[PASS_BLOCK + 4];
  size_t hit_count = 0;
  for (size_t i = 0; i < count; i += 4) {
    const unsigned odd = wasm_i32x4_bitmask(wasm_i32x4_shl(wasm_v128_load(slots + i), 31));
    wasm_v128_store(hits + hit_count,
                    chosen_first(wasm_i32x4_add(wasm_u32x4_splat(i), first_indices()), odd, 4));
    hit_count += (size_t)__builtin_popcount(odd);
  }
  while (hit_count > 0 && hits[hit_count - 1] >= count) hit_count--;
  if (weights) route_weights(self, &(routed){keys, slots, count, hits, hit_count}, weights);
  for (size_t i = 0; i < hit_count; i++) {
    key_range *into = self->ranges + slots[hits[i]] / 2;
    uint64_t *held = self->tallies + slots[hits[i]];
    const key one = keys[hits[i]];
    if (into->shift >= 0) {
      ((uint64_t *)into->store)[((unsigned_key)one - (unsigned_key)into->keys.lo) >> into->shift]++;
      into->seen.lo = one < into->seen.lo ? one : into->seen.lo;
      into->seen.hi = one > into->seen.hi ? one : into->seen.hi;
    } else if (*held < into->capacity) {
      ((key *)into->store)[*held] = one;
    }
    ++*held;
  }
  if (self->counts_gaps) tally_gaps(self, slots, count);
}
