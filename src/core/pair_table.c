#include "core/pair_table.h"

enum { ROWS_PER_CELL = 7 };  // These save more than clearing a cell and adding it up costs.

pair_table new_pair_table(br_arena *arena, size_t side, double expected_rows) {
  if (side > MAX_PAIR_SIDE || expected_rows < (double)(ROWS_PER_CELL * side * side)) {
    return (pair_table){0};
  }
  return (pair_table){NEW_ZEROED(arena, uint32_t, side * side), side};
}

void drain_pairs(pair_table self, uint32_t *totals) {
  for (size_t row = 0; row < self.side; row++) {
    uint32_t *cells = self.cells + row * self.side;
    v128_t sums = wasm_u32x4_splat(0);
    for (size_t i = 0; i < self.side; i += 4) {
      const v128_t four = wasm_v128_load(cells + i);
      sums = wasm_i32x4_add(sums, four);
      wasm_v128_store(totals + i, wasm_i32x4_add(wasm_v128_load(totals + i), four));
      wasm_v128_store(cells + i, wasm_u32x4_splat(0));
    }
    totals[row] += sum_lanes(sums);
  }
}
