// A pair table is a joint histogram of two values' slots, so that one increment counts both. The
// sums of its rows and of its columns add up to the histogram of the values.
#ifndef PAIR_TABLE_H
#define PAIR_TABLE_H

#include "core/arena.h"
#include "core/lanes.h"

// A larger table would miss the cache too often to gain anything.
enum { MAX_PAIR_SIDE = 324 };

typedef struct {
  uint32_t *cells;  // Null if there is no table.
  size_t side;      // A multiple of four.
} pair_table;

// There is none if it would be too large, or the rows too few to pay for its cells.
pair_table new_pair_table(br_arena *arena, size_t side, double expected_rows);
// Adds each slot's values to `totals`, and clears the cells.
void drain_pairs(pair_table self, uint32_t *totals);

// Whether 32 bytes of values or addresses mostly repeat. Increments of one cell wait for each other
// on many processors, so such data is better counted in sub-histograms.
INLINE bool mostly_repeats(const void *start) {
  const v128_t same =
      wasm_i32x4_eq(wasm_v128_load(start), wasm_v128_load((const char *)start + 16));
  return __builtin_popcount(wasm_i32x4_bitmask(same)) >= 3;
}

#endif
