// The increments of a histogram. SIMD128 cannot scatter, so they are scalar.
#include "core/lanes.h"

void tally(uint64_t *counts, size_t sub_stride, const uint32_t *slots, size_t count) {
  // Neighbours go to different sub-histograms, so that equal values do not wait for each other.
  uint64_t *const sub[SUB_HISTOGRAMS] = {counts, counts + sub_stride, counts + 2 * sub_stride,
                                         counts + 3 * sub_stride};
  const uint32_t *end = slots + count;
  for (; end - slots >= 16; slots += 16) {
    UNROLL for (size_t j = 0; j < 16; j++) sub[j % SUB_HISTOGRAMS][slots[j]]++;
  }
  for (; slots < end; slots++) counts[*slots]++;
}

// One sum in row order, so that no way of chunking the rows changes its rounding.
void tally_weights(double *sums, const uint32_t *slots, const double *weights, size_t count) {
  for (size_t i = 0; i < count; i++) sums[slots[i]] += weights[i];
}

void tally_counts(uint64_t *counts, const uint32_t *slots, const uint64_t *repeats, size_t count) {
#pragma clang loop unroll_count(4)
  for (size_t i = 0; i < count; i++) counts[slots[i]] += repeats[i];
}

bool convert_counts(void *counts, size_t count, dtype type) {
  const uint64_t *wide = counts;
  if (type == DTYPE_FLOAT64) {
    // Counts are below 2^52, so they can be the mantissa of 2^52.
    const v128_t magic = wasm_f64x2_splat(0x1p52);
    for (size_t i = 0; i < count; i += 2) {
      const v128_t doubles = wasm_f64x2_sub(wasm_v128_load(wide + i) | magic, magic);
      wasm_v128_store((double *)counts + i, doubles);
    }
    return true;
  }
  v128_t seen = wasm_i64x2_splat(0);
  memset((uint64_t *)counts + count, 0, 3 * sizeof *wide);
  for (size_t i = 0; i < count; i += 4) {
    const v128_t low = wasm_v128_load(wide + i);
    const v128_t high = wasm_v128_load(wide + i + 2);
    seen |= low | high;
    wasm_v128_store((int32_t *)counts + i, low_halves(low, high));
  }
  return !wasm_v128_any_true(wasm_u64x2_shr(seen, 31));
}

void add_counts(uint64_t *counts, const uint64_t *other, size_t count) {
  for (size_t i = 0; i < count; i++) counts[i] += other[i];
}
