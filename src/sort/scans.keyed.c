// The min-max scan and the check for sorted input, which spare a sort some or all of its work.
#include "core/key.h"
#include "sort/sort.h"

min_max KEYED(scan_min_max)(const key *keys, size_t count) {
  const v128_t first = KEYS(splat)(keys[0]);
  v128_t least = first;
  v128_t most = first;
  v128_t varying = KEYS(splat)(0);
  size_t i = 0;
  // Each pair of vectors is put in order first, which halves the chain of dependent steps.
  for (; i + 2 * LANES <= count; i += 2 * LANES) {
    const v128_t a = wasm_v128_load(keys + i);
    const v128_t b = wasm_v128_load(keys + i + LANES);
    least = keys_min(least, keys_min(a, b));
    most = keys_max(most, keys_max(a, b));
    varying |= (a ^ first) | (b ^ first);
  }
  for (; i < count; i++) {
    const v128_t one = KEYS(splat)(keys[i]);
    least = keys_min(least, one);
    most = keys_max(most, one);
    varying |= one ^ first;
  }
  const uint64_t bits = wasm_u64x2_extract_lane(varying, 0) | wasm_u64x2_extract_lane(varying, 1);
  return (min_max){lowest_lane(least), highest_lane(most),
                   (unsigned_key)(bits | bits >> (64 - KEY_BITS))};
}

__attribute__((noinline)) bool KEYED(is_monotonic)(const key *keys, size_t count, bool falling) {
  const key *low = keys + falling;
  const key *high = keys + !falling;
  size_t i = 0;
  for (; i + 4 * LANES < count; i += 4 * LANES) {
    v128_t wrong = KEYS(splat)(0);
    UNROLL for (size_t j = 0; j < 4 * LANES; j += LANES) {
      wrong |= KEYS(gt)(wasm_v128_load(low + i + j), wasm_v128_load(high + i + j));
    }
    if (wasm_v128_any_true(wrong)) return false;
  }
  for (; i + 1 < count; i++) {
    if (low[i] > high[i]) return false;
  }
  return true;
}

__attribute__((noinline)) void KEYED(reverse_keys)(key *keys, size_t count) {
#pragma clang loop vectorize(disable)
  for (size_t i = 0; i < count / 2; i++) {
    const key early = keys[i];
    keys[i] = keys[count - 1 - i];
    keys[count - 1 - i] = early;
  }
}

bool KEYED(sort_if_monotonic)(key *keys, size_t count) {
  const bool falling = keys[0] > keys[count - 1];
  if (!KEYED(is_monotonic)(keys, count, falling)) return false;
  if (falling) KEYED(reverse_keys)(keys, count);
  return true;
}
