// Branchless binary search. All the searches of a block take each step together, so that their
// cache misses overlap.
#include "search/locator.h"

void KEYED(bisect)(const key *thresholds, uint32_t *ranks, uint32_t *spans, const key *keys,
                   size_t count, uint32_t longest) {
  for (; longest > 1; longest -= longest / 2) {
    for (size_t i = 0; i < count; i += 4) {
      const v128_t first = wasm_v128_load(ranks + i);
      const v128_t span = wasm_v128_load(spans + i);
      const v128_t half = wasm_u32x4_shr(span, 1);
      const quad middle = quad_gather(thresholds, wasm_i32x4_add(first, half));
      const v128_t above = quad_above(middle, quad_load(keys + i));
      wasm_v128_store(ranks + i, wasm_i32x4_add(first, wasm_v128_andnot(half, above)));
      wasm_v128_store(spans + i, wasm_i32x4_sub(span, half));
    }
  }
  for (size_t i = 0; i < count; i += 4) {
    const v128_t first = wasm_v128_load(ranks + i);
    const v128_t above = quad_above(quad_gather(thresholds, first), quad_load(keys + i));
    wasm_v128_store(ranks + i, wasm_i32x4_sub(first, ~above));
  }
}
