// Thresholds of any spacing: two table look-ups lead to a cell that holds about one of them.
//
// A value's offset from the middle threshold picks a bucket on a logarithmic scale, so heavy tails
// and outliers do not crowd the rest. A bucket is divided evenly into as many cells as it has
// thresholds. One vector comparison then finishes most searches.
#include "locator.h"

// The offsets as unsigned integers in the same order.
INLINE v128_t ordered_offsets(quad wide, projection line, bool floating) {
  // Adding zero turns -0 into 0.
  const v128_t bits = wasm_f32x4_add(project(wide, line, floating), wasm_f32x4_splat(0));
  return bits ^ (wasm_i32x4_shr(bits, 31) | wasm_i32x4_splat(INT32_MIN));
}

INLINE uint32_t cell_of(const uint32_t *first_cells, uint32_t offset) {
  const uint32_t *bucket = first_cells + (offset >> BUCKET_SHIFT);
  const uint64_t part = offset << (32 - BUCKET_SHIFT);
  return bucket[0] + (uint32_t)(part * (bucket[1] - bucket[0]) >> 32);
}

// Notes in ends[place + 1] the last threshold of each bucket or cell, then carries those forward.
// The result rises even if the thresholds do not, which keeps every search within bounds.
INLINE void index_thresholds(const locator *self, uint32_t *ends, size_t length, bool by_cell) {
  const bool floating = is_floating(self->type);
  const projection line = self->line;
  const size_t count = self->count;
  memset(ends, 0, length * sizeof *ends);
  uint32_t offsets[BLOCK];
  for (size_t start = 0; start < count; start += BLOCK) {
    const size_t block = min_size(BLOCK, count - start);
    for (size_t i = 0; i < block; i += 4) {
      const quad wide = keys_to_wide(quad_load(self->thresholds + start + i), floating);
      wasm_v128_store(offsets + i, ordered_offsets(wide, line, floating));
    }
    for (size_t i = 0; i < block; i++) {
      ends[1 + (by_cell ? cell_of(self->guide, offsets[i]) : offsets[i] >> BUCKET_SHIFT)] =
          start + i + 1;
    }
  }
  uint32_t end = 0;
  for (size_t i = 0; i < length; i++) ends[i] = end = ends[i] > end ? ends[i] : end;
}

void KEYED(prepare_guide)(locator *self) {
  const size_t count = self->count;
  // The scale only keeps typical offsets within float32's range.
  KEYED(aim)
  (&self->line, self->thresholds[count / 2], self->thresholds[count - 1 - count / 8], 1,
   is_floating(self->type));
  index_thresholds(self, self->guide, BUCKETS + 1, false);
  index_thresholds(self, self->guide + BUCKETS + 1, count + 2, true);
}

// Finishes the searches that passed all of the first four thresholds of their cells.
static void search_crowded(const locator *self, uint32_t *ranks, const key *keys,
                           const uint32_t *cells, uint32_t *rows, size_t count) {
  const uint32_t *starts = self->guide + BUCKETS + 1;
  // A crowded cell is mostly one repeated value, and then its last threshold decides.
  size_t open = 0;
  for (size_t i = 0; i < count; i++) {
    const uint32_t row = rows[i];
    const uint32_t end = starts[cells[row] + 1];
    ranks[row] = end;
    rows[open] = row;
    open += (self->thresholds[end - (end > 0)] > keys[row]) & (end > 0);
  }
  if (open == 0) return;
  uint32_t found[PADDED_BLOCK];
  uint32_t spans[PADDED_BLOCK];
  key sought[PADDED_BLOCK];
  uint32_t longest = 1;
  for (size_t i = 0; i < open + 3; i++) {
    const uint32_t row = rows[i < open ? i : 0];
    found[i] = starts[cells[row]];
    spans[i] = ranks[row] - found[i];
    sought[i] = keys[row];
    longest = spans[i] > longest ? spans[i] : longest;
  }
  KEYED(bisect)(self->thresholds, found, spans, sought, open, longest);
  for (size_t i = 0; i < open; i++) ranks[rows[i]] = found[i];
}

void KEYED(locate_by_guide)(const locator *self, uint32_t *ranks, const key *wide, const key *keys,
                            size_t count) {
  const bool floating = is_floating(self->type);
  const projection line = self->line;
  const key *thresholds = self->thresholds;
  const uint32_t *starts = self->guide + BUCKETS + 1;
  // Separate short loops let the processor overlap many cache misses.
  uint32_t cells[PADDED_BLOCK];
  for (size_t i = 0; i < count; i += 4) {
    wasm_v128_store(cells + i, ordered_offsets(quad_load(wide + i), line, floating));
  }
  for (size_t i = 0; i < count; i += 4) {
    UNROLL for (size_t j = 0; j < 4; j++) {
      const uint32_t cell = cell_of(self->guide, cells[i + j]);
      cells[i + j] = cell;
      ranks[i + j] = starts[cell];
    }
  }
  uint32_t crowded[PADDED_BLOCK];
  size_t crowded_count = 0;
  v128_t rows = first_indices();
  for (size_t i = 0; i < count; i += 4) {
    v128_t above[4];
    UNROLL for (size_t j = 0; j < 4; j++) {
      above[j] = quad_above(quad_load(thresholds + ranks[i + j]), quad_splat(keys[i + j]));
    }
    const v128_t bytes = mask_bytes(above[0], above[1], above[2], above[3]);
    const v128_t minus_above =
        wasm_i32x4_extadd_pairwise_i16x8(wasm_i16x8_extadd_pairwise_i8x16(bytes));
    const v128_t passed = wasm_i32x4_add(minus_above, wasm_i32x4_splat(4));
    wasm_v128_store(ranks + i, wasm_i32x4_add(wasm_v128_load(ranks + i), passed));
    const unsigned open = wasm_i32x4_bitmask(minus_above) ^ 15;
    wasm_v128_store(crowded + crowded_count, chosen_first(rows, open, 4));
    crowded_count += (size_t)__builtin_popcount(open);
    rows = wasm_i32x4_add(rows, wasm_i32x4_splat(4));
  }
  search_crowded(self, ranks, keys, cells, crowded, crowded_count);
}
