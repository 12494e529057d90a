// Slot -> count. SIMD128 cannot scatter, so the increments are scalar.
#include "lanes.h"

// Neighbours go to different counters of a slot, so that equal values do not wait for each other.
INLINE void tally_in(uint64_t *counts, const uint32_t *slots, size_t count, size_t ways) {
  const uint32_t *end = slots + count;
  for (; end - slots >= 16; slots += 16) {
    UNROLL for (size_t j = 0; j < 16; j++) counts[slots[j] * ways + j % ways]++;
  }
#pragma clang loop unroll(disable)
  for (; slots < end; slots++) counts[*slots * ways]++;
}

void tally(uint64_t *counts, size_t ways, const uint32_t *slots, size_t count) {
  if (ways == 4) {
    tally_in(counts, slots, count, 4);
  } else {
    tally_in(counts, slots, count, 1);
  }
}

// One sum in row order, so that no way of chunking the rows changes its rounding.
void tally_weights(double *sums, const uint32_t *slots, const double *weights, size_t count) {
  for (size_t i = 0; i < count; i++) sums[slots[i]] += weights[i];
}

void tally_counts(uint64_t *counts, const uint32_t *slots, const uint64_t *amounts, size_t count) {
  for (size_t i = 0; i < count; i++) counts[slots[i]] += amounts[i];
}

void join_ways(uint64_t *counts, size_t slot_count, size_t ways) {
  if (ways == 1) return;
  for (size_t i = 0; i < slot_count; i++) {
    counts[i] = counts[4 * i] + counts[4 * i + 1] + counts[4 * i + 2] + counts[4 * i + 3];
  }
}

bool convert_counts(void *counts, size_t count, storage type) {
  const uint64_t *wide = counts;
  if (type == STORAGE_FLOAT64) {
    // Counts are below 2^52, so they can be the mantissa of 2^52.
    const v128_t magic = wasm_f64x2_splat(0x1p52);
    for (size_t i = 0; i < count; i += 2) {
      const v128_t doubles = wasm_f64x2_sub(wasm_v128_load(wide + i) | magic, magic);
      wasm_v128_store((double *)counts + i, doubles);
    }
    return true;
  }
  v128_t seen = wasm_i64x2_splat(0);
  for (size_t i = 0; i < count; i += 2) {
    const v128_t two = i + 1 < count ? wasm_v128_load(wide + i) : wasm_v128_load64_zero(wide + i);
    seen |= two;
    wasm_v128_store64_lane((int32_t *)counts + i, low_halves(two, two), 0);
  }
  return !wasm_v128_any_true(wasm_u64x2_shr(seen, 31));
}

void find_cells(double *triples, const uint64_t *counts, size_t cell_count, const double *ranks,
                size_t rank_count) {
  size_t cell = 0;
  uint64_t before = 0;
  for (size_t i = 0; i < rank_count; i++) {
    const uint64_t rank = (uint64_t)ranks[i];
    while (cell + 1 < cell_count && before + counts[cell] <= rank) before += counts[cell++];
    triples[3 * i] = (double)cell;
    triples[3 * i + 1] = (double)before;
    triples[3 * i + 2] = (double)counts[cell];
  }
}

void add_counts(uint64_t *counts, const uint64_t *other, size_t count) {
  for (size_t i = 0; i < count; i++) counts[i] += other[i];
}
